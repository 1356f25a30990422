"""Errors, measured against the reference solution on nodes that the solver never saw."""

from functools import cached_property
from math import hypot

import numpy as np

from ...numerics.arrays import Array, norm
from ..coordinates import ENDS
from ..quadrature import gauss, subdivide
from ..weak_form import Errors
from .dictionary import Function, Functions
from .equation import Operator
from .reference import Reference
from .space import Space
lazy from .region import IntervalRegion


class Gauge:
    """Measures functions with `points` Gauss nodes between any two of their possible `kinks`."""

    def __init__(self, operator: Operator, reference: Reference, kinks: Array, points: int) -> None:
        edges = np.union1d(subdivide(kinks, reference.pieces), reference.rough)
        self._space = Space(operator, gauss(edges[:-1], edges[1:], points), exact=True)
        self.nodes, weights = self._space.quadrature
        self._roots = np.sqrt(weights)
        self._u = reference.u(self.nodes)
        self._du = reference.du(self.nodes)
        self._at_the_ends = reference.u(ENDS)

    def __call__(self, function: Function) -> Errors:
        value, slope = function.with_slope(self.nodes)
        r = self._u - value
        dr = self._du - slope
        at_the_ends = self._at_the_ends - function(ENDS) if self._space.operator.delta else 0

        root_of_stretch = self._space.interval.stretch**0.5
        l2 = norm((self._roots * r).ravel()) * root_of_stretch
        of_the_slope = norm((self._roots * dr).ravel()) / root_of_stretch
        return Errors(l2=l2, energy=norm(self._space.vector(r, dr, at_the_ends)), h1=hypot(l2, of_the_slope))


class Gauges:
    """The two that the steps of a run share. Each is made when it is first needed."""

    def __init__(self, region: IntervalRegion, dictionary: Functions, points: int) -> None:
        self._region = region
        self._edges = dictionary.edges
        self._points = points

    @cached_property
    def from_reference(self) -> Gauge:
        return Gauge(self._region.operator, self._region.reference, self._edges, self._points)

    @cached_property
    def from_minimiser(self) -> Gauge:
        return Gauge(self._region.operator, self._region.minimiser, self._edges, self._points)
