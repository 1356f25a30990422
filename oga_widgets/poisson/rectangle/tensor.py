"""Galerkin's method with products φᵢ(ξ)φⱼ(η). It gives the reference solution, and finite elements to compare with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legder, legint, legvander
from scipy.linalg import eigh
lazy from scipy.interpolate import BSpline, NdBSpline  # slow to load

from ...numerics.arrays import Array
from ..quadrature import Quadrature, gauss_between, legendre_rule
from ..weak_form import Field
from .geometry import Rectangle
from .moments import POINTS, OnCells

type Basis = Callable[[Array], tuple[Array, Array]]
"""The values and the slopes of every φᵢ, one point to a row."""


@dataclass(frozen=True, eq=False)
class Tensor:
    """Σ cᵢⱼ·φᵢ(ξ)φⱼ(η)."""

    rectangle: Rectangle
    basis: Basis
    coefficients: Array

    def __call__(self, xi: Array, eta: Array) -> Field:
        blocks = zip(*(np.array_split(z.ravel(), 1 + z.size // 2048) for z in (xi, eta)), strict=True)
        return self._field(*np.hstack([self._block(*block) for block in blocks]).reshape(3, *xi.shape))

    def on_grid(self, nodes: Array) -> Field:
        """With ξ and η both running through these nodes."""
        phi, slope = self.basis(nodes)
        rows = phi @ self.coefficients
        return self._field(rows @ phi.T, slope @ self.coefficients @ phi.T, rows @ slope.T)

    def _block(self, xi: Array, eta: Array) -> Array:
        p, dp = self.basis(xi)
        q, dq = self.basis(eta)
        rows = p @ self.coefficients
        return np.array([np.vecdot(rows, q), np.vecdot(dp @ self.coefficients, q), np.vecdot(rows, dq)])

    def _field(self, value: Array, slope_in_xi: Array, slope_in_eta: Array) -> Field:
        wide, high = self.rectangle.half
        return Field(value, (slope_in_xi / wide, slope_in_eta / high))


@dataclass(frozen=True, eq=False)
class Spline(Tensor):
    """Its φᵢ are B-splines. Only a few of them are not zero at any one point, so it is quick at scattered ones."""

    knots: Array
    k: int

    def __call__(self, xi: Array, eta: Array) -> Field:
        spline = NdBSpline((self.knots, self.knots), self.coefficients, self.k)
        points = np.stack([xi, eta], axis=-1)
        return self._field(spline(points), spline(points, nu=(1, 0)), spline(points, nu=(0, 1)))


def galerkin(rectangle: Rectangle, basis: Basis, rule: Quadrature, series: Array, terms: Array) -> Array:
    """The cᵢⱼ. In the basis that makes both 1D matrices diagonal, the 2D equations are diagonal too.

    f is Σ series[i, j]·Pᵢ(ξ)Pⱼ(η), and `terms` holds the Pᵢ at the rule's nodes.
    """
    weights = rule.weights[:, None]
    phi, slope = basis(rule.nodes)
    mass = phi.T @ (weights * phi)
    stiffness = slope.T @ (weights * slope)
    _, modes = eigh(mass, stiffness + mass)

    values = phi @ modes
    size, steepness = (np.sqrt((weights * part**2).sum(axis=0)) for part in (values, slope @ modes))  # L² norms
    wide, high = rectangle.half
    products = Field(np.outer(size, size), (np.outer(steepness, size) / wide, np.outer(size, steepness) / high))
    diagonal = rectangle.weak_form.integrand(products, products)

    moments = terms.T @ (weights * values)
    in_modes = moments.T @ series @ moments / diagonal
    return modes @ in_modes @ modes.T


def spectral(rectangle: Rectangle, series: Array, degree: int) -> Tensor:
    """With all polynomials up to `degree` in each variable. Terms that are only round-off are then dropped."""
    hard = rectangle.hard
    rule = legendre_rule(degree + 1)
    whole = galerkin(rectangle, _polynomials(degree, hard), rule, series, legvander(rule.nodes, len(series) - 1))
    sizes = abs(whole) / (1 + np.maximum(*np.indices(whole.shape)))
    kept = max(int(np.argwhere(sizes > 1e-13 * sizes.max()).max(initial=0)) + 1, 3)
    return Tensor(rectangle, _polynomials(kept + 1 if hard else kept - 1, hard), whole[:kept, :kept])


def finite_elements(rectangle: Rectangle, series: Array, cells: int, k: int) -> Spline:
    """Of degree k in each variable, on cells × cells equal rectangles."""
    edges = np.linspace(-1, 1, cells + 1)
    rule = gauss_between(edges, len(series) // 2 + k + 1)
    return _elements(rectangle, edges, k, rule, series, legvander(rule.nodes, len(series) - 1))


def fine_elements(rectangle: Rectangle, f: OnCells) -> Spline:
    """Of high degree, on the cells of f. They follow a rough f far more closely than one polynomial can."""
    return _elements(rectangle, f.edges, POINTS, f.rule, f.values, terms=np.eye(len(f.values)))


def _elements(rectangle: Rectangle, edges: Array, k: int, rule: Quadrature, series: Array, terms: Array) -> Spline:
    """They are continuous. On a hard boundary, the functions that are not zero there are left out."""
    knots = np.concatenate([[-1], edges.repeat(k), [1]])
    every = np.eye(len(knots) - k - 1)
    allowed = every[:, 1:-1] if rectangle.hard else every
    coefficients = galerkin(rectangle, partial(_splines, BSpline(knots, allowed, k)), rule, series, terms)
    basis = partial(_splines, BSpline(knots, every, k))
    return Spline(rectangle, basis, np.pad(coefficients, int(rectangle.hard)), knots, k)


def _splines(splines: Any, z: Array) -> tuple[Array, Array]:
    return splines(z), splines(z, 1)


def legendre_tensor(rectangle: Rectangle, series: Array) -> Tensor:
    """Σ series[i, j]·Pᵢ(ξ)Pⱼ(η)."""
    each = np.eye(len(series))
    return Tensor(rectangle, partial(_legendre_sums, each, legder(each)), series)


@cache
def _polynomials(degree: int, hard: bool) -> Basis:
    """1, then the integrals of the Legendre polynomials, whose slopes are orthogonal. All but two vanish at ±1."""
    series = np.hstack([np.eye(degree + 1, 1), legint(np.diag(np.sqrt(np.arange(degree) + 0.5)), lbnd=-1)])
    if hard:
        series = series[:, 2:]
    return partial(_legendre_sums, series, legder(series))


def _legendre_sums(series: Array, slopes: Array, z: Array) -> tuple[Array, Array]:
    table = legvander(z, len(series) - 1)
    return table @ series, table[:, :-1] @ slopes
