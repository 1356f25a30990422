"""The score panel. Its scores are bars, curves or a map, as the dictionary has it; the rest is the same for all."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from ..greedy import Step, Trace
from ..numerics.arrays import Array
from ..poisson.interval.neurons import Neurons
from ..poisson.rectangle.ridges import KINKS, OFFSETS, Ridges
from ..sparse import SparseStep
from .key import legend
from .moment import CHOOSE, SCORE, Moment, Update
from .motion import sliding
from .notation import sub, tick_label
from .parts import (
    around,
    bars,
    dress,
    dress_interval,
    hint,
    line,
    mark_some,
    note,
    pixels_across,
    thinned,
    thinned_stems,
)
from .places import origin_of, places
from .shades import shaded_map
from .style import EARLIER, INK, REFUSED, SCORES, WINNER, Style
from .zoom import Zoom, reach_of


class Chart(NamedTuple):
    """`draw(n, heights)` draws the scores from which atom n is chosen, or none if n is 0.

    The heights are those of the atoms' `places`. `keyed` lines join the key.
    """

    title: Text
    draw: Callable[[int, Array], None]
    earlier: Style
    keyed: tuple[Line2D, ...] = ()


def score_formula(step: Step, atom: str = "g") -> str:
    """What the scores of this step are."""
    product = f"⟨{atom}, r{sub(step.n)}⟩"
    return f"{product} / ‖{atom}‖" if step.normalized else product


def scores_panel(ax: Axes, trace: Trace[Any], reach: float | None = None) -> Update:
    """Of complex scores it shows the sizes. Bars keep to a `reach`, if they are given one."""
    start = trace[0]
    if isinstance(start.dictionary, Ridges):
        chart, symbol = _map(ax, trace, start.dictionary), "g"
    elif isinstance(start.dictionary, Neurons):
        chart, symbol = _curves(ax, trace, start.dictionary), "g"
    elif isinstance(start, SparseStep):
        chart, symbol = _bars(ax, trace, "column j", reach), "aⱼ"
    else:
        chart, symbol = _bars(ax, trace, "atom j", reach), "gⱼ"

    on_winner = sliding(line(ax, **WINNER, label="chosen"))
    on_earlier = sliding(line(ax, **chart.earlier, label="earlier"))
    on_refused = line(ax, **REFUSED)
    legend(ax, [*chart.keyed, on_winner, on_earlier])
    remark = note(ax, 0.02, 0.01, va="bottom", color=INK)
    waiting = hint(ax)
    support = list(trace.support)
    are_complex = np.iscomplexobj(start.scores)

    def update(moment: Moment) -> None:
        n = moment.n
        before = trace[max(n - 1, 0)]
        formula = score_formula(before, symbol)
        chart.title.set_text(f"Scores |{formula}|" if are_complex else f"Scores {formula}")
        waiting.set_text("" if moment.past(SCORE) else "nothing scored yet")
        x, y = places(trace, n)
        chart.draw(n, y)

        heights = y[support] if n else np.zeros(len(support))
        mark_some(on_earlier, x[support], heights, range(before.n))
        mark_some(on_winner, x[support], heights, [n - 1] if moment.past(CHOOSE) else [])
        refused = list(trace[n].refused) if moment.past(CHOOSE) else []
        on_refused.set_data(x[refused], y[refused])
        remark.set_text("✕ refused" if refused else "")

    return update


def _bars(ax: Axes, trace: Trace[Any], label: str, reach: float | None) -> Chart:
    atoms = len(trace[0].dictionary.lengths)
    title = dress(ax, label, around(atoms), SCORES, whole=True)
    zoom = Zoom(ax, signed=not np.iscomplexobj(trace[0].scores))
    strokes = sliding(bars(ax, atoms, color=SCORES))

    def draw(n: int, scores: Array) -> None:
        zoom.to(reach or reach_of(scores))
        strokes.set_data(*thinned_stems(scores if n else np.zeros(atoms), pixels_across(ax)))

    return Chart(title, draw, EARLIER)


def _curves(ax: Axes, trace: Trace[Any], neurons: Neurons) -> Chart:
    biases, _ = places(trace, 0)
    origin = origin_of(neurons)
    label = f"b + ω·({tick_label(origin)})" if origin else "bias b"
    title = dress_interval(ax, label, np.nanmin(biases), np.nanmax(biases), SCORES)
    zoom = Zoom(ax)
    curves = {
        +1: sliding(line(ax, color=SCORES, lw=1.6, label="ω = +1")),
        -1: sliding(line(ax, color=SCORES, lw=1.6, ls="--", label="ω = −1")),
    }
    at_corners = neurons.powers < neurons.k
    apart = [sliding(line(ax, color=SCORES, ls="", marker="D", ms=4, label="corner"))] if at_corners.any() else []

    def draw(n: int, scores: Array) -> None:
        zoom.to(reach_of(scores))
        for marks in apart:
            marks.set(data=(biases[at_corners], scores[at_corners]), visible=n > 0)
        for omega, curve in curves.items():
            own = (neurons.omega == omega) & ~at_corners
            curve.set_data(*thinned(biases[own], scores[own], groups=256))
            curve.set_visible(n > 0)

    return Chart(title, draw, EARLIER | {"ms": 4.5, "mew": 1}, (*curves.values(), *apart))


def _map(ax: Axes, trace: Trace[Any], ridges: Ridges) -> Chart:
    title = dress(ax, "direction of ω, as an angle on the square", (-8, 368), SCORES)
    ax.set_ylim(-6, OFFSETS + 6)
    ax.xaxis.set_major_locator(FixedLocator([0, 90, 180, 270, 360]))
    ax.xaxis.set_major_formatter(lambda angle, _: f"{angle:.0f}°")
    ax.set_yticks([-1, (KINKS - 1) / 2, KINKS], ["all off", "half on", "all on"])  # offset 0 has a corner on
    half = 180 / len(ridges.directions)
    fill = shaded_map(ax, (-half, 360 - half, -0.5, OFFSETS - 0.5), SCORES)

    def draw(n: int, _offsets: Array) -> None:
        scores: Array = trace[max(n - 1, 0)].scores[: ridges.count].reshape(-1, OFFSETS).T
        fill(scores if n else None)

    return Chart(title, draw, EARLIER | {"ms": 3.5, "mew": 0.8})
