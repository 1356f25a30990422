"""A trace as one still figure, for scripts and notebooks."""

from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..greedy import Trace
from ..numerics.checks import one_of, whole
from .key import has_title, title_height, title_of
from .layout import INDENT, Layout, arrange
from .moment import Moment
from .views import Panel, view_of


class NotebookFigure(Figure):
    """A notebook shows it even where pyplot was never loaded."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        file = BytesIO()
        self.savefig(file, format="png", dpi=192)
        return file.getvalue(), {"width": round(96 * self.get_figwidth())}


def plot(trace: Trace[Any], n: int = -1, panel: str | None = None, ax: Axes | None = None) -> Figure:
    """Step n of a trace, as the player shows it: all its panels, or one `panel`, which may go on your own `ax`.

    The panels are "scores", "atom", "fit", "residual" and "decay". Returns the figure.
    """
    if not isinstance(trace, Trace):
        raise ValueError(f"trace must be what omp, oga or approximate returns, not a {type(trace).__name__}.")
    n = whole("n", n, -len(trace), len(trace) - 1) % len(trace)
    view = view_of(trace)
    panels = view.every_panel()
    if panel is not None:
        one_of("For this trace, panel", panel, list(panels))

    if ax is None:
        layout = view.layout if panel is None else Layout((panel,), ratios=(1,), height=320, width=480)
        figure = NotebookFigure(facecolor="white")
        axes = arrange(figure, layout, INDENT)
        for name, place in axes.items():
            panels[name](place)(Moment(n))
        return figure
    if panel is None or not isinstance(ax, Axes):
        raise ValueError(f"ax must be one Matplotlib Axes, given with a panel: {', '.join(map(repr, panels))}.")
    return _on_the_callers_axes(ax, panels[panel], n)


def _on_the_callers_axes(ax: Axes, panel: Panel, n: int) -> Figure:
    """The panel's title becomes that of the axes, unless they have one, so `set_title` replaces it."""
    if has_title(ax):
        raise ValueError(
            "These axes hold a panel already, with its own scale and key. To compare runs on one axes, "
            "draw columns of their tables: ax.semilogy('n', 'gain', data=trace.table())."
        )
    own_title = ax.get_title()
    update = panel(ax)
    update(Moment(n))
    title = title_of(ax)
    title.set_visible(False)
    ax.set_title(own_title or title.get_text(), pad=title_height(ax))  # above the key
    figure = ax.get_figure(root=True)
    assert figure
    return figure
