"""Greedy approximation, one step at a time: OMP for matrices and OGA for Poisson's equation."""

from .greedy import Step, Stop, Trace, approximate, pursue
from .poisson import Family, Poisson, baseline, oga, start_oga
from .sparse import coherence, ensemble, guaranteed_sparsity, ksvd, omp, planted, sparse_code, start_omp
from .tables import read_table

__all__ = [
    "Family",
    "Poisson",
    "Step",
    "Stop",
    "Trace",
    "approximate",
    "baseline",
    "coherence",
    "ensemble",
    "guaranteed_sparsity",
    "ksvd",
    "oga",
    "omp",
    "planted",
    "pursue",
    "read_table",
    "sparse_code",
    "start_oga",
    "start_omp",
]
