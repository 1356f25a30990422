"""The true solution by a spectral method, and errors against it."""

from collections.abc import Callable
from functools import cached_property
from math import hypot, sqrt

import numpy as np

from ...numerics.arrays import Array, norm
from ..quadrature import legendre_rule
from ..weak_form import Errors, Field
from .geometry import Rectangle
from .moments import legendre_series, truncated
from .tensor import Tensor, spectral

POINTS, STRIDE = 28657, 17711  # two Fibonacci numbers: no direction sees this lattice in a few lines
DEGREE = 160
NOTHING = Field(0.0, (0.0, 0.0))


class Reference:
    """u for a polynomial with these `coefficients`. It has a higher degree than the solver's f, and other samples."""

    def __init__(self, rectangle: Rectangle) -> None:
        self._rectangle = rectangle
        self.coefficients = truncated(legendre_series(rectangle, DEGREE, cells=101), 2 * DEGREE)
        self.u = spectral(rectangle, self.coefficients, DEGREE)
        index = np.arange(POINTS)
        xi = (2 * index + 1) / POINTS - 1
        eta = (2 * (index * STRIDE % POINTS) + 1) / POINTS - 1
        self._lattice = xi, eta

    def errors(self, function: Callable[[Array, Array], Field]) -> Errors:
        """The norms of u − function, as sums over a lattice."""
        return self._distance(self._on_the_lattice, function(*self._lattice), roots=sqrt(4 / POINTS))

    def distance_and_size(self, polynomial: Tensor) -> tuple[Errors, Errors]:
        """The norms of u − polynomial and of u, by a Gauss rule. That is exact if the degree is no higher than u's."""
        nodes, weights = legendre_rule(DEGREE + 1)
        roots = np.sqrt(np.outer(weights, weights))
        u = self.u.on_grid(nodes)
        return self._distance(u, polynomial.on_grid(nodes), roots), self._distance(u, NOTHING, roots)

    def _distance(self, v: Field, w: Field, roots: Array | float) -> Errors:
        """v and w are given at the nodes of a rule on the square, whose weights have these `roots`."""
        stretch = sqrt(self._rectangle.half.prod())

        def l2(first: Array, second: Array) -> float:
            return stretch * norm((roots * (first - second)).ravel())

        gradient = hypot(*map(l2, v.gradient, w.gradient, strict=True))
        return self._rectangle.weak_form.norms(l2(v.value, w.value), gradient)

    @cached_property
    def _on_the_lattice(self) -> Field:
        return self.u(*self._lattice)
