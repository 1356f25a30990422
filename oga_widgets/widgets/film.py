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
    def __init__(self, story: Story) -> None:
        self.story = story
        self._sheet: Sheet | None = None
        self._view: tuple[float, float] | None = None
        self.advance()

    def advance(self) -> None:
        """Work for one slice of time."""
        deadline = perf_counter() + SLICE
        while not self.story.ending and perf_counter() < deadline:
            self.story.work()
            self._view = None  # the axes have to hold the new steps too

    def progress(self) -> dict[str, Any]:
        story = self.story
        return {"steps": story.steps, "ending": story.ending, "phases": [p._asdict() for p in story.phases]}

    def frame(self, moment: Moment, width: float, density: float) -> Frame:
        """The frame for a place `width` CSS pixels wide, with `density` device pixels to each."""
        story = self.story
        if self._sheet is None or self._view != (width, density):
            pixels = min(max(round(width * density), 200), MOST_PIXELS)
            self._sheet, self._view = Sheet(story.layout.fitted(width), story.draw, pixels), (width, density)
        sheet = self._sheet
        sheet.show(moment, spotlight=None if moment.phase is None else story.phases[moment.phase].panel)
        about = {"caption": story.sentence(moment), "description": sheet.describe(), "panels": sheet.panels()}
        return Frame(sheet.webp(), about)
