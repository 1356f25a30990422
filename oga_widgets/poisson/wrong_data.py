"""A tempting data vector for −u″ = sin x. It is wrong, and lesson 2c repairs it."""

from functools import partial
from typing import Any

from ..greedy import DataVector, Fit, Run, largest
from ..greedy.gram_schmidt import GramSchmidt
from .interval.dictionary import Functions
from .interval.region import IntervalRegion
from .problem import Poisson
from .region import Options


def start_with_f_in_the_gradient_slots(steps: int) -> Run[Any]:
    """Wrong on purpose: this data vector computes ∫ fg′, where the weak form needs ∫ fg."""
    problem = Poisson("sin(x)")
    region = problem.region
    assert isinstance(region, IntervalRegion)
    right, record, _ = region.discretise(2, steps, Options())
    atoms = right.dictionary
    assert isinstance(atoms, Functions)

    y = atoms.space.vector(value=0, slope=region.loads.f(atoms.space.quadrature.nodes))
    fit = Fit(GramSchmidt(DataVector(atoms, y), steps), partial(record, problem=problem), steps)
    return Run(fit, largest)
