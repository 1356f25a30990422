"""What a demonstration shows now, and every way of changing that: settings, handles, scenes, picks, pins and links."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..plots.moment import SCORE
from ..plots.notation import count
from .frames import FrameMaker
from .messages import Goto, Point, Progress, Shared
from .pointing import Pointer
from .settings import Scene, Settings
from .small_figure import SmallFigure
from .story import Story

MOST_UNDONE = 30  # changes that are remembered
PIN_DROPPED = "This scene has taken your pin away. Undo brings it back."
PICKS_DROPPED = "This is a new problem, so greedy picks afresh. Undo brings your picks back."


class Earlier(NamedTuple):
    """What Undo goes back to."""

    settings: Settings
    pinned: Settings | None
    goto: Goto


class DemoState:
    """A change that raises a ValueError changes nothing. Any other starts a new `generation` and tells `watchers`.

    Those are told whether all the settings were replaced, as they are by a scene or a link.
    """

    def __init__(self, name: str, settings: Settings, scenes: Sequence[Scene], opens: DemoState | None = None) -> None:
        self.name = name
        self.settings = settings
        self.pinned: Settings | None = None
        self.scenes = scenes
        self.frames = FrameMaker(settings.story(), settings.handles())
        self.frames.story.view = settings.view
        self.generation = 0
        self.watchers: list[Callable[[bool], None]] = []
        self._opens = opens
        self._opening = settings
        self._last_scene: Scene | None = None
        self._goto = Goto()
        self._history = deque[Earlier](maxlen=MOST_UNDONE)
        self._gesture: str | None = None

    @cached_property
    def pointer(self) -> Pointer:
        return Pointer(self.frames)

    def change(self, settings: Settings, gesture: str | None = None) -> None:
        """New settings, with the player staying where it is. Changes of one `gesture` are undone together."""
        earlier = self._earlier()
        continues = gesture is not None and gesture == self._gesture
        goto = self._goto if continues else Goto()
        if self.settings.picks and not settings.picks:
            goto = Goto(notice=PICKS_DROPPED)
        self._show(settings, self.pinned, goto)
        self._remember(None if continues else earlier, gesture)

    def drag(self, handle: int, path: Sequence[Point], width: float, gesture: str) -> None:
        """`path` is in the pixels of the picture for that width."""
        held = self.frames.handles[handle]
        in_data = self.frames.loaded(width).to_data(held.panel, np.array(path, dtype=float))
        settings = self.settings.changed(**held.move(in_data))
        if settings != self.settings:
            self.change(settings, gesture)

    def open(self, scene: Scene, reveal: bool = False) -> None:
        """A scene keeps the user's own data."""
        earlier = self._earlier()
        goto = Goto(step=scene.step, phase=scene.phase, reveal=reveal)
        if self.pinned not in (None, scene.pinned, self._last_scene and self._last_scene.pinned):
            goto["notice"] = PIN_DROPPED
        self._show(replace(scene.settings, **self.settings.private), scene.pinned, goto)
        self._last_scene = scene
        self._remember(earlier, replaced=True)

    def pin(self, on: bool) -> None:
        earlier = self._earlier(Goto(stay=True))
        self._show(self.settings, self.settings.in_the_usual_view() if on else None, Goto(stay=True))
        self._remember(earlier)

    def pick(self, step: int, index: int) -> None:
        story = self.frames.story
        scene = self.settings.pick(story, story.marks[step], index)
        if type(scene.settings) is type(self.settings):
            earlier = self._earlier(Goto(step=step, phase=SCORE, picking=True))
            self._show(scene.settings, self.pinned, Goto(step=scene.step, phase=scene.phase, picking=True))
            self._remember(earlier)
        elif self._opens:
            self._opens.open(scene, reveal=True)

    def undo(self) -> None:
        """Take back the last change. Where there was none, as after a link, take back the last pick."""
        picks = self.settings.picks
        if self._history:
            self._show(*self._history[-1])
            self._history.pop()
        elif picks:
            goto = Goto(step=len(picks), phase=SCORE, picking=True)
            self._show(replace(self.settings, picks=picks[:-1]), self.pinned, goto)
        self._remember(None)

    def restore(self, link: dict[str, Any]) -> None:
        """Open what a link holds. The frame is the browser's business."""
        read = type(self.settings).from_shared
        self._show(read(link.get("settings")), read(link["pinned"]) if link.get("pinned") else None, Goto())
        self._history.clear()
        self._remember(None, replaced=True)

    def progress(self) -> Progress:
        scene = self._scene_showing()
        shared_pin = self.pinned.shared() if self.pinned and not self.pinned.private else None
        return Progress(
            **self.frames.progress(),
            name=self.name,
            generation=self.generation,
            goto=self._goto,
            state=Shared(settings=self.settings.shared(), pinned=shared_pin, private=bool(self.settings.private)),
            changed=self.settings != self._opening or self.pinned is not None,
            scenes=[scene.name for scene in self.scenes],
            scene=scene,
            look=self._comparison() if scene is None else self.scenes[scene].look,
            pinned=self.pinned is not None,
            undoable=bool(self._history or self.settings.picks),
            live=True,
            fixed=not self.settings.controls(),
            small=isinstance(self.settings, SmallFigure),
        )

    def _earlier(self, goto: Goto | None = None) -> Earlier:
        return Earlier(self.settings, self.pinned, goto or Goto())

    def _show(self, settings: Settings, pinned: Settings | None, goto: Goto) -> None:
        pinned = pinned and pinned.beside(settings)
        self.frames = self._frames_for(settings, pinned)
        vars(self).pop("pointer", None)
        self.settings = settings
        self.pinned = pinned
        self._goto = goto
        self.generation += 1

    def _remember(self, earlier: Earlier | None, gesture: str | None = None, replaced: bool = False) -> None:
        """The last part of every change."""
        if earlier and (earlier.settings, earlier.pinned) != (self.settings, self.pinned):
            self._history.append(earlier)
        self._gesture = gesture
        for watcher in self.watchers:
            watcher(replaced)

    def _frames_for(self, settings: Settings, pinned: Settings | None) -> FrameMaker:
        """Work that is done is not done again."""
        old = self.frames
        shown = self.settings.in_the_usual_view()
        known = {self.pinned: old.pinned, replace(shown, picks=()): old.greedy, shown: old.story}

        def story_of(settings: Settings) -> Story:
            run = settings.in_the_usual_view()
            story = known[run] = known.get(run) or settings.story()
            return story

        story = story_of(settings)
        while len(story.marks) <= len(settings.picks) and story.ending is None:  # so that a bad pick is refused now
            story.work()
        greedy = story_of(replace(settings, picks=())) if settings.picks else None
        beside = story_of(pinned) if pinned else None
        story.view = settings.view
        return FrameMaker(story, settings.handles(), greedy, beside, old.figure)

    def _scene_showing(self) -> int | None:
        """Of several with these settings, the one that was opened last."""
        now = self.settings.in_the_usual_view(), self.pinned
        runs = [(scene.settings.in_the_usual_view(), scene.pinned) for scene in self.scenes]
        matches = [i for i, run in enumerate(runs) if run == now]
        return min(matches, key=lambda i: self.scenes[i] is not self._last_scene, default=None)

    def _comparison(self) -> str:
        """What the other runs' curves are."""
        pinned = self.pinned
        if pinned is None:
            return "The dotted curve is greedy’s, without your picks." if self.settings.picks else ""
        shown = self.settings.in_the_usual_view()
        if pinned == shown:
            return "This run is pinned, in pale. Now change a setting."
        differences = [
            control.phrase(getattr(pinned, name))
            for name, control in pinned.controls().items()
            if getattr(pinned, name) != getattr(shown, name)
        ]
        if pinned.picks != self.settings.picks:
            differences.append(f"{count(len(pinned.picks), 'pick')} of yours" if pinned.picks else "greedy’s picks")
        return f"Pinned, in pale: {'; '.join(differences)}."
