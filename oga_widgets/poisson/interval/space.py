"""The weak form's inner product on an interval, as a dot product of vectors.

The interval is taken as (0, π), in a coordinate ξ that is x shifted and scaled. With quadrature nodes of weights w,
the vector of a function v has three kinds of entry, or slots:

    [ √(aw)·v′ at the nodes | √(cw)·v at the nodes | v/√δ at the two ends ]

The dot product of two such vectors is Σ aw·v′z′ + Σ cw·vz + (1/δ)·vz at the ends, which is ⟨v, z⟩. There are value
slots only if c is not 0 everywhere, and boundary slots only with a penalty. Callers give slopes in ξ.
"""

from functools import cached_property

import numpy as np

from ...numerics.arrays import Array, norm
from ..quadrature import Quadrature, running_shares
from ..weak_form import Field
from .equation import Fixed, Operator

# Each of these is 1 in one kind of slot, so its product with itself is the weight of that kind.
SLOPE = Field(0, (1,))
VALUE = Field(1, (0,))
END = Field(0, (0,), on_boundary=1)


def shape(xi: Array, fixed: Fixed) -> tuple[Array | float, Array | float]:
    """ψ and ψ′. ψ has a factor for each fixed end, and so vanishes there, as every atom then does."""
    if all(fixed):
        return xi * (np.pi - xi), np.pi - 2 * xi
    if fixed.left:
        return xi, 1.0
    if fixed.right:
        return np.pi - xi, -1.0
    return 1.0, 0.0


class Space:
    """`exact` says that the quadrature is a Gauss rule on cells, on each of which the atoms are smooth."""

    def __init__(self, operator: Operator, quadrature: Quadrature, exact: bool) -> None:
        self.operator = operator
        self.interval = operator.interval
        self.quadrature = quadrature
        self.exact = exact

        weak_form = operator.weak_form(quadrature.nodes)
        of_slopes, of_values, of_ends = (weak_form.integrand(unit, unit) for unit in (SLOPE, VALUE, END))
        stretch = self.interval.stretch  # dx = stretch·dξ, and so d/dx = (d/dξ)/stretch
        factors = [of_slopes**0.5 * stretch**-0.5]
        if operator.reacts:
            factors.append((of_values * stretch) ** 0.5)
        self.roots = np.array([factor * np.sqrt(quadrature.weights) for factor in factors])  # by kind, cell and node
        self.end_roots = np.sqrt([np.max(of_ends)] * 2 if operator.delta else [])
        self._slope_per_flux = stretch / weak_form.diffusion  # du/dξ, where a·u′ = 1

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
        """The y with ⟨y, g⟩ = total·g(π) − ∫ Fg′. That is a load which adds up to F at the nodes, and to `total`."""
        operator = self.operator
        level = 0.0
        if operator.free:  # no end can bear the total, so the reaction bears it, at this level of u
            F = F - total * self._share_of_the_reaction
            level = total / (operator.reaction.mean * self.interval.length) if operator.reacts else 0.0
        elif operator.fixed == Fixed(left=True, right=False):  # g(π) = ∫ g′
            F = F - total
        ends = np.array([0, total * (operator.delta or 0)])
        return self.visible(self.vector(value=level, slope=-self._slope_per_flux * F, ends=ends))

    def shorten(self, vector: Array) -> Array:
        """With c > 0, y less the vector of uₙ does not tend to zero. Integrated by parts it does, and scores alike."""
        if not (self.operator.reacts and self.exact):
            return vector
        (_, value_slots), _ = self.slots(vector)
        masses = value_slots * self.roots[1]  # the value slots act as a load, with this much at each node
        points = masses.shape[1]
        up_to_edges = np.concatenate([[0], np.cumsum(masses @ np.ones(points))])
        up_to_nodes = up_to_edges[:-1, None] + masses @ running_shares(points)

        moved = self.by_parts(up_to_nodes, total=up_to_edges[-1])
        moved += vector
        (_, moved_value_slots), _ = self.slots(moved)
        moved_value_slots -= value_slots
        moved = self.visible(moved)
        return moved if norm(moved) < norm(vector) else vector

    def visible(self, vector: Array) -> Array:
        """Where both ends are held, there is one vector that no atom sees: ∫ g′ − g(π) + g(0) = 0. Take it off."""
        both_held = all(self.operator.fixed) or self.operator.delta
        return vector - (vector @ self._unseen) * self._unseen if both_held else vector

    @cached_property
    def _unseen(self) -> Array:
        vector = self.vector(value=0, slope=self._slope_per_flux, ends=np.array([1, -1]) * (self.operator.delta or 0))
        return vector / norm(vector)

    @cached_property
    def _share_of_the_reaction(self) -> Array:
        """How much of ∫ c lies left of each node. Without a reaction the total is only round-off, and any will do."""
        reaction = self.operator.reaction
        nodes = self.quadrature.nodes
        return reaction.integral(nodes) / (np.pi * reaction.mean) if self.operator.reacts else nodes / np.pi
