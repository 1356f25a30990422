"""Two projections that solve the Gram system Gc = b, with Gᵢⱼ = ⟨gᵢ, gⱼ⟩ and bᵢ = ⟨gᵢ, u⟩.

They need inner products only, and keep no vectors. The price is that cond(G) = cond(atoms)².
"""

from abc import abstractmethod

import numpy as np

from ..numerics.arrays import EPS, Array
from ..numerics.triangle import Triangle
from .projection import Projection
from .target import Approximation, Target


class GramSystem(Projection):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.room = len(target.dictionary.lengths)

    @abstractmethod
    def solve(self, now: Approximation, support: tuple[int, ...], column: Array) -> Array | None:
        """c, given the new last column of G; None if G is singular to round-off."""

    def extend(self, now: Approximation, atom: int) -> Approximation | None:
        support = (*now.support, atom)
        column = self.target.dictionary.row(atom).take(support)
        if atom in now.support or (coefficients := self.solve(now, support, column)) is None:
            return None
        after = self.target.at(support, coefficients)
        after.trusted = self._is_real_gain(now, after)
        return after

    def _is_real_gain(self, now: Approximation, after: Approximation) -> bool:
        """‖r‖² falls by Δc·(scores before + scores after), however c was found. That must beat its own rounding."""
        support, change = after.support, after.coefficients - np.append(now.coefficients, 0)
        bulk = self.target.bulk(support, after.coefficients)
        fall = (change / (bulk or 1)) @ ((now.scores.take(support) + after.scores.take(support)) / (bulk or 1))
        moved, left = self.target.bulk(support, change) / (bulk or 1), after.residual_norm / (bulk or 1)
        return bool(fall > (4 * EPS * moved if np.isnan(left) else EPS * (left * (4 * moved + 2) + EPS)))


class GramSolve(GramSystem):
    """Solves Gc = b afresh at every step, in O(n³)."""

    def __init__(self, target: Target, steps: int) -> None:
        super().__init__(target)
        self._gram = np.empty((steps, steps))

    def solve(self, now: Approximation, support: tuple[int, ...], column: Array) -> Array | None:
        n = len(support)
        self._gram[n - 1, :n] = self._gram[:n, n - 1] = column
        try:
            return np.linalg.solve(self._gram[:n, :n], self.start.scores.take(support))
        except np.linalg.LinAlgError:
            return None


class Cholesky(GramSystem):
    """Keeps G = RᵀR, and adds one column to R at every step, in O(n²)."""

    def __init__(self, target: Target, steps: int) -> None:
        super().__init__(target)
        self._r = Triangle(steps)

    def solve(self, now: Approximation, support: tuple[int, ...], column: Array) -> Array | None:
        above = self._r.solve(column[:-1], transposed=True)
        square = column[-1] - above @ above  # the squared distance of the new atom from the span
        if square <= 8 * EPS * column[-1]:
            return None
        self._r.put(above, np.sqrt(square))
        # The scores are b − Gc for the old c. Solving for the change in c also repairs that c's rounding errors.
        change = self._r.solve(self._r.solve(now.scores.take(support), transposed=True))
        return np.append(now.coefficients, 0) + change
