"""The lengths of all the neurons of one ω, in O(N)."""

import numpy as np

from ...numerics.arrays import Array
from ..ramps import ramp_sums
from .space import Space, shape


def squares_inside(space: Space, omega: int, b: Array, k: Array) -> Array:
    """⟨g, g⟩ without the boundary slots, for the neurons g = ψ·z^k with z = max(ωξ + b, 0).

    Since g′ = ψ′·z^k + kω·ψ·z^(k−1), it is made of three sums over the nodes, each with one power of z.
    """
    nodes = space.quadrature.nodes
    psi, dpsi = shape(nodes, space.operator.fixed)
    of_slopes, *of_values = space.roots**2
    terms = np.array([of_slopes * dpsi**2 + sum(of_values) * psi**2, of_slopes * psi * dpsi, of_slopes * psi**2])
    biases, which = np.unique(b, return_inverse=True)
    sums = ramp_sums(terms.reshape(3, -1), omega * nodes.ravel(), biases, highest=2 * k.max())

    steepness = k * omega
    squares = sums[2 * k, 0, which]
    squares += 2 * steepness * sums[2 * k - 1, 1, which]
    squares += steepness**2 * sums[2 * k - 2, 2, which]
    return squares.clip(0)
