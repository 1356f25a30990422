"""Orthogonal matching pursuit: the greedy loop, with the columns of a matrix as atoms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import DataVector, GreedyFit, Run, Step, Trace, by_hand
from ..greedy.gram_schmidt import GramSchmidt
from ..greedy.projection import NoRefit
from ..greedy.rules import first_of_the_largest
from ..greedy.target import Approximation
from ..numerics.arrays import EPS, Array, frozen, norm
from ..numerics.checks import real, whole
from .columns import Columns, checked_norms, precision

MOST_PURE_STEPS = 4096


@dataclass(frozen=True, eq=False)
class SparseStep(Step):
    """A state of OMP. Its `residual` is y − A @ beta."""

    dictionary: Columns = field(repr=False)

    @property
    def beta(self) -> Array:
        """One coefficient for each of the caller's own columns, zero outside the support."""
        return frozen(self.dictionary.beta(self.support, self.coefficients))


class Signal(DataVector):
    """The y of OMP."""

    dictionary: Columns

    def as_reported(self, now: Approximation) -> Approximation:
        """If the columns are nearly dependent, β is huge, and rounding it matters: then y − Aβ is worked out afresh."""
        if now.drift <= max(4 * EPS * self.size, 1e-12 * now.residual_norm):
            return now
        residual = self.y - self.dictionary.times(self.dictionary.beta(now.support, now.coefficients))
        measured = self.leaving(now.support, now.coefficients, residual, norm(residual))
        measured.drift = norm(residual - now.residual())
        return measured


class Screened(Signal):
    """Screens the atoms in single precision, at twice the speed, and settles only a close race in double."""

    def leaving(self, support: tuple[int, ...], coefficients: Array, residual: Array, size: float) -> Approximation:
        def screen() -> Array:
            sizes, doubt = self.dictionary.rough_sizes(residual / size), self.dictionary.doubt
            if (best := sizes[sizes.argmax()]) < 4 * doubt:
                return self.score(residual, size)
            if np.count_nonzero(close := sizes >= best - doubt) == 1:
                return sizes
            scores = np.zeros(len(sizes))
            scores[close] = abs(residual.conj() @ self.dictionary.some(close))
            return scores

        state = super().leaving(support, coefficients, residual, size)
        state.shortlist = screen
        return state


def omp(
    A: ArrayLike, y: ArrayLike, steps: int | None = None, tol: float | None = None, **options: Any
) -> Trace[SparseStep]:
    """Approximate y by a few columns of A, chosen one at a time.

    The run ends after `steps` atoms, or once ‖y − Aβ‖ ≤ tol·‖y‖, or when no column can help: whichever
    comes first. The options are those of `start_omp`.

    >>> trace = omp([[1, 0, 3], [0, 1, 4]], [6, 8])
    >>> trace.support, trace[-1].beta.round(12).tolist(), trace.stop.name
    ((2,), [0.0, 0.0, 2.0], 'EXACT')
    """
    return start_omp(A, y, steps, tol, **options).finish()


def start_omp(
    A: ArrayLike | Columns,
    y: ArrayLike,
    steps: int | None = None,
    tol: float | None = None,
    *,
    normalize: bool = True,
    refit: bool = True,
    picks: Iterable[int] = (),
) -> Run[SparseStep]:
    """`omp`, before its first step.

    normalize: score the columns at unit length.
    refit:     project on all chosen columns. Without that this is matching pursuit, which needs `steps`.
    picks:     columns to take first, whatever they score.
    """
    columns = A if isinstance(A, Columns) else Columns(A, normalize)
    signal = columns.signals("y", y, 1)
    if not isfinite(size := norm(signal)):
        checked_norms("y", signal)
    columns.check_size("y", size)
    if steps is not None or not refit:
        steps = whole("steps", steps, 0, np.inf if refit else MOST_PURE_STEPS)
    tol = None if tol is None else real("tol", tol, 0)
    large = normalize and type(columns) is Columns and columns.matrix.size > 50_000
    target = (Screened if large else Signal)(columns, signal, precision(y))
    projection = GramSchmidt(target, steps) if refit else NoRefit(target)
    fit = GreedyFit(projection, SparseStep, steps, tol, greedy=first_of_the_largest)
    return Run(fit, by_hand(picks, len(columns.lengths), then=first_of_the_largest))
