"""The two sides of −(a·u′)′ + c·u = f on an interval, with what its ends add to each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np

from ...numerics.arrays import Array
from ...numerics.checks import real
from ..boundary import Condition, Dirichlet, Given
from ..coordinates import ENDS, Interval
from ..load import as_load
from ..quadrature import gauss, joined, nearest
from ..weak_form import WeakForm
from .coefficients import Coefficient
from .pieces import WORST, Sampler
from .piecewise import Piecewise

POINTS = 10
MOST_POINT_LOADS = 1000


class Fixed(NamedTuple):
    """Is u given at the left end, and at the right? Every atom is zero there."""

    left: bool = True
    right: bool = True


@dataclass(frozen=True)
class Operator:
    """The left side, which makes the inner product. With a `delta`, a penalty holds the ends, and none is `fixed`."""

    interval: Interval
    diffusion: Coefficient
    reaction: Coefficient
    fixed: Fixed
    delta: float | None

    def weak_form(self, xi: Array) -> WeakForm:
        """With a and c at these points."""
        return WeakForm(self.diffusion(xi), self.reaction(xi), self.delta)

    @property
    def varies(self) -> bool:
        return bool(self.diffusion.sampler or self.reaction.sampler)

    @cached_property
    def reacts(self) -> bool:
        return self.reaction.high > 0

    @cached_property
    def free(self) -> bool:
        """Is the slope given at both ends?"""
        return not any(self.fixed) and not self.delta

    @property
    def floats(self) -> bool:
        """Can any constant be added to u? Then u is the solution whose mean is zero."""
        return self.free and not self.reacts

    @cached_property
    def hold(self) -> float:
        """See `WeakForm.hold`. A level that floats is set by its mean, and needs no atom."""
        if any(self.fixed):
            return np.inf
        if self.floats:
            return 1
        return WeakForm(self.diffusion.mean, self.reaction.mean, self.delta).hold(self.interval.length)

    @property
    def held(self) -> tuple[float, ...]:
        """The ξ of the ends at which u is fixed, or held by a firm penalty."""
        by_penalty = bool(self.delta) and self.hold > 1
        return tuple(end for end, fixed in zip(ENDS, self.fixed, strict=True) if fixed or by_penalty)

    def refined(self, edges: Array) -> Array:
        """These edges, and more wherever a or c needs them."""
        for coefficient in self.diffusion, self.reaction:
            edges = joined(edges, coefficient.edges, self.interval.grain)
        return edges


class Line(NamedTuple):
    """The straight line with these values at the ends."""

    left: float = 0.0
    right: float = 0.0

    def __call__(self, xi: Array) -> Array:
        return self.left + self.slope * xi

    @property
    def slope(self) -> float:
        """In ξ."""
        return (self.right - self.left) / np.pi


@dataclass(frozen=True, eq=False)
class Loads:
    """The right side. For any g it gives ∫ fg + Σ Pᵢ·g(xᵢ), where the `weights` Pᵢ hang at the ξ in `places`.

    A given slope acts as a weight on its end. The `lift` ℓ has the given values, and the atoms build u − ℓ.
    `f.cuts` are the corners of u: the places inside at which a weight hangs, or a coefficient jumps.
    """

    f: Sampler
    places: Array
    weights: Array
    lift: Line

    def running_total(self, edges: Array) -> tuple[Piecewise, float]:
        """F(ξ), which is all the load up to ξ, on pieces that refine these edges; and the whole load."""
        F = self.f.resolve(edges, POINTS).times(self.f.interval.stretch).antiderivative()
        passed = np.cumsum(self.on_edges(F.edges))
        return F.plus(passed[:-1]), F(ENDS)[1] + passed[-1]

    def on_edges(self, edges: Array) -> Array:
        """The weight on each of these edges, among which all the places must be."""
        return np.bincount(np.searchsorted(edges, self.places), self.weights, len(edges))

    @cached_property
    def work_on_the_lift(self) -> float:
        """By parts, as for any g."""
        if not any(self.lift):
            return 0.0
        F, total = self.running_total(np.linspace(0, np.pi, 65))
        return float(total * self.lift.right - self.lift.slope * F.antiderivative()(ENDS)[1])

    def check_balance(self) -> None:
        """If nothing holds u, the loads must add up to zero, as nearly as f can be integrated."""
        f = self.f.resolve(np.linspace(0, np.pi, 65), POINTS)
        _, weights = gauss(f.edges[:-1], f.edges[1:], POINTS)
        spread = self.f.interval.stretch * weights * f.at_gauss_nodes(f.edges, POINTS)
        total = spread.sum() + self.weights.sum()
        if abs(total) > WORST * (abs(spread).sum() + abs(self.weights).sum()):
            raise ValueError(
                f"The loads do not balance: ∫ f + point loads + a·u′(right) − a·u′(left) is {total:.3g}. "
                "Neumann boundaries need a reaction above 0, or else that this sum is 0."
            )


def loads_of(f: Given, point_loads: Mapping[Any, Any], ends: tuple[Condition, Condition], operator: Operator) -> Loads:
    interval = operator.interval
    places, weights = _checked_point_loads(point_loads, interval)

    values = []
    for end, outwards, condition in zip(ENDS, (-1, 1), ends, strict=True):
        if isinstance(condition, Dirichlet):
            values.append(_at(end, condition.value, "a boundary value", interval))
        else:
            slope = _at(end, condition.slope, "a boundary slope", interval)
            places = np.append(places, end)
            weights = np.append(weights, outwards * slope * operator.diffusion(np.array([end])))
    lift = Line(values[0], values[-1]) if values else Line()

    # A weight that all but hangs on a jump, or on an end, is put exactly there.
    jumps = joined(np.union1d(ENDS, operator.diffusion.jumps), operator.reaction.jumps, interval.grain)
    corners = joined(jumps, interval.distinct(places[weights != 0]), interval.grain)
    sampler = Sampler(as_load(f, "f", (interval,)), interval, "f", corners[1:-1], operator.hold, operator.held)
    loads = Loads(sampler, nearest(corners, places), weights, lift)
    if operator.floats:
        loads.check_balance()
    return loads


def _checked_point_loads(point_loads: Mapping[Any, Any], interval: Interval) -> tuple[Array, Array]:
    """Their ξ, and their weights."""
    if len(point_loads) > MOST_POINT_LOADS:
        raise ValueError(f"There are {len(point_loads):,} point loads, and the limit is {MOST_POINT_LOADS:,}.")
    places = [real("The place of a point load", place, -np.inf) for place in point_loads]
    weights = [real("The weight of a point load", weight, -1e100, 1e100) for weight in point_loads.values()]
    return interval.inside(np.array(places), "The point load at x"), np.array(weights)


def _at(end: float, given: Given, name: str, interval: Interval) -> float:
    """What is given, at the end with this ξ."""
    x = interval.right if end else interval.left
    (value,) = as_load(given, name, (interval,))(np.array([x]))
    if not abs(value) <= 1e100:
        raise ValueError(f"At x = {x:.4g}, {name} must be a finite number below 1e100, not {brief(value.item())}.")
    return float(value)
