"""A story's frames, made on request. The browser pulls both the work and the pictures, so no thread is needed."""

from collections.abc import Iterable, Sequence
from time import perf_counter

import numpy as np
from matplotlib.axes import Axes

from ..numerics.arrays import Array
from ..plots.decay import Curve
from ..plots.layered import LayeredFigure
from ..plots.moment import Moment, Update
from ..plots.style import GREEDY, PINNED
from .handles import Handle
from .messages import Frame, Grip, Pointable, Work
from .story import Story

SLICE = 0.1  # seconds of work between two chances to answer the browser


class FrameMaker:
    """The curves of `greedy` and `pinned` run beside the story's. `figure` is one that has served its turn."""

    def __init__(
        self,
        story: Story,
        handles: Sequence[Handle] = (),
        greedy: Story | None = None,
        pinned: Story | None = None,
        figure: LayeredFigure | None = None,
    ) -> None:
        self.story = story
        self.handles = handles
        self.greedy = greedy
        self.pinned = pinned
        self.figure = figure
        self._drawn: object = None  # the width, and how far the work was, when the figure was loaded
        if not story.waits:
            self.advance()

    @property
    def unfinished(self) -> Story | None:
        stories = self.story, self.greedy, self.pinned
        return next((story for story in stories if story and story.ending is None), None)

    def advance(self) -> None:
        """Work for one slice of time."""
        deadline = perf_counter() + SLICE
        while self.unfinished and perf_counter() < deadline:
            self.unfinished.work()

    def finish(self) -> None:
        while self.unfinished:
            self.unfinished.finish()

    def progress(self) -> Work:
        story = self.story
        pointable = None
        if picking := story.picking:
            pointable = Pointable(
                panel=picking.panel, strides=picking.strides, noun=picking.noun, pickable=picking.pickable
            )
        return Work(
            marks=list(story.marks),
            ending=None if self.unfinished else story.ending,
            unit=story.unit,
            waits=story.waits,
            phases=[phase._asdict() for phase in story.phases],
            statement=story.statement,
            listing=story.listing,
            sounds=list(story.sounds),
            pinnable="decay" in story.layout.cells(),
            picking=pointable,
            size=(story.layout.width, story.layout.height),
        )

    def frame(self, step: int, phase: int | None, width: float) -> Frame:
        """The frame at one of the player's stops, for a place so many pixels wide."""
        step, phase = self.nearest_stop(step, phase)
        moment = Moment(self.story.marks[step], phase)
        figure = self.loaded(width)
        layers = figure.show(moment)
        caption = self.story.caption(moment)
        return Frame(
            step=step,
            phase=phase,
            backdrop=figure.backdrop["name"],
            layers=layers,
            scales=figure.scales(),
            caption=caption,
            description=self.story.description(figure.describe(), caption),
            handles=[_grip(handle, figure) for handle in self.handles],
        )

    def wav(self, name: str, step: int) -> bytes:
        """One of the story's sounds, at one of the player's stops."""
        step, _ = self.nearest_stop(step, None)
        return self.story.sounds[name](self.story.marks[step]).wav()

    def nearest_stop(self, step: int, phase: int | None) -> tuple[int, int | None]:
        """Past the end, that is the last phase of the last step. The start has no phases."""
        last_step = len(self.story.marks) - 1
        last_phase = len(self.story.phases) - 1
        nearest = min(max(step, 0), last_step)
        if phase is None or nearest == 0 or last_phase < 0:
            return nearest, None
        return nearest, last_phase if step > last_step else min(max(phase, 0), last_phase)

    def loaded(self, width: float) -> LayeredFigure:
        """The figure, with axes that hold all the steps so far."""
        known = width, len(self.story.marks), self.unfinished
        if self.figure is None or known != self._drawn:
            self._drawn = None  # in case drawing fails
            layout = self.story.layout.fitted(width, more_in_the_key=len(list(self._other_curves())))
            if self.figure is None or self.figure.layout != layout or not self.story.reuses_axes:
                self.figure = LayeredFigure(layout)
            self.figure.load(self.draw)
            self._drawn = known
        return self.figure

    def draw(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return self.story.draw(axes, self._other_curves())

    def _other_curves(self) -> Iterable[Curve]:
        if self.greedy:
            for curve in self.greedy.curves()[:1]:
                yield curve.beside(f"greedy, {curve.label}", GREEDY)
        if self.pinned:
            for curve in self.pinned.curves():
                if not curve.guide:
                    yield curve.beside(f"pinned, {curve.label}", curve.style | PINNED)


def _grip(handle: Handle, figure: LayeredFigure) -> Grip:
    if handle.panel not in figure.axes:
        raise ValueError(f"A handle is on the panel {handle.panel!r}, but the panels are {', '.join(figure.axes)}.")
    point: Array = figure.to_pixels(handle.panel, np.asarray(handle.point, dtype=float))
    return Grip(label=handle.label, panel=handle.panel, point=point.round(1).tolist(), surface=handle.surface)
