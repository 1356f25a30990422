"""The orthogonal greedy algorithm: the greedy loop, with functions as atoms and the weak form as the inner product."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import hypot
from typing import Any

from ..greedy import Fit, Rule, Run, Step, Trace, chooser, make_projection
from ..numerics.checks import as_list, instance, real, whole
from .interval.family import Family
from .problem import Poisson
from .region import Options

STEPS, STEPS_WITH_TOL = 64, 256  # unless the caller gives a number
MOST_STEPS = 2048
FEWEST_TO_SETTLE = 8


def oga(
    problem: Poisson,
    k: int = 2,
    steps: int | None = None,
    tol: float | None = None,
    *,
    progress: bool = True,
    **options: Any,
) -> Trace[Any]:
    """Solve `problem` with at most `steps` neurons max(ωx + b, 0)^k, chosen one at a time from f alone.

    With `tol`, from step 8 on the run also ends once the later half of its steps has changed uₙ by at most
    tol·‖uₙ‖, in the energy norm. `steps` is 64 by default, and 256 with a tol. The options are those of `start_oga`.
    A run that takes over two seconds shows its `progress`.

    >>> from math import sin
    >>> trace = oga(Poisson("sin(x)"), k=2, steps=64)
    >>> bool(abs(trace[64].u(1.0) - sin(1.0)) < 1e-6)
    True
    """
    run = start_oga(problem, k, steps, tol, **options)
    return run.finish(progress_to=_most_steps(steps, tol) if progress else None)


def start_oga(
    problem: Poisson,
    k: int = 2,
    steps: int | None = None,
    tol: float | None = None,
    *,
    rule: str | Rule = "largest",
    bias: tuple[float, float] | None = None,
    projection: str | None = None,
    normalize: bool = False,
    cells: int | None = None,
    quadrature: str | None = None,
    nodes: int | None = None,
    form: str | None = None,
    activation: str = "relu",
    atoms: Family | None = None,
    picks: Iterable[int] = (),
) -> Run[Any]:
    """`oga`, before its first step. A rectangle takes only rule, bias, projection and picks.

    rule:       "largest" takes the largest score, and "gain" the atom that lowers the error most.
                A function is given the signed scores, and returns the index of an atom.
    bias:       the range of b. By default it is that of (0, π), which is [−π, π], moved and scaled to the domain.
    projection: "gram-schmidt", "cholesky", "gram", or "none" for the pure greedy algorithm. The default is the first
                of these; but "cholesky" on a rectangle and in the load form, which have no data vector.
    normalize:  score every atom as if it had length 1.
    cells:      kinks lie on the edges of so many equal cells.
    quadrature: "trapezoid", "midpoint" or "gauss" with so many `nodes`, in place of exact integration.
    form:       "parts" (the default) scores with the data vector, which holds −F; "load" with Σ wᵢ f(xᵢ) g(xᵢ).
    activation: "relu", or the smooth "tanh" or "gaussian", which have no k.
    atoms:      a Family of your own, in place of the neurons.
    picks:      atoms to take first, whatever they score.
    """
    instance("problem", problem, Poisson)
    steps = _most_steps(steps, tol)
    options = Options(
        bias, normalize or None, cells, quadrature, nodes, form, atoms, None if activation == "relu" else activation
    )
    target, record, constant_atom = problem.region.discretise(k, steps, options)

    picks = as_list("picks", picks)
    if constant_atom is not None and picks[:1] != [constant_atom]:
        picks.insert(0, constant_atom)
    goal = None if tol is None else Settled(real("tol", tol, 0), len(picks))
    method = make_projection(projection, target, steps)
    fit = Fit(method, partial(record, problem=problem), steps, goal, picks, normalize)
    return Run(fit, chooser(rule, fit))


def baseline(problem: Poisson, method: str, n: int, k: int = 2) -> Any:
    """The best approximation, in the energy norm, by a classical space with at most n unknowns.

    "finite elements": continuous, of degree k on equal cells. The result's `n` is the number that fitted.
    "even kinks":      the span of OGA's own atoms, if their kinks were evenly spaced.
    "sine series":     the first n waves that are zero where u is given, and level where its slope is.
    """
    instance("problem", problem, Poisson)
    return problem.region.baseline(problem, method, n, whole("k", k, 1, 5))


@dataclass(frozen=True)
class Settled:
    """The goal of a run with a tolerance. It needs no u: the gains are the lengths of orthogonal changes in uₙ."""

    tol: float
    picks: int  # they say nothing about how much is left to gain

    def __call__(self, steps: Sequence[Step]) -> bool:
        gains = [step.gain for step in steps[1:]]
        if len(gains) < max(FEWEST_TO_SETTLE, 2 * self.picks):
            return False
        later_half = gains[len(gains) // 2 :]
        return hypot(*later_half) <= self.tol * hypot(*gains)


def _most_steps(steps: int | None, tol: float | None) -> int:
    if steps is None:
        return STEPS if tol is None else STEPS_WITH_TOL
    return whole("steps", steps, 0, MOST_STEPS)
