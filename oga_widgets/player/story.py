"""A story is what a player plays: steps that are worked out one by one, with a picture and a sentence for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from matplotlib.axes import Axes

from ..greedy import Stop, Trace
from ..numerics.arrays import Array
from ..plots import style
from ..plots.decay import Curve, Scale, decay_panel
from ..plots.layout import Layout
from ..plots.moment import Moment, Update
from ..plots.notation import count
from ..plots.round_off import is_solved

T = TypeVar("T")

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


class Picking(NamedTuple):
    """Things in `panel` can be picked. The arrow keys move through them by `strides`, across and up."""

    panel: str
    strides: tuple[int, int] = (1, 0)
    noun: str = "an atom"
    bars: bool = False  # each is a bar from zero, and not a point


def stopped(steps: int, reason: str) -> str:
    return f"Stopped after {count(steps, 'step')}: {reason}."


def why_oga_stopped(trace: Trace[Any]) -> str:
    """A run that has found u is exact, whatever else then kept it from going on."""
    assert trace.stop
    return Stop.EXACT.value if is_solved(trace) else trace.stop.value


class Story(ABC):
    layout: Layout
    title = "Relative error"  # of the curves
    scale: Scale = "linear"
    phases: Sequence[Phase] = ()
    picking: Picking | None = None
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
    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        """Set up every panel but that of the curves, for the steps so far."""

    @abstractmethod
    def curves(self) -> list[Curve]:
        """The errors so far."""

    @abstractmethod
    def sentence(self, moment: Moment) -> str:
        """What happens at this moment, with its numbers, as plain text."""

    def draw(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield from self.panels(axes)
        yield self.decay(axes["decay"], [*self.curves(), *self.others])

    def decay(self, ax: Axes, curves: list[Curve]) -> Update:
        return decay_panel(ax, self.title, curves, self.scale, f"{self.unit.lower()}s n")

    def targets(self, n: int) -> tuple[Array, Array]:
        """Where each thing that can be picked in step n is drawn."""
        raise ValueError("There is nothing to pick here.")

    def target(self, n: int, index: int | None) -> tuple[int, str]:
        """One of those things and its name. Without an index, the one at which the keys start."""
        raise ValueError("There is nothing to pick here.")

    def table(self) -> list[dict[str, Any]]:
        """The run's numbers, a row to a step."""
        return tabulate(self.unit.lower(), {f"{self.title}: {c.label}": c for c in self.curves() if not c.guide})

    def finish(self) -> Self:
        while not self.ending:
            self.work()
        return self


def tabulate(unit: str, curves: Mapping[str, Curve]) -> list[dict[str, Any]]:
    columns = {name: dict(zip(c.n.tolist(), c.values.tolist(), strict=True)) for name, c in curves.items()}
    steps = sorted({n for column in columns.values() for n in column})
    return [{unit: n} | {name: column.get(n) for name, column in columns.items()} for n in steps]


class StagedStory(Story, Generic[T]):
    """Work written as a generator. It yields a state to end a stage, or None to let the page breathe."""

    def __init__(self, first: T, stages: Iterator[T | None], count: int) -> None:
        self.states, self._stages, self._count = [first], stages, count

    @abstractmethod
    def verdict(self) -> str:
        """What came out in the end."""

    @property
    def marks(self) -> Sequence[int]:
        return range(len(self.states))

    @property
    def ending(self) -> str | None:
        return self.verdict() if len(self.states) > self._count else None

    def work(self) -> None:
        if (state := next(self._stages)) is not None:
            self.states.append(state)
