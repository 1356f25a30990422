"""Exact integrals of a polynomial p times a ridge max(a·ξ + β, 0)^m over the square, or the square cut by a line.

Slice the polygon across the direction a, at the levels s = −a·ξ. Between the levels of two corners, the integral of p
along a slice is a polynomial in s, which a Gauss rule finds exactly. Since ∫ (β − s)₊^m q(s) ds is m! times the
(m + 1)-fold antiderivative of q at β, one set of slices serves every offset β of that direction.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legint, legval, legvander

from ...numerics.arrays import Array
from ..quadrature import legendre_rule

CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
SIDES = np.array([[1.0, 0, 1], [-1, 0, 1], [0, 1, 1], [0, -1, 1]])  # a row (a, β) is the half-plane a·ξ + β ≥ 0


class Profiles(NamedTuple):
    """A piecewise polynomial in s for each direction, as Legendre `series[term, direction, piece]`."""

    edges: Array
    series: Array

    def antiderivative(self) -> Profiles:
        """The one that is 0 at the first edge."""
        series = np.tensordot(_integration(len(self.series)), self.series, 1) * np.diff(self.edges) / 2
        series[0, :, 1:] += series.sum(axis=0).cumsum(axis=1)[:, :-1]  # a Legendre series ends at its sum
        return Profiles(self.edges, series)

    def plus(self, other: Profiles) -> Profiles:
        """The sum with one that has the same edges, and no more terms."""
        series = self.series.copy()
        series[: len(other.series)] += other.series
        return Profiles(self.edges, series)

    def mirrored(self) -> Profiles:
        """Those of the opposite directions."""
        signs = (-1.0) ** np.arange(len(self.series))
        return Profiles(-self.edges[:, ::-1], signs[:, None, None] * self.series[:, :, ::-1])

    def extended(self, reach: Array) -> Profiles:
        """With a last piece that is zero, and ends beyond `reach`."""
        edges = np.column_stack([self.edges, np.maximum(reach, self.edges[:, -1]) + 1e-3])
        return Profiles(edges, np.pad(self.series, ((0, 0), (0, 0), (0, 1))))

    def __call__(self, s: Array) -> Array:
        """The values at `s[direction, offset]`; zero before the first edge."""
        piece = (
            sum(s >= edge[:, None] for edge in self.edges.T[1:-1]) + np.arange(len(s))[:, None] * self.series.shape[2]
        )
        left, width = self.edges[:, :-1].take(piece), np.diff(self.edges).take(piece)
        tau = (2 * (s - left) / (width + 1e-300) - 1).clip(-1, 1)
        return legval(tau, self.series.reshape(len(self.series), -1).take(piece, axis=1), tensor=False) * (
            s > self.edges[:, :1]
        )


class Slices:
    """Nodes `xi` and `eta`, by direction, piece, level and place along the slice. They are exact up to `degree`."""

    def __init__(self, directions: Array, degree: int, cut: Array | None = None) -> None:
        corners, bounds = (CORNERS, SIDES) if cut is None else (_clipped(cut), np.vstack([SIDES, cut]))
        self.edges = np.sort(-directions @ corners.T, axis=1)
        self._across, self._along = legendre_rule(degree + 2), legendre_rule(degree // 2 + 1)
        s = (self.edges[:, :-1, None] + np.diff(self.edges)[..., None] * (1 + self._across.nodes) / 2)[..., None]
        ax, ay = directions.T[..., None, None, None]

        # The slice at level s is −s·a + r·(−a_y, a_x). Each half-plane bounds r on one side.
        slopes = ax * bounds[:, 1] - ay * bounds[:, 0]
        limits = (s * (ax * bounds[:, 0] + ay * bounds[:, 1]) - bounds[:, 2]) / np.where(slopes, slopes, 1)
        low = np.where(slopes > 0, limits, -2).max(axis=-1, keepdims=True).clip(max=2)
        high = np.where(slopes < 0, limits, 2).min(axis=-1, keepdims=True).clip(low)
        self._half = (high - low)[..., 0] / 2
        r = low + (high - low) * (1 + self._along.nodes) / 2
        self.xi, self.eta = -s * ax - r * ay, r * ax - s * ay

    def profiles(self, values: Array) -> Profiles:
        """The integrals along the slices of the polynomial that has these values at the nodes."""
        integrals = values @ self._along.weights * self._half
        return Profiles(self.edges, np.moveaxis(integrals @ _analysis(len(self._across.nodes)), -1, 0))


def crossings(cut: Array) -> Array:
    """The points, none or two, at which a line crosses the square's boundary."""
    points, kept = _walk(cut)
    return points[1::2][kept[1::2]]


def _clipped(cut: Array) -> Array:
    points, kept = _walk(cut)
    return points[kept]


def _walk(cut: Array) -> tuple[Array, Array]:
    """Each corner, then where the line crosses the next side; and which of these are corners of the cut square."""
    here = CORNERS @ cut[:2] + cut[2]
    there = np.roll(here, -1)
    crossed = (here > 0) != (there > 0)
    share = here / np.where(crossed, here - there, 1)
    meetings = CORNERS + share[:, None] * (np.roll(CORNERS, -1, axis=0) - CORNERS)
    return np.stack([CORNERS, meetings], axis=1).reshape(8, 2), np.column_stack([here > 0, crossed]).ravel()


@cache
def _analysis(points: int) -> Array:
    """From values at the Gauss nodes to the Legendre series through them."""
    return np.linalg.inv(legvander(legendre_rule(points).nodes, points - 1)).T


@cache
def _integration(terms: int) -> Array:
    return legint(np.eye(terms), lbnd=-1)
