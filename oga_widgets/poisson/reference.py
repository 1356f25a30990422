"""The true solution, by integrating f twice. It shares no sample of f, and no node, with the solver."""

from typing import NamedTuple

import numpy as np

from ..greedy.arrays import Array, norm
from .load import Load
from .network import Network
from .quadrature import gauss, subdivide

PIECES = 1021  # a prime, so that no inner edge is an edge of the solver's grid
POINTS = 14


class Reference:
    """u and du/dξ as functions of ξ. `rough` holds the edges of the extra pieces that f needed."""

    def __init__(self, load: Load) -> None:
        self.stretch = load.interval.stretch
        edges = np.linspace(0, np.pi, PIECES + 1)
        f = load.resolve(edges, POINTS)
        self.rough = np.setdiff1d(f.edges, edges)
        F = f.antiderivative()
        self.du = F.minus(F.mean()).times(-(self.stretch**2))  # u(0) = u(π) says that u′ has mean zero
        self.u = self.du.antiderivative()


class Errors(NamedTuple):
    """Norms of u − uₙ."""

    l2: float  # √∫ (u − uₙ)²
    energy: float  # √∫ (u′ − uₙ′)², the norm that OGA minimises
    h1: float  # √(l2² + energy²)


class Gauge:
    """Measures networks against the reference, with `points` Gauss nodes between any two possible kinks."""

    def __init__(self, reference: Reference, kinks: Array, points: int) -> None:
        edges = np.union1d(subdivide(kinks, PIECES), reference.rough)
        nodes, weights = gauss(edges[:-1], edges[1:], points)
        self.nodes, self._roots, self._stretch = nodes.ravel(), np.sqrt(weights.ravel()), reference.stretch
        self._u, self._du = reference.u(self.nodes), reference.du(self.nodes)

    def __call__(self, network: Network) -> Errors:
        value, slope = network.with_slope(self.nodes)
        l2 = norm(self._roots * (self._u - value)) * self._stretch**0.5
        energy = norm(self._roots * (self._du - slope)) / self._stretch**0.5
        return Errors(l2, energy, float(np.hypot(l2, energy)))
