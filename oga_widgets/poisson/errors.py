"""Errors, measured against the reference solution on nodes that the solver never saw."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Array, norm
from .dictionary import Function
from .quadrature import gauss, subdivide
from .reference import Reference
from .space import ENDS, Space


class Errors(NamedTuple):
    """Norms of r = u − uₙ."""

    l2: float  # √∫ r²
    energy: float  # √⟨r, r⟩, with the reaction and the penalty if there are any
    h1: float  # √∫ r² + |∇r|²


class Gauge:
    """Measures functions with `points` Gauss nodes between any two of their possible `kinks`."""

    def __init__(self, space: Space, reference: Reference, kinks: Array, points: int) -> None:
        edges = np.union1d(subdivide(kinks, reference.pieces), reference.rough)
        nodes, weights = gauss(edges[:-1], edges[1:], points)
        self.nodes, self._roots, self._space = nodes.ravel(), np.sqrt(weights.ravel()), space
        self._u, self._du, self._ends = reference.u(self.nodes), reference.du(self.nodes), reference.u(ENDS)

    def __call__(self, function: Function) -> Errors:
        (value, slope), space = function.with_slope(self.nodes), self._space
        l2 = norm(self._roots * (self._u - value)) * space.interval.stretch**0.5
        steep = norm(self._roots * (self._du - slope)) / space.interval.stretch**0.5
        ends = space.end_roots * (self._ends - function(ENDS)) if space.delta else []
        return Errors(l2, norm(np.array([steep, space.reaction**0.5 * l2, *ends])), float(np.hypot(l2, steep)))
