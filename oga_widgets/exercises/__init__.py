"""Checkers for functions that students write. Each runs one on seeded problems, and names its mistake."""

from .checking import Verdict
from .matrices import check_omp, check_projection, check_scores
from .weak_form import check_weak_scores

__all__ = ["Verdict", "check_omp", "check_projection", "check_scores", "check_weak_scores"]
