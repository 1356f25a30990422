"""The data vector: the y whose dot product with the vector of any atom g is ∫ fg.

With F′ = f, and g zero at both ends, ∫ fg = −∫ Fg′. So y holds −F where an atom holds g′.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from ..greedy.arrays import Array
from .dictionary import Neurons
from .load import Load
from .piecewise import Piecewise
from .quadrature import gauss, legendre_rule, subdivide

POINTS = 10


def data_vector(load: Load, neurons: Neurons) -> Array:
    F = load.resolve(subdivide(neurons.edges, 2048), POINTS).antiderivative()
    F = F.minus(F.mean())  # no atom sees a constant; without one, the residual tends to zero
    values = _cell_by_cell(F, neurons.edges, points=neurons.quadrature.nodes.shape[1])
    return -(load.interval.stretch**2 * neurons.roots * values).ravel()


def _cell_by_cell(F: Piecewise, edges: Array, points: int) -> Array:
    """At each cell's Gauss nodes, the polynomial nearest to F on that cell.

    For a smooth F these are F's own values. For a rough one they keep Σ wᵢF(xᵢ)g′(xᵢ) equal to ∫ Fg′,
    since g′ is a polynomial of the same degree.
    """
    nodes, weights = gauss(F.edges[:-1], F.edges[1:], POINTS)
    cell = np.searchsorted(edges, F.edges[:-1], side="right") - 1
    left, width = edges[cell, None], np.diff(edges)[cell, None]
    level = F((edges[:-1] + edges[1:]) / 2)  # taken out first, so that it cannot round into the higher terms
    legendre = legvander(2 * (nodes - left) / width - 1, points - 1) * (2 * np.arange(points) + 1)
    by_piece = np.einsum("pq,pqj->pj", (F(nodes) - level[cell, None]) * weights / width, legendre)
    series = np.add.reduceat(by_piece, np.searchsorted(F.edges, edges[:-1]))
    return level[:, None] + series @ legvander(legendre_rule(points).nodes, points - 1).T
