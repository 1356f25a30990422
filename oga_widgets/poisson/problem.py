"""The problem −Δu + c·u = f, with its boundary conditions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from ..numerics.checks import one_of, real
from .interval import Interval
from .load import Load
from .quadrature import Quadrature
from .rectangle.domain import Rectangle
from .rectangle.load import polynomial
from .rectangle.series import Series
from .reference import Reference
from .source import source
from .space import Space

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

    def __post_init__(self) -> None:
        boundary = one_of("boundary", self.boundary, BOUNDARIES)
        if real("reaction", self.reaction, 0) * self.length**2 > 1e9:
            raise ValueError("reaction is too large: the limit is 1e9 over the square of the domain's length.")
        if boundary == "penalty":
            object.__setattr__(self, "delta", self._checked_delta())
        elif self.delta is not None:
            raise ValueError(f'delta belongs to boundary="penalty", not to "{boundary}".')
        if self.hold < LEAST_HOLD:
            raise ValueError(
                "Neumann boundaries need a reaction above 0 (at least 1e-9 over the square of the domain's length): "
                "without one, adding a constant to a solution gives another."
            )
        if len(self.sides) == 1:
            self.load  # noqa: B018  (a bad formula or domain is refused here, not at first use)
        else:
            self.rectangle  # noqa: B018

    def _checked_delta(self) -> float:
        if len(self.sides) > 1:
            raise ValueError('boundary="penalty" is for intervals only. On a rectangle use "hard" or "neumann".')
        delta = 1e-5 * self.interval.stretch if self.delta is None else real("delta", self.delta, -np.inf)
        if not 1e-15 * self.length <= delta <= self.length / LEAST_HOLD:
            raise ValueError(f"delta must be above 0, from 1e-15 to 1e9 lengths of the domain, not {delta:g}.")
        return delta

    @property
    def length(self) -> float:
        """That of the longest side."""
        return max(side.right - side.left for side in self.sides)

    @property
    def hold(self) -> float:
        """How firmly the energy holds the level of u: ⟨1, 1⟩ on the domain scaled to size 1.

        Above 1 the boundary values fix the level. Well below 1 a wrong constant costs almost no energy, so greedy
        would never correct it: the constant must be in the span from the start.
        """
        by_reaction = self.reaction * self.length**2
        if self.boundary == "neumann":
            return min(by_reaction, 1)
        return by_reaction + 2 * self.length / self.delta if self.delta else np.inf

    @cached_property
    def sides(self) -> tuple[Interval, ...]:
        """One for an interval, two for a rectangle."""
        shape = np.shape(np.array(self.domain, dtype=object))
        if len(shape) == 2 and shape[0] > 2:
            raise ValueError(f"The domain has {shape[0]} dimensions. It must be an interval or a rectangle.")
        return tuple(map(Interval.between, self.domain if len(shape) == 2 else [self.domain]))

    @property
    def interval(self) -> Interval:
        if len(self.sides) > 1:
            raise ValueError("This is for intervals only, and the domain is a rectangle.")
        return self.sides[0]

    @cached_property
    def rectangle(self) -> Rectangle:
        across, up = self.sides
        return Rectangle((across, up), source(self.f, self.sides), self.reaction, self.boundary == "hard")

    @cached_property
    def polynomial(self) -> Array:
        """On a rectangle: f as the solver has it."""
        return polynomial(self.rectangle)

    @cached_property
    def series(self) -> Series:
        """On a rectangle: the true solution, with its own `accuracy`. No score or coefficient depends on it."""
        return Series(self.rectangle, self.polynomial)

    @cached_property
    def load(self) -> Load:
        return Load(source(self.f, self.sides), self.interval, self.hold)

    @cached_property
    def reference(self) -> Reference:
        """The true solution, for measuring errors. The solver never reads it."""
        return Reference(self.load, self.reaction, np.inf if self.boundary == "neumann" else 0)

    @cached_property
    def minimiser(self) -> Reference:
        """The function of least energy. With a penalty it has u + δ·∂u/∂n = 0 at the ends, in place of u = 0."""
        return Reference(self.load, self.reaction, self.delta) if self.delta else self.reference

    def space(self, quadrature: Quadrature, exact: bool) -> Space:
        return Space(self.interval, quadrature, self.reaction, self.delta, self.boundary == "hard", exact)

    def u(self, x: ArrayLike, y: ArrayLike | None = None) -> Array:
        """The reference solution at points of the domain."""
        if (y is None) != (len(self.sides) == 1):
            raise ValueError("A point of an interval is x alone, and a point of a rectangle is x and y.")
        if y is None:
            return self.reference.u(self.interval.inside(x))
        return self.series.u(*self.rectangle.inside(x, y))[0]

    def du(self, x: ArrayLike) -> Array:
        """Its derivative."""
        return self.reference.du(self.interval.inside(x)) / self.interval.stretch
