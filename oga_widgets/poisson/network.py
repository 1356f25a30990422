"""A shallow network times the shape function: ψ(ξ) · Σ cᵢ max(ωᵢξ + bᵢ, 0)^k."""

from math import comb

import numpy as np

from ..numerics.arrays import Array
from .piecewise import Piecewise


def shape(xi: Array, hard: bool) -> tuple[Array | float, Array | float]:
    """ψ and ψ′. For hard boundary values ψ vanishes at both ends, and so does every atom. Otherwise ψ = 1."""
    return (xi * (np.pi - xi), np.pi - 2 * xi) if hard else (1.0, 0.0)


def neuron(xi: Array, omega: Array | float, b: Array | float, k: int, hard: bool) -> tuple[Array, Array]:
    """The atom ψ(ξ)·max(ωξ + b, 0)^k, and its slope."""
    psi, dpsi = shape(xi, hard)
    z = np.maximum(omega * xi + b, 0)
    lower = np.sign(z) if k == 1 else z ** (k - 1)
    return psi * lower * z, lower * (dpsi * z + psi * k * omega)


class Network:
    """Between two kinks the sum is one polynomial, so a point costs the same however many neurons there are."""

    def __init__(self, omega: Array, b: Array, c: Array, k: int, hard: bool) -> None:
        self._hard = hard
        edges = np.union1d(-omega * b, [-4 * np.pi, -1e-9, np.pi + 1e-9, 4 * np.pi])  # no long piece holds an end
        half, middle = np.diff(edges) / 2, (edges[:-1] + edges[1:]) / 2
        z = np.maximum(np.outer(middle, omega) + b, 0)
        power, taylor = np.sign(z), np.empty((k + 1, len(half)))
        for j in range(k, -1, -1):  # (z + ω·half·τ)^k = Σ C(k, j) z^(k−j) (ω·half)ʲ τʲ
            taylor[j] = comb(k, j) * half**j * (power @ (c * omega**j))
            power *= z
        self._sum = Piecewise(edges, taylor)

    def __call__(self, xi: Array) -> Array:
        return shape(xi, self._hard)[0] * self._sum(xi)

    def with_slope(self, xi: Array) -> tuple[Array, Array]:
        (psi, dpsi), total = shape(xi, self._hard), self._sum(xi)
        return psi * total, dpsi * total + psi * self._sum.derivative()(xi)
