"""A demonstration: controls that edit the settings, beside the player that shows their story."""

import os
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets

from ..greedy import Trace
from ..player.settings import Scene, SettingError, Settings
from ..player.state import DemoState
from ..player.upload import FileBox
from ..player.widget import Player
from ..plots.moment import Moment
from .demos.given import Given

MESSAGE = '<p role="alert">{} <i>The picture keeps the last good settings.</i></p>'
NAMES = Counter[str]()  # a link tells the demonstrations of a page apart by name


class Demo(widgets.Box):
    """`settings` is always what the picture shows. A bad entry gets a message and changes nothing.

    `scenes` replace those that come with the settings. Picking a run in this one `opens` it in another.
    A trace may stand in place of the settings. It is played as it is, with no controls.
    """

    def __init__(
        self, settings: Settings | Trace[Any], scenes: Sequence[Scene] | None = None, opens: "Demo | None" = None
    ) -> None:
        if isinstance(settings, Trace):
            settings = Given(trace=settings)
        if not isinstance(settings, Settings):
            raise ValueError(f"Demo takes a trace, or settings such as Matrix(), not a {type(settings).__name__}.")
        NAMES[kind := type(settings).__name__] += 1
        title = kind + (str(NAMES[kind]) if NAMES[kind] > 1 else "")
        scenes = settings.scenes() if scenes is None else scenes
        self.state: DemoState = DemoState(title, settings, scenes, opens.state if opens else None)
        self.state.watchers.append(self._follow)
        self.player, self._busy = Player(self.state), False
        self.inputs, self.messages, rows = {}, {}, []
        for name, control in settings.controls().items():
            self.inputs[name] = control.widget(getattr(settings, name))
            self.inputs[name].observe(self._changed, "value")
            self.messages[name] = widgets.HTML()
            row = widgets.VBox([*control.beside(self.inputs[name]), self.messages[name].add_class("oga-message")])
            rows.append(row.add_class("oga-control").add_class(f"oga-setting-{name}"))
        self._files = [name for name, widget in self.inputs.items() if isinstance(widget, FileBox)]
        previews = [self.inputs[name].preview for name in self._files]
        super().__init__([widgets.Box(rows).add_class("oga-controls"), *previews, self.player.add_class("oga-stage")])
        self.add_class("oga-demo")

    @property
    def settings(self) -> Settings:
        return self.state.settings

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """A preheated page carries its first picture, and shows that while its scripts load."""
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        if os.environ.get("VOILA_PREHEAT") == "True" and NAMES.total() == 1:
            bundle["image/webp"] = b64encode(self.state.frames.frame(Moment(0), 1080, 1).image).decode()
        return bundle

    def _changed(self, change: Any) -> None:
        if self._busy:
            return
        touched = next(name for name, widget in self.inputs.items() if widget is change.owner)
        entries = {name: widget.value for name, widget in self.inputs.items()}
        messages = self._apply(entries, touched)
        waiting = {name for name in self._files if entries[name] is not getattr(self.settings, name)} - {touched}
        if messages and waiting:  # a file that does not fit yet holds up no other setting
            messages |= self._apply({name: entries[name] for name in entries.keys() - waiting}, touched)
        self._tell(messages)

    def _apply(self, entries: dict[str, Any], touched: str) -> dict[str, str]:
        """Change the settings, or give a message by the name of the control that it belongs beside."""
        self._busy = True
        try:
            settings = replace(self.settings, **entries)
            if settings != self.settings:
                self.state.change(replace(settings, picks=()))
        except ValueError as error:
            return {error.name if isinstance(error, SettingError) else touched: str(error)}
        finally:
            self._busy = False
        return {}

    def _follow(self) -> None:
        """Scenes and links change the settings too."""
        if self._busy:
            return
        self._busy = True
        for name, widget in self.inputs.items():
            widget.value = getattr(self.settings, name)
        self._busy = False
        self._tell({})

    def _tell(self, messages: dict[str, str]) -> None:
        for name, shown in self.messages.items():
            shown.value = MESSAGE.format(escape(messages[name])) if name in messages else ""
