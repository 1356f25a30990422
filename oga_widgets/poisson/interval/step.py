"""A state of OGA on an interval, with everything that can be asked of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.arrays import Array, frozen
from ..coordinates import Interval
from ..quadrature import Quadrature, gauss_between
from ..step import PoissonStep
from ..weak_form import Errors
from .data import vector_of
from .dictionary import Function, Functions
from .equation import Line, Loads
from .gauge import Gauges
from .neurons import Neurons


@dataclass(frozen=True, eq=False)
class IntervalStep(PoissonStep):
    """The function uₙ = ℓ + Σ cᵢgᵢ. Its `residual` is the vector that the solver scores with; `errors` is of u − uₙ."""

    dictionary: Functions = field(repr=False)
    _loads: Loads = field(repr=False)
    _gauges: Gauges = field(repr=False)

    @property
    def interval(self) -> Interval:
        return self.dictionary.space.interval

    def u(self, x: ArrayLike) -> Array:
        """uₙ at points of the domain."""
        return self._function(self.interval.inside(x))

    def du(self, x: ArrayLike) -> Array:
        """Its derivative."""
        _, slope = self._function.with_slope(self.interval.inside(x))
        return slope / self.interval.stretch

    @property
    def parameters(self) -> list[Any]:
        """θ of each chosen atom. For a neuron that is (ω, b)."""
        return [self.dictionary.parameters(atom) for atom in self.support]

    @property
    def powers(self) -> list[int]:
        """That of each chosen ReLU neuron. It is k, but for one that makes a corner of u."""
        if not isinstance(self.dictionary, Neurons):
            raise AttributeError("Only ReLU neurons have powers.")
        return [self.dictionary.powers.item(atom) for atom in self.support]

    @property
    def kinks(self) -> Array:
        """The x at which a chosen atom switches on, for those that do so inside the interval."""
        return frozen(self.interval.physical(self.dictionary.kinks(self.support)))

    @property
    def corners(self) -> Array:
        """The x inside the interval at which a weight hangs, or a coefficient jumps."""
        return self.interval.physical(self._loads.f.cuts)

    @property
    def lift_height(self) -> float:
        return max(map(abs, self._loads.lift))

    @property
    def floats(self) -> bool:
        """Could any constant be added to u? Then u and uₙ both have the mean zero."""
        return self.dictionary.space.operator.floats

    @cached_property
    def distance(self) -> float:
        """The energy norm of the way from uₙ to the energy's true minimiser. Only a penalty moves that off u."""
        return self._gauges.from_minimiser(self._function).energy if self.problem.delta else self.errors.energy

    @property
    def quadrature(self) -> Quadrature:
        """The solver's nodes xᵢ and weights wᵢ."""
        nodes, weights = self.dictionary.space.quadrature
        return Quadrature(self.interval.physical(nodes.ravel()), self.interval.stretch * weights.ravel())

    @property
    def evaluation_vector(self) -> Array:
        """I(uₙ): the values at the nodes, then the slopes."""
        value, slope = self._function.with_slope(self.dictionary.space.quadrature.nodes.ravel())
        return np.concatenate([value, slope / self.interval.stretch])

    @cached_property
    def energy(self) -> float:
        """The discrete energy ½⟨uₙ, uₙ⟩ − ∫ fuₙ, with both terms as the solver's quadrature has them."""
        lift = vector_of(self._loads.lift, self.dictionary.space)
        of_the_lift = lift @ lift / 2 - self._loads.work_on_the_lift
        vector = self.dictionary.combine(self.support, self.coefficients)
        loads = self._target.scores(self._target.start())
        work = loads[list(self.support)] @ self.coefficients
        return float(of_the_lift + vector @ vector / 2 - work)

    def _measure(self) -> Errors:
        return self._gauges.from_reference(self._function)

    @cached_property
    def _function(self) -> Function:
        atoms = self.dictionary.function(self.support, self.coefficients)
        if not self.floats:
            return Lifted(self._loads.lift, atoms) if any(self._loads.lift) else atoms
        nodes, weights = gauss_between(self.dictionary.edges, 6)
        mean = weights @ atoms(nodes) / np.pi
        return Lifted(Line(-mean, -mean), atoms)


@dataclass(frozen=True)
class Lifted:
    """A straight line plus a sum of atoms."""

    line: Line
    atoms: Function

    def __call__(self, xi: Array) -> Array:
        return self.line(xi) + self.atoms(xi)

    def with_slope(self, xi: Array) -> tuple[Array, Array]:
        value, slope = self.atoms.with_slope(xi)
        return self.line(xi) + value, self.line.slope + slope
