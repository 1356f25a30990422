"""What a demonstration shows now, and every way of changing that: settings, scenes, picks, pins and links."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..plots.moment import SCORE
from .frames import FrameMaker
from .settings import Scene, Settings
from .story import Story


class DemoState:
    """A change that raises a ValueError changes nothing. Any other starts a new `generation` and tells `watchers`."""

    def __init__(
        self, name: str, settings: Settings, scenes: Sequence[Scene], opens: "DemoState | None" = None
    ) -> None:
        self.name, self.settings, self.scenes, self._opens = name, settings, scenes, opens
        self.pinned: Settings | None = None
        self.frames, self.generation = self._film(settings, None), 0
        self.watchers: list[Callable[[], None]] = []
        self._opening, self._opened, self._goto = settings, "", dict[str, Any]()

    def change(self, settings: Settings) -> None:
        """New settings, with the player staying where it is."""
        self._show(settings, self.pinned, {})

    def open(self, scene: Scene, **more: Any) -> None:
        """A scene keeps the user's own data."""
        settings, self._opened = replace(scene.settings, **self.settings.private), scene.name
        self._show(settings, scene.pinned, {"step": scene.step, "phase": scene.phase, **more})

    def pin(self, on: bool) -> None:
        self._show(self.settings, self.settings if on else None, {"stay": True})

    def pick(self, step: int, index: int) -> None:
        scene = self.settings.pick(self.frames.story, self.frames.story.marks[step], index)
        if type(scene.settings) is type(self.settings):
            self.open(scene._replace(pinned=self.pinned), picked=True)
        elif self._opens:
            self._opens.open(scene, reveal=True)

    def undo(self) -> None:
        picks = self.settings.picks
        self.open(Scene("", "", replace(self.settings, picks=picks[:-1]), len(picks), SCORE, self.pinned))

    def restore(self, state: dict[str, Any]) -> None:
        """Open what a link holds. The frame is the browser's business."""
        read = type(self.settings).from_shared
        self._show(read(state.get("settings")), read(state["pinned"]) if state.get("pinned") else None, {})

    def progress(self) -> dict[str, Any]:
        """All that the browser needs to know, apart from the frames."""
        now = self.settings, self.pinned
        matches = [scene for scene in self.scenes if (scene.settings, scene.pinned) == now]
        showing = min(matches, key=lambda scene: scene.name != self._opened, default=None)
        pinned = self.pinned.shared() if self.pinned and not self.pinned.private else None
        return self.frames.progress() | {
            "name": self.name,
            "generation": self.generation,
            "goto": self._goto,
            "state": {"settings": self.settings.shared(), "pinned": pinned, "private": bool(self.settings.private)},
            "changed": now != (self._opening, None),
            "scenes": [{"name": s.name, "look": s.look, "on": s is showing} for s in self.scenes],
            "pinned": self.pinned and self._difference(self.pinned),
            "live": True,
            "fixed": not self.settings.controls(),
        }

    def _show(self, settings: Settings, pinned: Settings | None, goto: dict[str, Any]) -> None:
        film = self._film(settings, pinned, self.frames)
        self.settings, self.pinned, self.frames, self._goto = settings, pinned, film, goto
        self.generation += 1
        for watcher in self.watchers:
            watcher()

    def _film(self, settings: Settings, pinned: Settings | None, old: FrameMaker | None = None) -> FrameMaker:
        known: dict[Settings | None, Story | None] = {}
        if old:  # work that is done is not done again
            known = {self.pinned: old.pinned, replace(self.settings, picks=()): old.greedy, self.settings: old.story}
        story = known.get(settings) or settings.story()
        while len(story.marks) <= len(settings.picks) and story.ending is None:  # so that a bad pick is refused now
            story.work()
        known[settings], plain = story, replace(settings, picks=())
        greedy = (known.get(plain) or plain.story()) if settings.picks else None
        return FrameMaker(
            story, old.sheet if old else None, greedy, (known.get(pinned) or pinned.story()) if pinned else None
        )

    def _difference(self, other: Settings) -> str:
        ours, theirs = self.settings.shared(), other.shared()
        changes = [f"{name} = {value}" for name, value in theirs.items() if value != ours[name]]
        return ", ".join(changes) or ("these settings" if other == self.settings else "other data")
