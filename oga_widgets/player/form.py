"""The controls of one demonstration. Each shows the setting that the picture has, or else a message."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from typing import Any

from ipywidgets import Widget

from .controls import Slider
from .inputs import Box, Message, Note
from .settings import SettingError
from .state import DemoState
from .upload import FileBox

REFUSED = "{cause}\nThe picture does not use this entry."
WAITING = "The picture does not use this entry yet: see “{label}”."
CONFLICT = "With the new “{label}”: {cause}"
FOLD = "<details><summary>More settings</summary></details>"  # controls.css shows the rare ones while it is open


class Form:
    """A refused entry stays in its control, and is tried again with every later entry, which may be what it lacked."""

    def __init__(self, state: DemoState) -> None:
        self._state = state
        self._controls = state.settings.controls()
        self._shown = state.settings
        self._refusals: dict[str, ValueError] = {}
        self._is_writing = False
        self.inputs: dict[str, Any] = {}
        self.messages: dict[str, Message] = {}
        self._rare: dict[str, Box] = {}
        rows: list[Widget] = []
        for name, control in self._controls.items():
            widget = control.widget(getattr(state.settings, name))
            if widget is None:
                continue
            row = Box(control.beside(widget), _dom_classes=["oga-control", f"oga-setting-{name}"])
            if control.half:
                row.add_class("oga-half")
            if control.rare:
                if not self._rare:
                    rows.append(Note(FOLD, _dom_classes=["oga-fold"]))
                self._rare[name] = row
            rows.append(row)
            self.inputs[name] = widget
            self.messages[name] = Message(row)
            widget.observe(self._entered, "value")
        self._files = {name: widget for name, widget in self.inputs.items() if isinstance(widget, FileBox)}
        self.widgets: list[Widget] = [Box(rows, _dom_classes=["oga-controls"])] if rows else []
        self.widgets += [box.preview for box in self._files.values()]
        state.watchers.append(self.follow)
        self._fold()

    def follow(self, replaced: bool) -> None:
        """Show the settings that have changed. If a scene or a link has `replaced` them all, show them all."""
        if self._is_writing:
            return
        settings = self._state.settings
        with self._writing():
            for name, widget in self.inputs.items():
                value = getattr(settings, name)
                if replaced or value != getattr(self._shown, name):
                    self._controls[name].show(widget, value)
                    self._refusals.pop(name, None)
        self._shown = settings
        self._tell()

    def _entered(self, change: Any) -> None:
        if self._is_writing:
            return
        newest = next(name for name, widget in self.inputs.items() if widget is change.owner)
        entries = {name: self._controls[name].entry(self.inputs[name]) for name in (newest, *self._refusals)}
        with self._writing():
            self._refusals = self._apply(entries, newest)
            before = self._shown
            self._shown = self._state.settings
            moved = {name for name in self.inputs if getattr(self._shown, name) != getattr(before, name)}
            for name in (entries.keys() | moved) - self._refusals.keys():  # one setting may take another along
                self._controls[name].show(self.inputs[name], getattr(self._shown, name))
        for name, box in self._files.items():
            box.use(getattr(self._shown, name))
        self._tell()

    def _apply(self, entries: dict[str, Any], newest: str) -> dict[str, ValueError]:
        """Put as many of the entries into effect as go together, and say why each of the others does not."""
        before = self._state.settings
        gesture = newest if isinstance(self._controls[newest], Slider) else None  # one Undo for a whole slide

        @cache
        def attempt(names: frozenset[str]) -> ValueError | None:
            try:
                settings = before.changed(**{name: entries[name] for name in names})
                if settings != before:
                    self._state.change(settings, gesture)
            except ValueError as error:
                return error.with_traceback(None)  # which would keep the failed run in memory
            return None

        allowed = [name for name, entry in entries.items() if self._allows(name, entry)]
        taken = next(names for names in _selections(allowed, newest) if attempt(names) is None)
        errors = {name: attempt(taken | {name}) for name in entries}
        return {name: error for name, error in errors.items() if error}

    def _allows(self, name: str, entry: Any) -> bool:
        """Whether any other settings could make this entry a good one."""
        try:
            self._controls[name].check(entry)
        except ValueError:
            return False
        return True

    def _tell(self) -> None:
        sentences = defaultdict[str, list[str]](list)
        for name, error in self._refusals.items():
            blamed = error.name if isinstance(error, SettingError) and error.name in self.inputs else name
            if blamed == name:
                sentences[name].append(REFUSED.format(cause=error))
            else:
                sentences[name].append(WAITING.format(label=self._controls[blamed].label))
                sentences[blamed].append(CONFLICT.format(label=self._controls[name].label, cause=error))
        for name, message in self.messages.items():
            message.say(sentences[name])
        self._fold()

    def _fold(self) -> None:
        """A rare setting stays in sight while it differs from its default, or is refused."""
        for name, row in self._rare.items():
            is_usual = getattr(self._shown, name) == getattr(type(self._shown), name) and name not in self._refusals
            mark = row.add_class if is_usual else row.remove_class
            mark("oga-folded")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """What this form does to the state and to its widgets is no news to it."""
        self._is_writing = True
        try:
            yield
        finally:
            self._is_writing = False


def _selections(names: list[str], newest: str) -> list[frozenset[str]]:
    """Every selection of the names: first those with the newest, and among them the larger ones first."""
    selections = [frozenset(some) for size in range(len(names) + 1) for some in combinations(names, size)]
    return sorted(selections, key=lambda some: (newest in some, len(some)), reverse=True)
