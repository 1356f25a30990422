"""The panels of OGA on an interval."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import MultipleLocator

from ..greedy import Trace
from ..numerics.arrays import Array
from ..poisson import IntervalStep
from ..poisson.interval.neurons import Neurons
from ..poisson.weak_form import Errors
from .decay import Curve
from .general import marks, score_formula
from .layout import Layout
from .moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from .notation import count, number, sub
from .parts import Magnifier, dress, legend, line, note, span
from .round_off import ZERO, is_solved
from .style import ATOM, EARLIER, FAINT, FIT, LEFTOVER, SCORES, TARGET

LAYOUT = Layout(("scores atom decay", "fit residual decay"), ratios=(1.5, 1.08, 1.08), height=450)
HALF_TURNS = {-2: "−π", -1: "−π/2", 0: "0", 1: "π/2", 2: "π"}


def draw(axes: dict[str, Axes], trace: Trace[IntervalStep]) -> Iterator[Update]:
    yield scores_panel(axes["scores"], trace)
    yield atom_panel(axes["atom"], trace)
    yield solution_panel(axes["fit"], trace)
    yield residual_panel(axes["residual"], trace)


def error_curves(errors: Sequence[Errors]) -> list[Curve]:
    return [
        Curve("H¹", np.array([e.h1 for e in errors]), {"color": LEFTOVER, "marker": "o"}),
        Curve("L²", np.array([e.l2 for e in errors]), {"color": LEFTOVER, "marker": "s", "ls": "--"}),
    ]


def scores_panel(ax: Axes, trace: Trace[IntervalStep]) -> Update:
    neurons = cast(Neurons, trace[0].dictionary)
    omega = neurons.omega
    b = np.where(omega == 0, np.nan, neurons.bias)  # a constant atom has no place on this axis
    title = dress_interval(ax, "bias b", np.nanmin(b), np.nanmax(b), SCORES)
    magnify = Magnifier(ax, trace[0].scores[omega != 0], by_title=True)
    curves = {
        +1: line(ax, color=SCORES, lw=1.6, label="ω = +1"),
        -1: line(ax, color=SCORES, lw=1.6, ls="--", label="ω = −1"),
    }
    mark = marks(ax, trace, earlier=EARLIER | {"ms": 4.5, "mew": 1, "label": "earlier"}, beside=[*curves.values()])
    hint = note(ax, 0.5, 0.66, ha="center")

    def update(moment: Moment) -> None:
        before = trace[max(moment.n - 1, 0)]
        scores = magnify(np.where(omega == 0, 0, before.scores))
        title.set_text(f"Scores {score_formula(before)}")
        hint.set_text("" if moment.past(SCORE) else "nothing scored yet")
        for sign, curve in curves.items():
            curve.set(data=(b[omega == sign], scores[omega == sign]), visible=moment.past(SCORE))
        mark(moment, b, scores)

    return update


def atom_panel(ax: Axes, trace: Trace[IntervalStep]) -> Update:
    x = _samples(trace, 400)
    atoms = trace[0].dictionary
    xi = trace[0].interval.standard(x)
    title = dress_interval(ax, "x", x[0], x[-1], ATOM)

    def values(atom: int) -> Array:
        return atoms.function([atom], np.ones(1))(xi)

    has_kinks = isinstance(atoms, Neurons)  # the atoms of a Family do not say which kinks are whose
    magnify = Magnifier(ax, values(int(atoms.lengths.argmax())), signed=not has_kinks)
    curve = line(ax, color=ATOM, lw=2.2)
    kink = line(ax, color=ATOM, ls="", marker="^", ms=8, label="kink")
    legend(ax, [kink] if has_kinks else [])
    hint = note(ax, 0.5, 0.55, ha="center")

    def update(moment: Moment) -> None:
        step, chosen = trace[moment.n], moment.past(CHOOSE)
        hint.set_text("" if chosen else "not chosen yet")
        title.set_text(f"Atom g{sub(step.n)}: {atom_name(step, step.support[-1])}" if chosen else "Chosen atom")
        curve.set(data=(x, magnify(values(step.support[-1]) if chosen else 0 * x)), visible=chosen)
        new = new_kink(trace, step.n) if chosen else x[:0]
        kink.set_data(new, 0 * new)

    return update


def solution_panel(ax: Axes, trace: Trace[IntervalStep]) -> Update:
    x = _samples(trace, 400)
    title = dress_interval(ax, "x", x[0], x[-1], FIT)
    u = trace[0].problem.u(x)
    values = np.concatenate([u, *(step.u(x[::4]) for step in (*trace[:5], *trace[8:33:8], trace[-1]))])
    values = values.clip(-4 * abs(u).max(), 4 * abs(u).max())  # a run that blows up leaves the picture
    margin = 0.12 * np.ptp(values)  # for the kinks
    span(ax, values.min() - margin, values.max())
    (true,) = ax.plot(x, u, color=FAINT, lw=6, solid_capstyle="butt", label="solution u")
    curve = line(ax, color=FIT, lw=1.8, label="uₙ")
    along_the_floor = {"ls": "", "transform": ax.get_xaxis_transform()}
    kinks = line(ax, color=TARGET, marker="|", ms=9, **along_the_floor, label="kinks so far")
    newest = line(ax, color=ATOM, marker="^", ms=8, **along_the_floor)
    has_kinks = isinstance(trace[0].dictionary, Neurons)
    kinks.set_visible(has_kinks)
    legend(ax, [true, curve, kinks] if has_kinks else [true, curve])

    def update(moment: Moment) -> None:
        step = trace[moment.done(PROJECT)]
        parts = count(len(set(step.kinks)), "kink") if has_kinks else count(len(set(step.support)), "atom")
        title.set_text(f"Approximation u{sub(step.n)}, with {parts}")
        curve.set_data(x, step.u(x))
        kinks.set_data(step.kinks, np.full_like(step.kinks, 0.05))
        new = new_kink(trace, step.n) if moment.past(PROJECT) else x[:0]
        newest.set_data(new, np.full_like(new, 0.05))

    return update


def residual_panel(ax: Axes, trace: Trace[IntervalStep]) -> Update:
    x = _samples(trace, max(400, 6 * len(trace)))
    title = dress_interval(ax, "x", x[0], x[-1], LEFTOVER)
    u = trace[0].problem.u(x)
    magnify = Magnifier(ax, u)
    curve, hint = line(ax, color=LEFTOVER), note(ax, 0.5, 0.62, ha="center", color=LEFTOVER)

    def update(moment: Moment) -> None:
        step = trace[moment.done(RESIDUAL)]
        exact = is_solved(trace, step.n)
        title.set_text(f"Residual r{sub(step.n)} = u − u{sub(step.n)}")
        hint.set_text(ZERO if exact else "")
        curve.set(data=(x, magnify(u - step.u(x), enlarge=not exact)), lw=1.8 if step.n < 24 else 1)

    return update


def new_kink(trace: Trace[IntervalStep], n: int) -> Array:
    """The kink of atom n, as an array with one entry or none."""
    return trace[n].kinks[len(trace[n - 1].kinks) :]


def atom_name(step: IntervalStep, atom: int) -> str:
    parameters = step.dictionary.parameters(atom)
    if not isinstance(step.dictionary, Neurons):
        return f"θ = {number(parameters) if isinstance(parameters, float) else shorten(str(parameters), 24)}"
    omega, b = parameters
    return f"ω = {'+1' if omega > 0 else '−1'}, b = {number(b)}" if omega else "a constant"


def _samples(trace: Trace[IntervalStep], points: int) -> Array:
    """Evenly spaced points, and all the kinks, so that corners are drawn where they are."""
    interval = trace[0].interval
    return np.union1d(np.linspace(interval.left, interval.right, points + 1), trace[-1].kinks)


def dress_interval(ax: Axes, label: str, left: float, right: float, colour: str) -> Text:
    margin = 0.025 * (right - left)
    title = dress(ax, label, (left - margin, right + margin), colour)
    if right == np.pi and left in (0, -np.pi):
        ax.xaxis.set_major_locator(MultipleLocator(np.pi / 2))
        ax.xaxis.set_major_formatter(lambda x, _: HALF_TURNS.get(round(2 * x / np.pi), ""))
    return title
