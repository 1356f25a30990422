"""The kinds of setting. Each knows which values it allows, and which ipywidget edits it."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets
import traitlets

from ..numerics.checks import one_of, real, whole
from ..plots.notation import number
from ..poisson.formula import Formula
from ..poisson.formula.reading import AmbiguousProduct
from .inputs import Buttons, Dropdown, NumberBox, SliderBox, TextBox, Typeset

LONGEST_BESIDE = 33  # characters that fit beside the picture; with more, the controls go above it


@dataclass(frozen=True)
class Control(ABC):
    """The `label` names the setting. A `hint`, such as "up to 256", stands after it on the page only.

    Two controls of `half` the width share a row. One that is `rare` is folded away, while it has its default.
    """

    label: str
    hint: str = field(default="", kw_only=True)
    half: bool = field(default=False, kw_only=True)
    rare: bool = field(default=False, kw_only=True)

    HEADING = "{label}, {hint}"
    PHRASE = "{label}: {value}"

    @abstractmethod
    def check(self, value: Any) -> Any:
        """The value, if it is allowed; otherwise a ValueError."""

    @abstractmethod
    def widget(self, value: Any) -> widgets.ValueWidget | None:
        """The widget that holds the value, if the setting has one."""

    @property
    def heading(self) -> str:
        return self.HEADING.format(label=self.label, hint=self.hint) if self.hint else self.label

    def phrase(self, value: Any) -> str:
        """The setting in the user's words, such as "Power k: 3"."""
        return self.PHRASE.format(label=self.label, value=self.written(value))

    def written(self, value: Any) -> str:
        return number(value) if isinstance(value, float) else re.sub("^-", "−", str(value))

    def show(self, widget: widgets.ValueWidget, value: Any) -> None:
        """Put the setting into its widget, in place of any other entry."""
        widget.value = value

    def entry(self, widget: widgets.ValueWidget) -> Any:
        """What the widget asks for, allowed or not."""
        return widget.value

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
        return NumberBox(value, step=1, description=self.heading, tooltip=f"{self.low} to {self.high}")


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
        scale = {"min": self.low, "max": self.high, "step": self.step, "isPercentage": self._is_percentage}
        return SliderBox(label=self.heading, scale=scale, value=value)

    def written(self, value: float) -> str:
        """With every digit that was typed, whatever the slider's step."""
        return f"{100 * value:.10g}%" if self._is_percentage else f"{value:.10g}"

    @property
    def _is_percentage(self) -> bool:
        return self.readout.endswith("%")

    def _read(self, text: str) -> float:
        percentage = self._is_percentage
        digits = text.strip().removesuffix("%" if percentage else "°").replace(",", ".").replace("−", "-")
        try:
            typed = float(digits)
        except ValueError:
            raise ValueError(f"“{text}” is not a number. Write one such as {self.written(self.high / 2)}.") from None
        if percentage and "%" not in text and 0 < typed <= 1:
            raise ValueError(f"This is ambiguous. Write {typed:g}% or {100 * typed:g}%.")
        return typed / 100 if percentage else typed


@dataclass(frozen=True)
class WholeSlider(Slider):
    """A slider for a whole number."""

    step: float = 1
    readout: str = ".0f"

    def check(self, value: Any) -> int:
        checked = super().check(value)
        if not checked.is_integer():
            raise ValueError(f"This must be a whole number, not {checked:g}.")
        return int(checked)


@dataclass(frozen=True)
class Choice(Control):
    options: tuple[Any, ...]

    def check(self, value: Any) -> Any:
        return one_of("This", value, self.options)

    def widget(self, value: Any) -> widgets.ValueWidget:
        return Buttons(options=self.named(), value=value, description=self.heading)

    def named(self) -> list[tuple[str, Any]]:
        return [(self.written(option), option) for option in self.options]


@dataclass(frozen=True)
class Menu(Choice):
    """A choice that takes little room."""

    def widget(self, value: Any) -> widgets.ValueWidget:
        return Dropdown(options=self.named(), value=value, description=self.heading)


class FormulaBox(TextBox):
    """An empty box stands for its `drawing`, if it has one."""

    drawing = traitlets.Any()

    @property
    def is_drawn(self) -> bool:
        return self.drawing is not None and not self.value


@dataclass(frozen=True)
class Typed(Control):
    """A formula in these `variables`, between a menu of named examples and the formula as it was read."""

    examples: tuple[tuple[str, str], ...] = ()
    variables: str = "x"
    symbol: str = ""  # in LaTeX, for the left of the typeset formula
    echo: bool = True  # without it the box stands alone, for a story whose statement typesets the formula

    HEADING = "{label}: {hint}"
    PHRASE = "{label} = {value}"

    def check(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError(f"This must be text, not {value!r}.")
        Formula(value, self.variables)  # which says what is wrong with it
        return value

    def from_link(self, value: Any) -> Any:
        """Links of format 1 may hold products such as e^2(x+1), which stood for e^2*(x+1)."""
        try:
            self.check(value)
        except AmbiguousProduct as ambiguity:
            return self.from_link(ambiguity.as_product)
        return value

    def widget(self, value: Any) -> FormulaBox:
        box = FormulaBox(description=self.heading, continuous_update=False, _dom_classes=["oga-formula"])
        self.show(box, value)
        return box

    def beside(self, widget: FormulaBox) -> list[widgets.Widget]:
        if not self.echo:
            return [widget]
        reading = Typeset(_dom_classes=["oga-typeset"])

        def follow(_change: object = None) -> None:
            if widget.is_drawn:  # the box keeps its width, or the picture would move under the hand
                reading.value = f"{len(widget.drawing.heights)} points, joined by lines."
                return
            reading.value = self._typeset(widget.value)
            mark = widget.add_class if len(widget.value) > LONGEST_BESIDE else widget.remove_class
            mark("oga-long")

        widget.observe(follow, ["value", "drawing"])
        follow()
        return [self._menu(widget), widget, reading] if self.examples else [widget, reading]

    def _typeset(self, text: str) -> str:
        try:
            formula = Formula(text, self.variables)
        except ValueError:
            return ""
        equation = f"{self.symbol} = {formula.latex}" if self.symbol else formula.latex
        return rf"\(\displaystyle {equation}\)"

    def _menu(self, widget: widgets.ValueWidget) -> widgets.Widget:
        menu = Dropdown(options=[*self.examples, ("your own", "")], description="Examples")
        known = [text for _, text in self.examples]
        widgets.dlink((widget, "value"), (menu, "index"), lambda v: known.index(v) if v in known else len(known))
        widgets.dlink((menu, "value"), (widget, "value"), lambda text: text or widget.value)
        return menu


@dataclass(frozen=True)
class Number(Typed):
    """A number as text, which may be a formula such as pi/2. `value_of` reads it."""

    echo: bool = False

    PHRASE = "{label} {value}"

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"This must be text, not {value!r}.")
        value_of(value)
        return value


def value_of(text: str) -> float:
    if not text.strip():
        raise ValueError("This needs a number.")
    value = Formula(text).constant
    if value is None:
        raise ValueError("This must be a number, such as 2 or pi/2, with no x in it.")
    return real("This", value, -1e30, 1e30)


@dataclass(frozen=True)
class Dragged(Control):
    """A number that only a handle in the picture changes. It has no widget."""

    low: float
    high: float

    def check(self, value: Any) -> Any:
        return real(self.label, value, self.low, self.high)

    def widget(self, value: Any) -> None:
        return None


@dataclass(frozen=True)
class DraggedTuple(Dragged):
    """So many such numbers, each within the limits: the coordinates of a point, say."""

    count: int

    def check(self, value: Any) -> tuple[float, ...]:
        if not isinstance(value, list | tuple) or len(value) != self.count:
            raise ValueError(f"{self.label} must be a list of {self.count} numbers.")
        return tuple(real(f"Each number of “{self.label}”", item, self.low, self.high) for item in value)

    def written(self, value: tuple[float, ...]) -> str:
        return f"({', '.join(map(number, value))})"
