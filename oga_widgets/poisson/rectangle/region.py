"""The problem on a rectangle: the ridges, and the polynomials that stand in for f."""

from bisect import bisect_right
from functools import cached_property, partial
from math import ceil, isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...greedy import LoadVector
from ...numerics.arrays import Array
from ...numerics.checks import one_of, pair, whole
from ..boundary import WORDS, Dirichlet, Neumann
from ..load import Load, as_load, constant_of
from ..quadrature import legendre_rule
from ..region import Discretisation, Options, Region
from ..weak_form import Errors, WeakForm, checked_diffusion, checked_reaction
from .geometry import Rectangle
from .lift import Lifted
from .reference import NOTHING, GivenSolution, Reference, distance
from .ridges import DIRECTIONS, Ridges
from .series import Resolution, Series
from .step import Elements, RectangleStep
from .tensor import finite_elements
lazy from ..problem import Poisson

MOST_STEPS = 1024
SOLVERS = Resolution(degree=96, cells=64)
FINER = Resolution(degree=160, cells=101)  # the reference's, from other samples
ROUGH_NODES = 400  # along each side, at which their solutions are compared if they are not polynomials
WORST_L2, WORST_ENERGY = 0.01, 0.02  # the `accuracy`, as a share of the norm of u, beyond which f is refused


def grid_sizes(hard: bool, k: int) -> list[int]:
    """The unknowns of finite elements of degree k on square grids with 1, 2, 3 … cells to a side, up to MOST_STEPS."""
    extra = -1 if hard else 1  # a side of c cells has c·k + extra unknowns
    return [side**2 for side in range(k + extra, isqrt(MOST_STEPS) + 1, k)]


class Checked(NamedTuple):
    """The solver's series beside a finer one, whose solution is the reference.

    `accuracy` is the distance between their solutions. As an estimate of the reference's error it is on the safe side.
    """

    solvers: Series
    finer: Series
    accuracy: Errors

    @property
    def coefficients(self) -> Array:
        return self.solvers.coefficients


class RectangleRegion(Region):
    def __init__(self, problem: Poisson) -> None:
        if problem.point_loads:
            raise ValueError("point_loads are for intervals only: on a rectangle, one would take infinite energy.")
        condition = _condition(problem.boundary)
        hard = isinstance(condition, Dirichlet)
        length = max(side.length for side in problem.sides)
        diffusion = checked_diffusion(_constant(problem.diffusion, "diffusion"))
        weak_form = WeakForm(diffusion, checked_reaction(_constant(problem.reaction, "reaction")))
        weak_form.check_reaction(length)
        self.hold = np.inf if hard else weak_form.hold(length)
        self.rectangle = Rectangle(problem.sides, weak_form, hard, as_load(problem.f, "f", problem.sides))

        self._boundary_values: Load | None = None
        if isinstance(condition, Dirichlet) and constant_of(condition.value, "a boundary value", "xy") != 0:
            self._boundary_values = as_load(condition.value, "a boundary value", problem.sides)
        self._exact = None if problem.exact is None else as_load(problem.exact, "exact", problem.sides)

    def discretise(self, k: int, steps: int, options: Options) -> Discretisation:
        for name, value in options._asdict().items():
            if value is not None and name != "bias":
                raise ValueError(f"{name} is an option for intervals only, and the domain is a rectangle.")
        k = whole("On a rectangle, k", k, 1, 3)
        whole("On a rectangle, steps", steps, 0, MOST_STEPS)
        bias = None if options.bias is None else pair("bias", options.bias)
        series = self.series.solvers
        # A rough u has detail in every direction. Beyond 256 steps, a run on the usual ones would level off.
        directions = DIRECTIONS * min(ceil(steps / 256), 3) if series.is_rough and steps else DIRECTIONS
        ridges = Ridges(self.rectangle, k, bias, self.constant_height, directions)
        size = np.nan if series.is_rough or series.coefficients.any() else 0  # that of u − ℓ, if it is known
        target = LoadVector(ridges, series.loads(ridges), size)
        constant_atom = ridges.count if self.constant_height else None
        return Discretisation(target, partial(RectangleStep, _lift=series.lift), constant_atom)

    @cached_property
    def series(self) -> Checked:
        """Where the two disagree neither is trusted, and f is refused."""
        solvers, finer = (Series(self.rectangle, self._boundary_values, resolution) for resolution in (SOLVERS, FINER))
        nodes, weights = legendre_rule(ROUGH_NODES if solvers.is_rough else FINER.degree + 3)
        roots = np.sqrt(np.outer(weights, weights))
        u = finer.solution_on_grid(nodes)
        accuracy = distance(self.rectangle, u, solvers.solution_on_grid(nodes), roots)
        size = distance(self.rectangle, u, NOTHING, roots)
        rounding = 1e-10 * size.l2 * self.rectangle.weak_form.diffusion**0.5 / self.rectangle.half.min()  # u is level
        if accuracy.l2 > WORST_L2 * size.l2 or accuracy.energy > WORST_ENERGY * size.energy + rounding:
            raise ValueError(f"Two approximations of the problem give solutions that differ. {self._advice()}")
        return Checked(solvers, finer, accuracy)

    @cached_property
    def reference(self) -> Reference:
        if self._exact:
            return Reference(self.rectangle, GivenSolution(self.rectangle, self._exact))
        return Reference(self.rectangle, self.series.finer.solution)

    def u(self, *point: ArrayLike) -> Array:
        return self.reference.u(*self.rectangle.inside(*point)).value

    def du(self, *point: ArrayLike) -> tuple[Array, ...]:
        return self.reference.u(*self.rectangle.inside(*point)).gradient

    def baseline(self, problem: Poisson, method: str, n: int, k: int) -> Elements:
        """On the finest square grid of cells that has at most n unknowns."""
        one_of("On a rectangle, method", method, ["finite elements"])
        sizes = grid_sizes(self.rectangle.hard, k)
        n = whole("n", n, max(sizes[0], 1), MOST_STEPS)
        cells = bisect_right(sizes, n)
        series = self.series.finer
        solution = Lifted(series.lift, finite_elements(self.rectangle, series.coefficients, cells, k))
        return Elements(sizes[cells - 1], self.reference.errors(solution), problem, self.rectangle, solution)

    def _advice(self) -> str:
        weak_form = self.rectangle.weak_form
        scaled = weak_form.reaction / weak_form.diffusion * (2 * self.rectangle.half.max()) ** 2
        if scaled > 1e6 or (scaled < 1e-2 and not self.rectangle.hard):
            return "With a reaction this far from 1, u depends on the finest detail of f."
        advice = "Spread a narrow load, or a fast wave, over a tenth of each side."
        return f"{advice} Round off any sharp corner in the boundary values." if self._boundary_values else advice


def _condition(boundary: Any) -> Dirichlet | Neumann:
    """The one that holds all round."""
    match boundary:
        case "penalty":
            raise ValueError('boundary="penalty" is for intervals only. On a rectangle use "hard" or "neumann".')
        case str():
            return WORDS[boundary]
        case Dirichlet() | Neumann(0):
            return boundary
    raise ValueError('A rectangle takes one condition all round: Dirichlet(value), or "neumann" for a slope of 0.')


def _constant(given: Any, name: str) -> float:
    value = constant_of(given, name, "xy")
    if value is None:
        raise ValueError(f"On a rectangle, {name} must be a number. One that varies is for intervals only.")
    return value
