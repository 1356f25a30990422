"""Classical methods, which fix their n functions in advance and project on all of them at once."""

from typing import Any

import numpy as np
from scipy.linalg import lstsq

from ..numerics.arrays import Array, frozen
from ..numerics.checks import instance, one_of, whole
from .data import data_vector
from .family import POINTS, Family, Sampled
from .network import shape
from .problem import Poisson
from .quadrature import gauss
from .rectangle.solver import elements
from .step import recorder

METHODS = ("finite elements", "even kinks", "sine series")


def baseline(problem: Poisson, method: str, n: int, k: int = 2) -> Any:
    """The best approximation, in the energy norm, by a classical space with at most n unknowns.

    "finite elements": continuous, of degree k on equal cells. The result's `n` is the number that fitted.
    "even kinks":      the span of OGA's own atoms, if their kinks were evenly spaced.
    "sine series":     the first n sines; cosines for Neumann boundaries.
    """
    instance("problem", problem, Poisson)
    k, method = whole("k", k, 1, 5), one_of("method", method, METHODS)
    if len(problem.sides) == 2:
        one_of("On a rectangle, method", method, METHODS[:1])
        return elements(problem, n, k)
    n = whole("n", n, 1 if method == "sine series" else k + 1, 1024)
    family = _waves(problem, n) if method == "sine series" else _splines(problem, n, k, method == "even kinks")
    edges = family.edges(problem.interval, cells=max(128, n))
    space = problem.space(gauss(edges[:-1], edges[1:], POINTS), exact=True)
    basis, every = Sampled(space, edges, family), tuple(range(len(family.parameters)))
    target = data_vector(problem.load, basis)
    matrix = np.column_stack([basis.vector(j) for j in every])
    now = target.at(every, frozen(lstsq(matrix, target.y, lapack_driver="gelsy")[0]))
    record = recorder(problem, basis, basis.correlate(target.y), POINTS + 1)
    return record(every, now.coefficients, now.residual_norm, basis, now.residual, now.score)


def _waves(problem: Poisson, n: int) -> Family:
    interval, free = problem.interval, problem.boundary == "neumann"

    def wave(j: int, x: Array) -> tuple[Array, Array]:
        angle, rate = j * interval.standard(x), j / interval.stretch
        return (np.cos(angle), -rate * np.sin(angle)) if free else (np.sin(angle), rate * np.cos(angle))

    return Family(range(n) if free else range(1, n + 1), wave)


def _splines(problem: Poisson, n: int, k: int, smooth: bool) -> Family:
    """B-splines of degree k. A knot taken once leaves a kink like a neuron's; taken k times, only continuity."""
    from scipy.interpolate import BSpline  # slow to load, and needed nowhere else

    interval, hard = problem.interval, problem.boundary == "hard"
    pinned = hard and not smooth  # finite elements drop the two functions that are not zero at the ends
    inner = np.linspace(0, np.pi, (n - k if smooth else (n - 1 + 2 * pinned) // k) + 1)[1:-1]
    knots = np.concatenate([[0] * (k + 1), inner.repeat(1 if smooth else k), [np.pi] * (k + 1)])
    count = len(knots) - k - 1

    def spline(j: int, x: Array) -> tuple[Array, Array]:
        xi, basis = np.asarray(interval.standard(x)), BSpline.construct_fast(knots, np.eye(1, count, j)[0], k)
        on = (xi >= knots[j] - 1e-9) & (xi <= knots[j + k + 1] + 1e-9)
        value, slope = np.zeros_like(xi), np.zeros_like(xi)
        value[on], slope[on] = basis(xi[on]), basis(xi[on], 1)
        psi, dpsi = shape(xi, hard and smooth)
        return psi * value, (dpsi * value + psi * slope) / interval.stretch

    return Family(range(pinned, count - pinned), spline, interval.physical(inner))
