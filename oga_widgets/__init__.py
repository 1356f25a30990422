"""Greedy approximation, one step at a time: OMP for matrices and OGA for Poisson's equation."""

from .greedy import Step, Stop, Trace, approximate, pursue
from .poisson import Family, Poisson, baseline, oga, start_oga
from .sparse import omp, planted

__all__ = [
    "Family",
    "Poisson",
    "Step",
    "Stop",
    "Trace",
    "approximate",
    "baseline",
    "oga",
    "omp",
    "planted",
    "pursue",
    "start_oga",
]
