"""Piecewise polynomials: the form in which f, its integrals and uₙ are all held."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyder, polyint

from ...numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Piecewise:
    """On piece i the value is Σⱼ coefficients[j, i]·τʲ, where τ runs from −1 to 1 across the piece.

    Scaling each piece to (−1, 1) keeps the coefficients in range on pieces as short as 1e-60,
    which a singular f needs and a basis of plain powers of x − xᵢ does not allow.
    """

    edges: Array
    coefficients: Array

    def __call__(self, x: Array) -> Array:
        piece = np.searchsorted(self.edges[1:-1], x, side="right")
        tau = (x - self.edges.take(piece)) / self._halves.take(piece) - 1
        value = self.coefficients[-1].take(piece)
        for row in self.coefficients[-2::-1]:
            value = value * tau + row.take(piece)
        return value

    def derivative(self) -> "Piecewise":
        return Piecewise(self.edges, polyder(self.coefficients) / self._halves)

    def antiderivative(self) -> "Piecewise":
        """The integral from the first edge."""
        coefficients = polyint(self.coefficients, lbnd=-1) * self._halves
        coefficients[0, 1:] += np.cumsum(coefficients.sum(axis=0)[:-1], dtype=np.longdouble)
        return Piecewise(self.edges, coefficients)

    def times(self, factor: float) -> "Piecewise":
        return Piecewise(self.edges, factor * self.coefficients)

    @property
    def _halves(self) -> Array:
        return np.diff(self.edges) / 2
