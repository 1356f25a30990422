"""Poisson's equation, solved by the greedy loop with ReLU atoms."""

from .boundary import Dirichlet, Neumann
from .interval.family import Family
from .interval.step import IntervalStep
from .load import BrokenLine
from .problem import Poisson
from .rectangle.step import RectangleStep
from .solver import baseline, oga, start_oga
from .step import PoissonStep

__all__ = [
    "BrokenLine",
    "Dirichlet",
    "Family",
    "IntervalStep",
    "Neumann",
    "Poisson",
    "PoissonStep",
    "RectangleStep",
    "baseline",
    "oga",
    "start_oga",
]
