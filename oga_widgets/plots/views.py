"""Which panels show a trace. That depends only on the kind of its steps."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..greedy import Step, Trace
from ..poisson import IntervalStep, RectangleStep
from ..sparse import SparseStep
from . import general, interval, matrix, rectangle
from .decay import Curve, Scale, decay_panel
from .layout import Layout
from .moment import Update
from .notation import number
from .scores import scores_panel
from .style import LEFTOVER

type Panel = Callable[[Axes], Update]

GENERAL = Layout(("scores decay", "fit decay"), ratios=(1.6, 1), height=450)
DECAY = {"color": LEFTOVER, "marker": "o"}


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
    return _in_general(trace)


def portrait_of(start: Step) -> Callable[[Axes], general.Portrait] | None:
    """What draws any one atom of a run that starts so, if its atoms can be drawn."""
    if isinstance(start, IntervalStep):
        return partial(interval.function_portrait, start=start)
    if isinstance(start, RectangleStep):
        return partial(rectangle.ridge_portrait, start=start)
    if isinstance(start, SparseStep) and not np.iscomplexobj(start.residual):
        return partial(matrix.column_portrait, start=start)
    return None


def _on_an_interval(trace: Trace[IntervalStep]) -> View:
    panels: dict[str, Panel] = {
        "scores": partial(scores_panel, trace=trace),
        "atom": partial(interval.atom_panel, trace=trace),
        "fit": partial(interval.solution_panel, trace=trace),
        "residual": partial(interval.residual_panel, trace=trace),
    }
    return View(interval.LAYOUT, panels, partial(interval.atom_name, trace[0]), *_errors(trace))


def _of_a_matrix(trace: Trace[SparseStep]) -> View:
    """A complex atom or residual is not drawn."""
    panels: dict[str, Panel] = {
        "scores": partial(scores_panel, trace=trace),
        "fit": partial(matrix.beta_panel, trace=trace),
    }
    if not np.iscomplexobj(trace[0].residual):
        panels["atom"] = partial(matrix.atom_panel, trace=trace)
        panels["residual"] = partial(matrix.residual_panel, trace=trace, formula="y − Aβ")
    return View(matrix.WITHOUT_HISTORY if "atom" in panels else GENERAL, panels, "column {}".format, *_residuals(trace))


def _in_general(trace: Trace[Any]) -> View:
    panels: dict[str, Panel] = {
        "scores": partial(scores_panel, trace=trace),
        "fit": partial(general.coefficients_panel, trace=trace),
    }
    decay = _gains(trace) if np.isnan(trace[0].residual_norm) else _residuals(trace)
    return View(GENERAL, panels, "atom {}".format, *decay)


def _residuals(trace: Trace[Any]) -> tuple[str, list[Curve], Scale]:
    lengths = np.array([0 if trace.is_exact(step.n) else step.residual_norm for step in trace])
    return "Length of the residual", [Curve("‖rₙ‖", lengths, DECAY)], "linear"


def _gains(trace: Trace[Any]) -> tuple[str, list[Curve], Scale]:
    gains = np.array([np.nan, *(step.gain for step in trace[1:])])
    curve = Curve("gain", gains, DECAY, remark=lambda n: number(gains[n], 2) if n else "")
    return "Gain √(‖rₙ₋₁‖² − ‖rₙ‖²)", [curve], "semilog"


def _errors(trace: Trace[Any]) -> tuple[str, list[Curve], Scale]:
    return "Error ‖u − uₙ‖", interval.error_curves([step.errors for step in trace]), "log"
