"""The weak form's inner product on an interval, as a dot product of vectors.

The interval is taken as (0, π), in a coordinate ξ that is x shifted and scaled. With quadrature nodes of weights w,
the vector of a function v has three kinds of entry, or slots:

    [ √w·v′ at the nodes | √(cw)·v at the nodes | v/√δ at the two ends ]

The dot product of two such vectors is Σ w·v′z′ + c·Σ w·vz + (1/δ)·vz at the ends, which is ⟨v, z⟩. There are value
slots only if c > 0, and boundary slots only with a penalty. Callers give slopes in ξ.
"""

from functools import cached_property

import numpy as np
from numpy.polynomial.legendre import legint, legvander

from ...numerics.arrays import Array, frozen, norm
from ..coordinates import Interval
from ..quadrature import Quadrature, legendre_rule
from ..weak_form import Field, WeakForm

ENDS = frozen(np.array([0, np.pi]))

# Each of these is 1 in one kind of slot, so its product with itself is the weight of that kind.
SLOPE = Field(0, (1,))
VALUE = Field(1, (0,))
END = Field(0, (0,), on_boundary=1)


def shape(xi: Array, hard: bool) -> tuple[Array | float, Array | float]:
    """ψ and ψ′. For hard boundary values ψ vanishes at both ends, and so does every atom. Otherwise ψ = 1."""
    return (xi * (np.pi - xi), np.pi - 2 * xi) if hard else (1.0, 0.0)


class Space:
    """`exact` says that the quadrature is a Gauss rule on cells, which integrates products of atoms exactly."""

    def __init__(self, interval: Interval, weak_form: WeakForm, quadrature: Quadrature, exact: bool) -> None:
        self.interval = interval
        self.weak_form = weak_form
        self.quadrature = quadrature
        self.exact = exact

        of_slopes, of_values, of_ends = (weak_form.integrand(unit, unit) for unit in (SLOPE, VALUE, END))
        stretch = interval.stretch  # dx = stretch·dξ, and so d/dx = (d/dξ)/stretch
        factors = [of_slopes**0.5 * stretch**-0.5]
        if of_values:
            factors.append((of_values * stretch) ** 0.5)
        self.roots = np.multiply.outer(factors, np.sqrt(quadrature.weights))  # by kind of slot, cell and node
        self.end_roots = np.sqrt([of_ends, of_ends] if of_ends else [])

    def vector(self, value: Array | float, slope: Array | float, ends: Array | float = 0) -> Array:
        """The vector of a function with these values and slopes at the nodes, and these values at the ends."""
        slots = [(roots * part).ravel() for roots, part in zip(self.roots, (slope, value), strict=False)]
        if len(self.end_roots):
            slots.append(self.end_roots * ends)
        return np.concatenate(slots)

    def slots(self, vector: Array) -> tuple[Array, Array]:
        """A vector's entries inside the interval, shaped like `roots`, and those at the ends."""
        return vector[: self.roots.size].reshape(self.roots.shape), vector[self.roots.size :]

    def by_parts(self, F: Array, total: float) -> Array:
        """The y with ⟨y, g⟩ = ∫ F′g = total·g(π) − ∫ Fg′, where F is given at the nodes and runs from 0 to `total`."""
        stretch = self.interval.stretch
        if self.weak_form.free:  # with no boundary slots, the mean of F′ goes into the value slots
            mean = total / np.pi
            rest = F - mean * self.quadrature.nodes
            return self.vector(value=mean / (self.weak_form.reaction * stretch), slope=-stretch * rest)
        ends = np.array([0, total * (self.weak_form.delta or 0)])
        return self._visible(self.vector(value=0, slope=-stretch * F, ends=ends))

    def shorten(self, vector: Array) -> Array:
        """With c > 0, y less the vector of uₙ does not tend to zero. Integrated by parts it does, and scores alike."""
        if not (self.weak_form.reaction and self.exact):
            return vector
        (_, value_slots), _ = self.slots(vector)
        masses = value_slots * self.roots[1]  # the value slots act as a load, with this much at each node
        up_to_edges = np.concatenate([[0], np.cumsum(masses @ np.ones(masses.shape[1]))])
        up_to_nodes = up_to_edges[:-1, None] + masses @ self._running_share

        moved = self.by_parts(up_to_nodes, total=up_to_edges[-1])
        moved += vector
        (_, moved_value_slots), _ = self.slots(moved)
        moved_value_slots -= value_slots
        moved = self._visible(moved)
        return moved if norm(moved) < norm(vector) else vector

    def _visible(self, vector: Array) -> Array:
        """Without its part along the one vector that no atom sees: ∫ g′ − g(π) + g(0) = 0."""
        return vector if self.weak_form.free else vector - (vector @ self._unseen) * self._unseen

    @cached_property
    def _unseen(self) -> Array:
        vector = self.vector(value=0, slope=self.interval.stretch, ends=np.array([1, -1]) * (self.weak_form.delta or 0))
        return vector / norm(vector)

    @cached_property
    def _running_share(self) -> Array:
        """Entry (i, j): how much of the mass at a cell's node i lies left of its node j, by interpolation."""
        points = self.quadrature.nodes.shape[1]
        tau = legendre_rule(points).nodes
        series = legvander(tau, points - 1) * (np.arange(points) + 0.5)
        return legint(series, lbnd=-1, axis=1) @ legvander(tau, points).T
