"""The two ways in which the loads enter the scores.

The load form sums wᵢ·f(xᵢ)·g(xᵢ) over the value slots. The data vector is the y whose dot product with the vector
of any atom g is ∫ fg. With F′ = f that is [Fg] − ∫ Fg′, so y holds −F/a where an atom holds g′.
A point load is a jump in F. The atoms build u − ℓ, so both forms take off ⟨ℓ, g⟩.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.polynomial.legendre import legvander

from ...greedy import DataVector, LoadVector
from ...numerics.arrays import ROUND_OFF, Array, norm
from ..quadrature import gauss, legendre_rule, subdivide
from .coefficients import Coefficient
from .dictionary import Functions
from .equation import Line, Loads
from .piecewise import Piecewise
from .space import Space

POINTS = 10
PRECISION = 4 * ROUND_OFF  # that of F, which has been fitted and integrated


def load_vector(loads: Loads, dictionary: Functions, make: Callable[[Space], Functions]) -> LoadVector:
    """Σ wᵢ·f(xᵢ)·g(xᵢ) for every atom g. `make` builds the same dictionary in a space that has value slots."""
    loads.f.resolve(np.linspace(0, np.pi, 2049), POINTS)  # refuses an f that cannot be integrated
    space = dictionary.space
    nodes, weights = space.quadrature
    f = loads.f(nodes)
    if space.operator.floats:  # the quadrature upsets the balance a little, so what is left of it is spread evenly
        f = f - (np.vdot(weights, f) + loads.weights.sum() / space.interval.stretch) / np.pi

    with_unit_reaction = replace(space.operator, reaction=Coefficient.constant(1.0), delta=None)
    with_values = Space(with_unit_reaction, space.quadrature, space.exact)
    of_f = make(with_values).correlate(with_values.vector(value=f, slope=0))
    of_the_weights = loads.weights @ dictionary.values(loads.places)
    of_the_lift = dictionary.correlate(vector_of(loads.lift, space))
    return LoadVector(dictionary, of_f + of_the_weights - of_the_lift)


def data_vector(loads: Loads, dictionary: Functions) -> DataVector:
    """The dictionary's `edges` are those of the cells of its quadrature, if that is the exact one."""
    space = dictionary.space
    nodes = space.quadrature.nodes
    F, total = loads.running_total(subdivide(dictionary.edges, 2048))
    if space.exact:
        values, complete = _cell_by_cell(F, dictionary.edges, nodes.shape[1])
    else:
        values = F(nodes)
        complete = not (F.coefficients.any() or total or any(loads.lift))
    y = space.by_parts(values, total)
    if not any(loads.lift):
        return ByParts(dictionary, y, PRECISION, complete)

    lift = vector_of(loads.lift, space)
    target = ByParts(dictionary, space.shorten(space.visible(y - lift)), PRECISION, complete)
    target.floor += PRECISION * max(norm(lift), norm(y))  # the two may cancel, and their rounding errors do not
    return target


def vector_of(line: Line, space: Space) -> Array:
    return space.vector(line(space.quadrature.nodes), line.slope)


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
