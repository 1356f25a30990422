"""Neurons ψ·σ(ωx + b) with a smooth activation σ. It has no kink to place, so both its centre and its width vary."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Array
from .equation import Operator
from .family import Family
from .space import shape

STEEPNESSES = 1, 2, 4, 8, 16, 32  # of σ's argument, in ξ. Each gets four times as many centres, and one more.


class Weights(NamedTuple):
    """Those of one neuron, in the caller's own x. With ω = 0 it is a constant."""

    omega: float
    b: float


def _tanh(z: Array) -> tuple[Array, Array]:
    value = np.tanh(z)
    return value, 1 - value**2


def _gaussian(z: Array) -> tuple[Array, Array]:
    value = np.exp(-(z**2))
    return value, -2 * z * value


SMOOTH = {"tanh": _tanh, "gaussian": _gaussian}


def smooth_neurons(operator: Operator, activation: str, constant: float) -> Family:
    """The last one is ψ times this `constant`."""
    interval = operator.interval
    weights = []
    for steepness in STEEPNESSES:
        omega = steepness / interval.stretch
        centres = np.linspace(interval.left, interval.right, 4 * steepness + 1).tolist()
        weights += [Weights(omega, -omega * centre) for centre in centres]
    return Family([*weights, Weights(0.0, constant)], partial(_neuron, operator, SMOOTH[activation]))


def _neuron(
    operator: Operator, activation: Callable[[Array], tuple[Array, Array]], weights: Weights, x: Array
) -> tuple[Array, Array]:
    """σ is divided by the cube of its steepness, so that greedy tries the gentle ones first."""
    interval = operator.interval
    psi, dpsi = shape(interval.standard(x), operator.fixed)
    omega, b = weights
    if omega == 0:
        value, slope = np.full_like(x, b), np.zeros_like(x)
    else:
        steepness = omega * interval.stretch
        sigma, its_slope = activation(omega * x + b)
        value = sigma / steepness**3
        slope = its_slope / steepness**2  # in ξ
    return psi * value, (dpsi * value + psi * slope) / interval.stretch
