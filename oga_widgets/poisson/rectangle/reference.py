"""The true solution, and errors against it."""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt

import numpy as np

from ...numerics.arrays import Array, norm
from ..load import Load
from ..weak_form import Errors, Field
from .geometry import Rectangle
from .lift import Function

POINTS, STRIDE = 28657, 17711  # two Fibonacci numbers: no direction sees this lattice in a few lines
NOTHING = Field(0.0, (0.0, 0.0))
STEP = 1e-5  # in ξ and η, of a difference quotient


class Reference:
    """Norms are sums over a lattice."""

    def __init__(self, rectangle: Rectangle, u: Function) -> None:
        self._rectangle = rectangle
        self.u = u
        index = np.arange(POINTS)
        xi = (2 * index + 1) / POINTS - 1
        eta = (2 * (index * STRIDE % POINTS) + 1) / POINTS - 1
        self._lattice = xi, eta

    def errors(self, function: Function) -> Errors:
        """The norms of u − function."""
        return distance(self._rectangle, self._on_the_lattice, function(*self._lattice), roots=sqrt(4 / POINTS))

    @cached_property
    def _on_the_lattice(self) -> Field:
        return self.u(*self._lattice)


def distance(rectangle: Rectangle, v: Field, w: Field, roots: Array | float) -> Errors:
    """v and w are given at the nodes of a rule on the square, whose weights have these `roots`."""
    stretch = sqrt(rectangle.half.prod())

    def l2(first: Array, second: Array) -> float:
        return stretch * norm((roots * (first - second)).ravel())

    gradient = hypot(*map(l2, v.gradient, w.gradient, strict=True))
    return rectangle.weak_form.norms(l2(v.value, w.value), gradient)


@dataclass(frozen=True)
class GivenSolution:
    """The caller's own u. Its gradient is taken by differences, which stay inside the rectangle."""

    rectangle: Rectangle
    exact: Load

    def __call__(self, xi: Array, eta: Array) -> Field:
        left, right = (xi - STEP).clip(-1), (xi + STEP).clip(max=1)
        below, above = (eta - STEP).clip(-1), (eta + STEP).clip(max=1)
        wide, high = self.rectangle.half
        across = (self._at(right, eta) - self._at(left, eta)) / (wide * (right - left))
        up = (self._at(xi, above) - self._at(xi, below)) / (high * (above - below))
        return Field(self._at(xi, eta), (across, up))

    def _at(self, xi: Array, eta: Array) -> Array:
        values = self.exact(*map(np.asarray, self.rectangle.physical(xi, eta)))
        if not np.isfinite(values).all():
            raise ValueError("exact is not a finite number on the whole domain.")
        return values
