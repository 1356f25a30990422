"""The dictionary of neurons g = ψ(ξ)·max(ωξ + b, 0)^k, as vectors.

The vector of g holds √wᵢ·g′(xᵢ), so that the dot product of two vectors is ∫ g′h′. That is exact:
kinks lie on cell edges, and k + 2 Gauss points integrate the polynomial g′h′ on every cell.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from ..greedy.arrays import Array, frozen
from .network import Network, neuron_slope, shape
from .quadrature import gauss


class Neurons:
    """Atom j has `omega[j]` and `b[j]`: first all of ω = +1, then all of ω = −1, with b from −π to π."""

    def __init__(self, k: int, cells: int, stretch: float) -> None:
        self.k = k
        self.edges = frozen(np.linspace(0, np.pi, cells + 1))
        self.quadrature = gauss(self.edges[:-1], self.edges[1:], k + 2)
        self.omega = frozen(np.repeat([1.0, -1.0], 2 * cells + 1))
        self.b = frozen(np.tile(np.concatenate([-self.edges[:0:-1], self.edges]), 2))
        self.roots = frozen(np.sqrt(self.quadrature.weights / stretch))  # √w in x, times dξ/dx

        # Seen from the end at which it is switched on, an atom is ψ(d)·max(reach − d, 0)^k, where d is the
        # distance from that end. The grid is symmetric, so both values of ω share the tables below.
        reach = np.linspace(0, 2 * np.pi, 2 * cells + 1)
        d, (psi, dpsi) = self.quadrature.nodes, shape(self.quadrature.nodes)
        slopes = [(-d) ** j * (dpsi + j * psi / d) for j in range(k + 1)]  # of ψ(d)·(−d)ʲ
        self._moments = np.ascontiguousarray((self.roots * np.array(slopes)).transpose(0, 2, 1))
        self._binomials = np.array([comb(k, j) * reach ** (k - j) for j in range(k + 1)])

        nodes, weights = gauss(np.zeros_like(reach), np.minimum(reach, np.pi), k + 2)
        lengths = np.sqrt((weights * neuron_slope(nodes, -1, reach[:, None], k) ** 2).sum(axis=1) / stretch)
        self.lengths = frozen(np.concatenate([lengths, np.zeros(cells), lengths[: cells + 1]]))

    def vector(self, atom: int) -> Array:
        return (self.roots * neuron_slope(self.quadrature.nodes, self.omega[atom], self.b[atom], self.k)).ravel()

    def correlate(self, vector: Array) -> Array:
        """All scores in O(N), with no matrix of atoms. For ω = −1, those with b ≤ 0 vanish on the interval."""
        cells = len(self.edges) - 1
        from_right, from_left = self._by_reach(-vector[::-1]), self._by_reach(vector)
        return np.concatenate([from_right, np.zeros(cells), from_left[: cells + 1]])

    def network(self, atoms: Sequence[int], coefficients: Array) -> Network:
        """Σ cᵢgᵢ as a function of ξ."""
        return Network(self.omega[list(atoms)], self.b[list(atoms)], coefficients, self.k)

    def _by_reach(self, vector: Array) -> Array:
        """(reach − d)^k = Σ C(k, j)·reach^(k−j)·(−d)ʲ, so k + 1 running sums give the score at every reach."""
        cells = len(self.edges) - 1
        by_cell = np.einsum("jpc,pc->jc", self._moments, vector.reshape(cells, -1).T.copy())
        running = by_cell.cumsum(axis=1)
        kinked = np.einsum("jc,jc->c", self._binomials[:, 1 : cells + 1], running)
        return np.concatenate([[0], kinked, running[:, -1] @ self._binomials[:, cells + 1 :]])
