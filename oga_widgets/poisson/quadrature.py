"""Quadrature: nodes xᵢ and weights wᵢ with Σ wᵢ v(xᵢ) ≈ ∫ v."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss

from ..greedy.arrays import Array, frozen


class Quadrature(NamedTuple):
    """Nodes and weights, with one row for each cell."""

    nodes: Array
    weights: Array


@cache
def legendre_rule(points: int) -> Quadrature:
    """The Gauss–Legendre rule on (−1, 1). It is exact up to degree 2·points − 1."""
    return Quadrature(*map(frozen, leggauss(points)))


def gauss(left: Array, right: Array, points: int) -> Quadrature:
    """The Gauss–Legendre rule on each of the cells (left[i], right[i])."""
    nodes, weights = legendre_rule(points)
    half = (right - left)[:, None] / 2
    return Quadrature(frozen(left[:, None] + half * (1 + nodes)), frozen(half * weights))


def subdivide(edges: Array, cells: int) -> Array:
    """The edges, with every cell cut into equal parts so that there are at least `cells`."""
    parts = -(-cells // (len(edges) - 1))
    return np.unique(np.linspace(edges[:-1], edges[1:], parts + 1))
