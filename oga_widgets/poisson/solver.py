"""The orthogonal greedy algorithm: the greedy loop, with functions as atoms and the weak form as the inner product."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from ..greedy import GreedyFit, Loads, Run, Target, Trace, by_hand, make_projection
from ..numerics.arrays import Array
from ..numerics.checks import instance, one_of, pair, whole
from . import family
from .constant import constant_first, constant_height
from .data import data_vector, load_form
from .dictionary import Functions
from .family import Family, Sampled
from .neurons import Neurons
from .problem import Poisson
from .quadrature import gauss, named_rule
from .rectangle.solver import start_ridges
from .space import Space
from .step import recorder

MOST_STEPS = 2048
MOST_CELLS = 8 * MOST_STEPS


def oga(problem: Poisson, k: int = 2, steps: int = 64, *, progress: bool = True, **options: Any) -> Trace[Any]:
    """Solve `problem` with at most `steps` neurons max(ωx + b, 0)^k, chosen one at a time from f alone.

    The options are those of `start_oga`. A run that takes over two seconds shows its `progress`.

    >>> trace = oga(Poisson("sin(x)"), k=2, steps=64)
    >>> bool(abs(trace[64].u(1.0) - np.sin(1.0)) < 1e-6)
    True
    """
    return start_oga(problem, k, steps, **options).finish(progress_to=steps if progress else None)


def start_oga(
    problem: Poisson,
    k: int = 2,
    steps: int = 64,
    *,
    bias: tuple[float, float] | None = None,
    projection: str | None = None,
    normalize: bool = False,
    cells: int | None = None,
    quadrature: str | None = None,
    nodes: int | None = None,
    form: str | None = None,
    atoms: Family | None = None,
    picks: Iterable[int] = (),
) -> Run[Any]:
    """`oga`, before its first step. A rectangle takes only bias, projection and picks.

    bias:       the range of b. By default it is that of (0, π), which is [−π, π], moved and scaled to the domain.
    projection: "gram-schmidt" (the default), "cholesky", "gram", or "none" for the pure greedy algorithm.
    normalize:  score every atom as if it had length 1.
    cells:      kinks lie on the edges of so many equal cells.
    quadrature: "trapezoid", "midpoint" or "gauss" with so many `nodes`, in place of exact integration.
    form:       "parts" (the default) scores with the data vector, which holds −F; "load" with Σ wᵢ f(xᵢ) g(xᵢ).
    atoms:      a Family of your own, in place of the neurons.
    picks:      atoms to take first, whatever they score.
    """
    instance("problem", problem, Poisson)
    if len(problem.sides) == 2:
        given = {
            "normalize": normalize or None,
            "cells": cells,
            "quadrature": quadrature,
            "nodes": nodes,
            "atoms": atoms,
            "form": form,
        }
        if extra := [name for name, value in given.items() if value is not None]:
            raise ValueError(f"{extra[0]} is an option for intervals only, and the domain is a rectangle.")
        return start_ridges(problem, k, steps, bias, projection, picks)
    form = one_of("form", "parts" if form is None else form, ("parts", "load"))
    k, steps = whole("k", k, 1, 5), whole("steps", steps, 0, MOST_STEPS)
    cells = None if cells is None else whole("cells", cells, 1, MOST_CELLS)

    constant = constant_height(problem) if atoms is None else None
    make: Callable[[Space], Functions]
    if atoms is None:
        # A run needs about 8 cells a step. All runs up to 256 steps share one grid, and so their first steps.
        edges = np.linspace(0, np.pi, (cells or 8 * max(steps, 256)) + 1)
        degree = k + 2 * (problem.boundary == "hard")
        points = degree + (problem.reaction > 0 or form == "load")  # exact for products of slopes, or of values
        make = partial(Neurons, edges=edges, k=k, ranges=_ranges(problem, bias), constant=constant)
    elif isinstance(atoms, Family) and bias is None:
        edges, points = atoms.edges(problem.interval, cells), family.POINTS
        make = partial(Sampled, edges=edges, family=atoms)
    else:
        raise ValueError("atoms must be a Family, and bias is for the neurons alone.")

    exact = quadrature is None and nodes is None
    space = problem.space(gauss(edges[:-1], edges[1:], points) if exact else named_rule(quadrature, nodes), exact)
    dictionary = make(space)
    target: Target
    if form == "parts":
        target = data_vector(problem.load, dictionary)
    else:
        target = Loads(dictionary, load_form(problem.load, space, make))

    method = make_projection(projection, target, steps)
    record = recorder(problem, dictionary, method.start.scores, points=max(points + 1, 4))
    count = len(dictionary.lengths)
    if constant:
        picks = constant_first(picks, count)
    return Run(GreedyFit(method, record, steps, normalize=normalize), by_hand(picks, count))


def _ranges(problem: Poisson, bias: Any) -> Array:
    """The range of b for ω = +1 and for ω = −1, in the coordinate ξ."""
    if bias is None:
        return np.array([[-np.pi, np.pi]] * 2)
    interval = problem.interval
    ranges = (np.array(pair("bias", bias)) + np.array([[interval.left], [-interval.left]])) / interval.stretch
    if ranges.max() > 1e4 * np.pi:
        raise ValueError("bias reaches too far: the limit is 10,000 lengths of the domain beyond it.")
    return ranges
