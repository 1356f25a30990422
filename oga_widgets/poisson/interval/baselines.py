"""Classical methods, which fix their n functions in advance and project on all of them at once."""

from functools import partial

import numpy as np
lazy from scipy.interpolate import BSpline  # slow to load, and needed nowhere else

from ...numerics.arrays import Array
from ...numerics.checks import one_of, whole
from ..coordinates import Interval
from .equation import Fixed, Operator
from .family import Family
from .space import shape

METHODS = ("finite elements", "even kinks", "sine series")
NEITHER = Fixed(left=False, right=False)


def classical_family(operator: Operator, method: str, n: int, k: int) -> Family:
    """A basis of at most n functions. Where the level of u floats, they leave out the constant."""
    interval = operator.interval
    fixed = operator.fixed
    idle = int(operator.floats)
    if one_of("method", method, METHODS) == "sine series":
        held = Fixed() if operator.delta else fixed
        waves = np.arange(whole("n", n, 1, 1024)) + sum(held) / 2 + idle  # each in half waves
        return Family(waves.tolist(), partial(_sine if held.left else _cosine, interval))

    n = whole("n", n, k + 1, 1024)
    if method == "even kinks":  # a knot that is taken once leaves a kink like a neuron's
        splines = _Splines(interval, k, cells=n + idle - k, repeats=1, shaped=fixed)
        return Family(range(idle, splines.count), splines, splines.kinks)
    # At a fixed end, the one function that is not zero there is dropped.
    splines = _Splines(interval, k, cells=(n + idle + sum(fixed) - 1) // k, repeats=k, shaped=NEITHER)
    return Family(range(idle + fixed.left, splines.count - fixed.right), splines, splines.kinks)


def _sine(interval: Interval, j: float, x: Array) -> tuple[Array, Array]:
    angle = j * interval.standard(x)
    return np.sin(angle), j / interval.stretch * np.cos(angle)


def _cosine(interval: Interval, j: float, x: Array) -> tuple[Array, Array]:
    angle = j * interval.standard(x)
    return np.cos(angle), -j / interval.stretch * np.sin(angle)


class _Splines:
    """B-splines of degree k on equal cells, times the ψ of the `shaped` ends. k `repeats` of a knot leave a corner."""

    def __init__(self, interval: Interval, k: int, cells: int, repeats: int, shaped: Fixed) -> None:
        inner = np.linspace(0, np.pi, cells + 1)[1:-1]
        self._interval = interval
        self._k = k
        self._shaped = shaped
        self._knots = np.concatenate([[0] * (k + 1), inner.repeat(repeats), [np.pi] * (k + 1)])
        self.count = len(self._knots) - k - 1
        self.kinks = interval.physical(inner)

    def __call__(self, j: int, x: Array) -> tuple[Array, Array]:
        xi = np.asarray(self._interval.standard(x))
        spline = BSpline.construct_fast(self._knots, np.eye(1, self.count, j)[0], self._k)
        on = (xi >= self._knots[j] - 1e-9) & (xi <= self._knots[j + self._k + 1] + 1e-9)
        value = np.zeros_like(xi)
        slope = np.zeros_like(xi)
        value[on] = spline(xi[on])
        slope[on] = spline(xi[on], 1)
        psi, dpsi = shape(xi, self._shaped)
        return psi * value, (dpsi * value + psi * slope) / self._interval.stretch
