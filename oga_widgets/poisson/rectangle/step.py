"""A state of OGA on a rectangle, and a solution by finite elements to compare it with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.arrays import Array, frozen
from ..step import PoissonStep
from ..weak_form import Errors, Field
from .geometry import Rectangle
from .lift import Function, Lifted
from .ridges import Ridges
from .slices import crossings
from .tensor import Tensor
lazy from ..problem import Poisson


@dataclass(frozen=True, eq=False)
class RectangleStep(PoissonStep):
    """The function uₙ = ℓ + Σ cᵢgᵢ on a rectangle."""

    dictionary: Ridges = field(repr=False)
    _lift: Tensor | None = field(repr=False)

    @property
    def rectangle(self) -> Rectangle:
        return self.dictionary.rectangle

    def u(self, x: ArrayLike, y: ArrayLike) -> Array:
        """uₙ at points of the domain."""
        return self._field(*self.rectangle.inside(x, y)).value

    def du(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, ...]:
        """∂uₙ/∂x and ∂uₙ/∂y."""
        return self._field(*self.rectangle.inside(x, y)).gradient

    @property
    def parameters(self) -> list[tuple[tuple[float, float], float]]:
        """(ω, b) of each chosen atom."""
        return [self.dictionary.parameters(atom) for atom in self.support]

    @cached_property
    def kinks(self) -> Array:
        """The two ends (x, y) of each kink that crosses the rectangle."""
        return frozen(self.kinks_of(self.support))

    def kinks_of(self, atoms: Sequence[int]) -> Array:
        """The same for any atoms of the dictionary."""
        ends = [crossings(self.dictionary.lines[atom]) for atom in atoms if self.dictionary.has_kink(atom)]
        return self.rectangle.centre + self.rectangle.half * np.reshape(ends, (-1, 2, 2))

    @property
    def lift_height(self) -> float:
        return float(abs(self._lift.coefficients).sum()) if self._lift else 0.0

    def _measure(self) -> Errors:
        return self.problem.region.reference.errors(self._field)

    def _field(self, xi: Array, eta: Array) -> Field:
        ridges = partial(self.dictionary.field, self.support, self.coefficients)
        return Lifted(self._lift, ridges)(xi, eta)


class Elements(NamedTuple):
    """A finite element solution with n unknowns."""

    n: int
    errors: Errors
    problem: Poisson
    rectangle: Rectangle
    function: Function

    def u(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.function(*self.rectangle.inside(x, y)).value
