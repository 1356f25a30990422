"""The widgets that controls are made of. A lesson may hold dozens, so each is one model and no more."""

from collections.abc import Sequence
from html import escape

import anywidget
import ipywidgets as widgets
import traitlets

from .assets import joined


class Bare:
    """Leaves out the Layout and the Style, which are models of their own. controls.css does their job."""

    layout = None
    style = None


class Box(Bare, widgets.Box):
    pass


class Buttons(Bare, widgets.ToggleButtons):
    pass


class Dropdown(Bare, widgets.Dropdown):
    pass


class NumberBox(Bare, widgets.FloatText):
    pass


class TextBox(Bare, widgets.Text):
    pass


class Note(Bare, widgets.HTML):
    pass


class Typeset(Bare, widgets.HTMLMath):
    pass


class SliderBox(Bare, anywidget.AnyWidget):
    """A slider beside a box. The `value` is a number, or else the text that was typed into the box.

    ipywidgets' own slider will not do: while it updates continuously, it rounds a value that it is given to its step,
    and sends that back as if the user had chosen it.
    """

    _esm = joined("slider.js")
    label = traitlets.Unicode().tag(sync=True)
    scale = traitlets.Dict().tag(sync=True)  # min, max, step and isPercentage
    value = traitlets.Any().tag(sync=True)


class Message:
    """What is wrong with an entry, under the other widgets of its row. It costs no model until it has words."""

    def __init__(self, row: Box) -> None:
        self._row = row
        self._note: Note | None = None

    @property
    def value(self) -> str:
        """As HTML."""
        return self._note.value if self._note else ""

    def say(self, sentences: Sequence[str]) -> None:
        html = "".join(f'<p role="alert">{escape(sentence)}</p>' for sentence in sentences)
        if self._note:
            self._note.value = html
        elif html:
            self._note = Note(html, _dom_classes=["oga-message"])
            self._row.children += (self._note,)
