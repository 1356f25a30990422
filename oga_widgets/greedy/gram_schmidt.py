"""The projection by Gram–Schmidt. It never forms the Gram matrix, and so reaches round-off."""

from math import sqrt

import numpy as np

from ..numerics.arrays import EPS, Array, norm
from ..numerics.triangle import Triangle
from .projection import Projection
from .target import Approximation, DataVector


class GramSchmidt(Projection):
    """Keeps the chosen atoms factored as QR. The projection of y is then Qz with z = Qᵀy, and Rc = z."""

    target: DataVector

    def __init__(self, target: DataVector, steps: int | None) -> None:
        y = target.y
        self.target, self.start = target, target.leaving((), y[:0], y, target.size)
        self.room = min(len(y), len(target.dictionary.lengths))
        capacity = min(self.room, steps or self.room)
        self._basis = np.empty((capacity, len(y)), y.dtype)  # the columns of Q, as rows
        self._r = Triangle(capacity, y.dtype)
        self._z = {0: np.zeros(capacity, y.dtype)}  # by the number of atoms
        self._lengths = np.empty(capacity)
        self._norm_when_cleaned = self.start.residual_norm

    def extend(self, now: Approximation, atom: int) -> Approximation | None:
        n, support, vector = len(now.support), (*now.support, atom), self.target.dictionary.vector(atom)
        along, new = self._split(vector, n)
        length, full_length = norm(new), norm(vector)
        if length < 0.7 * full_length:  # digits cancelled, so orthogonalise again: twice is enough
            more, new = self._split(new, n)
            along, length = along + more, norm(new)
        if length <= 8 * EPS * full_length:
            return None
        q = np.divide(new, length, out=self._basis[n])
        self._r.put(along, length)
        self._lengths[n] = full_length
        z, before = self._z[n].copy(), now.residual()
        z[n] = gain = q.conj().dot(before)
        residual = self.target.dictionary.shorten(before - gain * q)
        # Old rounding errors inside the span do not shrink with the residual: remove them as it falls.
        if (left := norm(residual)) < self._norm_when_cleaned / 4:
            more, residual = self._split(residual, n + 1)
            z[: n + 1] += more
            left = self._norm_when_cleaned = norm(residual)
        self._z = {n: self._z[n], n + 1: z}
        after = self.target.leaving(support, self._r.solve(z[: n + 1]), residual, left)
        # Rounding the terms of Σ cᵢgᵢ moves it by about δ, and so ‖r‖² by δ(2‖r‖ + δ). The gain must beat that.
        delta = EPS * norm(after.coefficients * self._lengths[: n + 1])
        after.drift = delta
        after.trusted = abs(gain) > sqrt(delta) * sqrt(2 * left + delta)
        return after

    def _split(self, vector: Array, n: int) -> tuple[Array, Array]:
        """A vector's coordinates along the first n basis vectors, and the part orthogonal to them."""
        basis = self._basis[:n]
        along = basis.dot(vector.conj()).conj()
        return along, vector - along.dot(basis)
