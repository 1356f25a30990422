"""The ticks of a panel as SVG. Their places and labels are Matplotlib's, which is slow to draw them."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogFormatter, ScalarFormatter

from .layout import PIXELS_PER_POINT
from .notation import tick_label
from .style import FAINT, GRID, MUTED, TEXT_SIZE, TICK_LENGTH, TICK_PAD
from .svg import SvgWriter, clipped, css, text

LENGTH = TICK_LENGTH * PIXELS_PER_POINT
GAP = (TICK_LENGTH + TICK_PAD) * PIXELS_PER_POINT  # from the axis to a label
WIDEST, OVERHANG = 100, 8  # pixels that a label of the vertical axis may take to its left, and beyond its ends


def border(ax: Axes, writer: SvgWriter) -> str:
    (left, bottom), (right, top) = writer.on_page(ax.bbox.get_points())
    edges = {
        "left": (left, top, left, bottom),
        "bottom": (left, bottom, right, bottom),
        "right": (right, top, right, bottom),
        "top": (left, top, right, top),
    }
    lines = _strokes([edge for side, edge in edges.items() if ax.spines[side].get_visible()], FAINT)
    return lines + writer.label(ax.xaxis.label) + writer.label(ax.yaxis.label)


def horizontal_ruler(ax: Axes, writer: SvgWriter) -> str:
    (_, bottom), (_, top) = writer.on_page(ax.bbox.get_points())
    ticks = [(writer.on_page(ax.get_xaxis_transform().transform((at, 0)))[0], label) for at, label in _ticks(ax.xaxis)]
    grid = _strokes([(x, top, x, bottom) for x, _ in ticks if _has_grid(ax.xaxis)], GRID)
    marks = _strokes([(x, bottom, x, bottom + LENGTH) for x, _ in ticks], FAINT)
    labels = "".join(text(label, (x, bottom + GAP), TEXT_SIZE, MUTED, "center", "top") for x, label in ticks)
    return f'{grid}{marks}<g class="oga-x-ticks">{labels}</g>'


def vertical_ruler(ax: Axes, writer: SvgWriter) -> str:
    """It is clipped, since its ticks leave the panel while that zooms."""
    (left, bottom), (right, top) = writer.on_page(ax.bbox.get_points())
    ticks = [(writer.on_page(ax.get_yaxis_transform().transform((0, at)))[1], label) for at, label in _ticks(ax.yaxis)]
    grid = _strokes([(left, y, right, y) for y, _ in ticks if _has_grid(ax.yaxis)], GRID)
    marks = _strokes([(left - LENGTH, y, left, y) for y, _ in ticks], FAINT)
    labels = "".join(text(label, (left - GAP, y), TEXT_SIZE, MUTED, "right", "center") for y, label in ticks)
    ruler = f'{grid}{marks}<g class="oga-y-ticks">{labels}</g>'
    return clipped(ruler, left - WIDEST, top - OVERHANG, right - left + WIDEST, bottom - top + 2 * OVERHANG)


def _ticks(axis: Axis) -> Iterator[tuple[float, str]]:
    """The value and the label of each tick in view."""
    values = np.asarray(axis.get_majorticklocs()).tolist()
    formatter = axis.get_major_formatter()
    if isinstance(formatter, ScalarFormatter | LogFormatter):  # these need a factor in a corner, or typesetting
        labels = [tick_label(value) for value in values]
    else:
        labels = formatter.format_ticks(values)
    low, high = sorted(axis.get_view_interval())
    for value, label in zip(values, labels, strict=True):
        if low - 1e-9 * abs(low) <= value <= high + 1e-9 * abs(high):
            yield value, label


def _has_grid(axis: Axis) -> bool:
    return bool(axis.get_tick_params()["gridOn"])


def _strokes(ends: list[tuple[float, float, float, float]], colour: str) -> str:
    outline = "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*stroke) for stroke in ends)
    return f'<path d="{outline}" style="stroke:{css(colour)}"/>' if ends else ""
