"""Orthogonal matching pursuit: the greedy loop, with the columns of a matrix as atoms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import DataVector, Fit, Rule, Run, Step, Trace, chooser
from ..greedy.gram_schmidt import GramSchmidt
from ..greedy.projection import NoRefit
from ..greedy.rules import first_of_the_largest
from ..greedy.target import Approximation, Residual
from ..numerics.arrays import EPS, Array, frozen, norm
from ..numerics.checks import checked_norms, precision, real, whole
from .columns import Columns, DenseColumns
from .screening import LEAST_ENTRIES, ScreenedFit
lazy from .operators import OperatorColumns, SparseColumns  # SciPy's sparse package is slow to load

MOST_PURE_STEPS = 4096


@dataclass(frozen=True, eq=False)
class SparseStep(Step):
    """A state of OMP. Its `residual` is y − A @ beta."""

    dictionary: Columns = field(repr=False)

    @property
    def beta(self) -> Array:
        """One coefficient for each of the caller's own columns, zero outside the support."""
        return frozen(self.dictionary.beta(self.support, self.coefficients))

    @property
    def normalized(self) -> bool:
        """Were the columns divided by lengths other than 1?"""
        return not np.allclose(self.dictionary.scales, 1, rtol=1e-9, atol=0)


def omp(
    A: Any, y: ArrayLike, steps: int | None = None, tol: float | None = None, *, screen: bool = True, **options: Any
) -> Trace[SparseStep]:
    """Approximate y by a few columns of A, chosen one at a time. A is an array, a sparse matrix or a LinearOperator.

    The run ends after `steps` atoms, or once ‖y − Aβ‖ ≤ tol·‖y‖, or when no column can help: whichever
    comes first. The options are those of `start_omp`.

    >>> trace = omp([[1, 0, 3], [0, 1, 4]], [6, 8])
    >>> trace.support, trace[-1].beta.round(12).tolist(), trace.stop.name
    ((2,), [0.0, 0.0, 2.0], 'EXACT')
    """
    return start_omp(A, y, steps, tol, screen=screen, **options).finish()


def start_omp(
    A: Any,
    y: ArrayLike,
    steps: int | None = None,
    tol: float | None = None,
    *,
    rule: str | Rule = "largest",
    normalize: bool = True,
    refit: bool = True,
    picks: Iterable[int] = (),
    norms: ArrayLike | None = None,
    screen: bool = False,
) -> Run[SparseStep]:
    """`omp`, before its first step.

    rule:      "largest" takes the largest score, and "gain" the column that shortens the residual most.
               A function is given the signed scores, and returns the index of a column.
    normalize: score the columns at unit length.
    refit:     project on all chosen columns. Without that this is matching pursuit, which needs `steps`.
    picks:     columns to take first, whatever they score.
    norms:     the lengths of a LinearOperator's columns, which otherwise have to be measured.
    screen:    in a large array, find the largest score by the quicker way of `screening.py`.
    """
    if steps is not None or not refit:
        steps = whole("steps", steps, 0, np.inf if refit else MOST_PURE_STEPS)
    columns = _as_columns(A, normalize, norms)
    signal = Signal(columns, y)
    goal = None if tol is None else ShortEnough(real("tol", tol, 0) * signal.size)
    projection = GramSchmidt(signal, steps) if refit else NoRefit(signal)

    large = isinstance(columns, DenseColumns) and columns.matrix.size > LEAST_ENTRIES
    screened = screen and large and normalize and refit and rule == "largest"
    fit = (ScreenedFit if screened else Fit)(projection, SparseStep, steps, goal, picks)
    return Run(fit, chooser(rule, fit, greedy=first_of_the_largest))


class Signal(DataVector):
    """The y of OMP."""

    dictionary: Columns

    def __init__(self, columns: Columns, y: ArrayLike) -> None:
        super().__init__(columns, columns.signals("y", y, 1), precision(y))
        if not isfinite(self.size):
            checked_norms("y", self.y)  # names the entry
        columns.check_size("y", self.size)

    def as_reported(self, now: Approximation) -> Residual:
        """If the columns are nearly dependent, β is huge, and rounding it matters: then y − Aβ is worked out afresh."""
        residual = now.residual
        if residual.drift <= 4 * EPS * self.size or residual.drift <= 1e-12 * residual.length:
            return residual
        afresh = self.subtract(now.support, now.coefficients)
        return residual._replace(vector=afresh, length=norm(afresh), drift=norm(afresh - residual.vector))


@dataclass(frozen=True)
class ShortEnough:
    """The goal of a run with a tolerance."""

    length: float

    def __call__(self, steps: Sequence[Step]) -> bool:
        return steps[-1].residual_norm <= self.length


def _as_columns(A: Any, normalize: bool, norms: ArrayLike | None) -> Columns:
    is_operator = hasattr(A, "matvec")
    is_sparse = hasattr(A, "tocsc")
    if norms is not None and not is_operator:
        raise ValueError("norms is for a LinearOperator alone. The columns of a matrix are measured.")
    if is_operator or is_sparse:
        return OperatorColumns(A, normalize, norms) if is_operator else SparseColumns(A, normalize)
    return A if isinstance(A, Columns) else DenseColumns(A, normalize)
