"""The constant atom, for problems whose energy hardly sees constants (see `Poisson.hold`).

It is the neuron with ω = 0, and the last of the dictionary. A run takes it first.
"""

from collections.abc import Iterable

from ..numerics.checks import as_list
from .problem import Poisson


def constant_height(problem: Poisson) -> float | None:
    """None if no constant is needed. At this height its score is as large as the error in the level of u."""
    return 1 / problem.hold if problem.hold < 1 else None


def constant_first(picks: Iterable[int], atoms: int) -> list[int]:
    constant = atoms - 1
    picks = as_list("picks", picks)
    return picks if picks[:1] == [constant] else [constant, *picks]
