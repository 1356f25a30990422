"""A story's frames, made on request. The browser pulls both the work and the pictures, so no thread is needed."""

from time import perf_counter
from typing import Any, NamedTuple

from ..plots.moment import Moment
from ..plots.sheet import Sheet
from .story import Story

SLICE = 0.1  # seconds of work between two chances to answer the browser
MOST_PIXELS = 3840


class Frame(NamedTuple):
    """A WebP picture, and what goes with it: caption, description, size and panels."""

    image: bytes
    about: dict[str, Any]


class Film:
    """`sheet` is one that an earlier film of the same demonstration has finished with."""

    def __init__(self, story: Story, sheet: Sheet | None = None) -> None:
        self.story, self.sheet = story, sheet
        self._loaded = False
        if not story.waits:
            self.advance()

    def advance(self) -> None:
        """Work for one slice of time."""
        deadline, known = perf_counter() + SLICE, len(self.story.marks)
        while not self.story.ending and perf_counter() < deadline:
            self.story.work()
        if self.story.ending or len(self.story.marks) > known:
            self._loaded = False  # the axes have to hold the new steps too

    def progress(self) -> dict[str, Any]:
        story = self.story
        about = {"unit": story.unit, "waits": story.waits, "phases": [p._asdict() for p in story.phases]}
        return {"marks": list(story.marks), "ending": story.ending, **about}

    def frame(self, moment: Moment, width: float, density: float) -> Frame:
        """The frame at a mark, for a place `width` CSS pixels wide with `density` device pixels to each."""
        story, sheet, moment = self.story, self.sheet, moment._replace(n=self.story.marks[moment.n])
        layout, pixels = story.layout.fitted(width), min(max(round(width * density), 200), MOST_PIXELS)
        if sheet is None or (sheet.layout, sheet.pixels) != (layout, pixels):
            sheet, self._loaded = Sheet(layout, pixels), False
        if not self._loaded:
            sheet.load(story.draw)
            self.sheet, self._loaded = sheet, True
        sheet.show(moment, spotlight=None if moment.phase is None else story.phases[moment.phase].panel)
        about = {"caption": story.sentence(moment), "description": sheet.describe(), "panels": sheet.panels()}
        return Frame(sheet.webp(), about)
