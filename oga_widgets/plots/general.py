"""Panels for any dictionary."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ..greedy import Trace
from ..numerics.arrays import Array
from .key import legend
from .moment import CHOOSE, PROJECT, RESIDUAL, Moment, Update
from .motion import sliding
from .notation import sub
from .parts import bars, dress, hint, note, shifted, span, stems
from .round_off import ZERO
from .style import FIT, INK, LEFTOVER
from .zoom import Zoom, change_of_scale, reach_of


class Portrait(NamedTuple):
    """Axes that `show` one atom at a time, given its number, or none."""

    title: Text
    show: Callable[[int | None], None]


class Residuals(NamedTuple):
    """`values(n)` is rₙ, and `outline(values)` the x and y of a line that draws it."""

    values: Callable[[int], Array]
    outline: Callable[[Array], tuple[Array, Array]]
    formula: Callable[[int], str]
    is_zero: Callable[[int], bool]


def chosen_atom_panel(ax: Axes, trace: Trace[Any], portrait: Portrait, heading: Callable[[int, int], str]) -> Update:
    """`heading(n, atom)` is the title once step n has chosen that atom."""
    waiting = hint(ax)

    def update(moment: Moment) -> None:
        atom = trace[moment.n].atom if moment.past(CHOOSE) else None
        portrait.title.set_text("Chosen atom" if atom is None else heading(moment.n, atom))
        waiting.set_text("not chosen yet" if atom is None else "")
        portrait.show(atom)

    return update


def shrinking_residual_panel(ax: Axes, title: Text, now: Line2D, previous: Line2D, residuals: Residuals) -> Update:
    """The axis zooms in as the residual shrinks. The one before stays behind it, at the same scale."""
    sliding(now)
    previous.set_label("one step earlier")
    legend(ax, [previous])
    zoom = Zoom(ax)
    zoomed = note(ax, 1, 1, ha="right", va="center", color=INK, weight="bold", transform=shifted(ax, 0, 10))
    remark = note(ax, 0.5, 1, ha="center", color=LEFTOVER)

    def reach(n: int) -> float:
        """Round-off is not worth a closer look."""
        while n and residuals.is_zero(n):
            n -= 1
        return reach_of(residuals.values(n))

    def update(moment: Moment) -> None:
        n = moment.done(RESIDUAL)
        before = max(n - 1, 0)
        title.set_text(f"Residual r{sub(n)} = {residuals.formula(n)}")
        remark.set_text(ZERO if residuals.is_zero(n) else "")
        zoom.to(reach(n))
        zoomed.set_text(change_of_scale(reach(before), reach(n)))
        now.set_data(*residuals.outline(residuals.values(n)))
        previous.set_data(*residuals.outline(residuals.values(before)))
        previous.set_visible(n > 0)

    return update


def coefficients_panel(ax: Axes, trace: Trace[Any]) -> Update:
    """The c of uₙ = Σ cᵢgᵢ, in the order of choice."""
    steps = max(len(trace) - 1, 1)
    title = dress(ax, "i, in the order of choice", (0.4, steps + 0.6), FIT, whole=True)
    every = np.concatenate([step.coefficients for step in trace])
    span(ax, every.min(initial=0), every.max(initial=0))
    strokes = sliding(bars(ax, steps, color=FIT))

    def update(moment: Moment) -> None:
        n = moment.done(PROJECT)
        title.set_text(f"Coefficients cᵢ of u{sub(n)} = Σ cᵢgᵢ")
        strokes.set_data(*stems(np.arange(1, steps + 1), np.pad(trace[n].coefficients, (0, steps - n))))

    return update
