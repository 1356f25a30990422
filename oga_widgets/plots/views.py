"""Which panels show a trace. That depends only on the kind of its steps."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..greedy import Trace
from ..poisson import IntervalStep, RectangleStep
from ..poisson.interval.neurons import Neurons
from ..sparse import SparseStep
from . import general, interval, matrix, rectangle
from .decay import Curve, Scale, decay_panel
from .moment import Update
from .sheet import Layout
from .style import LEFTOVER

Panel = Callable[[Axes], Update]

GENERAL = Layout(("scores decay", "fit decay"), ratios=(1.6, 1), height=450)
MATRIX = Layout(("scores atom decay", "fit residual decay"), ratios=(1.5, 1, 1.1), height=450)


class View(NamedTuple):
    """`name` gives an atom's name. The panel "decay" draws the `curves`, under this `title`."""

    layout: Layout
    panels: dict[str, Panel]
    name: Callable[[int], str]
    title: str
    curves: list[Curve]
    scale: Scale

    def every_panel(self) -> dict[str, Panel]:
        return self.panels | {"decay": partial(decay_panel, title=self.title, curves=self.curves, scale=self.scale)}


def view_of(trace: Trace[Any]) -> View:
    start = trace[0]
    if isinstance(start, IntervalStep):
        return _on_an_interval(trace)
    if isinstance(start, RectangleStep):
        name = partial(rectangle.ridge_name, start)
        return View(rectangle.LAYOUT, rectangle.panels(trace), name, *_errors(trace))
    if isinstance(start, SparseStep):
        return _of_a_matrix(trace)
    return _in_general(trace, "atom", "gⱼ")


def _on_an_interval(trace: Trace[IntervalStep]) -> View:
    scores: Panel = partial(general.scores_panel, trace=trace, noun="atom", atom="gⱼ")
    if isinstance(trace[0].dictionary, Neurons):
        scores = partial(interval.scores_panel, trace=trace)
    panels: dict[str, Panel] = {
        "scores": scores,
        "atom": partial(interval.atom_panel, trace=trace),
        "fit": partial(interval.solution_panel, trace=trace),
        "residual": partial(interval.residual_panel, trace=trace),
    }
    return View(interval.LAYOUT, panels, partial(interval.atom_name, trace[0]), *_errors(trace))


def _of_a_matrix(trace: Trace[SparseStep]) -> View:
    view = _in_general(trace, "column", "aⱼ")
    if np.iscomplexobj(trace[0].residual):
        return view
    more: dict[str, Panel] = {
        "atom": partial(matrix.atom_panel, trace=trace),
        "fit": partial(matrix.beta_panel, trace=trace),
        "residual": partial(matrix.residual_panel, trace=trace, formula="y − Aβ"),
    }
    return view._replace(layout=MATRIX, panels=view.panels | more)


def _in_general(trace: Trace[Any], noun: str, symbol: str) -> View:
    panels: dict[str, Panel] = {
        "scores": partial(general.scores_panel, trace=trace, noun=noun, atom=symbol),
        "fit": partial(general.coefficients_panel, trace=trace),
    }
    style = {"color": LEFTOVER, "marker": "o"}
    if np.isnan(trace[0].residual_norm):
        title = "Gain √(‖rₙ₋₁‖² − ‖rₙ‖²)"
        curve = Curve("gain", np.array([step.gain for step in trace[1:]]), style, steps=np.arange(1, len(trace)))
    else:
        title = "Length of the residual"
        lengths = np.array([0 if trace.is_exact(step.n) else step.residual_norm for step in trace])
        curve = Curve("‖rₙ‖", lengths, style)
    return View(GENERAL, panels, lambda atom: f"{noun} {atom}", title, [curve], "linear")


def _errors(trace: Trace[Any]) -> tuple[str, list[Curve], Scale]:
    return "Error ‖u − uₙ‖", interval.error_curves([step.errors for step in trace]), "log"
