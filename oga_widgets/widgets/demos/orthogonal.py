"""Lesson 1b: what goes wrong without the projection, and without normalised columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Trace
from ...numerics.arrays import Array
from ...player.controls import Choice, Slider, Whole
from ...player.greedy_story import GreedyStory, Telling, growing
from ...player.narration import ending
from ...player.settings import END, Scene, Settings
from ...player.story import Decay, Story
from ...plots import matrix, plane
from ...plots.decay import Curve
from ...plots.layout import Layout
from ...plots.moment import Moment, Update
from ...plots.notation import number, sub
from ...plots.round_off import NOISE
from ...plots.scores import scores_panel
from ...plots.style import SERIES
from ...sparse import SparseStep, omp, start_omp
from ...sparse.shortcut import start_shortcut, unscaled
from .matrix import beside_the_truth
from .plane import LENGTH, arrows

SMALLEST = 1e-9  # share of y to which the zigzag is followed: round-off would soon spoil its factor, and then end it
ORTHOGONAL = SERIES[0]  # the styles of the two methods
PURE = SERIES[3]
OFF = "off"
ON = "on"
SPREADS = {"alike": 1, "unequal": 10}  # the greatest factor by which a column is stretched
METHODS = {  # by whether the columns are normalised, and whether y is projected
    (OFF, OFF): "the shortcut, which is wrong",
    (ON, OFF): "matching pursuit",
    (OFF, ON): "OMP with raw scores",
    (ON, ON): "OMP",
}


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
        A = arrows((0, self.angle))
        y = LENGTH * arrows(self.angle / 2 + 70)
        orthogonal = omp(A, y)
        right_angle = bool(abs(A[:, 0] @ A[:, 1]) <= NOISE)
        telling = Telling(
            Layout(("pure orthogonal decay",), ratios=(1, 1, 1.05), height=400),
            panels=partial(_paths, orthogonal=orthogonal),
            curves=partial(_both_errors, orthogonal=orthogonal),
            caption=partial(_zigzag_caption, right_angle=right_angle),
            ending=partial(_zigzag_ending, right_angle=right_angle),
        )
        return GreedyStory(growing(start_omp(A, y, steps=24, tol=SMALLEST, refit=False)), telling)


def _paths(axes: dict[str, Axes], pure: Trace[SparseStep], orthogonal: Trace[SparseStep]) -> Iterable[Update]:
    room = np.array([pure[0].residual - step.residual for step in pure])
    yield plane.path_panel(axes["pure"], pure, "Matching pursuit takes", PURE["color"], room)
    yield plane.path_panel(axes["orthogonal"], orthogonal, "OMP takes", ORTHOGONAL["color"], room)


def _both_errors(pure: Trace[SparseStep], orthogonal: Trace[SparseStep]) -> list[Curve]:
    return [
        matrix.relative_errors(pure)[0]._replace(label="matching pursuit", style=PURE),
        matrix.relative_errors(orthogonal)[0]._replace(label="OMP", style=ORTHOGONAL),
    ]


def _zigzag_caption(pure: Trace[SparseStep], moment: Moment, right_angle: bool) -> str:
    step, before = pure[moment.n], pure[moment.n - 1]
    if step.atom is None:
        return "Both methods start at the origin and score alike. Only OMP refits the earlier coefficients."
    if step.n == 1:
        return f"Both take a{sub(step.atom)}, and move along it to the point nearest to y."
    atom = f"a{sub(step.atom)} again" if step.atom in before.support else f"a{sub(step.atom)}"
    if right_angle:
        return f"Both take {atom}, and land on y. The atoms are orthogonal, so OMP's refit changes nothing."
    factor = number(step.residual_norm / before.residual_norm)
    rival = "OMP refits both coefficients, and lands on y." if step.n == 2 else "OMP finished in step 2."
    return f"Matching pursuit takes {atom}, and its residual's length is multiplied by {factor}. {rival}"


def _zigzag_ending(pure: Trace[SparseStep], right_angle: bool) -> str:
    if right_angle:
        return ending(pure, "at a right angle, matching pursuit lands on y too")
    left = number(pure[-1].residual_norm / LENGTH, 2)
    stopped = ending(pure, f"matching pursuit's relative error is {left}")
    return f"{stopped} More steps would shrink it, but never to zero."


@dataclass(frozen=True, kw_only=True)
class Shortcut(Settings):
    normalise: Annotated[str, Choice("Normalise the columns", (OFF, ON))] = OFF
    project: Annotated[str, Choice("Project", (OFF, ON))] = OFF
    lengths: Annotated[str, Choice("Lengths of the columns", tuple(SPREADS))] = "alike"
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Shortcut", "This method is wrong. Watch the size of β, and which column is taken.", cls()),
            Scene("Normalise", "The explosion is gone, but the coefficients still miss.", cls(normalise=ON), END),
            Scene("Unequal", "Projection alone fails: long columns win.", cls(project=ON, lengths="unequal"), END),
            Scene("Both", "This is OMP, and it is exact.", cls(normalise=ON, project=ON, lengths="unequal"), END),
        ]

    def story(self) -> Story:
        A, y, truth = unscaled(spread=SPREADS[self.lengths], seed=self.seed)
        lengths = np.linalg.norm(A, axis=0)
        telling = beside_the_truth(truth, self.picks)._replace(
            layout=Layout(("scores lengths decay", "fit residual decay"), ratios=(1.5, 1.1, 1), height=450),
            panels=partial(_shortcut_panels, lengths=lengths, truth=truth),
            caption=partial(self._caption, lengths=lengths, truth=truth),
            phases=(),
            decay=Decay(scale="semilog"),
        )
        run = start_shortcut(A, y, 5, self.normalise == ON, self.project == ON, self.picks)
        return GreedyStory(growing(run), telling)

    def _caption(self, trace: Trace[SparseStep], moment: Moment, lengths: Array, truth: Array) -> str:
        step, before = trace[moment.n], trace[moment.n - 1]
        if step.atom is None:
            return (
                f"This is {METHODS[self.normalise, self.project]}. y is made of 5 of the 200 columns, whose lengths "
                f"run from {number(lengths.min(), 2)} to {number(lengths.max(), 2)}."
            )
        taken = "taken again" if step.atom in before.support else "taken"
        kind = "a true one" if truth[step.atom] else "not a true one"
        move = "All coefficients are refitted" if self.project == ON else "Only its coefficient changes"
        after = 0 if trace.is_exact(step.n) else step.residual_norm
        return (
            f"Column {step.atom} is {taken}: {kind}, of length {number(lengths[step.atom])}. "
            f"{move}, and ‖r‖ goes from {number(before.residual_norm)} to {number(after)}."
        )


def _shortcut_panels(axes: dict[str, Axes], trace: Trace[SparseStep], lengths: Array, truth: Array) -> Iterable[Update]:
    yield scores_panel(axes["scores"], trace)
    yield matrix.lengths_panel(axes["lengths"], trace, lengths, truth)
    yield matrix.beta_panel(axes["fit"], trace, truth)
    yield matrix.residual_panel(axes["residual"], trace, "y − Aβ")
