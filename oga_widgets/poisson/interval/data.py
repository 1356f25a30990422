"""The two ways in which f enters the scores.

The load form sums wᵢ·f(xᵢ)·g(xᵢ) over the value slots. The data vector is the y whose dot product with the vector
of any atom g is ∫ fg. With F′ = f that is [Fg] − ∫ Fg′, so y holds −F where an atom holds g′.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.polynomial.legendre import legvander

from ...greedy import DataVector, LoadVector
from ...numerics.arrays import ROUND_OFF, Array, norm
from ..quadrature import gauss, legendre_rule, subdivide
from .dictionary import Functions
from .pieces import Sampler
from .piecewise import Piecewise
from .space import ENDS, Space

POINTS = 10
PRECISION = 4 * ROUND_OFF  # that of F, which has been fitted and integrated


def load_vector(f: Sampler, dictionary: Functions, make: Callable[[Space], Functions]) -> LoadVector:
    """Σ wᵢ·f(xᵢ)·g(xᵢ) for every atom g. `make` builds the same dictionary in a space that has value slots."""
    f.resolve(np.linspace(0, np.pi, 2049), POINTS)  # refuses an f that cannot be integrated
    space = dictionary.space
    weak_form = replace(space.weak_form, reaction=1.0, delta=None)
    with_values = Space(space.interval, weak_form, space.quadrature, space.exact)
    f_in_the_value_slots = with_values.vector(value=f(space.quadrature.nodes), slope=0)
    return LoadVector(dictionary, make(with_values).correlate(f_in_the_value_slots))


def data_vector(f: Sampler, dictionary: Functions) -> DataVector:
    """The dictionary's `edges` are those of the cells of its quadrature, if that is the exact one."""
    space = dictionary.space
    nodes = space.quadrature.nodes
    pieces = f.resolve(subdivide(dictionary.edges, 2048), POINTS)
    F = pieces.times(space.interval.stretch).antiderivative()
    if space.exact:
        values, complete = _cell_by_cell(F, dictionary.edges, nodes.shape[1])
    else:
        values = F(nodes)
        complete = not F.coefficients.any()
    return ByParts(dictionary, space.by_parts(values, total=F(ENDS)[1]), PRECISION, complete)


class ByParts(DataVector):
    """A data vector whose residuals are integrated by parts too."""

    dictionary: Functions

    def shorten(self, residual: Array) -> Array:
        return self.dictionary.space.shorten(residual)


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
