"""The example that the figures of lesson 2a share: a load in four blocks, and the first steps of OGA on it."""

from functools import cache

import numpy as np

from ...greedy import Trace
from ...numerics.arrays import Array
from ...poisson import IntervalStep, Poisson, oga
from ...poisson.interval import neurons
from ...poisson.interval.equation import Fixed
from ...poisson.quadrature import Quadrature, gauss_between
from ..demos.poisson import BLOCKS

JUMPS = np.pi * np.array([1, 3, 5]) / 6.4  # of the load
STEPS = 5


def load(x: Array) -> Array:
    return 10 * np.sign(np.cos(3.2 * x))


@cache
def run() -> Trace[IntervalStep]:
    return oga(Poisson(BLOCKS), k=1, steps=STEPS)


def atom(x: Array, omega: float, b: float) -> tuple[Array, Array]:
    """g and g′, for k = 1."""
    return neurons.neuron(x, omega, b, k=1, fixed=Fixed())


def pieces(*kinks: float) -> Array:
    """The edges of the pieces on which the load and the atoms with these kinks are polynomials."""
    return np.union1d([0, *JUMPS, np.pi], np.clip(kinks, 0, np.pi))


def exact_rule(*kinks: float) -> Quadrature:
    """Nodes and weights that integrate the products of those polynomials exactly."""
    return gauss_between(pieces(*kinks), 3)


def samples(*kinks: float) -> Array:
    """Points at which to draw such functions, with one just before and one just after every jump."""
    edges = pieces(*kinks)
    return np.linspace(edges[:-1] + 1e-9, edges[1:] - 1e-9, 40, axis=1).ravel()
