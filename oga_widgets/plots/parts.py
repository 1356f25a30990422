"""The small pieces that panels are made of. Those that a frame may change are marked `animated`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import TextToPath
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation, offset_copy
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from .notation import number
from .style import FAINT, INK, MUTED, TEXT_SIZE, TITLE_SIZE, Style

STROKES = 1000
TITLE, MAGNIFICATION = "title", "magnification"  # the ids of a panel's title, and of the note that gives a factor
HEADROOM = 0.22  # the share of a panel's height that is kept clear for its legend and notes


def dress(ax: Axes, label: str, limits: tuple[float, float], colour: str = INK, whole: bool = False) -> Text:
    """Style the axes, fix and label the horizontal one, and return the title."""
    if not ax.get_gid():  # axes that are used again keep their style
        ax.set_gid(f"panel-{ax.figure.axes.index(ax)}")
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set_color(FAINT)
        ax.tick_params(color=FAINT, labelcolor=MUTED, labelsize=TEXT_SIZE, length=3, pad=2)
        ax.set_title("", y=1)
    ax.set_xlim(limits)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_formatter(lambda value, _: number(value, 4))
    # Fixed places spare Matplotlib from measuring every tick label to find them.
    ax.set_xlabel(label, color=MUTED, size=TEXT_SIZE)
    ax.xaxis.set_label_coords(0.5, 0, shifted(ax, 0, -17))
    ax.yaxis.set_label_coords(0, 0.5)
    return note(
        ax, 0, 1, color=colour, size=TITLE_SIZE, va="baseline", transform=shifted(ax, -30, 7), zorder=0, gid=TITLE
    )


def span(ax: Axes, low: float, high: float, headroom: float = HEADROOM) -> None:
    """Fix the vertical axis around these values and zero, with headroom above."""
    low, high = (min(low, 0), max(high, 0)) if low or high else (-1, 1)
    ax.set_ylim(low - 0.07 * (high - low), high + (0.07 + headroom) * (high - low))
    ax.add_artist(Line2D([0, 1], [0, 0], color=FAINT, lw=0.8, zorder=0, transform=ax.get_yaxis_transform()))


def line(ax: Axes, **style: Any) -> Line2D:
    return ax.add_line(Line2D([], [], animated=True, **style))


def picture(ax: Axes, extent: tuple[float, float, float, float], **style: Any) -> AxesImage:
    usual: Style = {"aspect": "auto", "interpolation": "nearest", "zorder": 0.5}
    return ax.imshow(np.zeros((1, 1)), extent=extent, animated=True, **usual | style)


def square_stage(ax: Axes) -> Text:
    """Make the axes the largest bare square that their cell holds, and return the title."""
    box, page = ax.get_position(), np.divide(ax.figure.bbox.size, ax.figure.dpi)
    corner, room = page * box.p0 - [0.55, 0.38], page * box.size + [0.62, 0.38]
    ax.set_position((*(corner + (room - room.min()) * [0.5, 1]) / page, *room.min() / page))
    ax.set_axis_off()
    return note(ax, 0, 1, color=INK, size=TITLE_SIZE, va="baseline", transform=shifted(ax, 0, 6))


def note(ax: Axes, x: float, y: float, **style: Any) -> Text:
    """Text, placed in fractions of the axes unless `style` gives a transform."""
    usual: Style = {"color": MUTED, "size": TEXT_SIZE, "transform": ax.transAxes, "va": "top", "zorder": 7}
    return ax.text(x, y, "", animated=True, parse_math=False, **usual | style)


def legend(ax: Axes, lines: Sequence[Line2D]) -> None:
    """One row, at the top. Matplotlib's own legend would take a quarter of the time that a changed setting needs."""
    right = 10.0
    for drawn in lines:
        style = {
            name: getattr(drawn, f"get_{name}")() for name in ("color", "lw", "ls", "marker", "ms", "mec", "mew", "mfc")
        }
        sample(ax, 1, right, -8, style, reach=0.1)
        label = str(drawn.get_label())
        ax.text(0, 1, label, size=TEXT_SIZE, color=INK, va="center", transform=shifted(ax, right + 11, -8))
        right += 28 + _width(label)


def sample(ax: Axes, level: float, right: float, up: float, style: Style, reach: float = 0.15) -> None:
    """A short stroke for a key, so many points from the left edge at that level. Its `reach` is in inches."""
    stroke = Line2D([-reach, 0, reach], [0, 0, 0], **style, markevery=[1], clip_on=False, solid_capstyle="butt")
    stroke.set_transform(ax.figure.dpi_scale_trans + ScaledTranslation(0, level, shifted(ax, right, up)))
    ax.add_artist(stroke)


@cache
def _width(text: str) -> float:
    return TextToPath().get_text_width_height_descent(text, FontProperties(size=TEXT_SIZE), ismath=False)[0]


def stems(x: ArrayLike, y: ArrayLike, base: ArrayLike = 0) -> tuple[Array, Array]:
    """Vertical strokes from `base` to y as one broken line, which draws far faster than many lines."""
    x, y, base = np.broadcast_arrays(x, y, base)
    if len(x) > 2 * STROKES:  # more than there are pixels: one stroke stands for each group, from lowest to highest
        starts = np.arange(0, len(x), len(x) // STROKES)
        x, y, base = x[starts], np.maximum.reduceat(y.clip(base), starts), np.minimum.reduceat(y.clip(max=base), starts)
    return np.repeat(x, 3), np.column_stack([base, y, np.full(len(y), np.nan)]).ravel()


def around(entries: int) -> tuple[float, float]:
    """The limits of an axis that counts so many entries from 0."""
    margin = max(0.6, 0.02 * entries)
    return -margin, entries - 1 + margin


def stroke(entries: int) -> float:
    """The width of so many stems."""
    return float(np.clip(110 / entries, 0.8, 7))


def magnification(size: float, room: float) -> float:
    """The largest of … 0.5, 1, 2, 5, 10, 20 … that keeps `size` within `room`.

    >>> magnification(0.03, 1), magnification(1, 1), magnification(0, 1)
    (20.0, 1.0, 1.0)
    """
    if size == 0:
        return 1.0
    ratio = 1.05 * room / size
    power = 10 ** float(np.floor(np.log10(ratio)))
    return power * (5 if ratio >= 5 * power else 2 if ratio >= 2 * power else 1)


class Magnifier:
    """Axes never move, so what shrinks is enlarged to fit them, and the factor is printed."""

    def __init__(self, ax: Axes, first: Array, signed: bool = True, by_title: bool = False) -> None:
        self._ax = ax
        self._room = float(abs(first).max()) or 1.0
        place = {"va": "baseline", "transform": shifted(ax, 0, 7)} if by_title else {}
        self._note = note(
            ax, 1, 1 if by_title else 0.985, ha="right", color=INK, weight="bold", gid=MAGNIFICATION, **place
        )
        span(ax, -self._room * signed, self._room)

    def __call__(self, values: Array, enlarge: bool = True) -> Array:
        factor = magnification(abs(values).max(initial=0), self._room) if enlarge else 1
        verb = "magnified" if factor > 1 else "drawn"
        self._note.set_text("" if factor == 1 else f"{verb} ×{number(factor)}")
        self._ax.yaxis.set_major_formatter(lambda value, _: number(value / factor, 4))  # for a still picture
        return factor * values


def shifted(ax: Axes, right: float, up: float) -> Any:
    """Fractions of the axes, moved by so many points."""
    return offset_copy(ax.transAxes, ax.get_figure(root=True), right, up, units="points")
