"""The one loop behind both orthogonal matching pursuit and the orthogonal greedy algorithm.

`pursue` is the loop. `Fit` has the methods that it calls, in the same order, and `rules.py` what it chooses with.
`Run` drives it for a caller.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from ..numerics.arrays import Array, frozen
from ..numerics.checks import as_list, whole
from ..numerics.progress import with_progress
from .projection import Projection
from .target import Approximation, Residual
from .trace import Step, Stop, Trace

type Rule = Callable[[Array], int]
"""Given the scores of all atoms, a rule names the one to take."""


def pursue[S: Step](fit: Fit[S], choose: Rule) -> Iterator[S]:
    while not fit.finished:
        # score: ⟨g, rₙ₋₁⟩ for every atom g in the running
        scores = fit.scores()
        if not scores.any():
            return fit.give_up()

        # choose: gₙ, by default the atom whose score is largest in size
        atom = choose(scores)

        # project: uₙ is the best fit in the span of g₁ … gₙ
        trial = fit.project(atom)

        # residual: rₙ = u − uₙ
        trial.residual = fit.residual(trial)

        # If the gain is lost in round-off, refuse the atom and choose again.
        if fit.trusts(trial):
            yield fit.accept(trial)
        else:
            fit.refuse(atom, scores)


class Fit[S: Step]:
    """An approximation uₙ of a target u, which grows by one atom at a time.

    record:     the kind of Step in which each state is kept.
    most_steps: the run ends after so many.
    goal:       given the steps so far, it says whether the tolerance is met.
    picks:      atoms to take first, whatever they gain, for as long as the run lasts.
    normalize:  score every atom as if it had length 1.
    """

    def __init__(
        self,
        projection: Projection,
        record: Callable[..., S],
        most_steps: int | None = None,
        goal: Callable[[Sequence[S]], bool] | None = None,
        picks: Iterable[int] = (),
        normalize: bool = False,
    ) -> None:
        self.projection = projection
        self.target = projection.target
        lengths = self.target.dictionary.lengths
        self.picks = [whole("A pick", pick, 0, len(lengths) - 1) for pick in as_list("picks", picks)]
        self.units = np.where(lengths > 0, lengths, 1) if normalize else None  # what the scores are divided by
        self._record = record
        self._most_steps = most_steps
        self._goal = goal

        self.steps: list[S] = []
        self.refused: tuple[int, ...] = ()  # since the last step
        self.finished: Stop | None = None
        self.accept(self.target.start())

    @property
    def picking(self) -> bool:
        """Is the next atom one of the picks?"""
        return len(self.now.support) < len(self.picks)

    def scores(self) -> Array:
        """An atom is out of the running, and scores 0, from its refusal until the next step."""
        self._products = self.target.scores(self.now)
        scores = self._products if self.units is None else self._products / self.units
        return np.where(self._passed_over, 0, scores) if self.refused else scores

    def give_up(self) -> None:
        """Every score is zero, or belongs to an atom that was refused."""
        sizes = abs(self._products)
        next_to_nothing = 1e-9 * self.now.residual.length * self.target.dictionary.lengths
        orthogonal = not sizes.any() or (sizes <= next_to_nothing).all()
        self.finished = Stop.ORTHOGONAL if orthogonal and not self._spoilt else Stop.ROUND_OFF

    def project(self, atom: int) -> Approximation:
        """An atom that lies in the span of the earlier ones leaves uₙ as it was."""
        support = (*self.now.support, atom)
        coefficients = self.projection.project(self.now, atom, self._products)
        if coefficients is None:
            return Approximation(support, np.append(self.now.coefficients, 0), in_the_span=True)
        return Approximation(support, coefficients)

    def residual(self, trial: Approximation) -> Residual:
        if trial.in_the_span:
            return self.now.residual._replace(gain=0.0, trusted=False)
        return self.projection.residual(self.now, trial)

    def trusts(self, trial: Approximation) -> bool:
        """The round-off guard: did the atom gain more than rounding errors could account for?"""
        return trial.residual.trusted or (self.picking and not trial.in_the_span)

    def accept(self, trial: Approximation) -> S:
        """The trial becomes uₙ, and goes on record."""
        self.now = trial
        reported = self.target.as_reported(trial)
        self._spoilt = reported.drift > self.target.most_drift
        kept = trial.residual
        if kept.vector is not None and len(trial.support) * len(kept.vector) > self.projection.most_kept:
            kept = kept._replace(vector=None)
        step = self._record(
            support=trial.support,
            coefficients=frozen(trial.coefficients),
            residual_norm=reported.length,
            refused=self.refused,
            dictionary=self.target.dictionary,
            _target=self.target,
            _residual=kept,
            _units=self.units,
        )
        self.steps.append(step)
        self.refused = ()
        self.finished = self._reason_to_stop()
        return step

    def refuse(self, atom: int, scores: Array) -> None:
        """Atoms that score within a factor of 2 of it leave the running too, untried: most would fare no better."""
        if self.picking:
            raise ValueError(f"Atom {atom} adds nothing: it is zero, or in the span of the earlier atoms.")
        if atom in self.refused:
            self.finished = Stop.RULE
            return
        sizes = abs(scores)
        rivals = (sizes[atom] / 2 <= sizes) & (sizes <= 2 * sizes[atom])
        self._passed_over: Array = self._passed_over | rivals if self.refused else rivals
        self.refused += (atom,)

    def _reason_to_stop(self) -> Stop | None:
        """Those reasons that show without scoring."""
        n = len(self.now.support)
        nothing_left = self.now.residual.length <= self.target.floor
        if self._goal and self._goal(self.steps):
            return Stop.TOLERANCE
        if nothing_left and self.target.complete and not self._spoilt:
            return Stop.EXACT
        if n == self._most_steps:
            return Stop.STEPS
        if nothing_left or n == self.projection.room:
            return Stop.ROUND_OFF if self._spoilt else Stop.ORTHOGONAL
        return None


class Run[S: Step]:
    """Iterating yields the steps not yet taken, so that a page can show a run's start before its end is known."""

    def __init__(self, fit: Fit[S], choose: Rule) -> None:
        self._fit = fit
        self._loop = pursue(fit, choose)

    def __iter__(self) -> Iterator[S]:
        return self

    def __next__(self) -> S:
        return next(self._loop)

    @property
    def trace(self) -> Trace[S]:
        """The steps taken so far."""
        return Trace(tuple(self._fit.steps), self._fit.finished, self._fit.refused)

    def finish(self, progress_to: int | None = None) -> Trace[S]:
        """Take all the remaining steps. If this is interrupted, `trace` keeps those taken."""
        for _ in with_progress(self._loop, progress_to, "step") if progress_to else self._loop:
            pass
        return self.trace
