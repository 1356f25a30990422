"""A function that is drawn by hand, and the control that takes one in place of a formula."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ..numerics.checks import real
from .controls import FormulaBox, Typed

FEWEST_HEIGHTS, MOST_HEIGHTS = 2, 129
LEAST_REACH, MOST_REACH = 1e-100, 1e100


class Drawing(NamedTuple):
    reach: float  # the half-height of the panel in which it is drawn
    heights: tuple[float, ...]  # at evenly spaced points, from the left end to the right


@dataclass(frozen=True)
class Drawable(Typed):
    """A formula or a Drawing. A handle in the picture draws; a typed formula or an example replaces the drawing."""

    def check(self, value: Any) -> str | Drawing:
        match value:
            case str():
                return super().check(value)
            case [reach, list() | tuple() as heights]:
                return _drawing(reach, heights)
        raise ValueError("This must be a formula, or a drawing: its reach, and a list of its heights.")

    def from_link(self, value: Any) -> Any:
        return super().from_link(value) if isinstance(value, str) else value

    def phrase(self, value: str | Drawing) -> str:
        return f"{self.label} drawn by hand" if isinstance(value, Drawing) else super().phrase(value)

    def show(self, widget: FormulaBox, value: str | Drawing) -> None:
        drawing = value if isinstance(value, Drawing) else None
        with widget.hold_sync(), widget.hold_trait_notifications():
            widget.drawing = drawing
            widget.value = "" if drawing else value
            widget.placeholder = "drawn by hand" if drawing else ""

    def entry(self, widget: FormulaBox) -> str | Drawing:
        return widget.drawing if widget.is_drawn else widget.value


def _drawing(reach: Any, heights: list[Any] | tuple[Any, ...]) -> Drawing:
    if not FEWEST_HEIGHTS <= len(heights) <= MOST_HEIGHTS:
        raise ValueError(f"A drawing must have {FEWEST_HEIGHTS} to {MOST_HEIGHTS} heights, not {len(heights)}.")
    reach = real("The reach of a drawing", reach, LEAST_REACH, MOST_REACH)
    return Drawing(reach, tuple(real("Each height of this drawing", height, -reach, reach) for height in heights))
