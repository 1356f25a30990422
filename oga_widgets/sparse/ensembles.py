"""Random problems whose answer is known."""

from typing import NamedTuple

import numpy as np

from ..greedy.arrays import Array, frozen, norm
from ..greedy.checks import real, whole


class Planted(NamedTuple):
    """y = A @ beta + noise, with few non-zeros in beta."""

    A: Array
    y: Array
    beta: Array


def planted(rows: int = 100, columns: int = 200, sparsity: int = 5, noise: float = 0, seed: int = 0) -> Planted:
    """A Gaussian matrix with unit columns, and a signal made of `sparsity` of them.

    The non-zeros have random signs, and sizes from 1 to 3. The noise e is Gaussian, with
    ‖e‖ = noise·‖Aβ‖. A change of `sparsity` or `noise` keeps the matrix and the earlier non-zeros.
    """
    rows, columns = whole("rows", rows, 1), whole("columns", columns, 1)
    sparsity, noise = whole("sparsity", sparsity, 0, columns), real("noise", noise, 0)
    for_matrix, for_beta, for_noise = np.random.default_rng(whole("seed", seed, 0)).spawn(3)

    A = for_matrix.standard_normal((rows, columns))
    A /= np.linalg.norm(A, axis=0)
    beta = for_beta.choice([-1, 1], columns) * for_beta.uniform(1, 3, columns)
    beta[for_beta.permutation(columns)[sparsity:]] = 0
    clean, e = A @ beta, for_noise.standard_normal(rows)
    return Planted(frozen(A), frozen(clean + noise * norm(clean) / norm(e) * e), frozen(beta))
