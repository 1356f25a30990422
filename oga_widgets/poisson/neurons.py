"""The dictionary of neurons g = ψ(ξ)·max(ωξ + b, 0)^k, with all scores in O(N) and no matrix of atoms.

Seen from the end at which it is switched on, an atom is ψ·max(reach − d, 0)^k, where d is the distance from
that end. Since (reach − d)^k = Σ C(k, j)·reach^(k−j)·(−d)ʲ, k + 1 running sums give the score at every reach.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from ..numerics.arrays import Array, frozen
from .dictionary import Functions
from .network import Network, neuron, shape
from .quadrature import gauss
from .space import ENDS, Space


class Neurons(Functions):
    """Atom j has `omega[j]` and `b[j]`: first all of ω = +1, then all of ω = −1, each with b rising.

    `ranges` holds the least and greatest b for each ω, in the coordinate ξ. Given a `constant`, one more atom comes
    last, with ω = 0 and that value everywhere.
    """

    def __init__(self, space: Space, edges: Array, k: int, ranges: Array, constant: float | None = None) -> None:
        self.space, self.edges, self.k = space, frozen(edges), k
        self._sides = [
            _Side(space, k, +1, _biases(ranges[0], inner=-edges[::-1])),
            _Side(space, k, -1, _biases(ranges[1], inner=edges)),
        ]
        if constant:
            self._sides.append(_Side(space, k, 0, np.array([constant ** (1 / k)])))
        self.b = frozen(np.concatenate([side.b for side in self._sides]))
        self.omega = frozen(np.concatenate([np.full(len(side.b), float(side.omega)) for side in self._sides]))
        self._ends = neuron(ENDS[: len(space.end_roots), None], self.omega, self.b, k, False)[0]
        self._ends *= space.end_roots[:, None]
        inside = np.concatenate([side.squares() for side in self._sides])
        self.lengths = frozen(np.sqrt(inside + (self._ends**2).sum(axis=0)))
        if not self.lengths.any():
            raise ValueError("With this range of b, every neuron is zero on the whole domain.")

    def vector(self, atom: int) -> Array:
        omega, b, hard = self.omega[atom], self.b[atom], self.space.hard
        inside = neuron(self.space.quadrature.nodes, omega, b, self.k, hard)
        return self.space.vector(*inside, np.maximum(omega * ENDS + b, 0) ** self.k)

    def correlate(self, vector: Array) -> Array:
        inside, ends = self.space.slots(vector)
        by_node = inside.transpose(0, 2, 1).reshape(-1, inside.shape[1]).copy()
        scores = np.concatenate([side.correlate(by_node) for side in self._sides])
        return scores + ends @ self._ends if len(ends) else scores

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        chosen = np.array(atoms, dtype=int)
        kinds, cells, points = self.space.roots.shape
        by_node = np.zeros((kinds * points, cells))
        first = 0
        for side in self._sides:
            own = self.omega[chosen] == side.omega
            by_node += side.combine(chosen[own] - first, coefficients[own])
            first += len(side.b)
        return np.append(by_node.reshape(kinds, -1, cells).transpose(0, 2, 1), self._ends[:, chosen] @ coefficients)

    def function(self, atoms: Sequence[int], coefficients: Array) -> Network:
        return Network(self.omega[list(atoms)], self.b[list(atoms)], coefficients, self.k, self.space.hard)

    def parameters(self, atom: int) -> tuple[float, float]:
        return float(self.omega[atom]), float(self.bias[atom])

    @property
    def bias(self) -> Array:
        """b of every atom in the caller's own coordinate: the kink is where ωx + b = 0."""
        return self.space.interval.stretch * self.b - self.omega * self.space.interval.left

    def kinks(self, atoms: Sequence[int]) -> Array:
        xi = -self.omega[list(atoms)] * self.b[list(atoms)]
        return xi[(xi > 0) & (xi < np.pi)]


def _biases(limits: Array, inner: Array) -> Array:
    """Those of `inner`, which put the kink on a cell's edge, and as many again on either side, in the range."""
    low, high = limits
    below, above = np.linspace(low, min(high, inner[0]), len(inner)), np.linspace(max(low, inner[-1]), high, len(inner))
    b = np.unique(np.concatenate([below[below < inner[0] - 1e-9], inner, above[above > inner[-1] + 1e-9]]))
    if not (within := (low - 1e-12 <= b) & (b <= high + 1e-12)).any():
        raise ValueError("The range of b is so narrow that it holds no kink of the grid.")
    return b[within]


class _Side:
    """The neurons of one ω."""

    def __init__(self, space: Space, k: int, omega: int, b: Array) -> None:
        self.space, self.k, self.omega, self.b = space, k, omega, b
        self._order = slice(None, None, -1 if omega > 0 else 1)
        nodes = space.quadrature.nodes
        d = np.pi - nodes if omega > 0 else -omega * nodes
        psi, dpsi = shape(nodes, space.hard)
        self._reach = np.maximum(np.pi + b if omega > 0 else b, 0)
        self._cells = np.searchsorted(-omega * nodes[self._order, 0], b)  # how many cells each atom is on for

        powers, lower = np.ones_like(d), np.zeros_like(d)
        self._moments = np.empty((k + 1, len(space.roots), *nodes.T.shape))
        for j in range(k + 1):  # the vector of ψ·(−d)ʲ
            parts = dpsi * powers + omega * j * psi * lower, psi * powers
            for kind, roots in enumerate(space.roots):
                self._moments[j, kind] = (roots * parts[kind]).T
            powers, lower = -d * powers, powers
        self._moments = self._moments.reshape(k + 1, -1, len(nodes))
        self._binomials = np.array([comb(k, j) * self._reach ** (k - j) for j in range(k + 1)])

    def correlate(self, by_node: Array) -> Array:
        running = np.zeros((self.k + 1, by_node.shape[1] + 1))
        np.einsum("jpc,pc->jc", self._moments, by_node)[:, self._order].cumsum(axis=1, out=running[:, 1:])
        return np.einsum("ja,ja->a", self._binomials, running.take(self._cells, axis=1))

    def combine(self, atoms: Array, coefficients: Array) -> Array:
        """The transpose of `correlate`."""
        terms, cells = self._binomials[:, atoms] * coefficients, self._moments.shape[2]
        ending = np.array([np.bincount(self._cells[atoms], term, cells + 1) for term in terms])
        on = ending[:, :0:-1].cumsum(axis=1)[:, ::-1]
        return np.einsum("jpc,jc->pc", self._moments, np.ascontiguousarray(on[:, self._order]))

    def squares(self) -> Array:
        """∫ g′² + c·g² of every atom, exactly. ψ is symmetric, so an atom and its mirror image agree."""
        on, stretch, squares = self._reach > 0, self.space.interval.stretch, np.zeros(len(self.b))
        reach = self._reach[on]
        ends = np.minimum(reach, np.pi) if self.omega else np.full(len(reach), np.pi)
        nodes, weights = gauss(0 * reach, ends, self.k + 3)
        value, slope = neuron(nodes, -abs(self.omega), reach[:, None], self.k, self.space.hard)
        squares[on] = np.einsum("ap,ap->a", weights, slope**2 / stretch + self.space.reaction * stretch * value**2)
        return squares
