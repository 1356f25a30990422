"""Poisson's equation, solved by the greedy loop with ReLU atoms."""

from .baselines import baseline
from .family import Family
from .problem import Poisson
from .solver import oga, start_oga
from .step import PoissonStep

__all__ = ["Family", "Poisson", "PoissonStep", "baseline", "oga", "start_oga"]
