"""The kinds of setting. Each knows which values it allows, and which ipywidget edits it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from ..greedy.checks import one_of, real, whole
from ..plots.notation import number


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
    low: float
    high: float
    step: float
    readout: str

    def check(self, value: Any) -> float:
        return real("This", value, self.low, self.high)

    def widget(self, value: float) -> widgets.ValueWidget:
        limits = {"min": self.low, "max": self.high, "step": self.step, "readout_format": self.readout}
        return widgets.FloatSlider(value, **limits, description=self.label, continuous_update=False)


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
    """Free text, under a menu of named examples."""

    examples: tuple[tuple[str, str], ...] = ()

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"This must be text, not {value!r}.")
        return value

    def widget(self, value: str) -> widgets.ValueWidget:
        return widgets.Text(value, description=self.label, continuous_update=False)

    def beside(self, widget: widgets.ValueWidget) -> list[widgets.Widget]:
        if not self.examples:
            return [widget]
        menu = widgets.Dropdown(options=[*self.examples, ("your own", "")], description="Examples")
        known = [text for _, text in self.examples]
        widgets.dlink((widget, "value"), (menu, "index"), lambda v: known.index(v) if v in known else len(known))
        widgets.dlink((menu, "value"), (widget, "value"), lambda text: text or widget.value)
        return [menu, widget]
