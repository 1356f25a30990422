"""Piecewise polynomials: the form in which f, its integrals and uₙ are all held."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.legendre import leg2poly
from numpy.polynomial.polynomial import polyder, polyint

from ...numerics.arrays import Array
from ..quadrature import legendre_rule


@dataclass(frozen=True, eq=False)
class Piecewise:
    """On piece i the value is Σⱼ coefficients[j, i]·τʲ, where τ runs from −1 to 1 across the piece.

    Scaling each piece to (−1, 1) keeps the coefficients in range on pieces as short as 1e-60,
    which a singular f needs and a basis of plain powers of x − xᵢ does not allow.
    """

    edges: Array
    coefficients: Array

    @classmethod
    def of_series(cls, edges: Array, series: Array) -> Piecewise:
        """From a Legendre series in each row."""
        return cls(edges, _to_powers(series.shape[1]) @ series.T)

    def __call__(self, x: Array) -> Array:
        return self._at(*self._locate(x))

    def with_slope(self, x: Array) -> tuple[Array, Array]:
        piece, tau = self._locate(x)
        return self._at(piece, tau), self.derivative()._at(piece, tau)

    def at_gauss_nodes(self, edges: Array, points: int) -> Array:
        """A row for each of the cells between finer `edges`. No node can round into another piece."""
        piece, start = self._locate(edges[:-1, None])
        share = np.diff(edges)[:, None] / 2 / self._halves[piece]
        tau = start + share * (1 + legendre_rule(points).nodes)
        return np.broadcast_to(self._at(piece, tau), tau.shape)

    def derivative(self) -> Piecewise:
        return Piecewise(self.edges, polyder(self.coefficients) / self._halves)

    def antiderivative(self) -> Piecewise:
        """The integral from the first edge."""
        coefficients = polyint(self.coefficients, lbnd=-1) * self._halves
        coefficients[0, 1:] += np.cumsum(coefficients.sum(axis=0)[:-1], dtype=np.longdouble)
        return Piecewise(self.edges, coefficients)

    def times(self, factor: float) -> Piecewise:
        return Piecewise(self.edges, factor * self.coefficients)

    def plus(self, levels: Array | float) -> Piecewise:
        """With a constant added on each piece."""
        coefficients = self.coefficients.copy()
        coefficients[0] += levels
        return Piecewise(self.edges, coefficients)

    def _locate(self, x: Array) -> tuple[Array, Array]:
        """The piece of each x, and its τ there."""
        piece = np.searchsorted(self.edges[1:-1], x, side="right")
        tau = (x - self.edges.take(piece)) / self._halves.take(piece) - 1
        return piece, tau

    def _at(self, piece: Array, tau: Array) -> Array:
        value = self.coefficients[-1].take(piece)
        for row in self.coefficients[-2::-1]:
            value = value * tau + row.take(piece)
        return value

    @property
    def _halves(self) -> Array:
        return np.diff(self.edges) / 2


@cache
def _to_powers(points: int) -> Array:
    """The matrix that turns a Legendre series into a power series."""
    columns = [leg2poly(unit) for unit in np.eye(points)]
    return np.column_stack([np.pad(column, (0, points - len(column))) for column in columns])
