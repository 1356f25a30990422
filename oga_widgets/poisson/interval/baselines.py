"""Classical methods, which fix their n functions in advance and project on all of them at once."""

from functools import partial

import numpy as np
lazy from scipy.interpolate import BSpline  # slow to load, and needed nowhere else

from ...numerics.arrays import Array
from ...numerics.checks import one_of, whole
from ..coordinates import Interval
from ..weak_form import WeakForm
from .family import Family
from .space import shape

METHODS = ("finite elements", "even kinks", "sine series")


def classical_family(interval: Interval, weak_form: WeakForm, method: str, n: int, k: int) -> Family:
    """A basis of at most n functions."""
    if one_of("method", method, METHODS) == "sine series":
        n = whole("n", n, 1, 1024)
        if weak_form.free:
            return Family(range(n), partial(_cosine, interval))
        return Family(range(1, n + 1), partial(_sine, interval))

    n = whole("n", n, k + 1, 1024)
    if method == "even kinks":  # a knot that is taken once leaves a kink like a neuron's
        splines = _Splines(interval, k, cells=n - k, repeats=1, shaped=weak_form.hard)
        return Family(range(splines.count), splines, splines.kinks)
    dropped = 1 if weak_form.hard else 0  # at each end: the function that is not zero there
    splines = _Splines(interval, k, cells=(n - 1 + 2 * dropped) // k, repeats=k, shaped=False)
    return Family(range(dropped, splines.count - dropped), splines, splines.kinks)


def _sine(interval: Interval, j: int, x: Array) -> tuple[Array, Array]:
    angle = j * interval.standard(x)
    return np.sin(angle), j / interval.stretch * np.cos(angle)


def _cosine(interval: Interval, j: int, x: Array) -> tuple[Array, Array]:
    angle = j * interval.standard(x)
    return np.cos(angle), -j / interval.stretch * np.sin(angle)


class _Splines:
    """B-splines of degree k on equal cells, times ψ if `shaped`. k `repeats` of a knot leave only continuity."""

    def __init__(self, interval: Interval, k: int, cells: int, repeats: int, shaped: bool) -> None:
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
