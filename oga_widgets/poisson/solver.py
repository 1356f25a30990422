"""The orthogonal greedy algorithm: the greedy loop, with neurons as atoms and ∫ v′w′ as the inner product."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import Run, Step, Trace, VectorFit, by_hand
from ..greedy.arrays import Array, frozen
from ..greedy.checks import whole
from .data import data_vector
from .dictionary import Neurons
from .network import Network
from .problem import Poisson
from .reference import Errors, Gauge

MOST_STEPS = 1024


@dataclass(frozen=True, eq=False)
class PoissonStep(Step):
    """A state of OGA: the network uₙ. Its `residual` is the data vector minus the vector of uₙ."""

    problem: Poisson = field(repr=False)
    dictionary: Neurons = field(repr=False)
    _gauge: Callable[[], Gauge] = field(repr=False)

    def u(self, x: ArrayLike) -> Array:
        """uₙ at any points."""
        return self._network(self.problem.interval.standard(x))

    def du(self, x: ArrayLike) -> Array:
        """uₙ′ at any points."""
        interval = self.problem.interval
        return self._network.with_slope(interval.standard(x))[1] / interval.stretch

    @property
    def omega(self) -> Array:
        """ω of each chosen atom."""
        return frozen(self.dictionary.omega[list(self.support)])

    @property
    def b(self) -> Array:
        """b of each chosen atom."""
        return frozen(self.dictionary.b[list(self.support)])

    @property
    def kinks(self) -> Array:
        """The x at which a chosen atom switches on, for those that do so inside the interval."""
        xi = -self.omega * self.b
        return frozen(self.problem.interval.physical(xi[(xi > 0) & (xi < np.pi)]))

    @cached_property
    def errors(self) -> Errors:
        """The norms of u − uₙ, against the problem's reference solution."""
        return self._gauge()(self._network)

    @cached_property
    def _network(self) -> Network:
        return self.dictionary.network(self.support, self.coefficients)


def oga(
    problem: Poisson, k: int = 2, steps: int = 64, *, cells: int | None = None, picks: Iterable[int] = ()
) -> Trace[PoissonStep]:
    """Solve `problem` with at most `steps` neurons max(ωx + b, 0)^k, chosen one at a time from f alone.

    Kinks lie on the edges of `cells` equal cells. `picks` are atoms to take first, whatever they score.

    >>> trace = oga(Poisson("sin(x)"), k=2, steps=64)
    >>> bool(abs(trace[64].u(1.0) - np.sin(1.0)) < 1e-6)
    True
    """
    return start_oga(problem, k, steps, cells=cells, picks=picks).finish()


def start_oga(
    problem: Poisson, k: int = 2, steps: int = 64, *, cells: int | None = None, picks: Iterable[int] = ()
) -> Run[PoissonStep]:
    """`oga`, before its first step."""
    if not isinstance(problem, Poisson):
        raise ValueError(f'problem must be a Poisson, such as Poisson("sin(x)"), not {problem!r}.')
    k, steps = whole("k", k, 1, 5), whole("steps", steps, 0, MOST_STEPS)
    # A run needs about 8 cells a step. All runs up to 256 steps share one grid, and so their first steps.
    cells = 8 * max(steps, 256) if cells is None else whole("cells", cells, 1, 8 * MOST_STEPS)
    neurons = Neurons(k, cells, stretch=problem.interval.stretch)
    gauge = cache(lambda: Gauge(problem.reference, neurons.edges, points=k + 3))
    record = partial(PoissonStep, problem=problem, dictionary=neurons, _gauge=gauge)
    fit = VectorFit(neurons, data_vector(problem.load, neurons), record, steps)
    return Run(fit, by_hand(picks, len(neurons.b)))
