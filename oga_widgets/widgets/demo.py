"""A demonstration: controls that edit the settings, beside the player that shows their story."""

from html import escape
from typing import Any

import ipywidgets as widgets

from .film import Film
from .player import Player
from .settings import SettingError, Settings


class Demo(widgets.Box):
    """`settings` is always what the picture shows. A bad entry gets a message and changes nothing."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.player = settings, Player(Film(settings.story()))
        self.inputs, self.messages, rows = {}, {}, []
        for name, control in settings.controls().items():
            self.inputs[name] = control.widget(getattr(settings, name))
            self.inputs[name].observe(self._changed, "value")
            self.messages[name] = widgets.HTML()
            row = widgets.VBox([*control.beside(self.inputs[name]), self.messages[name].add_class("oga-message")])
            rows.append(row.add_class("oga-control").add_class(f"oga-setting-{name}"))
        super().__init__([widgets.Box(rows).add_class("oga-controls"), self.player.add_class("oga-stage")])
        self.add_class("oga-demo")

    def _changed(self, change: Any) -> None:
        values = {name: widget.value for name, widget in self.inputs.items()}
        culprit, message = next(name for name, widget in self.inputs.items() if widget is change.owner), ""
        try:
            settings = type(self.settings)(**values)
            if settings != self.settings:
                self.player.load(Film(settings.story(), self.player.film.sheet))
                self.settings = settings
        except ValueError as error:
            culprit = error.name if isinstance(error, SettingError) else culprit
            message = f'<p role="alert">{escape(str(error))} <i>The picture keeps the last good settings.</i></p>'
        for name, shown in self.messages.items():
            shown.value = message if name == culprit else ""
