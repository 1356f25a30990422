"""When an error is nothing but round-off. Its digits then mean nothing, so it is neither ranked nor given a slope."""

from typing import Any

from ..greedy import Trace

NOISE = 1e-13
"""A relative error up to this is zero, to round-off."""

ZERO = "zero, to round-off"


def is_solved(trace: Trace[Any], n: int = -1) -> bool:
    """Is uₙ the solution u, to round-off? The measured error tells, where the reason for stopping may not."""
    return bool(trace[n].errors.h1 <= NOISE * trace[0].errors.h1)
