"""A shortcut that circulates under the name "OMP". It is wrong, and lesson 1b repairs it."""

import numpy as np

from ..greedy import DataVector, GreedyFit, Run, by_hand
from ..greedy.projection import Projection
from ..greedy.target import Approximation
from ..numerics.arrays import Array
from .columns import Columns
from .ensembles import Planted, sparse_vectors
from .pursuit import SparseStep, start_omp


class AddTheScore(Projection):
    """βⱼ += aⱼᵀr. That is the best move along aⱼ only if ‖aⱼ‖ = 1, and it leaves the earlier coefficients alone."""

    def extend(self, now: Approximation, atom: int) -> Approximation:
        return self.target.at((*now.support, atom), np.append(now.coefficients, now.scores[atom]))


def start_shortcut(
    A: Array, y: Array, steps: int, normalize: bool, project: bool, picks: tuple[int, ...] = ()
) -> Run[SparseStep]:
    """With neither repair, the shortcut. With `normalize`, matching pursuit. With both, OMP."""
    if project:
        return start_omp(A, y, steps, normalize=normalize, picks=picks)
    fit = GreedyFit(AddTheScore(DataVector(Columns(A, normalize), y)), SparseStep, steps)
    return Run(fit, by_hand(picks, A.shape[1]))


def unscaled(spread: float = 1, seed: int = 0) -> Planted:
    """Five of 200 raw Gaussian columns with 100 rows, each then stretched by a factor from 1 to `spread`."""
    random = np.random.default_rng(seed)
    A = random.standard_normal((100, 200)) * spread ** random.random(200)
    beta = sparse_vectors(200, 5, 1, seed)[:, 0]
    return Planted(A, A @ beta, beta)
