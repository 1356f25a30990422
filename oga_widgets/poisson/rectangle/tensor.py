"""Galerkin's method with products φᵢ(ξ)φⱼ(η). It gives the reference solution, and finite elements to compare with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.legendre import legder, legint, legvander
from scipy.linalg import eigh

from ...numerics.arrays import Array
from ..quadrature import Quadrature, gauss, legendre_rule
from .domain import Rectangle
from .ridges import Field

Basis = Callable[[Array], tuple[Array, Array]]
"""The values and the slopes of every φᵢ, one point to a row."""


@dataclass(frozen=True, eq=False)
class Tensor:
    basis: Basis
    coefficients: Array

    def __call__(self, xi: Array, eta: Array) -> Field:
        blocks = zip(*(np.array_split(z.ravel(), 1 + z.size // 2048) for z in (xi, eta)), strict=True)
        value, across, up = np.hstack([self._block(*block) for block in blocks]).reshape(3, *xi.shape)
        return value, across, up

    def on_grid(self, nodes: Array) -> Array:
        """The values and the two slopes, with ξ and η both running through these nodes."""
        phi, slope = self.basis(nodes)
        pairs = (phi, phi), (slope, phi), (phi, slope)
        return np.array([across @ self.coefficients @ up.T for across, up in pairs])

    def _block(self, xi: Array, eta: Array) -> Array:
        (p, dp), (q, dq) = self.basis(xi), self.basis(eta)
        rows = p @ self.coefficients
        return np.array([np.vecdot(rows, q), np.vecdot(dp @ self.coefficients, q), np.vecdot(rows, dq)])


def galerkin(rectangle: Rectangle, load: Array, basis: Basis, rule: Quadrature) -> Tensor:
    """In the basis that makes both 1D matrices diagonal, the 2D equations are diagonal too.

    `load` holds the coefficients of Pᵢ(ξ)Pⱼ(η) in f.
    """
    nodes, weights = rule.nodes.ravel(), rule.weights.reshape(-1, 1)
    phi, slope = basis(nodes)
    mass, stiffness = phi.T @ (weights * phi), slope.T @ (weights * slope)
    modes = eigh(mass, stiffness + mass)[1]
    m, s = ((weights * (part @ modes) ** 2).sum(axis=0) for part in (phi, slope))
    wide, high = rectangle.half
    tests = legvander(nodes, len(load) - 1).T @ (weights * phi @ modes)
    diagonal = np.outer(s, m) / wide**2 + np.outer(m, s) / high**2 + rectangle.reaction * np.outer(m, m)
    return Tensor(basis, modes @ (tests.T @ load @ tests / diagonal) @ modes.T)


def spectral(rectangle: Rectangle, load: Array, degree: int) -> Tensor:
    """With all polynomials up to `degree` in each variable. Terms that are only round-off are then dropped."""
    whole = galerkin(rectangle, load, _polynomials(degree, rectangle.hard), legendre_rule(degree + 1)).coefficients
    sizes = abs(whole) / (1 + np.maximum(*np.indices(whole.shape)))
    kept = max(int(np.argwhere(sizes > 1e-13 * sizes.max()).max(initial=0)) + 1, 3)
    return Tensor(_polynomials(kept - 1 + 2 * rectangle.hard, rectangle.hard), whole[:kept, :kept])


def finite_elements(rectangle: Rectangle, load: Array, cells: int, k: int) -> Tensor:
    """Continuous, and of degree k in each variable, on cells × cells equal rectangles."""
    from scipy.interpolate import BSpline  # slow to load

    edges = np.linspace(-1, 1, cells + 1)
    knots = np.concatenate([[-1], edges.repeat(k), [1]])
    free = np.eye(cells * k + 1)[:, rectangle.hard : cells * k + 1 - rectangle.hard]
    splines = BSpline(knots, free, k)
    exact = gauss(edges[:-1], edges[1:], len(load) // 2 + k + 1)
    return galerkin(rectangle, load, lambda z: (splines(z), splines(z, 1)), exact)


@cache
def _polynomials(degree: int, hard: bool) -> Basis:
    """1, then the integrals of the Legendre polynomials, whose slopes are orthogonal. All but two vanish at ±1."""
    series = np.hstack([np.eye(degree + 1, 1), legint(np.diag(np.sqrt(np.arange(degree) + 0.5)), lbnd=-1)])
    series = series[:, 2 * hard :]
    slopes = legder(series)
    return lambda z: ((table := legvander(z, degree)) @ series, table[:, :-1] @ slopes)
