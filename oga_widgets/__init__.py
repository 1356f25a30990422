"""Greedy approximation, one step at a time: OMP for matrices and OGA for Poisson's equation."""

from .greedy import Step, Stop, Trace, pursue
from .poisson import Poisson, oga
from .sparse import omp, planted

__all__ = ["Poisson", "Step", "Stop", "Trace", "oga", "omp", "planted", "pursue"]
