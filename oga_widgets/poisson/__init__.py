"""Poisson's equation on an interval, solved by the greedy loop with ReLU atoms."""

from .problem import Poisson
from .solver import MOST_STEPS, PoissonStep, oga, start_oga

__all__ = ["MOST_STEPS", "Poisson", "PoissonStep", "oga", "start_oga"]
