"""A state of OGA on an interval, with everything that can be asked of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import Step
from ..numerics.arrays import Array, frozen
from .dictionary import Function, Functions
from .errors import Errors, Gauge
from .problem import Poisson
from .quadrature import Quadrature


@dataclass(frozen=True, eq=False)
class PoissonStep(Step):
    """The function uₙ. Its `residual` is the vector that the solver scores with; `errors` measures u − uₙ."""

    dictionary: Functions = field(repr=False)
    problem: Poisson = field(repr=False)
    _loads: Array = field(repr=False)
    _gauge: Callable[[bool], Gauge] = field(repr=False)

    def u(self, x: ArrayLike) -> Array:
        """uₙ at points of the domain."""
        return self._function(self.problem.interval.inside(x))

    def du(self, x: ArrayLike) -> Array:
        """Its derivative."""
        interval = self.problem.interval
        return self._function.with_slope(interval.inside(x))[1] / interval.stretch

    @property
    def parameters(self) -> list[Any]:
        """θ of each chosen atom. For a neuron that is (ω, b)."""
        return [self.dictionary.parameters(atom) for atom in self.support]

    @property
    def kinks(self) -> Array:
        """The x at which a chosen atom switches on, for those that do so inside the interval."""
        return frozen(self.problem.interval.physical(self.dictionary.kinks(self.support)))

    @cached_property
    def errors(self) -> Errors:
        """The norms of u − uₙ. With a penalty, u is still the solution that is zero at the ends."""
        return self._gauge(False)(self._function)

    @cached_property
    def distance(self) -> float:
        """The energy norm of the way from uₙ to the energy's true minimiser. Only a penalty moves that off u."""
        return self._gauge(True)(self._function).energy if self.problem.delta else self.errors.energy

    @property
    def quadrature(self) -> Quadrature:
        """The solver's nodes xᵢ and weights wᵢ."""
        (nodes, weights), interval = self.dictionary.space.quadrature, self.problem.interval
        return Quadrature(interval.physical(nodes.ravel()), interval.stretch * weights.ravel())

    @property
    def evaluation_vector(self) -> Array:
        """I(uₙ): the values at the nodes, then the slopes."""
        value, slope = self._function.with_slope(self.dictionary.space.quadrature.nodes.ravel())
        return np.concatenate([value, slope / self.problem.interval.stretch])

    @cached_property
    def energy(self) -> float:
        """The discrete energy ½⟨uₙ, uₙ⟩ − ∫ fuₙ, with both terms as the solver's quadrature has them."""
        vector = self.dictionary.combine(self.support, self.coefficients)
        return float(vector @ vector / 2 - self._loads[list(self.support)] @ self.coefficients)

    @cached_property
    def _function(self) -> Function:
        return self.dictionary.function(self.support, self.coefficients)


def recorder(problem: Poisson, dictionary: Functions, loads: Array, points: int) -> Callable[..., PoissonStep]:
    """What makes the steps of one run. They share gauges, with so many `points` a cell, made when first needed."""

    @cache
    def gauge(penalised: bool) -> Gauge:
        reference = problem.minimiser if penalised else problem.reference
        return Gauge(dictionary.space, reference, dictionary.edges, points)

    return partial(PoissonStep, problem=problem, _loads=loads, _gauge=gauge)
