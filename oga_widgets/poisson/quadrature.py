"""Quadrature: nodes xᵢ and weights wᵢ with Σ wᵢ v(xᵢ) ≈ ∫ v."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss, legint, legvander
from scipy.special import roots_legendre

from ..numerics.arrays import Array, frozen
from ..numerics.checks import one_of, whole

RULES = ("trapezoid", "midpoint", "gauss")


class Quadrature(NamedTuple):
    """Nodes and weights. Inside the solver they have one row for each cell."""

    nodes: Array
    weights: Array


@cache
def legendre_rule(points: int) -> Quadrature:
    """The Gauss–Legendre rule on (−1, 1). It is exact up to degree 2·points − 1."""
    return Quadrature(*map(frozen, leggauss(points) if points < 100 else roots_legendre(points)))


@cache
def legendre_analysis(points: int) -> Array:
    """Values at the nodes of that rule, times this matrix, are the Legendre series through them."""
    nodes, weights = legendre_rule(points)
    return frozen(weights[:, None] * legvander(nodes, points - 1) * (np.arange(points) + 0.5))


@cache
def running_shares(points: int) -> Array:
    """Entry (i, j): how much of the mass at a cell's Gauss node i lies left of its node j, by interpolation."""
    tau = legendre_rule(points).nodes
    series = legvander(tau, points - 1) * (np.arange(points) + 0.5)
    return frozen(legint(series, lbnd=-1, axis=1) @ legvander(tau, points).T)


def legendre_series(values: Array) -> Array:
    """The series through the values in each row, which are those at the Gauss nodes."""
    level = values.mean(axis=1)  # taken out first, so that it cannot round into the higher terms
    series = (values - level[:, None]) @ legendre_analysis(values.shape[1])
    series[:, 0] += level
    return series


def gauss(left: Array, right: Array, points: int) -> Quadrature:
    """The Gauss–Legendre rule on each of the cells (left[i], right[i])."""
    nodes, weights = legendre_rule(points)
    half = (right - left)[:, None] / 2
    return Quadrature(frozen(left[:, None] + half * (1 + nodes)), frozen(half * weights))


def gauss_between(edges: Array, points: int) -> Quadrature:
    """The same on the cells between these edges, as one list of nodes and one of weights."""
    nodes, weights = gauss(edges[:-1], edges[1:], points)
    return Quadrature(nodes.ravel(), weights.ravel())


def named_rule(name: str | None, nodes: int | None) -> Quadrature:
    """A rule on (0, π) that knows nothing of the kinks. Each node is a cell of its own.

    >>> (named_rule("trapezoid", 3).weights.ravel() / np.pi).tolist()
    [0.25, 0.5, 0.25]
    """
    name = one_of("quadrature", name, RULES)
    n = whole("nodes", nodes, 1 + (name == "trapezoid"), 8192 if name == "gauss" else 10**5)
    if name == "trapezoid":
        x, w = np.linspace(0, np.pi, n), np.full(n, np.pi / (n - 1))
        w[[0, -1]] /= 2
    elif name == "midpoint":
        x, w = (np.arange(n) + 0.5) * np.pi / n, np.full(n, np.pi / n)
    else:
        tau, weights = roots_legendre(n)
        x, w = (1 + tau) * np.pi / 2, weights * np.pi / 2
    return Quadrature(frozen(x[:, None]), frozen(w[:, None]))


def nearest(points: Array, xi: Array) -> Array:
    """For each ξ, the nearest of these points, which are in order."""
    return points[np.searchsorted((points[:-1] + points[1:]) / 2, xi)]


def joined(edges: Array, more: Array, gap: float) -> Array:
    """All the `edges`, and those of `more` that are further than `gap` from them."""
    return np.union1d(edges, more[abs(more - nearest(edges, more)) > gap])


def subdivide(edges: Array, cells: int) -> Array:
    """The edges, with every cell cut into equal parts so that there are at least `cells`."""
    parts = -(-cells // (len(edges) - 1))
    return np.unique(np.linspace(edges[:-1], edges[1:], parts + 1))
