"""The problem −Δu + c·u = f, with its boundary conditions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from ..numerics.checks import one_of, real
from .coordinates import Interval
from .interval.region import IntervalRegion
from .load import Load, as_load
from .rectangle.region import RectangleRegion
from .region import Region
from .weak_form import WeakForm

REGIONS: dict[int, Callable[[tuple[Interval, ...], WeakForm, Load], Region]] = {1: IntervalRegion, 2: RectangleRegion}
BOUNDARIES = ("hard", "penalty", "neumann")
LEAST_HOLD = 1e-9  # below it, the round-off in ∫f would move u by more than a few parts in a million


@dataclass(frozen=True)
class Poisson:
    """−Δu + reaction·u = f on `domain`, which is (left, right) or ((left, right), (bottom, top)).

    f is a formula in x (and y), a number, or a function that takes and returns NumPy arrays. At the `boundary`,
    "hard" makes u = 0, "penalty" adds u²/(2·delta) to the energy so that u ≈ 0, and "neumann" makes ∂u/∂n = 0.

    >>> Poisson("2", domain=(0, 1)).u(0.5).round(12).item()    # u = x(1 − x)
    0.25
    """

    f: str | float | Callable[..., ArrayLike] = "sin(x)"
    domain: Any = (0, np.pi)
    boundary: str = "hard"
    reaction: float = 0
    delta: float | None = None
    sides: tuple[Interval, ...] = field(init=False, repr=False, compare=False)
    region: Region = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        sides = _sides(self.domain)
        weak_form = self._weak_form(length=max(side.length for side in sides))
        region = REGIONS[len(sides)](sides, weak_form, as_load(self.f, sides))
        object.__setattr__(self, "delta", weak_form.delta)
        object.__setattr__(self, "sides", sides)
        object.__setattr__(self, "region", region)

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

    def _weak_form(self, length: float) -> WeakForm:
        boundary = one_of("boundary", self.boundary, BOUNDARIES)
        reaction = real("reaction", self.reaction, 0)
        if reaction * length**2 > 1e9:
            raise ValueError("reaction is too large: the limit is 1e9 over the square of the domain's length.")
        if boundary != "penalty" and self.delta is not None:
            raise ValueError(f'delta belongs to boundary="penalty", not to "{boundary}".')
        delta = self._checked_delta(length) if boundary == "penalty" else None

        weak_form = WeakForm(reaction, delta, hard=boundary == "hard")
        if weak_form.hold(length) < LEAST_HOLD:
            raise ValueError(
                "Neumann boundaries need a reaction above 0 (at least 1e-9 over the square of the domain's length): "
                "without one, adding a constant to a solution gives another."
            )
        return weak_form

    def _checked_delta(self, length: float) -> float:
        delta = 1e-5 * (length / np.pi) if self.delta is None else real("delta", self.delta, -np.inf)
        if not 1e-15 * length <= delta <= length / LEAST_HOLD:
            raise ValueError(f"delta must be above 0, from 1e-15 to 1e9 lengths of the domain, not {delta:g}.")
        return delta


def _sides(domain: Any) -> tuple[Interval, ...]:
    """One for an interval, two for a rectangle."""
    shape = np.shape(np.array(domain, dtype=object))
    pairs = domain if len(shape) == 2 else [domain]
    if len(pairs) not in REGIONS:
        raise ValueError(f"The domain has {len(pairs)} dimensions. It must be an interval or a rectangle.")
    return tuple(map(Interval.between, pairs))
