"""The problem with polynomials in place of f and of the boundary values.

A greedy search exploits any disagreement between its integrals. So a smooth f is first replaced by one polynomial,
which equals it to round-off, and that is integrated exactly against every atom. One polynomial would blur a jump.
So a rough f is replaced by one on each cell of a fine grid, and summed over the Gauss nodes of those cells.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ...numerics.arrays import Array
from ..load import Load
from ..ramps import ramp_sums
from ..weak_form import Field
from .geometry import Rectangle
from .lift import Function, Lifted, lift_of, load_of, plus
from .moments import OnCells, on_cells, truncated
from .ridges import Ridges
from .slices import Profiles, Slices
from .tensor import Tensor, fine_elements, spectral


class Resolution(NamedTuple):
    degree: int  # of one polynomial, in all
    cells: int  # along each side


class Series:
    """`coefficients` are those of Pᵢ(ξ)Pⱼ(η) in the load on u − ℓ. If that `is_rough`, they are only its first."""

    def __init__(self, rectangle: Rectangle, boundary_values: Load | None, resolution: Resolution) -> None:
        self._rectangle = rectangle
        self._degree, cells = resolution
        self._on_cells = on_cells(rectangle, cells)
        self.lift = lift_of(rectangle, boundary_values, self._degree) if boundary_values else None
        noise = 0.0
        if self.lift:
            of_the_lift, noise = load_of(self.lift)
            noise += 1e-13 * abs(self._on_cells.values).max()  # the two may cancel, and their rounding errors do not
            self._on_cells = self._on_cells.plus(of_the_lift)
        self.coefficients = truncated(self._on_cells.series(self._degree), noise)
        self.coefficients[abs(self.coefficients) <= noise] = 0
        self.is_rough = len(self.coefficients) > self._degree

    @property
    def solution(self) -> Function:
        return Lifted(self.lift, self._rest)

    def solution_on_grid(self, nodes: Array) -> Field:
        rest = self._rest.on_grid(nodes)
        return plus(self.lift.on_grid(nodes), rest) if self.lift else rest

    @cached_property
    def _rest(self) -> Tensor:
        """u − ℓ, by classical methods."""
        if self.is_rough:
            return fine_elements(self._rectangle, self._on_cells)
        return spectral(self._rectangle, self.coefficients, self._degree + 2)

    def loads(self, ridges: Ridges) -> Array:
        """∫ fg − ⟨ℓ, g⟩ for every atom g."""
        of_ridges = _by_nodes(ridges, self._on_cells) if self.is_rough else _by_slices(ridges, self.coefficients)
        total = 4 * self._rectangle.half.prod() * self.coefficients[0, 0]
        return np.append(of_ridges, ridges.constant * total)


def _by_slices(ridges: Ridges, series: Array) -> Array:
    """Opposite directions share their slices."""
    degree = len(series) - 1
    one_of_each_pair = ridges.directions[: len(ridges.directions) // 2]
    parts = []
    for directions in np.array_split(one_of_each_pair, 16 if degree < 40 else len(one_of_each_pair)):
        slices = Slices(directions, degree + 4)
        across, up = (legvander(z.ravel(), degree).T for z in (slices.xi, slices.eta))
        f = np.einsum("ip,ip->p", across, series @ up).reshape(slices.xi.shape)
        parts.append(slices.profiles(f * ridges.shape(slices.xi, slices.eta).value))
    parts += [part.mirrored() for part in parts]
    whole = Profiles(np.vstack([part.edges for part in parts]), np.hstack([part.series for part in parts]))
    return ridges.integrals([whole], ridges.k)


def _by_nodes(ridges: Ridges, f: OnCells) -> Array:
    """Several nodes lie between any two kinks of one direction, which leaves greedy little to exploit."""
    nodes, weights = f.rule
    xi, eta = np.meshgrid(nodes, nodes, indexing="ij")
    masses = np.outer(weights, weights) * f.values * ridges.shape(xi, eta).value
    loaded = masses != 0
    points = np.array([xi[loaded], eta[loaded]])
    terms = masses[loaded][None]
    sums = [
        ramp_sums(terms, direction @ points, offsets, highest=ridges.k)[-1, 0]
        for direction, offsets in zip(ridges.directions, ridges.beta, strict=True)
    ]
    return ridges.rectangle.half.prod() * ridges.sizes[: ridges.count] * np.ravel(sums)
