"""What limits this run? Each step improves one thing, and leaves the rest as the student set it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run, Stop
from ...player.controls import Menu, Typed
from ...player.settings import END, Scene, Settings, blame
from ...player.story import Decay, Story, Table, Work, tabulate
from ...plots.decay import Curve
from ...plots.layout import Layout
from ...plots.moment import Moment, Update
from ...plots.notation import count, listed, number
from ...plots.round_off import noise_of
from ...plots.study import ranking_panel
from ...plots.style import SERIES, TARGET
from ...poisson import IntervalStep, Poisson, start_oga
from .pitfalls import PROJECTIONS

EXACT = "exact"
HARD = "shape function"
YOURS = "your run"
MUCH = 2 / 3  # a change helps much if it leaves less than this share of the error

type Start = Callable[[], Run[IntervalStep]]


@dataclass(frozen=True, kw_only=True)
class Limits(Settings):
    f: Annotated[str, Typed("f(x)", symbol="f", hint="type, then Enter")] = "sin(x)"
    k: Annotated[int, Menu("Power k", (1, 2, 3, 4, 5))] = 2
    steps: Annotated[int, Menu("Steps", (8, 16, 32, 64, 128))] = 64
    cells: Annotated[int, Menu("Cells in the grid of kinks", (8, 32, 128, 512, 2048))] = 512
    nodes: Annotated[Any, Menu("Midpoint nodes", (16, 64, 256, 1024, EXACT))] = EXACT
    delta: Annotated[Any, Menu("Penalty δ", (1e-2, 1e-4, 1e-6, HARD))] = 1e-4
    projection: Annotated[str, Menu("Projection", tuple(PROJECTIONS))] = "Cholesky"

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("With a penalty", "Each step tries one change: look for the shortest bar.", cls()),
            Scene("Few cells", "Only a finer grid of kinks helps.", cls(cells=8, delta=HARD), END),
        ]

    def story(self) -> Story:
        with blame("f"):
            return LimitsStory(self.run, {name: improved.run for name, improved in self.improvements().items()})

    def run(self) -> Run[IntervalStep]:
        problem = Poisson(self.f) if self.delta == HARD else Poisson(self.f, boundary="penalty", delta=self.delta)
        rule = {} if self.nodes == EXACT else {"quadrature": "midpoint", "nodes": self.nodes}
        return start_oga(problem, self.k, self.steps, cells=self.cells, projection=PROJECTIONS[self.projection], **rule)

    def improvements(self) -> dict[str, Limits]:
        """Only those that change something."""
        changes: dict[str, dict[str, Any]] = {
            "twice the steps": {"steps": 2 * self.steps},
            "four times the cells": {"cells": 4 * self.cells},
            "exact integrals": {"nodes": EXACT},
            "δ a hundred times smaller": {"delta": HARD if self.delta == HARD else self.delta / 100},
            "the shape function": {"delta": HARD},
            "Gram–Schmidt": {"projection": "Gram–Schmidt"},
        }
        improved = {name: self._beyond_the_menus(change) for name, change in changes.items()}
        return {name: settings for name, settings in improved.items() if settings != self}

    def _beyond_the_menus(self, change: dict[str, Any]) -> Limits:
        new = replace(self)
        vars(new).update(change)
        return new


class Tried(NamedTuple):
    """A finished run, with its L² errors from step 0 on."""

    name: str
    errors: list[float]
    is_cut_short: bool = False  # no atom could gain any more


class LimitsStory(Story[Tried]):
    """The first state is the whole of the student's own run. Each of the others is that run with one change."""

    layout = Layout(("ranking decay",), ratios=(1, 1), height=450)
    decay = Decay("L² error", "log", one_by_one=True)
    unit = "Change"

    def unfold(self, own: Start, changed: Mapping[str, Start]) -> Work[Tried]:
        trace = own().finish()
        yours = [step.errors.l2 for step in trace]
        self._noise = noise_of(trace[0]).l2
        improvements = changed if yours[-1] > self._noise else {}
        self._bars = 1 + len(improvements)
        yield Tried(YOURS, yours)
        for name, start in improvements.items():
            run = start()
            errors = [run.trace[0].errors.l2]
            for step in run:
                errors.append(step.errors.l2)
                yield None
            yield Tried(name, errors, run.trace.stop is not Stop.STEPS)
        return self._verdict()

    @property
    def finals(self) -> dict[str, float]:
        return {name: errors[-1] for name, errors, _ in self.states}

    def _verdict(self) -> str:
        finals = self.finals
        least = min(finals.values())
        if finals[YOURS] <= self._noise:
            return "Nothing limits this run, so no change is tried."
        if least <= self._noise:
            cures = [name for name, error in finals.items() if error <= self._noise]
            return f"What helps most, leaving only round-off: {listed(cures)}."
        if least > MUCH * finals[YOURS]:
            return "None of these changes lowers the error by as much as a third."
        cures = [name for name, error in finals.items() if number(error, 2) == number(least, 2)]
        return f"What helps most: {listed(cures)}."

    def curves(self) -> list[Curve]:
        styles = {"color": TARGET, "marker": "o", "lw": 3}, *SERIES
        pairs = zip(self.states, styles, strict=False)
        return [Curve(name, np.array(errors), style, noise=self._noise) for (name, errors, _), style in pairs]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        finals = self.finals
        title = "The error at the end"
        yield ranking_panel(axes["ranking"], title, [*finals], [*finals.values()], self._bars, self._noise)

    def table(self) -> Table:
        return tabulate("step", {f"L² error: {curve.label}": curve for curve in self.curves()})

    def caption(self, moment: Moment) -> str:
        name, errors, is_cut_short = self.states[moment.n]
        error = self.finals[name]
        yours = self.finals[YOURS]
        if yours <= self._noise:
            return "Your run is exact: its L² error is zero, to round-off."
        if moment.n == 0:
            return f"Your run ends with an L² error of {number(yours, 2)}. Which single change will lower it most?"
        if error <= self._noise:
            return f"With {name} and nothing else changed, the error is zero, to round-off."
        ratio = error / yours
        comparison = "about the same" if 0.995 <= ratio < 1.05 else f"{number(ratio, 2)} times yours"
        why = f" It finds no atom to take after {count(len(errors) - 1, 'step')}." if is_cut_short else ""
        return f"With {name} and nothing else changed, the error is {number(error, 2)}: {comparison}.{why}"
