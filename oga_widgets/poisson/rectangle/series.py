"""The true solution as a spectral series, and errors against it."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...numerics.arrays import Array, norm
from ..errors import Errors
from ..quadrature import legendre_rule
from .domain import Rectangle
from .load import DEGREE as SOLVERS_DEGREE
from .moments import legendre_series, truncated
from .ridges import Field
from .tensor import spectral

POINTS, STRIDE = 28657, 17711  # two Fibonacci numbers: no direction sees this lattice in a few lines
DEGREE = 160
WORST_L2, WORST_ENERGY = 0.01, 0.05  # the `accuracy`, as a share of the norm of u, beyond which f is refused


class Series:
    """The reference and the solver each get f as a polynomial, from samples of their own.

    `accuracy` is the distance between the solutions for the two. No run can come nearer to the reference than that.
    The reference has the higher degree, so as an estimate of its own error it is on the safe side.
    """

    def __init__(self, rectangle: Rectangle, solvers_load: Array) -> None:
        self.rectangle = rectangle
        self.load = truncated(legendre_series(rectangle, DEGREE, cells=101), 2 * DEGREE)
        self.u = spectral(rectangle, self.load, DEGREE)
        index = np.arange(POINTS)
        self._nodes = (2 * index + 1) / POINTS - 1, (2 * (index * STRIDE % POINTS) + 1) / POINTS - 1

        nodes, weights = legendre_rule(DEGREE + 1)
        roots = np.sqrt(np.outer(weights, weights))
        ours = self.u.on_grid(nodes)
        theirs = spectral(rectangle, solvers_load, SOLVERS_DEGREE + 2).on_grid(nodes)
        self.accuracy = self._norms(roots * (ours - theirs))
        size = self._norms(roots * ours)
        if self.accuracy.l2 > WORST_L2 * size.l2 or self.accuracy.energy > WORST_ENERGY * size.energy:
            raise ValueError(f"Two approximations of f give solutions that differ. {self._advice()}")

    def _advice(self) -> str:
        scaled = self.rectangle.reaction * (2 * self.rectangle.half.max()) ** 2
        if scaled > 1e6 or (scaled < 1e-2 and not self.rectangle.hard):
            return "With a reaction this far from 1, u depends on the finest detail of f."
        return "Spread a narrow load, or a fast wave, over a tenth of each side."

    def errors(self, function: Callable[[Array, Array], Field]) -> Errors:
        differences = np.subtract(self._field, function(*self._nodes))
        return self._norms(differences * np.sqrt(4 / POINTS))

    def _norms(self, weighted: Array) -> Errors:
        """From a function's values and two slopes at the nodes of a rule, times the roots of its weights."""
        half = self.rectangle.half
        l2, across, up = (np.sqrt(half.prod()) * norm(part.ravel()) for part in weighted)
        steep = np.hypot(across / half[0], up / half[1])
        return Errors(float(l2), float(np.hypot(steep, self.rectangle.reaction**0.5 * l2)), float(np.hypot(steep, l2)))

    @cached_property
    def _field(self) -> Field:
        return self.u(*self._nodes)
