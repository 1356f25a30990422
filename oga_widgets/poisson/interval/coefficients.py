"""The coefficients a and c of the equation: where they jump, where they are smooth, and whether they are allowed."""

from dataclasses import dataclass, replace

import numpy as np

from ...numerics.arrays import Array
from ..boundary import Given
from ..coordinates import ENDS, Interval
from ..load import as_load, constant_of
from ..quadrature import gauss
from ..weak_form import NEGATIVE, checked_diffusion, checked_reaction
from .pieces import MOST_PIECES, Sampler
from .piecewise import Piecewise

FIRST_EDGES = np.linspace(0, np.pi, 65)
POINTS = 10
NARROW = 1e-6  # a jump lies in a piece that is narrower than this
LEAST_JUMP = 1e-7  # of the coefficient's mean
MOST_CHANGE = 0.05  # of a across a piece. Then a polynomial fits 1/a too.
MOST_CONTRAST = 1e9  # between the largest a and the least


@dataclass(frozen=True, eq=False)
class Coefficient:
    """A function of ξ with values from `low` to `high`. It is smooth between its `edges`, and `jumps` at some."""

    sampler: Sampler | None  # a constant has none
    edges: Array
    jumps: Array
    low: float
    high: float
    integral: Piecewise  # from the left end

    @classmethod
    def constant(cls, value: float) -> Coefficient:
        level = Piecewise(ENDS, np.array([[value]]))
        return cls(None, ENDS, ENDS[:0], value, value, level.antiderivative())

    def __call__(self, xi: Array) -> Array | float:
        return self.sampler(xi).clip(0) if self.sampler else self.high

    @property
    def mean(self) -> float:
        return float(self.integral(ENDS)[1] / np.pi) if self.sampler else self.high


def diffusion_of(given: Given, interval: Interval) -> Coefficient:
    """a, if it is positive. Pieces are halved where it changes by much, and so close in on any point where it is 0."""
    if (value := constant_of(given, "diffusion", "x")) is not None:
        return Coefficient.constant(checked_diffusion(value))
    sampler, pieces = _resolved(given, "diffusion", interval)
    edges = pieces.edges
    while True:
        xi, values = _samples(sampler, edges)
        _refuse_unless_positive(values, lowest_at=interval.rounded(xi.flat[values.argmin()]))
        steep = np.ptp(values, axis=1) > MOST_CHANGE * values.min(axis=1)
        steep &= np.diff(edges) > interval.grain
        if not steep.any() or len(edges) > MOST_PIECES:
            break
        edges = np.union1d(edges, (edges[:-1] + edges[1:])[steep] / 2)
    low = checked_diffusion(values.min())
    high = checked_diffusion(values.max())
    return Coefficient(sampler, edges, sampler.cuts[1:-1], low, high, pieces.antiderivative())


def reaction_of(given: Given, interval: Interval) -> Coefficient:
    """c, if it is nowhere negative."""
    if (value := constant_of(given, "reaction", "x")) is not None:
        return Coefficient.constant(checked_reaction(value))
    sampler, pieces = _resolved(given, "reaction", interval)
    xi, values = _samples(sampler, np.union1d(pieces.edges, np.linspace(0, np.pi, 513)))
    if values.min() < -1e-12 * values.max():  # less is the rounding of a zero
        x = interval.rounded(xi.flat[values.argmin()])
        raise ValueError(f"reaction must not be negative, but it is {values.min():.3g} at x = {x:.4g}. {NEGATIVE}")
    low = max(values.min(), 0)
    return Coefficient(sampler, pieces.edges, sampler.cuts[1:-1], low, values.max(), pieces.antiderivative())


def _resolved(given: Given, name: str, interval: Interval) -> tuple[Sampler, Piecewise]:
    """Its sampler is cut at the ends and at its jumps, so that the value in such a single point does not count."""
    sampler = Sampler(as_load(given, name, (interval,)), interval, name, cuts=ENDS)
    pieces = sampler.resolve(FIRST_EDGES, POINTS)
    jumps = _jumps(sampler, pieces)
    if len(jumps) == 0:
        return sampler, pieces
    sampler = replace(sampler, cuts=np.union1d(ENDS, jumps))
    return sampler, sampler.resolve(FIRST_EDGES, POINTS)


def _jumps(sampler: Sampler, pieces: Piecewise) -> Array:
    """One lies in a narrow piece, or on an edge. Bisect to two neighbouring floats, towards the larger change."""
    edges = pieces.edges
    grain = sampler.interval.grain
    least = LEAST_JUMP * abs(pieces.antiderivative()(ENDS)[1]) / np.pi
    narrow = np.diff(edges) < max(NARROW, grain)
    left = np.append(edges[:-1][narrow], edges[1:-1] - grain).clip(0)
    right = np.append(edges[1:][narrow], edges[1:-1] + grain).clip(max=np.pi)
    while True:
        changes = abs(sampler(right) - sampler(left)) > least
        left, right = left[changes], right[changes]
        if (right - left <= np.spacing(np.maximum(right, grain))).all():
            return sampler.interval.distinct(right)
        middle = (left + right) / 2
        before, between, after = sampler(np.array([left, middle, right]))
        in_the_left_half = abs(between - before) > abs(after - between)
        left = np.where(in_the_left_half, left, middle)
        right = np.where(in_the_left_half, middle, right)


def _samples(sampler: Sampler, edges: Array) -> tuple[Array, Array]:
    """Points ξ and the values there, with a row for each piece. The outer two are just inside its edges."""
    left, right = edges[:-1], edges[1:]
    xi = np.column_stack([left, gauss(left, right, POINTS).nodes, np.nextafter(right, 0)])
    return xi, sampler(xi)


def _refuse_unless_positive(values: Array, lowest_at: float) -> None:
    least = values.min()
    if least <= 0:
        raise ValueError(f"diffusion must be positive, but it is {least:.3g} at x = {lowest_at:.4g}.")
    if least < values.max() / MOST_CONTRAST:
        raise ValueError(
            f"diffusion must be positive, but near x = {lowest_at:.4g} it is below 1e-9 of its largest value."
        )
