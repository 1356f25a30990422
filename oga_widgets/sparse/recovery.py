"""When does OMP find the true columns? What coherence guarantees, and what trials show."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from .batch import sparse_code
from .columns import DenseColumns
from .ensembles import sparse_vectors

# (rows, sparsity) with 95% success for 256 Gaussian columns and non-zeros equal to 1: J. A. Tropp and A. C. Gilbert,
# IEEE Trans. Inf. Theory 53 (2007).
TROPP_GILBERT = ((49, 4), (182, 20))


def coherence(A: ArrayLike) -> float:
    """μ: the largest |cosine| of the angle between two columns."""
    atoms, largest = DenseColumns(A).atoms, 0.0
    for start in range(0, atoms.shape[1], 256):  # a block at a time, so that the whole Gram matrix is never held
        cosines = atoms[:, start : start + 256].conj().T @ atoms[:, start:]
        largest = max(largest, float(abs(np.triu(cosines, 1)).max()))
    return min(float(largest), 1.0)


def guaranteed_sparsity(A: ArrayLike) -> int:
    """The largest T below (1 + 1/μ)/2. OMP recovers every noiseless mix of that many columns, in that many steps.

    >>> guaranteed_sparsity([[1, 0, 1], [0, 1, 1]])
    1
    """
    return min(ceil((1 + 1 / max(coherence(A), 1e-9)) / 2 - 1e-9) - 1, np.shape(A)[1])


def successes(A: Array, sparsity: int, trials: int, seed: int = 0, ones: bool = False) -> Array:
    """For each trial: are OMP's first `sparsity` picks the true columns? The signals are those of `planted`."""
    truth = sparse_vectors(A.shape[1], sparsity, trials, seed, ones)
    return ((sparse_code(A, A @ truth, sparsity) != 0) == (truth != 0)).all(axis=0)
