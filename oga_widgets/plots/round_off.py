"""When an error is nothing but round-off. Its digits then mean nothing, so it is neither ranked nor given a slope."""

from math import hypot, prod, sqrt
from typing import Any, NamedTuple

from ..greedy import Trace
from ..poisson import PoissonStep

NOISE = 1e-13
"""A relative error up to this is zero, to round-off."""

ZERO = "zero, to round-off"


class Noise(NamedTuple):
    l2: float
    h1: float


def noise_of(start: PoissonStep) -> Noise:
    """The errors up to which a run that starts so has found u. Rounding goes with the sizes of u − u₀ and of u₀."""
    lengths = [side.length for side in start.problem.sides]
    lift = start.lift_height * sqrt(prod(lengths))
    return Noise(NOISE * (start.errors.l2 + lift), NOISE * (start.errors.h1 + lift * hypot(1, 1 / min(lengths))))


def is_solved(trace: Trace[Any], n: int = -1) -> bool:
    """Is uₙ the solution u, to round-off? The measured error tells, where the reason for stopping may not."""
    return bool(trace[n].errors.h1 <= noise_of(trace[0]).h1)
