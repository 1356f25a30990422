"""A story is what a player plays: states that are worked out one by one, with a picture and a caption for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from matplotlib.axes import Axes

from ..numerics.arrays import Array
from ..plots.decay import Curve, Scale, decay_panel
from ..plots.general import Portrait
from ..plots.layout import Layout
from ..plots.moment import Moment, Update
from ..plots.parts import style_axes
from ..plots.plain import adopt, is_plain
from .sound import Sound

COLOURS = {"s": "scores", "g": "atom", "u": "fit", "r": "leftover"}

type Table = list[dict[str, Any]]


class Phase(NamedTuple):
    """A part of a step: its name, its formula as HTML, and the panel that it changes."""

    name: str
    formula: str
    panel: str


def phase(name: str, formula: str, panel: str) -> Phase:
    """In `formula`, _{…} is a subscript, and [g:…] takes the colour of g; likewise s, u and r."""
    html = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", formula)
    html = re.sub(r"\[([sgur]):(.*?)\]", lambda m: f'<b style="color:var(--oga-{COLOURS[m[1]]})">{m[2]}</b>', html)
    return Phase(name, html, panel)


class Picking(NamedTuple):
    """Things in `panel` that can be pointed at. Each function is given a mark n.

    places:   the x and y of every thing, in the panel's data coordinates; NaN for one that is not drawn.
    label:    what is said of the thing with this index.
    start:    the index at which the arrow keys start. They move by `strides`, across and up.
    bars:     each thing is a bar from zero, and not a point.
    pickable: a thing can be chosen, and not only looked at.
    portrait: what draws the thing that is pointed at.
    """

    panel: str
    places: Callable[[int], tuple[Array, Array]]
    label: Callable[[int, int], str]
    start: Callable[[int], int]
    strides: tuple[int, int] = (1, 0)
    noun: str = "an atom’s score"
    bars: bool = False
    pickable: bool = True
    portrait: Callable[[Axes], Portrait] | None = None


class Decay(NamedTuple):
    """How the panel "decay" draws a story's curves. With `one_by_one`, each state reveals the next whole curve."""

    title: str = "Relative error"
    scale: Scale = "linear"
    across: str = "steps n"
    one_by_one: bool = False


@dataclass(frozen=True)
class At[T]:
    """A state with a mark of its own. Other states are marked 0, 1, 2 and so on."""

    mark: int
    state: T


type Work[T] = Generator[T | At[T] | None, None, str | None]


class Story[T](ABC):
    """A subclass sets `layout`, and writes `unfold`, `panels`, `caption` and perhaps `curves`.

    A story's arguments go to `unfold`, which runs at once up to its first state. `states` holds the states so far, and
    `marks` their numbers: the n of a Moment is a mark. `ending` is None while there is more to do.
    """

    layout: Layout
    decay = Decay()
    phases: Sequence[Phase] = ()
    statement = ""  # the problem, as HTML, above the picture
    listing = ""  # source code, as HTML, that takes the place of the phases' formulas
    picking: Picking | None = None
    view: Mapping[str, Any] = frozendict()  # those settings that change only how it is seen
    sounds: Mapping[str, Callable[[int], Sound]] = frozendict()  # by their names; each is given a mark
    unit = "Step"
    waits = False  # long work starts only when asked to
    reuses_axes = False  # its panels set all that they depend on, so used axes will do, which is faster

    def __init__(self, *arguments: Any, **named: Any) -> None:
        self.states: list[T] = []
        self.marks: list[int] = []
        self.ending: str | None = None
        self._failure: Exception | None = None
        self._work = self.unfold(*arguments, **named)
        while not self.states:
            if self.ending is not None:
                raise ValueError(f"{type(self).__name__}.unfold must yield at least one state.")
            self.work()

    @abstractmethod
    def unfold(self, *arguments: Any, **named: Any) -> Work[T]:
        """Yield each state, or None to let the page breathe. Return a sentence on how it ended, if there is one."""

    @abstractmethod
    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        """Set up every panel but "decay", for the states so far."""

    @abstractmethod
    def caption(self, moment: Moment) -> str:
        """What happens at this moment, with its numbers, as plain text."""

    def description(self, words_in_the_picture: str, caption: str) -> str:
        """What a screen reader says for the picture."""
        return words_in_the_picture or caption

    def curves(self) -> list[Curve]:
        """The errors so far."""
        return []

    def table(self) -> Table:
        """The numbers so far. Unless a story has better ones, they are those of its curves."""
        columns = {f"{self.decay.title}: {curve.label}": curve for curve in self.curves() if not curve.guide}
        return tabulate(self.unit.lower(), columns)

    def state_at(self, mark: int) -> T:
        return self.states[self.marks.index(mark)]

    def work(self) -> None:
        """Run `unfold` to its next yield. Once it has failed, every call raises the same error."""
        if self._failure:
            raise self._failure.with_traceback(None)
        if self.ending is not None:
            return
        try:
            result = next(self._work)
        except StopIteration as end:
            self.ending = end.value or ""
        except BaseException as error:
            interrupted = ValueError("The work was interrupted. Change a setting to start afresh.")
            self._failure = error if isinstance(error, Exception) else interrupted
            raise
        else:
            if result is not None:
                marked = result if isinstance(result, At) else At(len(self.states), result)
                self.states.append(marked.state)
                self.marks.append(marked.mark)

    def finish(self) -> Self:
        while self.ending is None:
            self.work()
        return self

    def draw(self, axes: dict[str, Axes], others: Iterable[Curve] = ()) -> Iterable[Update]:
        """Set up all the panels. `others` are curves of other runs, to be drawn beside this one's."""
        for ax in axes.values():
            style_axes(ax)
        updates = self.panels(axes)
        if not isinstance(updates, Iterable):
            raise ValueError(f"{type(self).__name__}.panels must yield the functions that show a moment.")
        yield from updates
        if "decay" in axes:
            title, scale, across, one_by_one = self.decay
            yield decay_panel(axes["decay"], title, [*self.curves(), *others], scale, across, one_by_one)
        yield from map(adopt, filter(is_plain, axes.values()))


def tabulate(unit: str, curves: Mapping[str, Curve]) -> Table:
    """A column for each curve, and a row for each step at which one of them has a value."""
    columns = {name: dict(zip(c.n.tolist(), c.values.tolist(), strict=True)) for name, c in curves.items()}
    steps = sorted({n for column in columns.values() for n in column})
    return [{unit: n} | {name: column.get(n) for name, column in columns.items()} for n in steps]
