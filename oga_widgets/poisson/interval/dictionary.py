"""What the solver asks of a dictionary of functions on the interval."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Protocol

from ...greedy import Vectors
from ...numerics.arrays import Array
from .space import Space


class Function(Protocol):
    def __call__(self, xi: Array, /) -> Array:
        """The values at the points ξ."""

    def with_slope(self, xi: Array, /) -> tuple[Array, Array]:
        """The values, and the slopes in ξ."""


class Functions(Vectors):
    """Atoms that are functions, and vectors in `space`. They are smooth between neighbouring `edges`."""

    space: Space
    edges: Array

    @abstractmethod
    def function(self, atoms: Sequence[int], coefficients: Array) -> Function:
        """Σ cᵢgᵢ."""

    @abstractmethod
    def values(self, xi: Array) -> Array:
        """Those of every atom, with a row for each ξ."""

    @abstractmethod
    def parameters(self, atom: int) -> Any:
        """The θ that names an atom."""

    @abstractmethod
    def kinks(self, atoms: Sequence[int]) -> Array:
        """The ξ inside the interval at which these atoms may have kinks."""
