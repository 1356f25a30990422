"""OGA on a rectangle, and the states that it leaves behind."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...greedy import GreedyFit, Loads, Run, Step, by_hand, make_projection
from ...numerics.arrays import Array
from ...numerics.checks import one_of, pair, whole
from ..constant import constant_first, constant_height
from ..errors import Errors
from ..problem import Poisson
from .load import loads
from .ridges import Field, Ridges
from .slices import crossings
from .tensor import Tensor, finite_elements

MOST_STEPS = 1024


@dataclass(frozen=True, eq=False)
class RidgeStep(Step):
    """The function uₙ on a rectangle."""

    dictionary: Ridges = field(repr=False)
    problem: Poisson = field(repr=False)

    def u(self, x: ArrayLike, y: ArrayLike) -> Array:
        """uₙ at points of the domain."""
        return self._field(*self.problem.rectangle.inside(x, y))[0]

    def du(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """∂uₙ/∂x and ∂uₙ/∂y."""
        rectangle = self.problem.rectangle
        _, across, up = self._field(*rectangle.inside(x, y))
        return across / rectangle.half[0], up / rectangle.half[1]

    @property
    def parameters(self) -> list[tuple[tuple[float, float], float]]:
        """(ω, b) of each chosen atom."""
        return [self.dictionary.parameters(atom) for atom in self.support]

    @property
    def kinks(self) -> Array:
        """The two ends (x, y) of each kink that crosses the rectangle."""
        ends = [crossings(self.dictionary.lines[atom]) for atom in self.support if self.dictionary.has_kink(atom)]
        return self.problem.rectangle.centre + self.problem.rectangle.half * np.reshape(ends, (-1, 2, 2))

    @cached_property
    def errors(self) -> Errors:
        """The norms of u − uₙ."""
        return self.problem.series.errors(self._field)

    def _field(self, xi: Array, eta: Array) -> Field:
        return self.dictionary.field(self.support, self.coefficients, xi, eta)


def start_ridges(
    problem: Poisson, k: int, steps: int, bias: tuple[float, float] | None, projection: str | None, picks: Iterable[int]
) -> Run[RidgeStep]:
    k, steps = whole("On a rectangle, k", k, 1, 3), whole("On a rectangle, steps", steps, 0, MOST_STEPS)
    one_of("A rectangle has no vectors for Gram–Schmidt: projection", projection, (None, "cholesky", "gram", "none"))
    constant = constant_height(problem)
    ridges = Ridges(problem.rectangle, k, None if bias is None else pair("bias", bias), constant)
    problem.series  # noqa: B018  (refuses an f for which the polynomial cannot stand in)
    method = make_projection(projection, Loads(ridges, loads(ridges, problem.polynomial)), steps)
    count = len(ridges.lengths)
    if constant:
        picks = constant_first(picks, count)
    return Run(GreedyFit(method, partial(RidgeStep, problem=problem), steps), by_hand(picks, count))


class Elements(NamedTuple):
    """A finite element solution with n unknowns."""

    n: int
    errors: Errors
    problem: Poisson
    function: Tensor

    def u(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.function(*self.problem.rectangle.inside(x, y))[0]


def elements(problem: Poisson, n: int, k: int) -> Elements:
    """On the finest square grid of cells that has at most n unknowns."""
    extra = -1 if problem.rectangle.hard else 1  # a side of c cells has c·k + extra unknowns
    cells = (int(whole("n", n, max(k + extra, 1) ** 2, MOST_STEPS) ** 0.5) - extra) // k
    solution = finite_elements(problem.rectangle, problem.series.load, cells, k)
    return Elements(solution.coefficients.size, problem.series.errors(solution), problem, solution)
