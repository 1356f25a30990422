"""The problem −∇·(a∇u) + c·u = f, with its boundary conditions."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from .boundary import Condition, Given, conditions
from .coordinates import Interval
from .interval.region import IntervalRegion
from .rectangle.region import RectangleRegion
from .region import Region

REGIONS: dict[int, Callable[[Poisson], Region]] = {1: IntervalRegion, 2: RectangleRegion}


@dataclass(frozen=True)
class Poisson:
    """−∇·(diffusion·∇u) + reaction·u = f on `domain`, which is (left, right) or ((left, right), (bottom, top)).

    f is a formula in x (and y), a number, or a function that takes and returns NumPy arrays. On an interval, so are
    `diffusion` and `reaction`, and `point_loads` maps places x₀ to weights P, each of which adds P·δ(x − x₀) to f.

    The `boundary` is Dirichlet(value), Neumann(slope), or on an interval a pair of those. Of the words, "hard" makes
    u = 0, "penalty" adds u²/(2·delta) to the energy so that u ≈ 0, and "neumann" makes ∂u/∂n = 0.
    Errors are measured against a reference solution, or against the `exact` one if that is given.

    >>> Poisson("2", domain=(0, 1)).u(0.5).round(12).item()    # u = x(1 − x)
    0.25
    """

    f: Given = "sin(x)"
    domain: Any = (0, np.pi)
    boundary: str | Condition | tuple[Condition, Condition] = "hard"
    reaction: Given = 0
    delta: float | None = None
    _: KW_ONLY
    diffusion: Given = 1
    point_loads: Mapping[float, float] = frozendict()
    exact: Given | None = None
    sides: tuple[Interval, ...] = field(init=False, repr=False, compare=False)
    region: Region = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        conditions(self.boundary)  # which says what is wrong with it
        if self.delta is not None and self.boundary != "penalty":
            raise ValueError(f'delta belongs to boundary="penalty", not to {self.boundary!r}.')
        object.__setattr__(self, "sides", _sides(self.domain))
        object.__setattr__(self, "point_loads", _frozen(self.point_loads))
        object.__setattr__(self, "region", REGIONS[len(self.sides)](self))
        object.__setattr__(self, "delta", self.region.delta)

    def u(self, x: ArrayLike, y: ArrayLike | None = None) -> Array:
        """The reference solution at points of the domain."""
        return self.region.u(*self._point(x, y))

    def du(self, x: ArrayLike, y: ArrayLike | None = None) -> Any:
        """Its derivative; on a rectangle, those in x and in y."""
        return self.region.du(*self._point(x, y))

    @property
    def series(self) -> Any:
        """On a rectangle: the polynomial that stands in for f, with its `accuracy`."""
        return self.region.series

    def _point(self, x: ArrayLike, y: ArrayLike | None) -> tuple[ArrayLike, ...]:
        point = (x,) if y is None else (x, y)
        if len(point) != len(self.sides):
            raise ValueError("A point of an interval is x alone, and a point of a rectangle is x and y.")
        return point


def _frozen(point_loads: Any) -> Mapping[float, float]:
    if not isinstance(point_loads, Mapping | None):
        raise ValueError(f"point_loads must map places to weights, as {{0.3: 2}} does, not {brief(point_loads)}.")
    return frozendict(point_loads or {})


def _sides(domain: Any) -> tuple[Interval, ...]:
    """One for an interval, two for a rectangle."""
    shape = np.shape(np.array(domain, dtype=object))
    pairs = domain if len(shape) == 2 else [domain]
    if len(pairs) not in REGIONS:
        raise ValueError(f"The domain has {len(pairs)} dimensions. It must be an interval or a rectangle.")
    return tuple(map(Interval.between, pairs))
