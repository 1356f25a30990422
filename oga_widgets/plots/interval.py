"""The panels of OGA on an interval."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import ceil, log10
from textwrap import shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..greedy import Trace
from ..numerics.arrays import Array
from ..poisson import IntervalStep
from ..poisson.interval.activations import Weights
from ..poisson.interval.neurons import Neurons
from ..poisson.weak_form import Errors
from .decay import Curve
from .general import Portrait, Residuals, chosen_atom_panel, shrinking_residual_panel
from .key import legend
from .layout import Layout
from .moment import PROJECT, Moment, Update
from .motion import sliding
from .notation import count, number, sub
from .parts import dress_interval, invitation, line, pixels_across, span, thinned
from .round_off import is_solved
from .scores import scores_panel
from .string import solution
from .style import ATOM, FIT, LEFTOVER, PREVIOUS, TARGET, Style
from .zoom import Zoom, reach_of

LAYOUT = Layout(("scores atom decay", "fit residual decay"), ratios=(1.5, 1.08, 1.08), height=450)
WITH_LOAD = Layout(
    4 * ("load scores atom",) + ("load scores decay",) + 5 * ("fit residual decay",),
    ratios=(1, 1.3, 1.1),
    height=450,
    first=("fit", "residual"),
)
WITH_LONG_STRING = Layout(
    4 * ("load scores atom",) + ("fit scores decay",) + 5 * ("fit residual decay",),
    ratios=(1.25, 1.1, 1),
    height=432,
    first=("fit", "residual"),
)
SAMPLES = 300  # across the interval


def draw(axes: dict[str, Axes], trace: Trace[IntervalStep], keyed: Sequence[Line2D] = ()) -> Iterator[Update]:
    yield scores_panel(axes["scores"], trace)
    yield atom_panel(axes["atom"], trace)
    yield solution_panel(axes["fit"], trace, keyed)
    yield residual_panel(axes["residual"], trace)


def error_curves(errors: Sequence[Errors]) -> list[Curve]:
    return [
        Curve("H¹", np.array([e.h1 for e in errors]), {"color": LEFTOVER, "marker": "o"}),
        Curve("L²", np.array([e.l2 for e in errors]), {"color": LEFTOVER, "marker": "s", "ls": "--"}),
    ]


def load_panel(ax: Axes, x: Array, f: Array, reach: float, domain: tuple[float, float] = (0, np.pi)) -> None:
    """The load, on an axis that goes as far as ± `reach`."""
    dress_interval(ax, "x", *domain, TARGET).set_text("Load f")
    invitation(ax, "Drag across to draw your own.")
    Zoom(ax).to(reach)
    line(ax, *thinned(x, f, pixels_across(ax)), color=TARGET, lw=2)


def function_portrait(ax: Axes, start: IntervalStep) -> Portrait:
    atoms = start.dictionary
    interval = start.interval
    title = dress_interval(ax, "x", interval.left, interval.right, ATOM)
    are_neurons = isinstance(atoms, Neurons)  # the atoms of a Family do not say which kinks are whose
    zoom = Zoom(ax, signed=not are_neurons)
    curve = line(ax, color=ATOM, lw=2.2)
    kink = line(ax, color=ATOM, ls="", marker="^", ms=8, label="kink")
    legend(ax, [kink] if are_neurons else [])

    def show(atom: int | None) -> None:
        curve.set_visible(atom is not None)
        kink.set_visible(atom is not None and are_neurons)
        if atom is None:
            zoom.to(1)
            return
        kinks = atoms.kinks([atom])
        xi = _samples_of_a_neuron(kinks) if are_neurons else np.linspace(0, np.pi, SAMPLES)
        values = atoms.function([atom], np.ones(1))(xi)
        zoom.to(reach_of(values))
        curve.set_data(interval.physical(xi), values)
        kink.set_data(interval.physical(kinks), np.zeros(len(kinks)))

    return Portrait(title, show)


def _samples_of_a_neuron(kinks: Array) -> Array:
    """It is a polynomial on either side of its kink, however short that side is."""
    ends = [0, *kinks, np.pi]
    return np.concatenate([np.linspace(left, right, 50) for left, right in pairwise(ends)])


def atom_panel(ax: Axes, trace: Trace[IntervalStep]) -> Update:
    def heading(n: int, atom: int) -> str:
        return f"Atom g{sub(n)}: {atom_name(trace[0], atom)}"

    return chosen_atom_panel(ax, trace, function_portrait(ax, trace[0]), heading)


def solution_panel(ax: Axes, trace: Trace[IntervalStep], keyed: Sequence[Line2D] = ()) -> Update:
    """`keyed` lines join the key."""
    x = _samples(trace, per_piece=1)
    title = dress_interval(ax, "x", x[0], x[-1], FIT)
    u = trace[0].problem.u(x)
    values = np.concatenate([u, *(step.u(x[::4]) for step in (*trace[:5], *trace[8:33:8], trace[-1]))])
    values = values.clip(-4 * abs(u).max(), 4 * abs(u).max())  # a run that blows up leaves the picture
    margin = 0.12 * np.ptp(values)  # for the kinks
    is_far_from_zero = abs(values).min() > np.ptp(values) > 1e-6 * abs(values).max()
    if is_far_from_zero:
        ax.set_ylim(values.min() - 2 * margin, values.max() + margin)
    else:
        span(ax, values.min() - margin, values.max())
    true = solution(ax, x, u)
    curve = sliding(line(ax, color=FIT, lw=1.8, label="uₙ"))
    along_the_floor: Style = {"ls": "", "transform": ax.get_xaxis_transform()}
    kinks = line(ax, color=TARGET, marker="|", ms=9, **along_the_floor, label="kinks")
    newest = line(ax, color=ATOM, marker="^", ms=8, **along_the_floor)
    has_kinks = isinstance(trace[0].dictionary, Neurons)
    kinks.set_visible(has_kinks)
    legend(ax, [true, curve, kinks, *keyed] if has_kinks else [true, curve, *keyed])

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
    x = _samples(trace, per_piece=12)
    title = dress_interval(ax, "x", x[0], x[-1], LEFTOVER)
    u = trace[0].problem.u(x)
    breadth = 1.8 if len(trace) <= 48 else 1.1
    now = line(ax, color=LEFTOVER, lw=breadth)
    previous = line(ax, **PREVIOUS, lw=1.7 * breadth)
    residuals = Residuals(
        values=lru_cache(maxsize=4)(lambda n: u - trace[n].u(x)),
        outline=partial(thinned, x, groups=pixels_across(ax)),
        formula=lambda n: f"u − u{sub(n)}",
        is_zero=partial(is_solved, trace),
    )
    return shrinking_residual_panel(ax, title, now, previous, residuals)


def new_kink(trace: Trace[IntervalStep], n: int) -> Array:
    """The kink of atom n, as an array with one entry or none."""
    return trace[n].kinks[len(trace[n - 1].kinks) :]


def place(step: IntervalStep, x: float) -> str:
    """An x or a b, with more digits where the interval is short for its distance from 0."""
    interval = step.interval
    return number(x, 3 + ceil(log10(max(abs(interval.left) / interval.length, 1))))


def atom_name(step: IntervalStep, atom: int) -> str:
    parameters = step.dictionary.parameters(atom)
    if isinstance(parameters, Weights):
        return f"ω = {number(parameters.omega)}, b = {place(step, parameters.b)}" if parameters.omega else "ω = 0"
    if not isinstance(step.dictionary, Neurons):
        return f"θ = {number(parameters) if isinstance(parameters, float) else shorten(str(parameters), 24)}"
    omega, b = parameters
    if not omega:
        return "a constant"
    name = f"ω = {'+1' if omega > 0 else '−1'}, b = {place(step, b)}"
    power = step.dictionary.powers[atom]
    return name if power == step.dictionary.k else f"{name}, power {power}"


def _samples(trace: Trace[IntervalStep], per_piece: int) -> Array:
    """Evenly spaced points, and so many more from each kink to the next, since kinks may gather."""
    interval = trace[0].interval
    ends = np.union1d([interval.left, interval.right, *trace[0].corners], trace[-1].kinks)
    between = np.linspace(ends[:-1], ends[1:], per_piece, endpoint=False)
    return np.union1d(np.linspace(interval.left, interval.right, SAMPLES + 1), between)
