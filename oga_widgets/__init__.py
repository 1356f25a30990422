"""Greedy approximation, one step at a time: OMP for matrices and OGA for Poisson's equation."""

from typing import TYPE_CHECKING, Any

from . import textbook
from .greedy import Step, Stop, Trace, approximate, pursue
from .poisson import BrokenLine, Family, Poisson, baseline, oga, start_oga
from .sparse import coherence, ensemble, guaranteed_sparsity, ksvd, omp, planted, sparse_code, start_omp
from .tables import read_table

if TYPE_CHECKING:
    from .plots.figure import plot

__all__ = [
    "BrokenLine",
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
    "plot",
    "pursue",
    "read_table",
    "sparse_code",
    "start_oga",
    "start_omp",
    "textbook",
]


def __getattr__(name: str) -> Any:
    """Matplotlib is loaded only when `plot` is asked for."""
    if name == "plot":
        from .plots.figure import plot

        return plot
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
