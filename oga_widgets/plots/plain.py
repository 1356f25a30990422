"""Panels that are drawn with ordinary calls of Matplotlib get the title, the key and the margins of all others."""

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator

from .key import ROW, has_title, in_points, legend, make_room, shrink, text_width, title_of, wrapped
from .layered import settle
from .layout import MARGINS
from .moment import Moment, Update
from .parts import OUTDENT, heading, shifted
from .rulers import ticks_in_view
from .style import TEXT_SIZE, TICK_LENGTH, TICK_PAD

TITLE_LINE = 14.5  # points
UNDER_THE_KEY = 4 / ROW  # rows, for a tick label at the very top


def is_plain(ax: Axes) -> bool:
    """Has it axes or a title of Matplotlib's to show, and not been given a heading?"""
    return bool(ax.get_title()) or (ax.axison and not has_title(ax))


def adopt(ax: Axes) -> Update:
    """Call it once the panel is drawn. The update takes over any title that is set later."""
    settle(ax)
    if ax.axison:
        _add_ticks(ax)
        _widen_left_margin(ax)
    if not has_title(ax):
        heading(ax)
        _add_key(ax)
    title = title_of(ax)
    room = OUTDENT + in_points(ax, ax.bbox.width)

    def take_title(_moment: Moment | None = None) -> None:
        if words := ax.get_title():
            lines = [line for paragraph in words.splitlines() for line in wrapped(paragraph, room)]
            title.set(text="\n".join(lines), parse_math=ax.title.get_parse_math())
            ax.title.set_text("")

    take_title()
    shrink(ax, top=TITLE_LINE * title.get_text().count("\n"))
    return take_title


def _add_ticks(ax: Axes) -> None:
    """A logarithmic axis within one decade would have too few to read it by."""
    for axis in ax.xaxis, ax.yaxis:
        if isinstance(axis.get_major_locator(), LogLocator) and len(list(ticks_in_view(axis))) < 2:
            axis.set_major_locator(MaxNLocator(4))


def _widen_left_margin(ax: Axes) -> None:
    """So that it holds the longest tick label, and the label of the axis beside that."""
    longest = max((text_width(label) for _, label in ticks_in_view(ax.yaxis) if "$" not in label), default=0)
    needed = TICK_LENGTH + TICK_PAD + longest
    if ax.get_ylabel():
        ax.yaxis.set_label_coords(0, 0.5, shifted(ax, -max(needed, OUTDENT), 0))
        needed += TEXT_SIZE + TICK_PAD
    missing = needed - in_points(ax, float(MARGINS[0, 0]))
    shrink(ax, left=min(max(missing, 0), in_points(ax, ax.bbox.width) / 2))


def _add_key(ax: Axes) -> None:
    """Ours can show lines. For points, bars and areas Matplotlib has its own."""
    labelled, _ = ax.get_legend_handles_labels()
    lines = [line for line in labelled if isinstance(line, Line2D)]
    if ax.get_legend() or not labelled:
        return
    if len(lines) < len(labelled):
        ax.legend(fontsize=TEXT_SIZE)
    else:
        make_room(ax, UNDER_THE_KEY)
        legend(ax, lines, parse_math=True)
