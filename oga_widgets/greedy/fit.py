"""The fit that the loop drives: it holds uₙ, and looks one step ahead to know whether to go on."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from ..numerics.arrays import Array, frozen
from .loop import Rule
from .projection import Projection
from .rules import largest
from .target import Approximation
from .trace import Step, Stop

S = TypeVar("S", bound=Step)


class GreedyFit(Generic[S]):
    """`record` makes each Step. With `normalize`, every atom is scored as if it had length 1.

    `greedy` names the leader of the scores, and should be the rule that the loop chooses with.
    """

    def __init__(
        self,
        projection: Projection,
        record: Callable[..., S],
        steps: int | None = None,
        tol: float | None = None,
        normalize: bool = False,
        greedy: Rule = largest,
    ) -> None:
        self._greedy = greedy
        self._projection, self._record, self._steps = projection, record, steps
        self._target, self._dictionary = projection.target, projection.target.dictionary
        self._now = self._reported = projection.start
        self._enough = -1.0 if tol is None else tol * self._now.residual_norm
        lengths = self._dictionary.lengths
        self._units = np.where(lengths > 0, lengths, 1) if normalize else None
        self._leader = -1
        self._after: Approximation | None = None  # the state that the leader would lead to
        self.finished = self._look_ahead()

    def scores(self) -> Array:
        return self._scores

    def add(self, atom: int) -> None:
        after = self._after if atom == self._leader else self._projection.extend(self._now, atom)
        if after is None:
            raise ValueError(f"Atom {atom} adds nothing: it is zero, or in the span of the earlier atoms.")
        self._now = after
        self._reported = self._target.as_reported(after)
        self.finished = self._look_ahead()

    def step(self) -> S:
        """The loop and the trace score with the same function, so a picture shows what the solver saw."""
        now, score, units = self._reported, self._reported.score, self._units
        scores = score if units is None else lambda: score() / units
        return self._record(
            now.support, frozen(now.coefficients), now.residual_norm, self._dictionary, now.residual, scores
        )

    def _look_ahead(self) -> Stop | None:
        """The reason to stop now. If there is none, the scores are ready and their leader is worth adding."""
        n = len(self._now.support)
        if self._reported.residual_norm <= self._enough:
            return Stop.TOLERANCE
        nothing_left = self._now.residual_norm <= self._target.floor
        spoilt = self._reported.drift > self._target.most_drift
        if nothing_left and self._target.complete and not spoilt:
            return Stop.EXACT
        if n == self._steps:
            return Stop.STEPS
        stop = Stop.ORTHOGONAL if nothing_left or n == self._projection.room else self._find_leader()
        return Stop.ROUND_OFF if stop and spoilt else stop

    def _find_leader(self) -> Stop | None:
        now = self._now
        if now.shortlist and self._leads_on(now.shortlist()):
            return None
        rest = now.scores if self._units is None else now.scores / self._units
        while not self._leads_on(rest):
            if not rest.any():
                return Stop.ORTHOGONAL if self._is_orthogonal() else Stop.ROUND_OFF
            rest = rest * (abs(rest) < abs(rest).max() / 2)  # pass the leader over, with its near rivals
        return None

    def _is_orthogonal(self) -> bool:
        """Is every cosine between the residual and an atom next to nothing?"""
        sizes = abs(self._now.scores)
        return not sizes.any() or bool((sizes <= 1e-9 * self._now.residual_norm * self._dictionary.lengths).all())

    def _leads_on(self, scores: Array) -> bool:
        """Is the leader of these scores worth adding?"""
        self._scores, self._leader = scores, self._greedy(scores)
        self._after = self._projection.extend(self._now, self._leader) if scores[self._leader] else None
        return self._after is not None and self._after.trusted
