"""The energy of a whole network and its gradient, for training all neurons at once: the Deep Ritz method.

The problem is that of the published table neumann-1d: −u″ + u = f on (−1, 1) with u′(±1) = 0, and u = cos πx.
A network v(x) = Σ cᵢ max(ωᵢx + bᵢ, 0)² is an array with the three rows ω, b and c.
"""

import numpy as np

from ..numerics.arrays import Array
from .quadrature import Quadrature, gauss_between
from .weak_form import Errors, WeakForm

WEAK_FORM = WeakForm(reaction=1)
EDGES = np.linspace(-1, 1, 17)  # cells that are short enough to integrate f


def solution(x: Array) -> tuple[Array, Array]:
    """u and u′. They serve only to measure errors."""
    return np.cos(np.pi * x), -np.pi * np.sin(np.pi * x)


def load(x: Array) -> Array:
    return (1 + np.pi**2) * np.cos(np.pi * x)


def random_network(width: int, seed: int, weight: float) -> Array:
    """The kinks lie anywhere in the interval, and the neurons face left and right in turn.

    `weight` is the size of every ω. It does not change the function, but a larger one makes the kinks slower to move.
    """
    random = np.random.default_rng(seed)
    omega = weight * np.resize([-1, 1], width)
    b = -omega * random.uniform(-1, 1, width)
    c = random.normal(0, 0.1, width) / omega**2
    return np.array([omega, b, c])


def kinks(network: Array) -> Array:
    omega, b, _ = network
    return -b / omega


def evaluate(network: Array, x: Array) -> tuple[Array, Array, Array]:
    """v and v′; and max(ωx + b, 0), with a row for each x and a column for each neuron."""
    omega, b, c = network
    ramps = np.maximum(x[:, None] * omega + b, 0)
    return ramps**2 @ c, ramps @ (2 * c * omega), ramps


def between_the_kinks(network: Array, points: int) -> Quadrature:
    """Nodes that move with the kinks. Fixed ones would be exploited, as lesson 2c shows."""
    edges = np.concatenate([EDGES, kinks(network).clip(-1, 1)])
    return gauss_between(np.sort(edges), points)


def energy_and_gradient(network: Array) -> tuple[float, Array]:
    omega, _, c = network
    x, weights = between_the_kinks(network, points=3)
    v, slope, ramps = evaluate(network, x)
    f = load(x)
    energy = weights @ (slope**2 / 2 + v**2 / 2 - f * v)

    # How the energy changes with v and with v′ at each node.
    by_value = weights * (v - f)
    by_slope = weights * slope

    # The chain rule, for v = Σ c·ramp² and v′ = Σ 2cω·ramp.
    is_on = np.sign(ramps)
    by_c = by_value @ ramps**2 + 2 * omega * (by_slope @ ramps)
    by_b = 2 * c * (by_value @ ramps + omega * (by_slope @ is_on))
    by_omega = 2 * c * ((x * by_value + by_slope) @ ramps + omega * ((x * by_slope) @ is_on))
    return energy, np.array([by_omega, by_b, by_c])


def errors(network: Array) -> Errors:
    x, weights = between_the_kinks(network, points=6)
    u, true_slope = solution(x)
    v, slope, _ = evaluate(network, x)
    return WEAK_FORM.norms(value=np.sqrt(weights @ (u - v) ** 2), gradient=np.sqrt(weights @ (true_slope - slope) ** 2))
