"""Panels for any dictionary. They know an atom only by its number."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..greedy import Step, Trace
from ..numerics.arrays import Array
from .moment import CHOOSE, PROJECT, SCORE, Moment, Update
from .notation import sub
from .parts import Magnifier, around, dress, legend, line, note, span, stems, stroke
from .style import EARLIER, FIT, INK, REFUSED, SCORES, WINNER, Style

Marks = Callable[[Moment, Array, Array], None]
"""Moves the marks to a moment, given the place and the drawn score of every atom."""


def score_formula(step: Step, atom: str = "g") -> str:
    """What the scores of this step are."""
    product = f"⟨{atom}, r{sub(step.n)}⟩"
    return f"{product} / ‖{atom}‖" if step.normalized else product


def scores_panel(ax: Axes, trace: Trace[Any], enlarge: bool = True, noun: str = "column", atom: str = "aⱼ") -> Update:
    """Of complex scores it shows the sizes."""
    numbers = np.arange(len(trace[0].dictionary.lengths))
    first_scores = trace[0].scores
    is_complex = np.iscomplexobj(first_scores)
    title = dress(ax, f"{noun} j", around(len(numbers)), SCORES, whole=True)
    magnify = Magnifier(ax, first_scores, signed=not is_complex, by_title=True)
    bars = line(ax, color=SCORES, lw=stroke(len(numbers)), solid_capstyle="butt")
    mark = marks(ax, trace, earlier=EARLIER | {"label": "earlier picks"})
    hint = note(ax, 0.5, 0.62, ha="center")

    def update(moment: Moment) -> None:
        before = trace[max(moment.n - 1, 0)]
        formula = score_formula(before, atom)
        scores = magnify(abs(before.scores) if is_complex else before.scores, enlarge)
        title.set_text(f"Scores |{formula}|" if is_complex else f"Scores {formula}")
        hint.set_text("" if moment.past(SCORE) else "nothing scored yet")
        bars.set_data(*stems(numbers, scores * moment.past(SCORE)))
        mark(moment, numbers, scores)

    return update


def marks(ax: Axes, trace: Trace[Any], earlier: Style, beside: Sequence[Line2D] = ()) -> Marks:
    """Marks on the scores of the chosen atom, the earlier ones and any that were refused, with a key."""
    on_winner = line(ax, **WINNER, label="chosen")
    on_earlier = line(ax, **earlier)
    legend(ax, [*beside, on_winner, on_earlier])
    on_refused = line(ax, **REFUSED)
    remark = note(ax, 0.02, 0.01, va="bottom", color=INK)

    def mark(moment: Moment, places: Array, scores: Array) -> None:
        step = trace[moment.n]
        chosen = moment.past(CHOOSE)
        refused = step.refused if chosen else ()
        remark.set_text("✕ refused" if refused else "")
        for marker, atoms in (
            (on_earlier, step.support[:-1]),
            (on_winner, step.support[-1:] if chosen else ()),
            (on_refused, refused),
        ):
            marker.set_data(places[list(atoms)], scores[list(atoms)])

    return mark


def coefficients_panel(ax: Axes, trace: Trace[Any]) -> Update:
    """The c of uₙ = Σ cᵢgᵢ, in the order of choice."""
    steps = max(len(trace) - 1, 1)
    title = dress(ax, "i, in the order of choice", (0.4, steps + 0.6), FIT, whole=True)
    every = np.concatenate([step.coefficients for step in trace])
    span(ax, every.min(initial=0), every.max(initial=0), headroom=0)
    bars = line(ax, color=FIT, lw=stroke(steps), solid_capstyle="butt")

    def update(moment: Moment) -> None:
        n = moment.done(PROJECT)
        title.set_text(f"Coefficients cᵢ of u{sub(n)} = Σ cᵢgᵢ")
        bars.set_data(*stems(np.arange(1, n + 1), trace[n].coefficients))

    return update
