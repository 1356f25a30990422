"""The true solution as a spectral series, and errors against it. The solver reads neither."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...greedy.arrays import Array, norm
from ..errors import Errors
from .domain import Rectangle
from .ridges import Field
from .tensor import spectral

POINTS, STRIDE = 28657, 17711  # two Fibonacci numbers: no direction sees this lattice in a few lines


class Series:
    def __init__(self, rectangle: Rectangle) -> None:
        self.rectangle, self.u = rectangle, spectral(rectangle, degree=160, points=1024)
        index = np.arange(POINTS)
        self._nodes = (2 * index + 1) / POINTS - 1, (2 * (index * STRIDE % POINTS) + 1) / POINTS - 1

    @cached_property
    def accuracy(self) -> Errors:
        """Its distance from a series of half the degree, made from other samples of f: an estimate on the safe side."""
        return self.errors(spectral(self.rectangle, degree=80, points=601))

    def errors(self, function: Callable[[Array, Array], Field]) -> Errors:
        half, root = self.rectangle.half, np.sqrt(4 * self.rectangle.half.prod() / POINTS)
        l2, across, up = (root * norm(a - b) for a, b in zip(self._field, function(*self._nodes), strict=True))
        steep = np.hypot(across / half[0], up / half[1])
        return Errors(float(l2), float(np.hypot(steep, self.rectangle.reaction**0.5 * l2)), float(np.hypot(steep, l2)))

    @cached_property
    def _field(self) -> Field:
        return self.u(*self._nodes)
