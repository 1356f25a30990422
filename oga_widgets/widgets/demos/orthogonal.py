"""Lesson 1b: what goes wrong without the projection, and without normalised columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes

from ...numerics.arrays import Array
from ...player.controls import Choice, Slider, Whole
from ...player.greedy_story import GreedyStory
from ...player.settings import END, Scene, Settings
from ...player.story import Picking, Story
from ...plots import general, matrix, plane
from ...plots.decay import Curve
from ...plots.layout import Layout
from ...plots.moment import Moment, Update
from ...plots.notation import number, sub
from ...plots.round_off import NOISE
from ...plots.style import SERIES
from ...sparse import Planted, SparseStep, omp, start_omp
from ...sparse.shortcut import start_shortcut, unscaled
from .matrix import MatrixStory
from .plane import LENGTH, arrows

SMALLEST = 1e-9  # share of y to which the zigzag is followed: round-off would soon spoil its factor, and then end it


@dataclass(frozen=True, kw_only=True)
class Zigzag(Settings):
    angle: Annotated[float, Slider("Angle between the atoms, in degrees", 10, 90, 5, ".0f")] = 30

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("30°", "Watch which atoms each method takes.", cls()),
            Scene("15°", "The nearer the atoms, the slower the zigzag.", cls(angle=15), END),
            Scene("90°", "With orthogonal atoms the two methods are the same.", cls(angle=90), END),
        ]

    def story(self) -> Story:
        return ZigzagStory(arrows((0, self.angle)), LENGTH * arrows(self.angle / 2 + 70))


class ZigzagStory(GreedyStory[SparseStep]):
    layout = Layout(("pure orthogonal decay",), ratios=(1, 1, 1.05), height=400)

    def __init__(self, A: Array, y: Array) -> None:
        super().__init__(start_omp(A, y, steps=24, tol=SMALLEST, refit=False))
        self.orthogonal = omp(A, y)
        self._right_angle = abs(A[:, 0] @ A[:, 1]) <= NOISE

    def reason(self) -> str:
        if self._right_angle:
            return "at a right angle, matching pursuit lands on y too"
        left = number(self.trace[-1].residual_norm / LENGTH, 2)
        return f"matching pursuit's relative error is {left}. More steps would shrink it, but never to zero"

    def curves(self) -> list[Curve]:
        traces = {"matching pursuit": self.trace, "OMP": self.orthogonal}
        pairs = zip(traces.items(), SERIES[1::-1], strict=True)
        return [matrix.relative_errors(trace)[0]._replace(label=name, style=style) for (name, trace), style in pairs]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        room = np.array([self.trace[0].residual - step.residual for step in self.trace])
        yield plane.path_panel(axes["pure"], self.trace, "Matching pursuit takes", room)
        yield plane.path_panel(axes["orthogonal"], self.orthogonal, "OMP takes", room)

    def sentence(self, moment: Moment) -> str:
        step, before = self.trace[moment.n], self.trace[moment.n - 1]
        if step.atom is None:
            return "Both methods start at the origin and score alike. Only OMP refits the earlier coefficients."
        if step.n == 1:
            return f"Both take a{sub(step.atom)}, and move along it to the point nearest to y."
        atom = f"a{sub(step.atom)} again" if step.atom in before.support else f"a{sub(step.atom)}"
        if self._right_angle:
            return f"Both take {atom}, and land on y. The atoms are orthogonal, so OMP's refit changes nothing."
        factor = number(step.residual_norm / before.residual_norm)
        rival = "OMP refits both coefficients, and lands on y." if step.n == 2 else "OMP finished in step 2."
        return f"Matching pursuit takes {atom}, and its residual's length is multiplied by {factor}. {rival}"


@dataclass(frozen=True, kw_only=True)
class Shortcut(Settings):
    normalise: Annotated[str, Choice("Normalise the columns", ("off", "on"))] = "off"
    project: Annotated[str, Choice("Project", ("off", "on"))] = "off"
    lengths: Annotated[str, Choice("Lengths of the columns", ("alike", "unequal"))] = "alike"
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Shortcut", "This method is wrong. Watch the size of β, and which column is taken.", cls()),
            Scene("Normalise", "The explosion is gone, but the coefficients still miss.", cls(normalise="on"), END),
            Scene("Unequal", "Projection alone fails: long columns win.", cls(project="on", lengths="unequal"), END),
            Scene("Both", "This is OMP, and it is exact.", cls(normalise="on", project="on", lengths="unequal"), END),
        ]

    def story(self) -> Story:
        problem = unscaled(spread=10 if self.lengths == "unequal" else 1, seed=self.seed)
        return ShortcutStory(problem, self.normalise == "on", self.project == "on", self.picks)


class ShortcutStory(MatrixStory):
    layout = Layout(("scores lengths decay", "fit residual decay"), ratios=(1.5, 1.1, 1), height=450)
    scale, phases, picking = "semilog", (), Picking("scores", bars=True)

    def __init__(self, problem: Planted, normalize: bool, project: bool, picks: tuple[int, ...]) -> None:
        A, y, truth = problem
        super().__init__(start_shortcut(A, y, 5, normalize, project, picks), truth, picks)
        self._lengths, self._project = np.linalg.norm(A, axis=0), project
        self._method = {
            (False, False): "the shortcut, which is wrong",
            (True, False): "matching pursuit",
            (False, True): "OMP with raw scores",
            (True, True): "OMP",
        }[normalize, project]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield general.scores_panel(axes["scores"], self.trace)
        yield matrix.lengths_panel(axes["lengths"], self.trace, self._lengths, self.truth)
        yield matrix.beta_panel(axes["fit"], self.trace, self.truth)
        yield matrix.residual_panel(axes["residual"], self.trace, "y − Aβ")

    def sentence(self, moment: Moment) -> str:
        step, before = self.trace[moment.n], self.trace[moment.n - 1]
        if step.atom is None:
            low, high = (number(length, 2) for length in (self._lengths.min(), self._lengths.max()))
            return f"This is {self._method}. y is made of 5 of the 200 columns, whose lengths run from {low} to {high}."
        kind = "a true one" if self.truth[step.atom] else "not a true one"
        move = "All coefficients are refitted" if self._project else "Only its coefficient changes"
        after = 0 if self.trace.is_exact(step.n) else number(step.residual_norm)
        return (
            f"Column {step.atom} is taken{' again' * (step.atom in before.support)}: {kind}, of length "
            f"{number(self._lengths[step.atom])}. {move}, and ‖r‖ goes from {number(before.residual_norm)} to {after}."
        )
