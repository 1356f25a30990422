"""The two ways in which f enters the scores.

The load form sums wᵢ·f(xᵢ)·g(xᵢ) over the value slots. The data vector is the y whose dot product with the vector
of any atom g is ∫ fg. With F′ = f that is [Fg] − ∫ Fg′, so y holds −F where an atom holds g′.
"""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.legendre import legvander

from ..greedy import DataVector
from ..numerics.arrays import ROUND_OFF, Array, norm
from .dictionary import Functions
from .load import Load
from .piecewise import Piecewise
from .quadrature import gauss, legendre_rule, subdivide
from .space import ENDS, Space

POINTS = 10
PRECISION = 4 * ROUND_OFF  # that of F, which has been fitted and integrated


def load_form(load: Load, space: Space, make: Callable[[Space], Functions]) -> Array:
    """Σ wᵢ·f(xᵢ)·g(xᵢ) for every atom g of the dictionary that `make` builds."""
    load.resolve(np.linspace(0, np.pi, 2049), POINTS)  # refuses an f that cannot be integrated
    with_values = Space(space.interval, space.quadrature, 1.0, None, space.hard, space.exact)
    return make(with_values).correlate(with_values.vector(value=load(space.quadrature.nodes), slope=0))


def data_vector(load: Load, dictionary: Functions) -> DataVector:
    """The dictionary's `edges` are those of the cells of its quadrature, if that is the exact one."""
    space, edges = dictionary.space, dictionary.edges
    F = load.resolve(subdivide(edges, 2048), POINTS).times(load.interval.stretch).antiderivative()
    nodes = space.quadrature.nodes
    if space.exact:
        values, complete = _cell_by_cell(F, edges, nodes.shape[1])
    else:
        values, complete = F(nodes), not F.coefficients.any()
    return DataVector(dictionary, space.by_parts(values, F(ENDS)[1]), PRECISION, complete)


def _cell_by_cell(F: Piecewise, edges: Array, points: int) -> tuple[Array, bool]:
    """At each cell's Gauss nodes, the polynomial nearest to F on that cell; and whether that is all of F.

    For a smooth F these are F's own values. For a rough one they keep Σ wᵢF(xᵢ)g′(xᵢ) equal to ∫ Fg′,
    since g′ is a polynomial of the same degree.
    """
    nodes, weights = gauss(F.edges[:-1], F.edges[1:], POINTS)
    cell = np.searchsorted(edges, F.edges[:-1], side="right") - 1
    left, width = edges[cell, None], np.diff(edges)[cell, None]
    level = F((edges[:-1] + edges[1:]) / 2)  # taken out first, so that it cannot round into the higher terms
    legendre = legvander(2 * (nodes - left) / width - 1, points - 1)
    values = F(nodes)
    rest = values - level[cell, None]
    by_piece = np.einsum("pq,pqj->pj", rest * weights / width, legendre) * (2 * np.arange(points) + 1)
    series = np.add.reduceat(by_piece, np.searchsorted(F.edges, edges[:-1]))
    lost = rest - np.einsum("pqj,pj->pq", legendre, series[cell])
    roots = np.sqrt(weights.ravel())
    complete = norm(roots * lost.ravel()) <= PRECISION * norm(roots * values.ravel())
    return level[:, None] + series @ legvander(legendre_rule(points).nodes, points - 1).T, complete
