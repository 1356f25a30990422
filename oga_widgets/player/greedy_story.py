"""The story of one run of the greedy loop, in which the student may pick the atoms."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from ..greedy import Run, Step, Trace
from ..greedy.rules import first_of_the_largest, leaders
from ..numerics.arrays import Array
from ..plots.notation import number
from ..plots.parts import magnification
from .story import Story, stopped

S = TypeVar("S", bound=Step)


class GreedyStory(Story, Generic[S]):
    """A run of the greedy loop, whose first atoms were `picks`."""

    def __init__(self, run: Run[S], picks: tuple[int, ...] = ()) -> None:
        self._run, self.trace, self.picks = run, run.trace, picks

    @property
    def steps(self) -> int:
        return len(self.trace) - 1

    @property
    def marks(self) -> Sequence[int]:
        return range(len(self.trace))

    @property
    def ending(self) -> str | None:
        return self.trace.stop and stopped(self.steps, self.reason())

    def reason(self) -> str:
        return self.trace.stop.value if self.trace.stop else ""

    def work(self) -> None:
        next(self._run, None)  # there is no step if scoring shows that no atom can help
        self.trace = self._run.trace

    def name(self, atom: int) -> str:
        return f"column {atom}"

    def scores(self, n: int) -> Array:
        """Those from which atom n is chosen."""
        return self.trace[max(n - 1, 0)].scores

    def by_hand(self, n: int) -> bool:
        """Was step n a pick that greedy would not have made?"""
        return 0 < n <= len(self.picks) and not leaders(self.scores(n))[self.picks[n - 1]]

    def targets(self, n: int) -> tuple[Array, Array]:
        scores = self.scores(n)
        return np.arange(len(scores)), scores * magnification(abs(scores).max(), abs(self.scores(0)).max() or 1)

    def target(self, n: int, index: int | None) -> tuple[int, str]:
        scores = self.scores(n)
        atom = first_of_the_largest(scores) if index is None else index % len(scores)
        return atom, f"{self.name(atom)}: score {number(scores[atom])}"

    def table(self) -> list[dict[str, Any]]:
        return [row | {"atom": step.atom} for row, step in zip(super().table(), self.trace, strict=True)]


def refusals(trace: Trace[Any], n: int) -> list[str]:
    """What must be said if the round-off guard refused other atoms before it took atom n."""
    refused = list(trace[n].refused)
    if not refused:
        return []
    largest = number(abs(trace[n - 1].scores[refused]).max())
    if len(refused) == 1:
        what = f"An atom with a score of size {largest} was refused first, for round-off."
    else:
        what = f"{len(refused)} atoms with scores up to {largest} in size were refused first, for round-off."
    return [what, "Scores within a factor of 2 of a refused one were passed over."]
