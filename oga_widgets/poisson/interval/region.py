"""Poisson's equation on an interval: the grid of kinks, the quadrature, the atoms and the target."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq

from ...numerics.arrays import Array
from ...numerics.checks import one_of, pair, whole
from ..coordinates import Interval
from ..load import Load
from ..quadrature import gauss, named_rule
from ..region import Discretisation, Options, Region
from ..weak_form import WeakForm
from . import family
from .baselines import classical_family
from .data import data_vector, load_vector
from .dictionary import Functions
from .family import Family, Sampled
from .gauge import Gauges
from .neurons import Neurons
from .pieces import Sampler
from .reference import Reference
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
    def __init__(self, sides: tuple[Interval, ...], weak_form: WeakForm, f: Load) -> None:
        super().__init__(sides, weak_form)
        (self.interval,) = sides
        self.f = Sampler(f, self.interval, self.hold)

    def discretise(self, k: int, steps: int, options: Options) -> Discretisation:
        k = whole("k", k, 1, 5)
        form = one_of("form", "parts" if options.form is None else options.form, ("parts", "load"))
        cells = None if options.cells is None else whole("cells", options.cells, 1, MOST_CELLS)
        if options.atoms is None:
            cells = cells or max(CELLS_PER_STEP * steps, FEWEST_CELLS)
            plan = self._neurons(k, cells, options.bias, with_values=self.weak_form.reaction > 0 or form == "load")
        elif isinstance(options.atoms, Family) and options.bias is None:
            plan = self._sampled(options.atoms, cells)
        else:
            raise ValueError("atoms must be a Family, and bias is for the neurons alone.")

        if options.quadrature is None and options.nodes is None:
            space = self._exact_space(plan)
        else:
            space = Space(self.interval, self.weak_form, named_rule(options.quadrature, options.nodes), exact=False)
        dictionary = plan.make(space)
        target = data_vector(self.f, dictionary) if form == "parts" else load_vector(self.f, dictionary, plan.make)

        gauges = Gauges(self, dictionary, points=max(plan.points + 1, 4))
        has_constant = options.atoms is None and self.constant_height
        constant_atom = len(dictionary.lengths) - 1 if has_constant else None
        return Discretisation(target, partial(IntervalStep, _gauges=gauges), constant_atom)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.f, self.weak_form.reaction, delta=np.inf if self.weak_form.free else 0)

    @cached_property
    def minimiser(self) -> Reference:
        """The function of least energy. With a penalty it has u + δ·∂u/∂n = 0 at the ends, in place of u = 0."""
        delta = self.weak_form.delta
        return Reference(self.f, self.weak_form.reaction, delta) if delta else self.reference

    def u(self, *point: ArrayLike) -> Array:
        return self.reference.u(self.interval.inside(point[0]))

    def du(self, *point: ArrayLike) -> Array:
        return self.reference.du(self.interval.inside(point[0])) / self.interval.stretch

    def baseline(self, problem: Poisson, method: str, n: int, k: int) -> IntervalStep:
        plan = self._sampled(classical_family(self.interval, self.weak_form, method, n, k), cells=max(128, n))
        basis = plan.make(self._exact_space(plan))
        target = data_vector(self.f, basis)
        every = tuple(range(len(basis.lengths)))
        matrix = np.column_stack([basis.vector(atom) for atom in every])
        coefficients = lstsq(matrix, target.y, lapack_driver="gelsy")[0]
        gauges = Gauges(self, basis, plan.points + 1)
        residual = target.subtract(every, coefficients)
        return IntervalStep.at(target, every, coefficients, residual, problem=problem, _gauges=gauges)

    def _neurons(self, k: int, cells: int, bias: Any, with_values: bool) -> Plan:
        edges = np.linspace(0, np.pi, cells + 1)
        degree = k + 2 if self.weak_form.hard else k
        points = degree + 1 if with_values else degree  # exact for products of values, or only of slopes
        make = partial(Neurons, edges=edges, k=k, ranges=self._ranges(bias), constant=self.constant_height)
        return Plan(make, edges, points)

    def _sampled(self, atoms: Family, cells: int | None) -> Plan:
        edges = atoms.edges(self.interval, cells)
        return Plan(partial(Sampled, edges=edges, family=atoms), edges, family.POINTS)

    def _exact_space(self, plan: Plan) -> Space:
        quadrature = gauss(plan.edges[:-1], plan.edges[1:], plan.points)
        return Space(self.interval, self.weak_form, quadrature, exact=True)

    def _ranges(self, bias: Any) -> Array:
        """The range of b for ω = +1 and for ω = −1, in the coordinate ξ."""
        if bias is None:
            return np.array([[-np.pi, np.pi]] * 2)
        shifts = np.array([[self.interval.left], [-self.interval.left]])
        ranges = (np.array(pair("bias", bias)) + shifts) / self.interval.stretch
        if ranges.max() > 1e4 * np.pi:
            raise ValueError("bias reaches too far: the limit is 10,000 lengths of the domain beyond it.")
        return ranges
