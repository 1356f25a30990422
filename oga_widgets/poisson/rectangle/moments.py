"""f as a polynomial on each cell of a grid, and as one series in Pᵢ(ξ)Pⱼ(η). The coefficients are integrals of f.

The square is cut into cells. A cell is halved again and again where a polynomial does not fit f, or where a narrow
feature could hide between the samples. So the boxes crowd along jumps and round peaks.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ...numerics.arrays import Array
from ..quadrature import Quadrature, gauss, gauss_between, legendre_analysis, legendre_rule
from .geometry import Rectangle

POINTS = 8  # Gauss nodes along each side of a box
TOLERANCE = 1e-9  # a box's error in ∫f, relative to ∫|f|
WORST = 0.01  # the same for all boxes together, when halving has to stop early: beyond it f is refused
MOST_NEW_BOXES = 20_000


class Boxes(NamedTuple):
    """One row for each box. A row of two holds what belongs to ξ, then what belongs to η."""

    low: Array
    high: Array
    mass: Array  # ∫|f|
    doubt: Array  # how much of ∫f the samples may miss
    at_pole: Array  # f has no known bound in it
    to_halve: Array  # is it in this direction that f is not resolved?


class OnCells(NamedTuple):
    """The polynomial nearest to f on each cell between the `edges`, by its `values` at the Gauss nodes."""

    edges: Array
    values: Array

    @property
    def rule(self) -> Quadrature:
        return gauss_between(self.edges, POINTS)

    def series(self, degree: int) -> Array:
        """The Legendre coefficients up to `degree` in each variable."""
        nodes, weights = self.rule
        analysis = legvander(nodes, degree) * weights[:, None] * (np.arange(degree + 1) + 0.5)
        return analysis.T @ self.values @ analysis

    def plus(self, series: Array) -> OnCells:
        table = legvander(self.rule.nodes, len(series) - 1)
        return OnCells(self.edges, self.values + table @ series @ table.T)


def on_cells(rectangle: Rectangle, cells: int) -> OnCells:
    """On cells × cells, which shrink towards the boundary as the waves of Legendre polynomials do."""
    edges = -np.cos(np.linspace(0, np.pi, cells + 1))
    corners = np.stack(np.meshgrid(edges, edges, indexing="ij"), axis=-1)
    boxes = _resolved(rectangle, corners[:-1, :-1].reshape(-1, 2), corners[1:, 1:].reshape(-1, 2))
    return OnCells(edges, _on_the_cells(rectangle, boxes, edges))


def truncated(series: Array, noise: float = 0) -> Array:
    """Up to the total degree at which the terms become negligible, or no larger than the `noise`."""
    degrees = np.arange(len(series))
    total = np.add.outer(degrees, degrees)
    sizes = abs(series) / np.sqrt(np.outer(2 * degrees + 1, 2 * degrees + 1))
    degree = total[sizes > max(1e-12 * sizes.max(), noise)].max(initial=0)
    return np.where(total <= degree, series, 0)[: degree + 1, : degree + 1]


def _resolved(rectangle: Rectangle, low: Array, high: Array) -> Boxes:
    """Halve the most doubtful boxes, until none is doubtful or there are too many."""
    boxes = _examine(rectangle, low, high)
    most = len(low) + MOST_NEW_BOXES
    while len(boxes.low) < most:
        divisible = boxes.to_halve.any(axis=1)
        enough = max(TOLERANCE * boxes.mass.sum(), boxes.doubt[divisible].max(initial=0) / 8)
        chosen = divisible & (boxes.at_pole | (boxes.doubt > enough))
        if not chosen.any():
            break
        parts = _examine(rectangle, *_halved(boxes.low[chosen], boxes.high[chosen], boxes.to_halve[chosen]))
        boxes = Boxes(*(np.concatenate([old[~chosen], new]) for old, new in zip(boxes, parts, strict=True)))

    if boxes.doubt.sum() > WORST * boxes.mass.sum():
        x, y = rectangle.physical(*np.round(boxes.low[boxes.doubt.argmax()], 3))
        raise ValueError(
            f"f cannot be integrated near x = {x:.4g}, y = {y:.4g}: it blows up, or its features are too narrow."
        )
    return boxes


def _examine(rectangle: Rectangle, low: Array, high: Array) -> Boxes:
    weights = legendre_rule(POINTS).weights
    values = _values(rectangle, low, high)
    last_two_terms = legendre_analysis(POINTS)[:, -2:]
    misfits = np.column_stack([_largest(values.mT @ last_two_terms), _largest(values @ last_two_terms)])

    hidden = rectangle.hidden(low, high)
    roughness = misfits.copy()
    if (suspect := hidden > 0).any():  # in which direction? Look along the box's two middle lines.
        middle = (low[suspect] + high[suspect]) / 2
        for axis, along in enumerate(np.eye(2, dtype=bool)):
            line = np.where(along, low[suspect], middle), np.where(along, high[suspect], middle)
            roughness[suspect, axis] += rectangle.hidden(*line)
        on_neither_line = suspect & (roughness.max(axis=1) < hidden / 16)
        roughness[on_neither_line] = 1

    area = (high - low).prod(axis=1)
    at_pole = np.isinf(hidden)
    between_samples = np.where(at_pole, 0, hidden) / POINTS
    doubt = area * (misfits.max(axis=1) + between_samples)
    to_halve = (roughness >= roughness.max(axis=1, keepdims=True) / 4) & (high - low > rectangle.finest)
    return Boxes(low, high, area * (abs(values) @ weights @ weights) / 4, doubt, at_pole, to_halve)


def _halved(low: Array, high: Array, to_halve: Array) -> tuple[Array, Array]:
    for along in np.eye(2, dtype=bool):
        cut = to_halve & along
        twice = cut.any(axis=1)
        middle = (low + high) / 2
        second_low, second_high = np.where(cut, middle, low)[twice], high[twice]
        low = np.concatenate([low, second_low])
        high = np.concatenate([np.where(cut, middle, high), second_high])
        to_halve = np.concatenate([to_halve, to_halve[twice]])
    return low, high


def _values(rectangle: Rectangle, low: Array, high: Array) -> Array:
    """f at the Gauss nodes, by box, ξ and η."""
    xi, eta = (gauss(low[:, axis], high[:, axis], POINTS).nodes for axis in (0, 1))
    return rectangle.sample(xi[:, :, None], eta[:, None, :])


def _on_the_cells(rectangle: Rectangle, boxes: Boxes, edges: Array) -> Array:
    """At the cells' Gauss nodes, the polynomial nearest to f on each cell. It has the integrals that f has."""
    cells = len(edges) - 1
    cell = np.searchsorted(edges, boxes.low, side="right") - 1
    across, up = (_shares(boxes.low[:, axis], boxes.high[:, axis], edges, cell[:, axis]) for axis in (0, 1))
    values = np.zeros((cells, cells, POINTS, POINTS))
    np.add.at(values, tuple(cell.T), across.mT @ _values(rectangle, boxes.low, boxes.high) @ up)
    return values.swapaxes(1, 2).reshape(cells * POINTS, cells * POINTS)


def _shares(low: Array, high: Array, edges: Array, cell: Array) -> Array:
    """Entry (box, i, j): how much the value at the box's node i adds to that at its cell's node j."""
    width = edges[cell + 1] - edges[cell]
    nodes, own_weights = gauss(2 * (low - edges[cell]) / width - 1, 2 * (high - edges[cell]) / width - 1, POINTS)
    lagrange = legvander(nodes, POINTS - 1) @ legendre_analysis(POINTS).T
    return own_weights[:, :, None] * lagrange / legendre_rule(POINTS).weights


def _largest(terms: Array) -> Array:
    return abs(terms).max(axis=(1, 2))
