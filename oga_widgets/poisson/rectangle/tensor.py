"""Galerkin's method with products φᵢ(ξ)φⱼ(η). It gives the reference solution, and finite elements to compare with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legder, legint, legvander
from scipy.linalg import eigh
lazy from scipy.interpolate import BSpline  # slow to load

from ...numerics.arrays import Array
from ..quadrature import Quadrature, gauss, legendre_rule
from ..weak_form import Field
from .geometry import Rectangle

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
        c = self.coefficients
        return self._field(phi @ c @ phi.T, slope @ c @ phi.T, phi @ c @ slope.T)

    def _block(self, xi: Array, eta: Array) -> Array:
        p, dp = self.basis(xi)
        q, dq = self.basis(eta)
        rows = p @ self.coefficients
        return np.array([np.vecdot(rows, q), np.vecdot(dp @ self.coefficients, q), np.vecdot(rows, dq)])

    def _field(self, value: Array, slope_in_xi: Array, slope_in_eta: Array) -> Field:
        wide, high = self.rectangle.half
        return Field(value, (slope_in_xi / wide, slope_in_eta / high))


def galerkin(rectangle: Rectangle, series: Array, basis: Basis, rule: Quadrature) -> Tensor:
    """In the basis that makes both 1D matrices diagonal, the 2D equations are diagonal too.

    `series` holds the coefficients of Pᵢ(ξ)Pⱼ(η) in f.
    """
    nodes = rule.nodes.ravel()
    weights = rule.weights.reshape(-1, 1)
    phi, slope = basis(nodes)
    mass = phi.T @ (weights * phi)
    stiffness = slope.T @ (weights * slope)
    _, modes = eigh(mass, stiffness + mass)

    size, steepness = (np.sqrt((weights * (part @ modes) ** 2).sum(axis=0)) for part in (phi, slope))  # L² norms
    wide, high = rectangle.half
    products = Field(np.outer(size, size), (np.outer(steepness, size) / wide, np.outer(size, steepness) / high))
    diagonal = rectangle.weak_form.integrand(products, products)

    moments = legvander(nodes, len(series) - 1).T @ (weights * phi @ modes)
    in_modes = moments.T @ series @ moments / diagonal
    return Tensor(rectangle, basis, modes @ in_modes @ modes.T)


def spectral(rectangle: Rectangle, series: Array, degree: int) -> Tensor:
    """With all polynomials up to `degree` in each variable. Terms that are only round-off are then dropped."""
    hard = rectangle.weak_form.hard
    whole = galerkin(rectangle, series, _polynomials(degree, hard), legendre_rule(degree + 1)).coefficients
    sizes = abs(whole) / (1 + np.maximum(*np.indices(whole.shape)))
    kept = max(int(np.argwhere(sizes > 1e-13 * sizes.max()).max(initial=0)) + 1, 3)
    return Tensor(rectangle, _polynomials(kept + 1 if hard else kept - 1, hard), whole[:kept, :kept])


def finite_elements(rectangle: Rectangle, series: Array, cells: int, k: int) -> Tensor:
    """Continuous, and of degree k in each variable, on cells × cells equal rectangles."""
    edges = np.linspace(-1, 1, cells + 1)
    knots = np.concatenate([[-1], edges.repeat(k), [1]])
    every = np.eye(cells * k + 1)
    splines = BSpline(knots, every[:, 1:-1] if rectangle.weak_form.hard else every, k)
    exact = gauss(edges[:-1], edges[1:], len(series) // 2 + k + 1)
    return galerkin(rectangle, series, partial(_with_slopes, splines), exact)


def _with_slopes(splines: Any, z: Array) -> tuple[Array, Array]:
    return splines(z), splines(z, 1)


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
