"""A figure for one idea: a panel or two, a slider or a handle, and no steps."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ..plots.key import legend
from ..plots.layout import Layout
from ..plots.moment import Moment, Update
from ..plots.parts import heading, style_axes
from .settings import Settings
from .story import Story, Work

WIDTH = 780  # in pixels: that of a lesson's prose


@dataclass(frozen=True, kw_only=True)
class SmallFigure(Settings):
    """A subclass has its settings as fields, and writes `draw`, `caption` and perhaps `handles`.

    `panels` names the panels, which stand side by side. `height` is in pixels.
    """

    panels: ClassVar[tuple[str, ...]] = ("main",)
    height: ClassVar[int] = 280

    @abstractmethod
    def draw(self, *axes: Axes) -> None:
        """Draw with Matplotlib, on one axes for each panel. Lines with a `label` get a key.

        A panel with a handle needs limits that stay the same while that moves.
        """

    @abstractmethod
    def caption(self) -> str:
        """What the figure shows, with its numbers, as plain text."""

    def story(self) -> Story:
        return _Still(self)


class _Still(Story[SmallFigure]):
    def unfold(self, figure: SmallFigure) -> Work[SmallFigure]:
        self.layout = Layout((" ".join(figure.panels),), (1,) * len(figure.panels), figure.height, WIDTH)
        yield figure
        return None

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        titles = [_blank(ax) for ax in axes.values()]
        self.states[0].draw(*axes.values())
        for ax, title in zip(axes.values(), titles, strict=True):
            title.set_text(ax.get_title())
            ax.title.set_text("")
            legend(ax, [line for line in ax.get_legend_handles_labels()[0] if isinstance(line, Line2D)])
        return []

    def caption(self, moment: Moment) -> str:
        return self.states[0].caption()


def _blank(ax: Axes) -> Text:
    """Ready axes that may have been used before, and return their title."""
    style_axes(ax)
    ax.set_prop_cycle(None)
    ax.relim()
    ax.set_autoscale_on(True)
    return heading(ax)
