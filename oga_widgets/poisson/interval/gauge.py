"""Errors, measured against the reference solution on nodes that the solver never saw."""

from functools import cached_property

import numpy as np

from ...numerics.arrays import Array, norm
from ..quadrature import gauss, subdivide
from ..weak_form import Errors
from .dictionary import Function, Functions
from .reference import Reference
from .space import ENDS, Space
lazy from .region import IntervalRegion


class Gauge:
    """Measures functions with `points` Gauss nodes between any two of their possible `kinks`."""

    def __init__(self, space: Space, reference: Reference, kinks: Array, points: int) -> None:
        edges = np.union1d(subdivide(kinks, reference.pieces), reference.rough)
        nodes, weights = gauss(edges[:-1], edges[1:], points)
        self.nodes = nodes.ravel()
        self._roots = np.sqrt(weights.ravel())
        self._space = space
        self._u = reference.u(self.nodes)
        self._du = reference.du(self.nodes)
        self._at_the_ends = reference.u(ENDS)

    def __call__(self, function: Function) -> Errors:
        weak_form = self._space.weak_form
        root_of_stretch = self._space.interval.stretch**0.5
        value, slope = function.with_slope(self.nodes)
        return weak_form.norms(
            value=norm(self._roots * (self._u - value)) * root_of_stretch,
            gradient=norm(self._roots * (self._du - slope)) / root_of_stretch,
            on_boundary=norm(self._at_the_ends - function(ENDS)) if weak_form.delta else 0.0,
        )


class Gauges:
    """The two that the steps of a run share. Each is made when it is first needed."""

    def __init__(self, region: IntervalRegion, dictionary: Functions, points: int) -> None:
        self._region = region
        self._dictionary = dictionary
        self._points = points

    @cached_property
    def from_reference(self) -> Gauge:
        return Gauge(self._dictionary.space, self._region.reference, self._dictionary.edges, self._points)

    @cached_property
    def from_minimiser(self) -> Gauge:
        return Gauge(self._dictionary.space, self._region.minimiser, self._dictionary.edges, self._points)
