"""What a state of OGA has on every kind of domain."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property

from ..greedy import Step
from .weak_form import Errors
lazy from .problem import Poisson


@dataclass(frozen=True, eq=False)
class PoissonStep(Step, ABC):
    """The function uₙ."""

    problem: Poisson = field(repr=False)

    @cached_property
    def errors(self) -> Errors:
        """The norms of u − uₙ. With a penalty, u is still the solution that is zero on the boundary."""
        return self._measure()

    def measures(self) -> dict[str, float]:
        errors = self.errors
        return {"l2_error": errors.l2, "h1_error": errors.h1, "energy_error": errors.energy}

    @property
    @abstractmethod
    def lift_height(self) -> float:
        """A bound on the size of u₀, which has the given boundary values. It is 0 if they are."""

    @abstractmethod
    def _measure(self) -> Errors:
        """Compare uₙ with the reference solution."""
