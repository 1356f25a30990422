"""A shortcut that circulates under the name "OMP". It is wrong, and lesson 1b repairs it."""

import numpy as np

from ..greedy import DataVector, Fit, Run, chooser
from ..greedy.projection import Projection, other_side
from ..greedy.target import Approximation, Residual
from ..numerics.arrays import Array, norm
from .columns import DenseColumns
from .ensembles import Planted, sparse_vectors
from .pursuit import SparseStep, start_omp


class AddTheScore(Projection):
    """βⱼ += aⱼᵀr. That is the best move along aⱼ only if ‖aⱼ‖ = 1, and it leaves the earlier coefficients alone."""

    target: DataVector

    def project(self, now: Approximation, atom: int, scores: Array) -> Array:
        return np.append(now.coefficients, scores[atom])

    def residual(self, now: Approximation, trial: Approximation) -> Residual:
        vector = self.target.subtract(trial.support, trial.coefficients)
        length = norm(vector)
        return Residual(vector, length, gain=other_side(now.residual.length, length))


def start_shortcut(
    A: Array, y: Array, steps: int, normalize: bool, project: bool, picks: tuple[int, ...] = ()
) -> Run[SparseStep]:
    """With neither repair, the shortcut. With `normalize`, matching pursuit. With both, OMP."""
    if project:
        return start_omp(A, y, steps, normalize=normalize, picks=picks)
    signal = DataVector(DenseColumns(A, normalize), y)
    fit = Fit(AddTheScore(signal), SparseStep, steps, picks=picks)
    return Run(fit, chooser("largest", fit))


def unscaled(spread: float = 1, seed: int = 0) -> Planted:
    """Five of 200 raw Gaussian columns with 100 rows, each then stretched by a factor from 1 to `spread`."""
    random = np.random.default_rng(seed)
    A = random.standard_normal((100, 200)) * spread ** random.random(200)
    beta = sparse_vectors(200, 5, 1, seed)[:, 0]
    return Planted(A, A @ beta, beta)
