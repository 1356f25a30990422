"""The projection of a target on a growing span, by Gram–Schmidt."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import get_blas_funcs

from .arrays import EPS, Array, norm


class Approximation(NamedTuple):
    """uₙ = Σ cᵢgᵢ, and what it leaves. The last atom lowered ‖r‖² by gain²."""

    coefficients: Array
    residual: Array
    residual_norm: float
    gain: float


class GramSchmidt:
    """Keeps the chosen atoms factored as QR. The projection of y is then Qz with z = Qᵀy, and Rc = z."""

    def __init__(self, target: Array, capacity: int) -> None:
        self._basis = np.empty((capacity, len(target)), target.dtype)  # the columns of Q, as rows
        self._r = np.empty(capacity * (capacity + 1) // 2, target.dtype)  # R, packed column by column
        self._z = np.empty(capacity, target.dtype)
        self._solve = get_blas_funcs("tpsv", dtype=target.dtype)
        self._norm_when_cleaned = norm(target)

    def extend(self, now: Approximation, atom: Array) -> Approximation | None:
        """The projection with one more atom; None if the atom adds no new direction.

        A second call with the same `now` replaces the first, so an atom can be tried and dropped.
        """
        n, full_length = len(now.coefficients), norm(atom)
        along, new = self._split(atom, n)
        length = norm(new)
        if length < 0.7 * full_length:  # digits cancelled, so orthogonalise again: twice is enough
            more, new = self._split(new, n)
            along, length = along + more, norm(new)
        if length <= 8 * EPS * full_length:
            return None
        q = np.divide(new, length, out=self._basis[n])
        start = n * (n + 1) // 2
        self._r[start : start + n], self._r[start + n] = along, length
        self._z[n] = z = np.vdot(q, now.residual)
        residual = now.residual - z * q
        # Old rounding errors inside the span do not shrink with the residual: remove them as it falls.
        if (left := norm(residual)) < self._norm_when_cleaned / 4:
            residual = self._split(residual, n + 1)[1]
            left = self._norm_when_cleaned = norm(residual)
        return Approximation(self._solve(n + 1, self._r, self._z[: n + 1]), residual, left, abs(z))

    def _split(self, vector: Array, n: int) -> tuple[Array, Array]:
        """A vector's coordinates along the first n basis vectors, and the part orthogonal to them."""
        basis = self._basis[:n]
        along = (basis @ vector.conj()).conj()
        return along, vector - along @ basis
