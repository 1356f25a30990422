"""Errors against the number of steps, revealed as the run goes."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, NullLocator

from ..numerics.arrays import Array
from .moment import RESIDUAL, Moment, Update
from .notation import number
from .parts import dress, line, note, sample, shifted, span
from .round_off import ZERO
from .style import GRID, INK, MUTED, Style

Scale = Literal["linear", "semilog", "log"]
ROW = 13  # points from one row of the key to the next


class Curve(NamedTuple):
    """`values[i]` is the error after `steps[i]` steps, or after i steps if there are no `steps`.

    A `guide` is drawn whole from the start. `remark(n)` takes the place of the value in the key.
    The key gives no digits for a value below `noise`.
    """

    label: str
    values: Array
    style: Style
    steps: Array | None = None
    guide: bool = False
    remark: Callable[[int], str] | None = None
    noise: float = 0

    @property
    def n(self) -> Array:
        return np.arange(len(self.values)) if self.steps is None else self.steps

    def reading(self, n: int) -> str:
        value = self._value(n)
        return f"{self.label}: {value}" if value else self.label

    def _value(self, n: int) -> str:
        known = self.values[self.n <= n]
        if len(known) and known[-1] < self.noise:
            return ZERO
        if self.remark:
            return self.remark(n)
        return number(known[-1], 2) if len(known) and not self.guide else ""

    def beside(self, label: str, style: Style) -> "Curve":
        """This curve in the background of another run's, whole from the start."""
        plain = self._replace(label="", remark=None)
        return plain._replace(label=label, style=style, guide=True, remark=lambda n: plain.reading(n).strip(": "))


def guide(label: str, first: int, last: int, height: float, rate: float = 0, colour: str = MUTED) -> Curve:
    """The line that falls like n^(−rate), and ends at `height`."""
    n = np.array([first, max(first, last)])
    return Curve(label, height * (n[1] / n.clip(1)) ** rate, {"color": colour, "ls": ":", "lw": 1.4}, n, guide=True)


def decay_panel(
    ax: Axes, title: str, curves: Sequence[Curve], scale: Scale, across: str = "steps n", one_by_one: bool = False
) -> Update:
    """On "log" axes the curves begin at step 1. Curves without a label stay out of the key.

    With `one_by_one`, a step reveals the next whole curve, and not the next point of every curve.
    """
    first, keyed = int(scale == "log"), [curve for curve in curves if curve.label]
    last = max(*(int(curve.n.max(initial=0)) for curve in curves), 1 + first)
    ax.set(xscale="log" if first else "linear", yscale="linear" if scale == "linear" else "log")
    heading = dress(ax, across, (0.85, 1.2 * last) if first else (-0.04 * last, 1.04 * last), whole=True)
    heading.set_text(title)
    ax.grid(color="none" if scale == "linear" else GRID)
    height = ax.get_position().height * ax.figure.bbox.height * 72 / ax.figure.dpi
    share = min((ROW * len(keyed) + 6) / height, 0.5)  # of the height, for the key
    if scale == "linear":
        values = np.concatenate([[0], *(curve.values for curve in curves)])
        span(ax, values.min(), values.max(), headroom=share / (1 - share))
    else:
        _log_axes(ax, curves, first, last, share)
    readouts = [_key(ax, curve.style, row, len(keyed), scale) for row, curve in enumerate(keyed)]

    moving = [curve for curve in curves if not curve.guide]
    for curve in curves:
        if curve.guide:
            ax.plot(curve.n, curve.values, **curve.style, scalex=False, scaley=False)
    lines = [line(ax, **{"ms": 5 * (len(curve.n) <= 25), "lw": 1.8} | curve.style) for curve in moving]
    heads = [line(ax, **curve.style | {"ms": 8, "mec": "white", "zorder": 4}) for curve in moving]

    def update(moment: Moment) -> None:
        def now(curve: Curve) -> int:
            if not one_by_one:
                return moment.done(RESIDUAL)
            return last if curve.guide or any(curve is other for other in curves[: moment.n + 1]) else -1

        for curve, drawn, head in zip(moving, lines, heads, strict=True):
            shown = np.flatnonzero((curve.n >= first) & (curve.n <= now(curve)))
            drawn.set_data(curve.n[shown], curve.values[shown])
            head.set_data(curve.n[shown[-1:]], curve.values[shown[-1:]])
        for curve, readout in zip(keyed, readouts, strict=True):
            readout.set_text(curve.reading(now(curve)))

    return update


def _key(ax: Axes, style: Style, row: int, rows: int, scale: Scale) -> Text:
    """One row of a legend that holds the present value: under the curves on log axes, else above them."""
    level, up = (1, -4 - ROW * row) if scale == "linear" else (0, ROW * (rows - row) - 4)
    sample(ax, level, 16, up, {"lw": 1.8, "ms": 5} | style)
    return note(ax, 0, level, color=INK, va="center", transform=shifted(ax, 31, up))


def _log_axes(ax: Axes, curves: Sequence[Curve], first: int, last: int, share: float) -> None:
    """Whole decades that hold all the values, with room for the key below the curves' first parts."""
    n, values = (np.concatenate(parts) for parts in zip(*((curve.n, curve.values) for curve in curves), strict=True))
    shown = (values > 0) & np.isfinite(values)
    n, logs = (n[shown], np.log10(values[shown])) if shown.any() else (n[:1], np.zeros(1))
    high = int(np.ceil(logs.max() + 0.1))
    early = logs[n <= (last**0.7 if first else 0.7 * last)].min(initial=high)
    low = int(np.floor(min(logs.min() - 0.2, (early - share * high) / (1 - share))))
    ax.set_ylim(10.0**low, 10.0**high)
    ticks = 10 if ax.get_position().height > 0.5 else 5
    ax.yaxis.set_major_locator(FixedLocator([10.0**p for p in range(high, low - 1, -((high - low) // ticks + 1))]))
    if first:
        ax.xaxis.set_major_locator(FixedLocator([2**p for p in range(last.bit_length())][:: -1 - (last > 64)]))
    for axis in ax.xaxis, ax.yaxis:
        axis.set_minor_locator(NullLocator())
