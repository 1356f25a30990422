"""Greedy approximation, one step at a time: OMP for matrices and OGA for Poisson's equation."""

from . import textbook
from .greedy import Step, Stop, Trace, approximate, pursue
from .poisson import BrokenLine, Dirichlet, Family, Neumann, Poisson, baseline, oga, start_oga
from .sparse import coherence, ensemble, guaranteed_sparsity, ksvd, omp, planted, sparse_code, start_omp
from .tables import read_table
lazy from .plots.figure import plot  # Matplotlib is loaded only when this is used

__all__ = [
    "BrokenLine",
    "Dirichlet",
    "Family",
    "Neumann",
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
    "plot",
    "pursue",
    "read_table",
    "sparse_code",
    "start_oga",
    "start_omp",
    "textbook",
]
