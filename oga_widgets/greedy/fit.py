"""A fit whose atoms and target are vectors. OMP and OGA differ only in the dictionary they give it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

import numpy as np

from .arrays import EPS, Array, frozen, norm
from .projection import Approximation, GramSchmidt
from .rules import largest
from .trace import Step, Stop

S = TypeVar("S", bound=Step)

ROUND_OFF = 32 * EPS
"""The relative size below which an inner product, or a residual, cannot be told from zero."""


class Dictionary(Protocol):
    """Numbered atoms, as vectors whose dot product is the problem's inner product."""

    @property
    def lengths(self) -> Array:
        """‖g‖ for every atom g."""

    def vector(self, atom: int) -> Array:
        """One atom."""

    def correlate(self, vector: Array) -> Array:
        """⟨g, vector⟩ for every atom g."""


def trusted_scores(dictionary: Dictionary, residual: Array, residual_norm: float) -> Array:
    """⟨g, r⟩ for every atom g, and exactly 0 where that is no larger than its own rounding error."""
    scores = dictionary.correlate(residual)
    scores[abs(scores) <= ROUND_OFF * residual_norm * dictionary.lengths] = 0
    return scores


class VectorFit(Generic[S]):
    """The best approximation of `target` by the atoms added so far. `record` makes each Step."""

    def __init__(
        self,
        dictionary: Dictionary,
        target: Array,
        record: Callable[..., S],
        steps: int | None = None,
        tol: float | None = None,
    ) -> None:
        self._dictionary, self._record, self._steps, self._tol = dictionary, record, steps, tol
        self._dimension = min(len(target), len(dictionary.lengths))
        self._projection = GramSchmidt(target, min(self._dimension, steps or self._dimension))
        self._target_norm = norm(target)
        self._support: tuple[int, ...] = ()
        self._now = Approximation(target[:0], target, self._target_norm, gain=0)
        self._leader = -1
        self._after: Approximation | None = None  # the state that the leader would lead to
        self.finished = self._look_ahead()

    def scores(self) -> Array:
        return self._scores

    def add(self, atom: int) -> None:
        after = self._after if atom == self._leader else self._extended(atom)
        if after is None:
            raise ValueError(f"Atom {atom} adds nothing: it is zero, or in the span of the earlier atoms.")
        self._now, self._support = after, (*self._support, atom)
        self.finished = self._look_ahead()

    def step(self) -> S:
        coefficients, residual, residual_norm, _ = self._now
        return self._record(self._support, frozen(coefficients), frozen(residual), residual_norm, self._scorer())

    def _look_ahead(self) -> Stop | None:
        """The reason to stop now. If there is none, the scores are ready and their leader is worth adding."""
        left, n = self._now.residual_norm, len(self._support)
        if self._tol is not None and left <= self._tol * self._target_norm:
            return Stop.TOLERANCE
        if left <= ROUND_OFF * self._target_norm:
            return Stop.EXACT
        if n == self._steps:
            return Stop.STEPS
        self._scores = self._scorer()()
        if n == self._dimension or not self._scores.any():
            return Stop.ORTHOGONAL
        while score := abs(self._scores[leader := largest(self._scores)]):
            self._leader, self._after = leader, self._extended(leader)
            if self._after is not None and self._is_real_gain(self._after):
                return None
            self._scores[abs(self._scores) >= score / 2] = 0  # pass it over, with its near rivals
        return Stop.ROUND_OFF

    def _extended(self, atom: int) -> Approximation | None:
        return self._projection.extend(self._now, self._dictionary.vector(atom))

    def _is_real_gain(self, after: Approximation) -> bool:
        """Rounding the terms of Σ cᵢgᵢ moves it by about δ, and so ‖r‖² by δ(2‖r‖ + δ). A gain must beat that."""
        lengths = self._dictionary.lengths.take((*self._support, self._leader))
        delta = EPS * norm(after.coefficients * lengths)
        return after.gain > np.sqrt(delta) * np.sqrt(2 * after.residual_norm + delta)

    def _scorer(self) -> Callable[[], Array]:
        """The loop and the trace score with this same function, so a picture shows what the solver saw."""
        return partial(trusted_scores, self._dictionary, self._now.residual, self._now.residual_norm)
