"""Lesson 2c: four ways to get OGA wrong on the model problem −u″ = sin x, each with a switch that puts it right."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run, Stop
from ...player.controls import Choice, Whole
from ...player.settings import END, Scene, Settings
from ...player.story import Story, stopped
from ...plots.decay import Curve, decay_panel, guide
from ...plots.layout import Layout
from ...plots.moment import Moment, Update
from ...plots.notation import apart, number
from ...plots.study import energy_panel
from ...plots.style import FAINT, LEFTOVER, SCORES, SERIES
from ...poisson import IntervalStep, Poisson, start_oga
from ...poisson.quadrature import RULES
from ...poisson.wrong_data import start_with_f_in_the_gradient_slots
from .study import Study

TRUE = {"color": LEFTOVER, "marker": "o"}
LEAST = -np.pi / 4  # the energy of u = sin x
WRONG_DATA = "f (wrong)"


@dataclass(frozen=True, kw_only=True)
class Slots(Settings):
    data: Annotated[str, Choice("The gradient slots hold", (WRONG_DATA, "−F (right)"))] = WRONG_DATA

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Wrong data", "Compare the largest score with the true error.", cls()),
            Scene("Right data", "With −F in the gradient slots, both fall.", cls(data="−F (right)"), END),
        ]

    def story(self) -> Story:
        run = start_with_f_in_the_gradient_slots(32) if self.data == WRONG_DATA else start_oga(Poisson(), 2, 32)
        return SlotsStory({"OGA": run})


class SlotsStory(Study):
    title = "What is true, and what the solver sees"

    def curves(self) -> list[Curve]:
        scores = np.array([abs(step.scores).max() for step in self.trace])
        seen = Curve("largest score", scores, {"color": SCORES, "marker": "s", "ls": "--"})
        return [self.curve("OGA", "l2", TRUE, "true L² error"), seen]

    def sentence(self, moment: Moment) -> str:
        step = self.state(moment.n)
        return (
            f"The largest score, which is all that the solver sees, is {number(abs(step.scores).max(), 2)}. "
            f"The true L² error is {number(step.errors.l2)}."
        )


@dataclass(frozen=True, kw_only=True)
class Coarse(Settings):
    integrals: Annotated[str, Choice("Integrals", ("fixed nodes (wrong)", "exact (right)"))] = "fixed nodes (wrong)"
    rule: Annotated[str, Choice("Rule for fixed nodes", RULES)] = "trapezoid"
    nodes: Annotated[int, Whole("Nodes, up to 4096", 4, 4096)] = 32
    k: Annotated[int, Choice("Power k", (1, 2))] = 1

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("32 nodes", "Compare the discrete energy with the true one.", cls()),
            Scene("Exact", "With exact integrals the two energies agree.", cls(integrals="exact (right)"), END),
        ]

    def story(self) -> Story:
        if "right" in self.integrals:
            return CoarseStory({"OGA": start_oga(Poisson(), self.k, 12)})
        return CoarseStory(
            {"OGA": start_oga(Poisson(), self.k, 12, quadrature=self.rule, nodes=self.nodes, form="load")}
        )


class CoarseStory(Study):
    layout = Layout(("fit energy", "fit decay"), ratios=(1.1, 1), height=450)
    title = "True error"

    @property
    def ending(self) -> str | None:
        steps, nodes = len(self.trace) - 1, len(self.trace[0].quadrature.nodes)
        if steps == nodes and self.trace.stop is not Stop.STEPS:
            return stopped(steps, f"{nodes} nodes can tell no more than {nodes} atoms apart")
        return super().ending

    def curves(self) -> list[Curve]:
        return [self.curve("OGA", "h1", TRUE, "H¹")]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield from super().panels(axes)
        discrete, true = np.array([(step.energy, true_energy(step)) for step in self.trace]).T
        yield energy_panel(axes["energy"], discrete, true, LEAST)

    def sentence(self, moment: Moment) -> str:
        step = self.state(moment.n)
        if step.energy < LEAST - 1e-9:
            discrete, least = apart(step.energy, LEAST, 4)
            verdict = " No function has an energy that low."
        else:
            discrete, least = number(step.energy, 4), number(LEAST, 4)
            verdict = ""
        return (
            f"The discrete energy is {discrete}, and the true minimum is −π/4 = {least}.{verdict} "
            f"The true energy is {number(true_energy(step), 4)}."
        )


def true_energy(step: IntervalStep) -> float:
    return LEAST + step.errors.energy**2 / 2


@dataclass(frozen=True, kw_only=True)
class Penalty(Settings):
    boundary: Annotated[str, Choice("Boundary values by", ("penalty (levels off)", "shape function"))] = (
        "penalty (levels off)"
    )
    delta: Annotated[float, Choice("δ", (1e-2, 1e-3, 1e-4, 1e-5, 1e-6))] = 1e-5

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Penalty", "Watch the shape of the residual in the late steps.", cls()),
            Scene(
                "Larger δ",
                "A δ that is 100 times larger raises the floor 100 times.",
                cls(delta=1e-3),
                END,
                pinned=cls(),
            ),
        ]

    def story(self) -> Story:
        return PenaltyStory(self.delta, "penalty" in self.boundary)


class PenaltyStory(Study):
    def __init__(self, delta: float, penalty_first: bool) -> None:
        problems = {"penalty": Poisson(boundary="penalty", delta=delta), "shape function": Poisson()}
        super().__init__(
            {name: start_oga(problems[name], 2, 128) for name in list(problems)[:: 1 if penalty_first else -1]}
        )
        self._plateau = np.pi**0.5 * delta

    def curves(self) -> list[Curve]:
        styles = TRUE, {"color": FAINT, "marker": "s", "ls": "--"}
        curves = [self.curve(name, "l2", style) for name, style in zip(self.traces, styles, strict=True)]
        return [*curves, guide(f"√π·δ = {number(self._plateau, 2)}", 1, 128, self._plateau)]

    def sentence(self, moment: Moment) -> str:
        step = self.state(moment.n)
        end = number(round(float(step.u(0)), 14), 2)
        return f"At the left end, where u is 0, uₙ is {end}. The L² error is {number(step.errors.l2, 2)}."


MEASURABLE = 1e26  # the digits of a larger condition number are themselves lost in round-off
PROJECTIONS = {"Gram solve": "gram", "Cholesky": "cholesky", "Gram–Schmidt": "gram-schmidt"}


@dataclass(frozen=True, kw_only=True)
class Projections(Settings):
    projection: Annotated[str, Choice("Projection", tuple(PROJECTIONS))] = "Gram solve"
    k: Annotated[int, Choice("Power k", (2, 3, 4, 5))] = 5

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Gram solve", "Watch what happens soon after cond(G) nears 1/ε.", cls()),
            Scene("k = 2", "With a low power the three agree, and only their cost differs.", cls(k=2), END),
        ]

    def story(self) -> Story:
        names = sorted(PROJECTIONS, key=lambda name: name != self.projection)
        return ProjectionsStory(
            {name: start_oga(Poisson(), self.k, 128, projection=PROJECTIONS[name]) for name in names}
        )


class ProjectionsStory(Study):
    layout = Layout(("residual condition decay", "residual cost decay"), ratios=(0.9, 1, 1.1), height=450)
    title = "H¹ error"

    def __init__(self, runs: dict[str, Run[IntervalStep]]) -> None:
        super().__init__(runs)
        self._conditions: dict[int, float] = {}

    def work(self) -> None:
        super().work()
        if (step := self.trace[-1]).n not in self._conditions and (step.n in self.marks or self.trace.stop):
            self._conditions[step.n] = min(step.condition, MEASURABLE)

    def curves(self) -> list[Curve]:
        styles = dict(zip(PROJECTIONS, SERIES, strict=False))
        steps = range(self.marks[-1] + 1)  # a run that has stopped keeps its error
        return [
            Curve(name, np.array([self.state(n, name).errors.h1 for n in steps]), styles[name]) for name in self.traces
        ]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield from super().panels(axes)
        curves, known = self.curves(), self._conditions
        condition = Curve(
            "cond(G)", np.array([*known.values()]), curves[0].style, np.array([*known]), remark=self._said
        )
        limit = guide("1/ε: no digit is left", 1, self.marks[-1], 1 / np.finfo(float).eps)
        yield decay_panel(axes["condition"], "Condition number", [condition, limit], "log")
        slots = len(self.trace[0].residual)
        taken = [np.arange(len(trace)) for trace in self.traces.values()]
        costs = [Curve("", operations(c.label, n, slots), c.style) for c, n in zip(curves, taken, strict=True)]
        yield decay_panel(axes["cost"], "Multiplications in projection n", costs, "log")

    def _said(self, n: int) -> str:
        latest = [value for step, value in self._conditions.items() if step <= n][-1:]
        return "".join("over " * (value == MEASURABLE) + number(value, 2) for value in latest)

    def sentence(self, moment: Moment) -> str:
        step, slots = self.state(moment.n), len(self.trace[0].residual)
        if step.n == 0:
            return "All three projections solve the same equations. In exact arithmetic they would agree."
        costs = ", ".join(f"{name} {number(operations(name, step.n, slots), 2)}" for name in PROJECTIONS)
        return (
            f"After step {step.n} with {next(iter(self.traces))}, cond(G) is {self._said(step.n)} and the H¹ error is "
            f"{number(step.errors.h1, 2)}. Multiplications in that step, to leading order: {costs}."
        )


def operations(name: str, n: Any, slots: int) -> Any:
    """To leading order: an LU factorisation; three triangular solves; two passes there and back through n vectors."""
    return {"Gram solve": n**3 / 3, "Cholesky": 1.5 * n**2, "Gram–Schmidt": 4.0 * slots * n}[name]
