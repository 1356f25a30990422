"""The ticks of a panel as SVG. Their places and labels are Matplotlib's, which is slow to draw them."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import LogFormatter, ScalarFormatter

from .layout import PIXELS_PER_POINT
from .notation import tick_label
from .round_off import NOISE
from .style import FAINT, GRID, MUTED, TEXT_SIZE, TICK_LENGTH, TICK_PAD
from .svg import SvgWriter, clipped, css, text

LENGTH = TICK_LENGTH * PIXELS_PER_POINT
GAP = (TICK_LENGTH + TICK_PAD) * PIXELS_PER_POINT  # from the axis to a label
OVERHANG = 8  # pixels that a label of the vertical axis may take beyond its ends


def border(ax: Axes, writer: SvgWriter) -> str:
    (left, bottom), (right, top) = writer.on_page(ax.bbox.get_points())
    edges = {
        "left": (left, top, left, bottom),
        "bottom": (left, bottom, right, bottom),
        "right": (right, top, right, bottom),
        "top": (left, top, right, top),
    }
    lines = _strokes([edge for side, edge in edges.items() if ax.spines[side].get_visible()], FAINT)
    return lines + writer.svg_of(ax.xaxis.label) + writer.svg_of(ax.yaxis.label)


def horizontal_ruler(ax: Axes, writer: SvgWriter) -> str:
    (_, bottom), (_, top) = writer.on_page(ax.bbox.get_points())
    place = ax.get_xaxis_transform().transform
    ticks = [(writer.on_page(place((at, 0)))[0], label) for at, label in ticks_in_view(ax.xaxis)]
    grid = _strokes([(x, top, x, bottom) for x, _ in ticks if _has_grid(ax.xaxis)], GRID)
    marks = _strokes([(x, bottom, x, bottom + LENGTH) for x, _ in ticks], FAINT)
    labels = "".join(_label(ax, writer, label, (x, bottom + GAP), "center", "top") for x, label in ticks)
    return f'{grid}{marks}<g class="oga-x-ticks">{labels}</g>'


def vertical_ruler(ax: Axes, writer: SvgWriter) -> str:
    """It is clipped, since its ticks leave the panel while that zooms."""
    (left, bottom), (right, top) = writer.on_page(ax.bbox.get_points())
    place = ax.get_yaxis_transform().transform
    ticks = [(writer.on_page(place((0, at)))[1], label) for at, label in ticks_in_view(ax.yaxis)]
    grid = _strokes([(left, y, right, y) for y, _ in ticks if _has_grid(ax.yaxis)], GRID)
    marks = _strokes([(left - LENGTH, y, left, y) for y, _ in ticks], FAINT)
    labels = "".join(_label(ax, writer, label, (left - GAP, y), "right", "center") for y, label in ticks)
    ruler = f'{grid}{marks}<g class="oga-y-ticks">{labels}</g>'
    return clipped(ruler, -OVERHANG, top - OVERHANG, right + OVERHANG, bottom - top + 2 * OVERHANG)


def ticks_in_view(axis: Axis) -> Iterator[tuple[float, str]]:
    """The value and the label of each tick in view."""
    values = np.asarray(axis.get_majorticklocs()).tolist()
    formatter = axis.get_major_formatter()
    if isinstance(formatter, ScalarFormatter | LogFormatter):  # these need a factor in a corner, or typesetting
        labels = [tick_label(value) for value in _without_round_off(values, axis)]
    else:
        labels = formatter.format_ticks(values)
    low, high = sorted(axis.get_view_interval())
    for value, label in zip(values, labels, strict=True):
        if low - 1e-9 * abs(low) <= value <= high + 1e-9 * abs(high):
            yield value, label


def _without_round_off(values: list[float], axis: Axis) -> list[float]:
    """Evenly spaced ticks, as from np.arange, may just miss zero."""
    noise = NOISE * np.ptp(axis.get_view_interval()) if axis.get_scale() == "linear" else 0
    return [value if abs(value) > noise else 0 for value in values]


def _label(ax: Axes, writer: SvgWriter, words: str, place: tuple[float, float], anchor: str, level: str) -> str:
    """Dollars mean to a tick what they mean in Matplotlib."""
    if "$" not in words:
        return text(words, place, TEXT_SIZE, MUTED, anchor, level)
    x, y = writer.on_page(np.array(place))
    return writer.svg_of(Text(x, y, words, size=TEXT_SIZE, color=MUTED, ha=anchor, va=level, figure=ax.figure))


def _has_grid(axis: Axis) -> bool:
    return bool(axis.get_tick_params()["gridOn"])


def _strokes(ends: list[tuple[float, float, float, float]], colour: str) -> str:
    outline = "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*stroke) for stroke in ends)
    return f'<path d="{outline}" style="stroke:{css(colour)}"/>' if ends else ""
