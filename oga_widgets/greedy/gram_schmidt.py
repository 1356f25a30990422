"""The projection by Gram–Schmidt. It never forms the Gram matrix, and so reaches round-off.

The chosen atoms are kept as the columns of QR, where Q has orthonormal columns qᵢ and R is upper triangular.
The projection of y is then Σ zᵢqᵢ with zᵢ = ⟨qᵢ, y⟩, and its coefficients solve Rc = z.
"""

from math import sqrt

import numpy as np

from ..numerics.arrays import EPS, Array, enlarged, norm
from ..numerics.triangle import Triangle
from .projection import Projection
from .target import Approximation, DataVector, Residual

FIRST_ENTRIES = 2**25  # of Q. A run that needs more gets more as it goes.


class GramSchmidt(Projection):
    target: DataVector
    most_kept = 2**23  # its own residuals have more digits than y − Σ cᵢgᵢ

    def __init__(self, target: DataVector, steps: int | None) -> None:
        self.target = target
        y = target.y
        self.room = min(len(y), len(target.dictionary.lengths))
        capacity = min(self.room, steps or self.room, FIRST_ENTRIES // len(y) + 1)
        self._q = np.empty((capacity, len(y)), y.dtype)  # row i is qᵢ
        self._r = Triangle(capacity, y.dtype)
        self._z = np.empty(capacity, y.dtype)
        self._lengths = np.empty(capacity)  # of the chosen atoms
        self._length_when_cleaned = target.size

    def project(self, now: Approximation, atom: int, scores: Array) -> Array | None:
        n = len(now.support)
        if n == len(self._q):
            self._enlarge(2 * n)

        # Split the atom into its coordinates along the span, and the part outside it.
        vector = self.target.dictionary.vector(atom)
        length = norm(vector)
        along, outside = self._split(vector, n)
        distance = norm(outside)
        if distance < 0.7 * length:  # digits cancelled, so split what is left again: twice is enough
            more, outside = self._split(outside, n)
            along = along + more
            distance = norm(outside)
        if distance <= 8 * EPS * length:
            return None

        # The part outside is the new direction. The atom's coordinates are the new column of R.
        q = np.divide(outside, distance, out=self._q[n])
        self._r.put(along, distance)
        self._lengths[n] = length
        assert now.residual.vector is not None
        self._z[n] = q.conj().dot(now.residual.vector)  # equal to ⟨q, y⟩, and rounds better
        return self._r.solve(self._z[: n + 1])

    def residual(self, now: Approximation, trial: Approximation) -> Residual:
        """The span has grown by one direction, so the residual loses its part along that."""
        n = len(now.support)
        z = self._z.item(n)
        vector = self.target.shorten(now.residual.vector - z * self._q[n])
        length = norm(vector)

        # Old rounding errors inside the span do not shrink with the residual: remove them as it falls.
        if length < self._length_when_cleaned / 4:
            _, vector = self._split(vector, n + 1)
            length = norm(vector)
            self._length_when_cleaned = length

        # Rounding the terms of Σ cᵢgᵢ moves it by about δ, and so ‖r‖² by δ(2‖r‖ + δ). The gain must beat that.
        drift = EPS * norm(trial.coefficients * self._lengths[: n + 1])
        noise = sqrt(drift) * sqrt(2 * length + drift)
        gain = abs(z)
        return Residual(vector, length, gain, gain > noise, drift)

    def along_direction(self, support: tuple[int, ...]) -> Array:
        return self.target.dictionary.correlate(self._q[len(support) - 1])

    def _split(self, vector: Array, n: int) -> tuple[Array, Array]:
        """A vector's coordinates along the first n directions, and the part orthogonal to them."""
        directions = self._q[:n]
        along = directions.dot(vector.conj()).conj()
        return along, vector - along.dot(directions)

    def _enlarge(self, capacity: int) -> None:
        self._q = enlarged(self._q, capacity)
        self._z = enlarged(self._z, capacity)
        self._lengths = enlarged(self._lengths, capacity)
        self._r.enlarge(capacity)
