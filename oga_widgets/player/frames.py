"""A story's frames, made on request. The browser pulls both the work and the pictures, so no thread is needed."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from ..plots.decay import Curve
from ..plots.layout import Sheet
from ..plots.moment import Moment
from ..plots.style import GREEDY, PINNED
from .story import Story

SLICE = 0.1  # seconds of work between two chances to answer the browser
MOST_PIXELS = 3840


class Frame(NamedTuple):
    """A WebP picture, and what goes with it: caption, description and panels."""

    image: bytes
    about: dict[str, Any]


class FrameMaker:
    """`sheet` is one that an earlier film has finished with. The curves of `greedy` and `pinned` run beside."""

    def __init__(
        self, story: Story, sheet: Sheet | None = None, greedy: Story | None = None, pinned: Story | None = None
    ) -> None:
        self.story, self.sheet, self.greedy, self.pinned = story, sheet, greedy, pinned
        self._loaded = False
        if not story.waits:
            self.advance()

    @property
    def unfinished(self) -> Story | None:
        stories = self.story, self.greedy, self.pinned
        return next((story for story in stories if story and story.ending is None), None)

    def advance(self) -> None:
        """Work for one slice of time."""
        deadline, known = perf_counter() + SLICE, len(self.story.marks)
        while (story := self.unfinished) and perf_counter() < deadline:
            story.work()
        if not self.unfinished or len(self.story.marks) > known:
            self._loaded = False  # the axes have to hold the new steps too

    def progress(self) -> dict[str, Any]:
        story, picking = self.story, self.story.picking
        return {
            "marks": list(story.marks),
            "ending": None if self.unfinished else story.ending,
            "unit": story.unit,
            "waits": story.waits,
            "phases": [phase._asdict() for phase in story.phases],
            "picking": {"panel": picking.panel, "strides": picking.strides, "noun": picking.noun, "bars": picking.bars}
            if picking and picking.pickable
            else None,
        }

    def frame(self, moment: Moment, width: float, density: float, small: bool = False) -> Frame:
        """The frame at a mark, for a place `width` CSS pixels wide with `density` device pixels to each."""
        sheet, moment = self.show(moment, width, density), self.at_mark(moment)
        about = {"caption": self.story.caption(moment), "description": sheet.describe(), "panels": sheet.panels()}
        return Frame(sheet.webp(small), about)

    def show(self, moment: Moment, width: float, density: float) -> Sheet:
        story, sheet = self.story, self.sheet
        layout, pixels = story.layout.fitted(width), min(max(round(width * min(density, 4)), 200), MOST_PIXELS)
        if sheet is None or (sheet.layout, sheet.pixels) != (layout, pixels):
            sheet, self._loaded = Sheet(layout, pixels), False
        if not self._loaded:
            sheet.load(lambda axes: story.draw(axes, self.others()))
            self.sheet, self._loaded = sheet, True
        sheet.show(self.at_mark(moment), spotlight=None if moment.phase is None else story.phases[moment.phase].panel)
        return sheet

    def at_mark(self, moment: Moment) -> Moment:
        return moment._replace(n=self.story.marks[moment.n])

    def aim(self, step: int, index: int | None = None, point: list[float] | None = None) -> dict[str, Any]:
        """The target of that index, or the one nearest to a point. Places are fractions of the picture."""
        story, sheet, n = self.story, self.sheet, self.story.marks[step]
        if not (story.picking and sheet):
            raise ValueError("There is nothing to pick here.")
        x, y = story.picking.places(n)
        places = sheet.places(story.picking.panel, x, y)
        if point is not None:
            gaps = places - point
            if story.picking.bars:
                floors = sheet.places(story.picking.panel, x, 0 * y)[:, 1]
                gaps[:, 1] = (np.clip(point[1], *np.sort([floors, places[:, 1]], axis=0)) - point[1]) / 4
            index = int(np.nanargmin(np.hypot(*(gaps * sheet.figure.bbox.size).T)))
        index = story.picking.start(n) if index is None else index % len(x)
        return {"index": index, "label": story.picking.label(n, index), "point": places[index].tolist()}

    def others(self) -> Iterable[Curve]:
        if self.greedy:
            yield (first := self.greedy.curves()[0]).beside(f"greedy, {first.label}", GREEDY)
        for i, curve in enumerate(c for c in (self.pinned.curves() if self.pinned else ()) if not c.guide):
            yield curve.beside("" if i else f"pinned, {curve.label}", curve.style | PINNED)
