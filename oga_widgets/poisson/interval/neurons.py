"""The dictionary of neurons g = ψ(ξ)·max(ωξ + b, 0)^k, with all scores in O(N) and no matrix of atoms.

Seen from the end at which it is switched on, an atom is ψ·max(reach − d, 0)^k, where d is the distance from
that end. By the binomial theorem, (reach − d)^k = Σⱼ C(k, j)·reach^(k−j)·(−d)ʲ. So where it is on, every atom is a
mix of the same k + 1 functions ψ·(−d)ʲ, and running sums of their products with r give the score at every reach.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import comb

from ...numerics.arrays import Array, frozen
from ..coordinates import ENDS
from .dictionary import Functions
from .equation import Fixed
from .lengths import squares_inside
from .network import Network
from .space import Space, shape


def neuron(xi: Array, omega: Array | float, b: Array | float, k: int, fixed: Fixed) -> tuple[Array, Array]:
    """The atom ψ(ξ)·max(ωξ + b, 0)^k, and its slope."""
    psi, dpsi = shape(xi, fixed)
    z = np.maximum(omega * xi + b, 0)
    lower = np.sign(z) if k == 1 else z ** (k - 1)
    value = psi * lower * z
    slope = lower * (dpsi * z + psi * k * omega)
    return value, slope


class Neurons(Functions):
    """Atom j has `omega[j]`, `b[j]` and `powers[j]`: first all of ω = +1, then all of ω = −1, each with b rising.

    Kinks lie on the points of the `grid`. `ranges` holds the least and greatest b for each ω, in the coordinate ξ.
    Neurons of power k are too smooth to make a corner. So those of each ω are followed by ones of all the lower
    powers, at the `corners` of u. Given a `constant`, one more atom comes last, with ω = 0 and that value everywhere.
    """

    def __init__(
        self, space: Space, edges: Array, grid: Array, k: int, corners: Array, ranges: Array, constant: float | None
    ) -> None:
        self.space = space
        self.edges = frozen(edges)
        self.k = k
        self._fixed = space.operator.fixed
        self._sides = []
        for omega, limits in zip((+1, -1), ranges, strict=True):
            b = _biases(limits, on_edges=np.sort(-omega * grid))
            at_corners = np.intersect1d(b, -omega * corners)
            powers = np.append(np.full(len(b), k), np.arange(1, k).repeat(len(at_corners)))
            self._sides.append(_Side(space, omega, np.append(b, np.tile(at_corners, k - 1)), powers))
        if constant:
            self._sides.append(_Side(space, 0, np.array([constant ** (1 / k)]), np.array([k])))
        self.b = frozen(np.concatenate([side.b for side in self._sides]))
        self.powers = frozen(np.concatenate([side.powers for side in self._sides]))
        self.omega = frozen(np.concatenate([np.full(len(side.b), float(side.omega)) for side in self._sides]))

        ends = ENDS[: len(space.end_roots)]  # none, without a penalty
        self._end_slots = space.end_roots[:, None] * self.values(ends)  # one column for each atom

        inside = np.concatenate([squares_inside(space, side.omega, side.b, side.powers) for side in self._sides])
        at_the_ends = (self._end_slots**2).sum(axis=0)
        self.lengths = frozen(np.sqrt(inside + at_the_ends))
        if not self.lengths.any():
            raise ValueError("With this range of b, every neuron is zero on the whole domain.")

    def vector(self, atom: int) -> Array:
        omega = self.omega[atom]
        b = self.b[atom]
        k = self.powers.item(atom)
        value, slope = neuron(self.space.quadrature.nodes, omega, b, k, self._fixed)
        at_the_ends = np.maximum(omega * ENDS + b, 0) ** k
        return self.space.vector(value, slope, at_the_ends)

    def values(self, xi: Array) -> Array:
        psi, _ = shape(xi[:, None], self._fixed)
        return psi * np.maximum(np.outer(xi, self.omega) + self.b, 0) ** self.powers

    def correlate(self, vector: Array) -> Array:
        inside, ends = self.space.slots(vector)
        cells = inside.shape[1]
        by_cell = inside.transpose(0, 2, 1).reshape(-1, cells).copy()  # a column holds all the slots of one cell
        scores = np.concatenate([side.correlate(by_cell) for side in self._sides])
        if len(ends):
            scores += ends @ self._end_slots
        return scores

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        chosen = np.array(atoms, dtype=int)
        kinds, cells, points = self.space.roots.shape
        by_cell = np.zeros((kinds * points, cells))
        first = 0  # the number of each side's first atom
        for side in self._sides:
            own = self.omega[chosen] == side.omega
            by_cell += side.combine(chosen[own] - first, coefficients[own])
            first += len(side.b)
        inside = by_cell.reshape(kinds, points, cells).transpose(0, 2, 1)
        ends = self._end_slots[:, chosen] @ coefficients
        return np.append(inside, ends)

    def function(self, atoms: Sequence[int], coefficients: Array) -> Network:
        chosen = np.array(atoms, dtype=int)
        return Network(self.omega[chosen], self.b[chosen], self.powers[chosen], coefficients, self._fixed)

    def parameters(self, atom: int) -> tuple[float, float]:
        return float(self.omega[atom]), float(self.bias[atom])

    @property
    def bias(self) -> Array:
        """b of every atom in the caller's own coordinate: the kink is where ωx + b = 0."""
        return self.space.interval.stretch * self.b - self.omega * self.space.interval.left

    def kinks(self, atoms: Sequence[int]) -> Array:
        xi = -self.omega[list(atoms)] * self.b[list(atoms)]
        return xi[(xi > 0) & (xi < np.pi)]


def _biases(limits: Array, on_edges: Array) -> Array:
    """Those that put the kink on a cell's edge, and as many again on either side of them, within the limits."""
    low, high = limits
    first = on_edges[0]
    last = on_edges[-1]
    below = np.linspace(low, min(high, first), len(on_edges))
    above = np.linspace(max(low, last), high, len(on_edges))
    b = np.unique(np.concatenate([below[below < first - 1e-9], on_edges, above[above > last + 1e-9]]))
    within = (low - 1e-12 <= b) & (b <= high + 1e-12)
    if not within.any():
        raise ValueError("The range of b is so narrow that it holds no kink of the grid.")
    return b[within]


class _Side:
    """The neurons of one ω. In the sums below, j counts the powers, a the atoms, c the cells and s a cell's slots."""

    def __init__(self, space: Space, omega: int, b: Array, powers: Array) -> None:
        self.space = space
        self.omega = omega
        self.b = b
        self.powers = powers
        self.k = int(powers.max())

        nodes = space.quadrature.nodes
        if omega > 0:  # switched on at the right end
            distance = np.pi - nodes
            reach = np.maximum(np.pi + b, 0)
            self._inwards = slice(None, None, -1)
        else:  # at the left end, or everywhere alike
            distance = -omega * nodes
            reach = np.maximum(b, 0)
            self._inwards = slice(None)
        self._cells_on = np.searchsorted(-omega * nodes[self._inwards, 0], b)  # how many, for each atom
        self._vectors = self._vectors_of_powers(distance)
        j = np.arange(self.k + 1)[:, None]
        self._mixes = comb(powers, j) * reach ** np.maximum(powers - j, 0)

    def correlate(self, by_cell: Array) -> Array:
        """⟨g, v⟩ for every atom g."""
        in_each_cell = np.einsum("jsc,sc->jc", self._vectors, by_cell)
        running_sums = np.zeros((self.k + 1, by_cell.shape[1] + 1))
        in_each_cell[:, self._inwards].cumsum(axis=1, out=running_sums[:, 1:])
        up_to_the_kink = running_sums.take(self._cells_on, axis=1)
        return np.einsum("ja,ja->a", self._mixes, up_to_the_kink)

    def combine(self, atoms: Array, coefficients: Array) -> Array:
        """Σ cᵢgᵢ: the lines of `correlate`, each transposed, from last to first."""
        cells = self._vectors.shape[2]
        terms = self._mixes[:, atoms] * coefficients
        ending_here = np.array([np.bincount(self._cells_on[atoms], term, cells + 1) for term in terms])
        still_on = ending_here[:, :0:-1].cumsum(axis=1)[:, ::-1]
        in_each_cell = np.ascontiguousarray(still_on[:, self._inwards])
        return np.einsum("jsc,jc->sc", self._vectors, in_each_cell)

    def _vectors_of_powers(self, distance: Array) -> Array:
        """The vectors of ψ·(−d)ʲ, by power, slot and cell."""
        nodes = self.space.quadrature.nodes
        cells, points = nodes.shape
        psi, dpsi = shape(nodes, self.space.operator.fixed)
        vectors = np.empty((self.k + 1, len(self.space.roots), points, cells))
        power = np.ones_like(distance)
        lower_power = np.zeros_like(distance)
        for j in range(self.k + 1):
            value = psi * power
            slope = dpsi * power + self.omega * j * psi * lower_power
            for kind, (roots, part) in enumerate(zip(self.space.roots, (slope, value), strict=False)):
                vectors[j, kind] = (roots * part).T
            lower_power = power
            power = -distance * power
        return vectors.reshape(self.k + 1, -1, cells)
