"""Errors against the number of steps, revealed as the run goes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from ..greedy.arrays import Array
from .moment import RESIDUAL, Moment, Update
from .notation import number
from .parts import dress, line, note, shifted, span
from .style import GRID, INK, Style


class Curve(NamedTuple):
    """`values[n]` is the error after n steps."""

    label: str
    values: Array
    style: Style


def decay_panel(ax: Axes, title: str, curves: Sequence[Curve], log: bool) -> Update:
    """With `log` both axes are logarithmic, and the curves begin at step 1."""
    last = max(max(len(curve.values) for curve in curves) - 1, 1 + log)
    if log:
        ax.set(xscale="log", yscale="log")
        heading = dress(ax, "steps n", (0.85, 1.2 * last))
        log_ticks(ax, last, np.concatenate([curve.values for curve in curves]))
    else:
        heading = dress(ax, "steps n", (-0.04 * last, 1.04 * last), whole=True)
        span(ax, 0, max(curve.values.max() for curve in curves), headroom=0.15 * len(curves))
    heading.set_text(title)
    ax.grid(color=GRID if log else "none")
    size = {"ms": 5 if last <= 24 else 0, "lw": 1.8}
    lines = [line(ax, **size | curve.style) for curve in curves]
    heads = [line(ax, **curve.style, ms=8, mec="white", zorder=4) for curve in curves]
    readouts = [_key(ax, curve.style, row, len(curves), log) for row, curve in enumerate(curves)]

    def update(moment: Moment) -> None:
        for curve, drawn, head, readout in zip(curves, lines, heads, readouts, strict=True):
            now = min(moment.done(RESIDUAL), len(curve.values) - 1)
            n = np.arange(log, now + 1)
            drawn.set_data(n, curve.values[n])
            head.set_data(n[-1:], curve.values[n[-1:]])
            readout.set_text(f"{curve.label}: {number(curve.values[now], 2)}")

    return update


def _key(ax: Axes, style: Style, row: int, rows: int, log: bool) -> Text:
    """One row of a legend that holds the present value: low on the left of log axes, else high on the right."""
    corner, right, up = (0, 5, 13 * (rows - row) - 4) if log else (1, -108, -4 - 13 * row)
    sample = Line2D([-0.15, 0, 0.15], [0, 0, 0], **style, lw=1.8, ms=5, markevery=[1], clip_on=False)
    inches = ax.figure.dpi_scale_trans
    sample.set_transform(inches + ScaledTranslation(corner, corner, shifted(ax, right + 11, up)))
    ax.add_artist(sample)
    return note(ax, corner, corner, color=INK, va="center", transform=shifted(ax, right + 26, up))


def log_ticks(ax: Axes, last: int, values: Array) -> None:
    """Powers of two across, and whole decades that hold all the values up the side."""
    shown = values[values > 0] if values.any() else np.ones(1)
    low, high = int(np.floor(np.log10(shown.min()) - 0.2)), int(np.ceil(np.log10(shown.max()) + 0.1))
    ax.set_ylim(10.0**low, 10.0**high)
    ax.yaxis.set_major_locator(FixedLocator([10.0**p for p in range(high, low - 1, -((high - low) // 10 + 1))]))
    ax.xaxis.set_major_locator(FixedLocator([2**p for p in range(0, last.bit_length(), 1 + (last > 64))]))
    for axis in ax.xaxis, ax.yaxis:
        axis.set_minor_locator(NullLocator())
