"""A dictionary of your own: any family of functions θ ↦ g."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.arrays import Array, frozen
from ...numerics.checks import as_list
from ..coordinates import Interval
from ..quadrature import gauss, subdivide
from .dictionary import Functions
from .space import Space

CELLS, POINTS = 256, 8
MOST_ATOMS, MOST_KINKS = 10_000, 2048


@dataclass(frozen=True, eq=False)
class Family:
    """One atom for each θ in `parameters`. `atom(θ, x)` gives g(x) and g′(x) for an array of x.

    `kinks` are the points, if any, at which some atom is not smooth.
    """

    parameters: Sequence[Any] | Array
    atom: Callable[[Any, Array], tuple[ArrayLike, ArrayLike]]
    kinks: ArrayLike = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "parameters", tuple(as_list("parameters", self.parameters)))
        if not callable(self.atom):
            raise ValueError(f"atom must be a function of θ and x, not {self.atom!r}.")
        if np.asarray(self.kinks).dtype.kind not in "iuf":
            raise ValueError(f"kinks must be real numbers, not {self.kinks!r}.")
        if not 0 < len(self.parameters) <= MOST_ATOMS or np.size(self.kinks) > MOST_KINKS:
            raise ValueError(f"A family has from 1 to {MOST_ATOMS} atoms, and at most {MOST_KINKS} kinks.")

    def breaks(self, interval: Interval) -> Array:
        """The ends and the kinks between them, in ξ."""
        xi = np.unique(interval.standard(self.kinks))
        xi = xi[np.diff(xi, prepend=-1) > 1e-12]
        return np.concatenate([[0], xi[(xi > 1e-12) & (xi < np.pi - 1e-12)], [np.pi]])

    def edges(self, interval: Interval, cells: int | None) -> Array:
        return subdivide(self.breaks(interval), cells or CELLS)


class Sampled(Functions):
    """A family as a matrix, with one row for each atom."""

    def __init__(self, space: Space, edges: Array, family: Family) -> None:
        self.space, self.edges, self._family = space, frozen(edges), family
        self._matrix = np.array([self._checked_vector(atom) for atom in range(len(family.parameters))])
        self.lengths = frozen(np.linalg.norm(self._matrix, axis=1))

    def vector(self, atom: int) -> Array:
        return self._matrix[atom].copy()

    def correlate(self, vector: Array) -> Array:
        return self._matrix @ vector

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        return coefficients @ self._matrix[list(atoms)]

    def function(self, atoms: Sequence[int], coefficients: Array) -> _Sum:
        return _Sum(self.sample, atoms, coefficients)

    def values(self, xi: Array) -> Array:
        return np.column_stack([self.sample(atom, xi)[0] for atom in range(len(self.lengths))])

    def parameters(self, atom: int) -> Any:
        return self._family.parameters[atom]

    def kinks(self, atoms: Sequence[int]) -> Array:
        return self._family.breaks(self.space.interval)[1:-1]

    def sample(self, atom: int, xi: Array) -> tuple[Array, Array]:
        """An atom's values, and its slopes in ξ."""
        interval = self.space.interval
        pair = self._family.atom(self.parameters(atom), interval.physical(xi))
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError("atom(θ, x) must return a pair: g(x) and g′(x).")
        return np.broadcast_to(pair[0], xi.shape), interval.stretch * np.broadcast_to(pair[1], xi.shape)

    def _checked_vector(self, atom: int) -> Array:
        name, (nodes, weights) = f"The atom θ = {self.parameters(atom)}", gauss(self.edges[:-1], self.edges[1:], POINTS)
        (value, slope), at_edges = self.sample(atom, nodes), self.sample(atom, self.edges)[0]
        if not all(np.isrealobj(part) and np.isfinite(part).all() for part in (value, slope, at_edges)):
            raise ValueError(f"{name} is not real and finite on the whole domain.")
        size = abs(value).max()
        fixed = self.space.operator.fixed
        if (abs(at_edges[[0, -1]]) * fixed).max() > 1e-10 * size:
            where = "both ends" if all(fixed) else "the end where u is given"
            raise ValueError(f"{name} is not zero at {where}. Multiply it by a shape function.")
        if (gaps := abs((weights * slope).sum(axis=1) - np.diff(at_edges))).max() > 1e-8 * size:
            x = self.space.interval.physical(self.edges[gaps.argmax()])
            raise ValueError(
                f"{name}: g′ does not integrate to g near x = {x:.4g}. "
                "Check the derivative, list any kinks, or ask for more cells."
            )
        if not self.space.exact:
            value, slope = self.sample(atom, self.space.quadrature.nodes)
        return self.space.vector(value, slope, at_edges[[0, -1]])


@dataclass(frozen=True, eq=False)
class _Sum:
    sample: Callable[[int, Array], tuple[Array, Array]]
    atoms: Sequence[int]
    coefficients: Array

    def __call__(self, xi: Array) -> Array:
        return self.with_slope(xi)[0]

    def with_slope(self, xi: Array) -> tuple[Array, Array]:
        total = np.zeros((2, *xi.shape))
        for atom, c in zip(self.atoms, self.coefficients, strict=True):
            total += c * np.array(self.sample(atom, xi))
        return total[0], total[1]
