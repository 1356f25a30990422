"""A shallow network times the shape function: ψ(ξ) · Σ cᵢ max(ωᵢξ + bᵢ, 0)^kᵢ."""

from math import comb

import numpy as np

from ...numerics.arrays import Array
from .equation import Fixed
from .piecewise import Piecewise
from .space import shape


class Network:
    """Between two kinks the sum is one polynomial, so a point costs the same however many neurons there are."""

    def __init__(self, omega: Array, b: Array, k: Array, c: Array, fixed: Fixed) -> None:
        self._fixed = fixed
        edges = np.union1d(-omega * b, [-4 * np.pi, -1e-9, np.pi + 1e-9, 4 * np.pi])  # no long piece holds an end
        taylor = np.zeros((k.max(initial=1) + 1, len(edges) - 1))
        for power in np.unique(k):
            own = k == power
            taylor[: power + 1] += _on_each_piece(edges, omega[own], b[own], power, c[own])
        self._sum = Piecewise(edges, taylor)

    def __call__(self, xi: Array) -> Array:
        return shape(xi, self._fixed)[0] * self._sum(xi)

    def with_slope(self, xi: Array) -> tuple[Array, Array]:
        psi, dpsi = shape(xi, self._fixed)
        total, slope = self._sum.with_slope(xi)
        return psi * total, dpsi * total + psi * slope


def _on_each_piece(edges: Array, omega: Array, b: Array, k: int, c: Array) -> Array:
    """The coefficients of τʲ in the sum of these neurons: (z + ω·half·τ)^k = Σ C(k, j)·z^(k−j)·(ω·half)ʲ·τʲ."""
    half = np.diff(edges) / 2
    middle = (edges[:-1] + edges[1:]) / 2
    z = np.maximum(np.outer(middle, omega) + b, 0)
    power = np.sign(z)
    taylor = np.empty((k + 1, len(half)))
    for j in range(k, -1, -1):
        taylor[j] = comb(k, j) * half**j * (power @ (c * omega**j))
        power *= z
    return taylor
