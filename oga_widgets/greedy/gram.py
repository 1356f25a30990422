"""Two projections that solve the Gram system Gc = b, with Gᵢⱼ = ⟨gᵢ, gⱼ⟩ and bᵢ = ⟨gᵢ, u⟩.

They need inner products only, and store no atoms. The price is that cond(G) = cond(atoms)².
"""

from abc import abstractmethod
from math import sqrt

import numpy as np

from ..numerics.arrays import EPS, Array, norm
from ..numerics.triangle import Triangle
from .projection import Projection, other_side
from .target import Approximation, DataVector, Residual, Target


class GramSystem(Projection):
    """Grows G by a row and a column in each step, and measures what each solve has gained."""

    least_squared_sine = 1e-6

    def __init__(self, target: Target, steps: int) -> None:
        super().__init__(target)
        self.room = len(target.dictionary.lengths)
        self._gram = np.empty((steps, steps))
        self._as_vectors: dict[int, Array | float] = {0: 0.0}  # the present uₙ and the one on trial, by their n

    @abstractmethod
    def coefficients(self, now: Approximation, support: tuple[int, ...], scores: Array) -> Array | None:
        """c, once G has its new column; None if G is singular to round-off."""

    @abstractmethod
    def solve(self, right: Array) -> Array:
        """G⁻¹·right, with the leading block of G that has this size."""

    def project(self, now: Approximation, atom: int, scores: Array) -> Array | None:
        if atom in now.support:
            return None
        n = len(now.support)
        support = (*now.support, atom)
        column = self.target.dictionary.row(atom).take(support)
        self._gram[n, : n + 1] = column
        self._gram[: n + 1, n] = column
        self._own_scores = scores.take(support)  # b − Gc, for the old c
        return self.coefficients(now, support, scores)

    def residual(self, now: Approximation, trial: Approximation) -> Residual:
        """However inexact the solve was, ‖r‖² has fallen by ⟨uₙ − uₙ₋₁, rₙ₋₁ + rₙ⟩. That must beat its own rounding.

        Lengths are taken as shares of the bulk of uₙ, so that no square overflows.
        """
        target = self.target
        n = len(now.support)
        bulk = target.bulk(trial.support, trial.coefficients) or 1.0
        change = (trial.coefficients - np.append(now.coefficients, 0)) / bulk
        moved = target.bulk(trial.support, change)

        if isinstance(target, DataVector):
            before = self._as_vectors[n]
            after = target.dictionary.combine(trial.support, trial.coefficients)
            self._as_vectors = {n: before, n + 1: after}
            vector = target.shorten(target.y - after)
            length = norm(vector)
            fall = ((after - before) / bulk) @ (now.residual.vector + vector) / bulk
            noise = EPS * (length / bulk * (4 * moved + 2) + EPS)
            return Residual(vector, length, gain=bulk * sqrt(max(fall, 0)), trusted=fall > noise)

        gram = self._gram[: n + 1, : n + 1]
        fall = change @ (2 * self._own_scores / bulk - gram @ change)
        noise = 8 * EPS * moved * (1 + moved)
        gain = bulk * sqrt(max(fall, 0))
        return Residual(None, other_side(now.residual.length, gain), gain, trusted=fall > noise)

    def along_direction(self, support: tuple[int, ...]) -> Array:
        """The last column of G⁻¹ holds the coefficients of a vector that is orthogonal to all earlier atoms."""
        last = np.zeros(len(support))
        last[-1] = 1
        coefficients = self.solve(last)
        square = abs(coefficients[-1])  # that vector's squared length
        return self.target.dictionary.products(support, coefficients / sqrt(square))


class GramSolve(GramSystem):
    """Solves Gc = b afresh at every step, in O(n³)."""

    def coefficients(self, now: Approximation, support: tuple[int, ...], scores: Array) -> Array | None:
        if not now.support:
            self._loads = scores  # before the first step they are ⟨g, u⟩
        try:
            return self.solve(self._loads.take(support))
        except np.linalg.LinAlgError:
            return None

    def solve(self, right: Array) -> Array:
        n = len(right)
        return np.linalg.solve(self._gram[:n, :n], right)


class Cholesky(GramSystem):
    """Keeps G = RᵀR with an upper triangular R, and adds one column to R at every step, in O(n²)."""

    def __init__(self, target: Target, steps: int) -> None:
        super().__init__(target, steps)
        self._r = Triangle(steps)

    def coefficients(self, now: Approximation, support: tuple[int, ...], scores: Array) -> Array | None:
        n = len(now.support)
        with_earlier_atoms = self._gram[n, :n]
        squared_length = self._gram[n, n]
        along = self._r.solve(with_earlier_atoms, transposed=True)  # the atom's coordinates along the span
        squared_distance = squared_length - along @ along  # from the span
        if squared_distance <= 8 * EPS * squared_length:
            return None
        self._r.put(along, sqrt(squared_distance))

        change = self.solve(self._own_scores)  # solving for the change in c also repairs the old c's rounding errors
        return np.append(now.coefficients, 0) + change

    def solve(self, right: Array) -> Array:
        halfway = self._r.solve(right, transposed=True)
        return self._r.solve(halfway)
