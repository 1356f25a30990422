"""The inner product ⟨v, w⟩ = ∫ v′w′ + c·vw + (1/δ)·vw at the ends, as a dot product of vectors.

The vector of v is its evaluation vector with each slot scaled by the root of its weight. The gradient slots
come first. Value slots follow if c > 0, and two boundary slots if there is a penalty. Slopes are in ξ.
"""

from functools import cached_property

import numpy as np
from numpy.polynomial.legendre import legint, legvander

from ..numerics.arrays import Array, frozen, norm
from .interval import Interval
from .quadrature import Quadrature, legendre_rule

ENDS = frozen(np.array([0, np.pi]))


class Space:
    """`exact` says that the quadrature is a Gauss rule on cells, which integrates products of atoms exactly."""

    def __init__(
        self, interval: Interval, quadrature: Quadrature, reaction: float, delta: float | None, hard: bool, exact: bool
    ) -> None:
        self.interval, self.quadrature, self.reaction, self.delta = interval, quadrature, reaction, delta
        self.hard, self.exact = hard, exact
        factors = [interval.stretch**-0.5, (reaction * interval.stretch) ** 0.5][: 1 + (reaction > 0)]
        self.roots = np.multiply.outer(factors, np.sqrt(quadrature.weights))  # by kind of slot, cell and node
        self.end_roots = np.full(2, delta**-0.5) if delta else np.zeros(0)

    def vector(self, value: Array | float, slope: Array | float, ends: Array | float = 0) -> Array:
        """The vector of a function with these values and slopes at the nodes, and these values at the ends."""
        inside = [(roots * part).ravel() for roots, part in zip(self.roots, (slope, value), strict=False)]
        return np.concatenate([*inside, self.end_roots * ends if self.delta else []])

    def slots(self, vector: Array) -> tuple[Array, Array]:
        """A vector's entries inside the interval, shaped like `roots`, and those at the ends."""
        return vector[: self.roots.size].reshape(self.roots.shape), vector[self.roots.size :]

    def by_parts(self, F: Array, total: float) -> Array:
        """The y with ⟨y, g⟩ = ∫ F′g = total·g(π) − ∫ Fg′, where F is given at the nodes and runs from 0 to `total`."""
        stretch, nodes = self.interval.stretch, self.quadrature.nodes
        if self.hard or self.delta:
            return self._visible(self.vector(0, -stretch * F, np.array([0, total * (self.delta or 0)])))
        mean = total / np.pi  # with no boundary slots, the mean of F′ goes into the value slots
        return self.vector(mean / (self.reaction * stretch), stretch * (mean * nodes - F))

    def shorten(self, vector: Array) -> Array:
        """With c > 0, y − I(uₙ) does not tend to zero. Integrated by parts it does, and has the same scores."""
        if not (self.reaction and self.exact):
            return vector
        inside, _ = self.slots(vector)
        masses = inside[1] * self.roots[1]
        ends = np.concatenate([[0], np.cumsum(masses @ np.ones(masses.shape[1]))])
        moved = self.by_parts(ends[:-1, None] + masses @ self._running_share, ends[-1])
        moved += vector
        self.slots(moved)[0][1] -= inside[1]
        moved = self._visible(moved)
        return moved if norm(moved) < norm(vector) else vector

    def _visible(self, vector: Array) -> Array:
        """Without its part along the one vector that no atom sees: ∫ g′ − g(π) + g(0) = 0."""
        return vector - (vector @ self._unseen) * self._unseen if self.hard or self.delta else vector

    @cached_property
    def _unseen(self) -> Array:
        vector = self.vector(0, self.interval.stretch, np.array([1, -1]) * (self.delta or 0))
        return vector / norm(vector)

    @cached_property
    def _running_share(self) -> Array:
        """Entry (i, j): how much of the mass at a cell's node i lies left of its node j, by interpolation."""
        points = self.quadrature.nodes.shape[1]
        tau = legendre_rule(points).nodes
        series = legvander(tau, points - 1) * (np.arange(points) + 0.5)
        return legint(series, lbnd=-1, axis=1) @ legvander(tau, points).T
