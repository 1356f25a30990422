"""The problem on an interval: the grid of kinks, the quadrature, the atoms and the target."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq

from ...numerics.arrays import Array
from ...numerics.checks import one_of, pair, whole
from ..boundary import Dirichlet, conditions
from ..coordinates import ENDS
from ..load import as_load
from ..quadrature import gauss, joined, named_rule, subdivide
from ..region import Discretisation, Options, Region
from ..weak_form import WeakForm, checked_delta
from . import family
from .activations import SMOOTH, smooth_neurons
from .baselines import classical_family
from .coefficients import diffusion_of, reaction_of
from .data import data_vector, load_vector
from .dictionary import Functions
from .equation import Fixed, Operator, loads_of
from .family import Family, Sampled
from .gauge import Gauges
from .neurons import Neurons
from .pieces import Sampler
from .reference import Reference, given_solution, solve, without_penalty
from .space import Space
from .step import IntervalStep
lazy from ..problem import Poisson

CELLS_PER_STEP = 8
FEWEST_CELLS = 2048  # all runs of up to 256 steps share this grid, and so their first steps
MOST_CELLS = 16_384


class Plan(NamedTuple):
    """`make` builds the atoms in a space. So many Gauss `points` between the `edges` integrate their products."""

    make: Callable[[Space], Functions]
    edges: Array
    points: int


class IntervalRegion(Region):
    def __init__(self, problem: Poisson) -> None:
        (interval,) = problem.sides
        ends = conditions(problem.boundary)
        diffusion = diffusion_of(problem.diffusion, interval)
        reaction = reaction_of(problem.reaction, interval)
        WeakForm(diffusion.low, reaction.high).check_reaction(interval.length)
        if problem.boundary == "penalty":
            self.delta = checked_delta(problem.delta, unit=interval.length / diffusion.high)
        fixed = Fixed(*(isinstance(end, Dirichlet) and not self.delta for end in ends))
        self.interval = interval
        self.operator = Operator(interval, diffusion, reaction, fixed, self.delta)
        self.hold = self.operator.hold
        self.loads = loads_of(problem.f, problem.point_loads, ends, self.operator)
        self.corners = self.loads.f.cuts
        self._exact = None if problem.exact is None else as_load(problem.exact, "exact", problem.sides)

    def discretise(self, k: int, steps: int, options: Options) -> Discretisation:
        form = one_of("form", "parts" if options.form is None else options.form, ("parts", "load"))
        plan = self._plan(whole("k", k, 1, 5), steps, options, with_values=self.operator.reacts or form == "load")
        if options.quadrature is None and options.nodes is None:
            space = self._exact_space(plan)
        else:
            space = Space(self.operator, named_rule(options.quadrature, options.nodes), exact=False)
        dictionary = plan.make(space)
        loads = self.loads
        target = data_vector(loads, dictionary) if form == "parts" else load_vector(loads, dictionary, plan.make)

        gauges = Gauges(self, dictionary, points=max(plan.points + 1, 4))
        has_constant = options.atoms is None and self.constant_height
        constant_atom = len(dictionary.lengths) - 1 if has_constant else None
        return Discretisation(target, partial(IntervalStep, _loads=loads, _gauges=gauges), constant_atom)

    @cached_property
    def reference(self) -> Reference:
        if self._exact:
            return given_solution(Sampler(self._exact, self.interval, "exact", self.corners), self.operator.floats)
        return solve(without_penalty(self.operator), self.loads)

    @cached_property
    def minimiser(self) -> Reference:
        """The function of least energy. With a penalty it has u + δ·a·∂u/∂n = 0 at the ends, in place of u = 0."""
        return solve(self.operator, self.loads)

    def u(self, *point: ArrayLike) -> Array:
        return self.reference.u(self.interval.inside(point[0]))

    def du(self, *point: ArrayLike) -> Array:
        return self.reference.du(self.interval.inside(point[0])) / self.interval.stretch

    def baseline(self, problem: Poisson, method: str, n: int, k: int) -> IntervalStep:
        plan = self._sampled(classical_family(self.operator, method, n, k), cells=max(128, n))
        basis = plan.make(self._exact_space(plan))
        target = data_vector(self.loads, basis)
        every = tuple(range(len(basis.lengths)))
        matrix = np.column_stack([basis.vector(atom) for atom in every])
        coefficients = lstsq(matrix, target.y, lapack_driver="gelsy")[0]
        gauges = Gauges(self, basis, plan.points + 1)
        residual = target.subtract(every, coefficients)
        return IntervalStep.at(
            target, every, coefficients, residual, problem=problem, _loads=self.loads, _gauges=gauges
        )

    def _plan(self, k: int, steps: int, options: Options, with_values: bool) -> Plan:
        cells = None if options.cells is None else whole("cells", options.cells, 1, MOST_CELLS)
        activation = one_of("activation", options.activation or "relu", ("relu", *SMOOTH))
        if options.atoms is None and activation == "relu":
            return self._neurons(k, cells or max(CELLS_PER_STEP * steps, FEWEST_CELLS), options.bias, with_values)
        if options.atoms is None and options.bias is None:
            return self._sampled(smooth_neurons(self.operator, activation, self.constant_height or 1), cells)
        if isinstance(options.atoms, Family) and options.bias is None and activation == "relu":
            return self._sampled(options.atoms, cells)
        raise ValueError("atoms must be a Family, which takes no activation; and bias is for ReLU neurons alone.")

    def _neurons(self, k: int, cells: int, bias: Any, with_values: bool) -> Plan:
        grid = joined(np.union1d(ENDS, self.corners), np.linspace(0, np.pi, cells + 1), gap=np.pi / cells / 4)
        if self.operator.varies:  # no rule is exact. On cells this short, its error is far below that of the kinks.
            edges = self._cells(subdivide(grid, FEWEST_CELLS))
            points = max(k + 1, 3)
        else:
            edges = grid
            degree = k + sum(self.operator.fixed)
            points = degree + 1 if with_values else degree  # exact for products of values, or only of slopes
        ranges = self._ranges(bias)
        make = partial(
            Neurons, edges=edges, grid=grid, k=k, corners=self.corners, ranges=ranges, constant=self.constant_height
        )
        return Plan(make, edges, points)

    def _sampled(self, atoms: Family, cells: int | None) -> Plan:
        edges = self._cells(atoms.edges(self.interval, cells))
        return Plan(partial(Sampled, edges=edges, family=atoms), edges, family.POINTS)

    def _cells(self, edges: Array) -> Array:
        """Those of the quadrature. They have these edges, the corners, and any that a and c need."""
        return joined(np.union1d(ENDS, self.corners), self.operator.refined(edges), self.interval.grain)

    def _exact_space(self, plan: Plan) -> Space:
        return Space(self.operator, gauss(plan.edges[:-1], plan.edges[1:], plan.points), exact=True)

    def _ranges(self, bias: Any) -> Array:
        """The range of b for ω = +1 and for ω = −1, in the coordinate ξ."""
        if bias is None:
            return np.array([[-np.pi, np.pi]] * 2)
        shifts = np.array([[self.interval.left], [-self.interval.left]])
        ranges = (np.array(pair("bias", bias)) + shifts) / self.interval.stretch
        if ranges.max() > 1e4 * np.pi:
            raise ValueError("bias reaches too far: the limit is 10,000 lengths of the domain beyond it.")
        return ranges
