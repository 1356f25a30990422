"""Adaptive finite elements, for fixed ends: solve, estimate each cell's error, halve the worst cells, and repeat.

Like OGA it is given f alone. All is in the coordinate ξ, and τ runs from −1 to 1 across a cell.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyder, polyval, polyvander
from scipy.linalg import solveh_banded

from ...numerics.arrays import EPS, Array
from ..problem import Poisson
from ..quadrature import gauss_between, legendre_rule
from ..weak_form import Errors, Field
from .gauge import Gauge
from .piecewise import Piecewise
from .region import IntervalRegion

POINTS = 10  # of a Gauss rule
FIRST_PIECES = 64  # of f. More are made where it needs them.
MARKED_SHARE = 0.5  # Dörfler's rule: halve the fewest cells that hold this share of the estimate
ROUNDING = 4096 * EPS  # a cell of width h brings rounding errors of some EPS·|u| / h. Stay well above those.


@dataclass(frozen=True)
class Elements:
    """A continuous `function` of ξ that is a polynomial on each cell."""

    region: IntervalRegion
    function: Piecewise

    @property
    def edges(self) -> Array:
        """Those of the cells, in x."""
        return self.region.interval.physical(self.function.edges)

    def errors(self) -> Errors:
        return Gauge(self.region.operator, self.region.reference, self.function.edges, POINTS)(self.function)


def adaptive_elements(problem: Poisson, n: int, k: int) -> Elements:
    """Elements of degree k, with at most n unknowns. It starts from one cell."""
    region = problem.region
    if not (isinstance(region, IntervalRegion) and problem.boundary == "hard"):
        raise ValueError("Adaptive elements need an interval with hard boundary values.")
    if region.operator.varies or problem.point_loads:
        raise ValueError("Adaptive elements need constant coefficients, and no point loads.")
    f = region.loads.f.resolve(np.linspace(0, np.pi, FIRST_PIECES + 1), POINTS)
    most_cells = (n + 1) // k
    edges = np.array([0, np.pi])
    while True:
        function = _solve(region, f, edges, k)
        marked = _worst(_estimates(region, f, function))
        marked = marked[: most_cells - (len(edges) - 1)]
        if len(marked) == 0:
            return Elements(region, function)
        middles = (edges[marked] + edges[marked + 1]) / 2
        edges = np.union1d(edges, middles)


def _solve(region: IntervalRegion, f: Piecewise, edges: Array, k: int) -> Piecewise:
    """The unknowns are the values at k + 1 evenly spaced points of each cell. Neighbours share one."""
    shapes = np.linalg.inv(polyvander(np.linspace(-1, 1, k + 1), k))  # column i is 1 at point i, and 0 at the others
    cells = len(edges) - 1
    unknowns = k * np.arange(cells)[:, None] + np.arange(k + 1)  # a row for each cell

    # The Gram matrix has k bands above its diagonal, since only the functions of one cell overlap.
    local = _local_gram_matrices(region, edges, shapes)
    bands = np.zeros((k + 1, k * cells + 1))
    for i, j in zip(*np.triu_indices(k + 1), strict=True):
        bands[k + i - j, unknowns[:, j]] += local[:, i, j]

    xi, weights, cell, tau = _nodes(f, edges)
    shares = polyval(tau, shapes) * weights * f(xi) * region.interval.stretch
    loads = np.bincount(unknowns[cell].T.ravel(), shares.ravel())

    values = np.zeros(len(loads))
    inner = len(loads) - 2
    if inner:
        values[1:-1] = solveh_banded(bands[-inner:, 1:-1], loads[1:-1])
    return Piecewise(edges, shapes @ values[unknowns].T)


def _local_gram_matrices(region: IntervalRegion, edges: Array, shapes: Array) -> Array:
    """Entry (cell, i, j) is that cell's share of the inner product of its functions i and j."""
    tau, weights = legendre_rule(len(shapes))
    halves = np.diff(edges)[:, None, None] * region.interval.stretch / 2
    values = polyval(tau, shapes)
    slopes = polyval(tau, polyder(shapes)) / halves
    first = Field(values[:, None], (slopes[:, :, None],))
    second = Field(values, (slopes[:, None],))
    return halves * (region.operator.weak_form(edges).integrand(first, second) @ weights)


def _estimates(region: IntervalRegion, f: Piecewise, function: Piecewise) -> Array:
    """Babuška and Rheinboldt's estimate of the squared error on each cell (a, b), up to a common factor.

    It is ∫ (ξ − a)(b − ξ)·r², where r is what the equation lacks. It counts as 0 where round-off would outweigh it.
    """
    xi, weights, cell, tau = _nodes(f, function.edges)
    bend = function.derivative().derivative()(xi)
    operator = region.operator
    lack = operator.diffusion(xi) * bend + region.interval.stretch**2 * (f(xi) - operator.reaction(xi) * function(xi))
    scale = abs(lack).max() or 1  # taken out, so that no square overflows
    widths = np.diff(function.edges)
    estimates = widths**2 / 4 * np.bincount(cell, weights * (1 - tau**2) * (lack / scale) ** 2)
    rounding = ROUNDING * abs(function.coefficients).sum(axis=0) / widths
    return np.where(scale * np.sqrt(estimates) > rounding, estimates, 0)


def _worst(estimates: Array) -> Array:
    """The cells to halve, the worst first."""
    order = np.argsort(-estimates, kind="stable")
    before_each = np.cumsum(estimates[order]) - estimates[order]
    return order[before_each < MARKED_SHARE * estimates.sum()]


def _nodes(f: Piecewise, edges: Array) -> tuple[Array, Array, Array, Array]:
    """Gauss nodes and weights on the pieces of both f and the cells, and the cell and the τ of each node."""
    pieces = np.union1d(f.edges, edges)
    xi, weights = gauss_between(pieces, POINTS)
    cell = np.searchsorted(edges, pieces[:-1], side="right").repeat(POINTS) - 1
    tau = 2 * (xi - edges[cell]) / np.diff(edges)[cell] - 1
    return xi, weights, cell, tau
