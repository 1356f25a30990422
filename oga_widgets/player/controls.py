"""The kinds of setting. Each knows which values it allows, and which ipywidget edits it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from ..numerics.checks import one_of, real, whole
from ..plots.notation import number
from ..poisson.formula import Formula
from ..poisson.formula.reading import AmbiguousProduct

LONGEST_BESIDE = 33  # characters that fit beside the picture; with more, the controls go above it


@dataclass(frozen=True)
class Control(ABC):
    label: str

    @abstractmethod
    def check(self, value: Any) -> Any:
        """The value, if it is allowed; otherwise a ValueError."""

    @abstractmethod
    def widget(self, value: Any) -> widgets.ValueWidget:
        """The widget that holds the value."""

    def beside(self, widget: widgets.ValueWidget) -> list[widgets.Widget]:
        """That widget, among any others that help to fill it."""
        return [widget]

    def from_link(self, value: Any) -> Any:
        """The value that a link means by this."""
        return value


@dataclass(frozen=True)
class Whole(Control):
    """A box for a whole number. It takes any number, so that a bad one gets a message and is not trimmed."""

    low: int
    high: int

    def check(self, value: Any) -> int:
        integral = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        return whole("This", int(value) if integral else value, self.low, self.high)

    def widget(self, value: int) -> widgets.ValueWidget:
        return widgets.FloatText(value, step=1, description=self.label, tooltip=f"{self.low} to {self.high}")


@dataclass(frozen=True)
class Slider(Control):
    """`readout` is a format. If it ends in %, the setting is a share that is shown and typed as a percentage."""

    low: float
    high: float
    step: float
    readout: str

    def check(self, value: Any) -> float:
        given = self._read(value) if isinstance(value, str) else value
        try:
            return real("This", given, self.low, self.high)
        except ValueError:
            raise ValueError(f"This must be from {self.low:{self.readout}} to {self.high:{self.readout}}.") from None

    def widget(self, value: float) -> widgets.ValueWidget:
        return SliderBox(self, value)

    def shown(self, value: float) -> str:
        """With every digit that was typed, whatever the slider's step."""
        return f"{100 * value:.10g}%" if self.readout.endswith("%") else f"{value:.10g}"

    def _read(self, text: str) -> float:
        percentage = self.readout.endswith("%")
        digits = text.strip().removesuffix("%" if percentage else "°").replace(",", ".").replace("−", "-")
        try:
            typed = float(digits)
        except ValueError:
            raise ValueError(f"“{text}” is not a number. Write one such as {self.shown(self.high / 2)}.") from None
        if percentage and "%" not in text and 0 < typed <= 1:
            raise ValueError(f"This is ambiguous. Write {typed:g}% or {100 * typed:g}%.")
        return typed / 100 if percentage else typed


class SliderBox(widgets.HBox, widgets.ValueWidget):
    """A slider beside a box. Typed text that is not allowed becomes the value as it is, and so gets a message."""

    def __init__(self, control: Slider, value: float) -> None:
        limits = {"min": control.low, "max": control.high, "step": control.step}
        self._slider = widgets.FloatSlider(value, **limits, description=control.label, readout_format=control.readout)
        self._box = widgets.Text(control.shown(value), description=control.label, continuous_update=False)
        self._slider.continuous_update = False
        super().__init__([self._slider, self._box], value=value)
        self.add_class("oga-slider")
        self._control, self._showing = control, False
        self._slider.observe(self._entered, "value")
        self._box.observe(self._entered, "value")
        self.observe(lambda _: self._show(), "value")

    def _entered(self, change: Any) -> None:
        if self._showing:
            return
        try:
            self.value = self._control.check(change.new)
        except ValueError:
            self.value = change.new
        self._show()

    def _show(self) -> None:
        if not isinstance(self.value, str):
            self._showing = True
            self._slider.value, self._box.value = self.value, self._control.shown(self.value)
            self._showing = False


@dataclass(frozen=True)
class Choice(Control):
    options: tuple[Any, ...]

    def check(self, value: Any) -> Any:
        return one_of("This", value, self.options)

    def widget(self, value: Any) -> widgets.ValueWidget:
        return widgets.ToggleButtons(options=self.named(), value=value, description=self.label)

    def named(self) -> list[tuple[str, Any]]:
        return [(number(option) if isinstance(option, float) else str(option), option) for option in self.options]


@dataclass(frozen=True)
class Menu(Choice):
    """A choice that takes little room."""

    def widget(self, value: Any) -> widgets.ValueWidget:
        return widgets.Dropdown(options=self.named(), value=value, description=self.label)


@dataclass(frozen=True)
class Typed(Control):
    """A formula in these `variables`, between a menu of named examples and the formula as it was read."""

    examples: tuple[tuple[str, str], ...] = ()
    variables: str = "x"

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"This must be text, not {value!r}.")
        return value

    def from_link(self, value: Any) -> Any:
        """Links of format 1 may hold products such as e^2(x+1), which stood for e^2*(x+1)."""
        try:
            Formula(self.check(value), self.variables)
        except AmbiguousProduct as ambiguity:
            return self.from_link(ambiguity.as_product)
        return value

    def widget(self, value: str) -> widgets.ValueWidget:
        return widgets.Text(value, description=self.label, continuous_update=False).add_class("oga-formula")

    def beside(self, widget: widgets.ValueWidget) -> list[widgets.Widget]:
        reading = widgets.HTMLMath().add_class("oga-typeset")

        def show(_change: object = None) -> None:
            reading.value = self._typeset(widget.value)
            mark = widget.add_class if len(widget.value) > LONGEST_BESIDE else widget.remove_class
            mark("oga-long")

        widget.observe(show, "value")
        show()
        return [self._menu(widget), widget, reading] if self.examples else [widget, reading]

    def _typeset(self, text: str) -> str:
        try:
            formula = Formula(text, self.variables)
        except ValueError:
            return ""
        return rf"\(\displaystyle f = {formula.latex}\)"

    def _menu(self, widget: widgets.ValueWidget) -> widgets.Widget:
        menu = widgets.Dropdown(options=[*self.examples, ("your own", "")], description="Examples")
        known = [text for _, text in self.examples]
        widgets.dlink((widget, "value"), (menu, "index"), lambda v: known.index(v) if v in known else len(known))
        widgets.dlink((menu, "value"), (widget, "value"), lambda text: text or widget.value)
        return menu
