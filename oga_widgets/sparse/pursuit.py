"""Orthogonal matching pursuit: the greedy loop, with the columns of a matrix as atoms."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import DataVector, GreedyFit, Run, Step, Trace, by_hand
from ..greedy.arrays import Array, frozen
from ..greedy.checks import real, whole
from ..greedy.gram_schmidt import GramSchmidt
from .columns import Columns, numbers


@dataclass(frozen=True, eq=False)
class SparseStep(Step):
    """A state of OMP. Its `residual` is y − A @ beta."""

    dictionary: Columns = field(repr=False)

    @property
    def beta(self) -> Array:
        """One coefficient for each of the caller's own columns, zero outside the support."""
        scales, chosen = self.dictionary.scales, list(self.support)
        beta = np.zeros(len(scales), self.residual.dtype)
        beta[chosen] = self.coefficients / scales[chosen]
        return frozen(beta)


def omp(
    A: ArrayLike,
    y: ArrayLike,
    steps: int | None = None,
    tol: float | None = None,
    *,
    normalize: bool = True,
    picks: Iterable[int] = (),
) -> Trace[SparseStep]:
    """Approximate y by a few columns of A, chosen one at a time.

    The run ends after `steps` atoms, or once ‖y − Aβ‖ ≤ tol·‖y‖, or when no column can help: whichever
    comes first. Columns are scored at unit length unless `normalize` is False. `picks` are columns to
    take first, whatever they score.

    >>> trace = omp([[1, 0, 3], [0, 1, 4]], [6, 8])
    >>> trace.support, trace[-1].beta.round(12).tolist(), trace.stop.name
    ((2,), [0.0, 0.0, 2.0], 'EXACT')
    """
    return start_omp(A, y, steps, tol, normalize=normalize, picks=picks).finish()


def start_omp(
    A: ArrayLike,
    y: ArrayLike,
    steps: int | None = None,
    tol: float | None = None,
    *,
    normalize: bool = True,
    picks: Iterable[int] = (),
) -> Run[SparseStep]:
    """`omp`, before its first step."""
    matrix, signal = numbers("A", A, 2), numbers("y", y, 1)
    if len(signal) != len(matrix):
        raise ValueError(f"A has {len(matrix)} rows, but y has {len(signal)} entries.")
    steps = None if steps is None else whole("steps", steps, 0)
    tol = None if tol is None else real("tol", tol, 0)
    columns = Columns(matrix, normalize)
    target = signal.astype(np.result_type(matrix, signal))
    fit = GreedyFit(GramSchmidt(DataVector(columns, target), steps), SparseStep, steps, tol)
    return Run(fit, by_hand(picks, matrix.shape[1]))
