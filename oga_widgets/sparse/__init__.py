"""Matrices as dictionaries: orthogonal matching pursuit, problems to try it on, and learning the matrix."""

from .batch import sparse_code
from .ensembles import Planted, ensemble, planted
from .learning import ksvd
from .pursuit import SparseStep, omp, start_omp
from .recovery import coherence, guaranteed_sparsity

__all__ = [
    "Planted",
    "SparseStep",
    "coherence",
    "ensemble",
    "guaranteed_sparsity",
    "ksvd",
    "omp",
    "planted",
    "sparse_code",
    "start_omp",
]
