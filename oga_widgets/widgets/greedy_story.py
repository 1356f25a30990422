"""The story of one run of the greedy loop, in which the student may pick the atoms."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from ..greedy import Run, Step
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
        next(self._run)
        self.trace = self._run.trace

    def name(self, atom: int) -> str:
        return f"column {atom}"

    def scores(self, n: int) -> Array:
        """Those from which atom n is chosen."""
        return self.trace[max(n - 1, 0)].scores

    def by_hand(self, n: int) -> bool:
        """Was step n a pick that greedy would not have made?"""
        return 0 < n <= len(self.picks) and not leaders(self.scores(n))[self.picks[n - 1]]

    def aside(self, n: int) -> list[str]:
        """What must be added if atom n was greedy's choice, and yet has not the largest score."""
        if n <= len(self.picks) or leaders(self.scores(n))[self.trace.support[n - 1]]:
            return []
        return ["Larger scores were passed over as round-off."]

    def targets(self, n: int) -> tuple[Array, Array]:
        scores = self.scores(n)
        return np.arange(len(scores)), scores * magnification(abs(scores).max(), abs(self.scores(0)).max() or 1)

    def target(self, n: int, index: int | None) -> tuple[int, str]:
        scores = self.scores(n)
        atom = first_of_the_largest(scores) if index is None else index % len(scores)
        return atom, f"{self.name(atom)}: score {number(scores[atom])}"

    def table(self) -> list[dict[str, Any]]:
        return [row | {"atom": step.atom} for row, step in zip(super().table(), self.trace, strict=True)]
