"""A shallow network times the shape function: ψ(ξ) · Σ cᵢ max(ωᵢξ + bᵢ, 0)^k."""

from math import comb

import numpy as np

from ...numerics.arrays import Array
from .piecewise import Piecewise
from .space import shape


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
        psi, dpsi = shape(xi, self._hard)
        total, slope = self._sum.with_slope(xi)
        return psi * total, dpsi * total + psi * slope
