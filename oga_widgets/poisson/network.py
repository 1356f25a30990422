"""A shallow network times the shape function: ψ(ξ) · Σ cᵢ max(ωᵢξ + bᵢ, 0)^k, with ψ(ξ) = ξ(π − ξ)."""

from math import comb

import numpy as np

from ..greedy.arrays import Array
from .piecewise import Piecewise


def shape(xi: Array) -> tuple[Array, Array]:
    """ψ and ψ′. The shape function vanishes at both ends, so every atom meets the boundary values."""
    return xi * (np.pi - xi), np.pi - 2 * xi


def neuron_slope(xi: Array, omega: Array | float, b: Array | float, k: int) -> Array:
    """The derivative of the atom ψ(ξ)·max(ωξ + b, 0)^k."""
    psi, dpsi = shape(xi)
    z = np.maximum(omega * xi + b, 0)
    return (z > 0) * z ** (k - 1) * (dpsi * z + psi * k * omega)


class Network:
    """Between two kinks the sum is one polynomial, so a point costs the same however many neurons there are."""

    def __init__(self, omega: Array, b: Array, c: Array, k: int) -> None:
        edges = np.union1d(-omega * b, [-4 * np.pi, 0, np.pi, 4 * np.pi])
        half, middle = np.diff(edges) / 2, (edges[:-1] + edges[1:]) / 2
        z = np.maximum(np.outer(middle, omega) + b, 0)
        power, taylor = np.sign(z), np.empty((k + 1, len(half)))
        for j in range(k, -1, -1):  # (z + ω·half·τ)^k = Σ C(k, j) z^(k−j) (ω·half)ʲ τʲ
            taylor[j] = comb(k, j) * half**j * (power @ (c * omega**j))
            power *= z
        self._sum = Piecewise(edges, taylor)

    def __call__(self, xi: Array) -> Array:
        return shape(xi)[0] * self._sum(xi)

    def with_slope(self, xi: Array) -> tuple[Array, Array]:
        (psi, dpsi), total = shape(xi), self._sum(xi)
        return psi * total, dpsi * total + psi * self._sum.derivative()(xi)
