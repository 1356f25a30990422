"""A story is what a player plays: steps that are worked out one by one, with a picture and a sentence for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from matplotlib.axes import Axes

from ..greedy import Run, Step, Trace
from ..plots import style
from ..plots.decay import Curve, Scale, decay_panel
from ..plots.moment import Moment, Update
from ..plots.notation import count
from ..plots.sheet import Layout

S = TypeVar("S", bound=Step)

COLOURS = {"s": style.SCORES, "g": style.ATOM, "u": style.FIT, "r": style.LEFTOVER}


class Phase(NamedTuple):
    """A part of a step: its name, its formula as HTML, and the panel that it changes."""

    name: str
    formula: str
    panel: str


def phase(name: str, formula: str, panel: str) -> Phase:
    """In `formula`, _{…} is a subscript, and [g:…] takes the colour of g; likewise s, u and r."""
    html = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", formula)
    html = re.sub(r"\[([sgur]):(.*?)\]", lambda m: f'<b style="color:{COLOURS[m[1]]}">{m[2]}</b>', html)
    return Phase(name, html, panel)


def stopped(trace: Trace[Step], reason: str | None = None) -> str | None:
    return trace.stop and f"Stopped after {count(len(trace) - 1, 'step')}: {reason or trace.stop.value}."


class Story(ABC):
    layout: Layout
    phases: Sequence[Phase] = ()
    unit = "Step"
    waits = False  # long work starts only when asked to
    others: Sequence[Curve] = ()  # of other runs, drawn beside this one's

    @property
    @abstractmethod
    def marks(self) -> Sequence[int]:
        """The steps at which the player can stop, of those worked out so far. The first is 0."""

    @property
    @abstractmethod
    def ending(self) -> str | None:
        """Why the work ended, as a sentence; None while there is more to do."""

    @abstractmethod
    def work(self) -> None:
        """Do a little more of the work."""

    @abstractmethod
    def draw(self, axes: dict[str, Axes]) -> Iterable[Update]:
        """Set up the layout's panels for the steps so far."""

    @abstractmethod
    def sentence(self, moment: Moment) -> str:
        """What happens at this moment, with its numbers, as plain text."""

    def curves(self) -> list[Curve]:
        """The errors so far."""
        return []

    def finish(self) -> Self:
        while not self.ending:
            self.work()
        return self


class GreedyStory(Story, Generic[S]):
    """A run of the greedy loop, whose first atoms were `picks`."""

    decay: tuple[str, Scale] = "Relative error", "linear"

    def __init__(self, run: Run[S], picks: tuple[int, ...]) -> None:
        self._run, self.trace, self.picks = run, run.trace, picks

    @abstractmethod
    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        """Set up every panel but that of the errors."""

    def draw(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield from self.panels(axes)
        yield decay_panel(axes["decay"], self.decay[0], [*self.curves(), *self.others], self.decay[1])

    @property
    def steps(self) -> int:
        return len(self.trace) - 1

    @property
    def marks(self) -> Sequence[int]:
        return range(len(self.trace))

    @property
    def ending(self) -> str | None:
        return self.trace.stop and stopped(self.trace, self.reason())

    def reason(self) -> str:
        return self.trace.stop.value if self.trace.stop else ""

    def work(self) -> None:
        next(self._run)
        self.trace = self._run.trace
