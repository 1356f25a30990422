"""Matrices as dictionaries: orthogonal matching pursuit, and random problems to try it on."""

from .ensembles import Planted, planted
from .pursuit import SparseStep, omp, start_omp

__all__ = ["Planted", "SparseStep", "omp", "planted", "start_omp"]
