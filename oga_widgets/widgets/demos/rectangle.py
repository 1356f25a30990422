"""Lesson 2d: OGA on a rectangle, beside finite elements."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run
from ...numerics.arrays import Array
from ...player.controls import Choice, Typed, Whole
from ...player.greedy_story import GreedyStory, refusals
from ...player.settings import END, Scene, Settings, blame
from ...player.story import Picking, Story, phase, why_oga_stopped
from ...plots import interval, rectangle
from ...plots.decay import Curve, guide
from ...plots.moment import CHOOSE, PROJECT, SCORE, Moment, Update
from ...plots.notation import number, sub
from ...plots.style import FAINT, SERIES
from ...poisson import Poisson, RectangleStep, baseline, start_oga
from ...poisson.rectangle.ridges import OFFSETS

DOME, BUMP, RIDGE = "2pi^2 sin(pi x) sin(pi y)", "100exp(-50((x-0.3)^2+(y-0.6)^2))", "(1+pi^2) cos(pi x)"
EXAMPLES = (("a dome", DOME), ("an off-centre load", BUMP), ("one wave", RIDGE), ("an even load", "1"))
HARD, NEUMANN = "u = 0", "Neumann, c = 1"


@dataclass(frozen=True, kw_only=True)
class Square(Settings):
    f: Annotated[str, Typed("f(x, y): type, then Enter", EXAMPLES, variables="xy")] = DOME
    boundary: Annotated[str, Choice("Boundary", (HARD, NEUMANN))] = HARD
    width: Annotated[int, Choice("Width, for a height of 1", (1, 2, 3))] = 1
    k: Annotated[int, Choice("Power k", (1, 2, 3))] = 2
    steps: Annotated[int, Whole("Steps, up to 256", 1, 256)] = 48

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("A dome", "Watch the kinks cross the square, and the error break into ever finer cells.", cls()),
            Scene(
                "Off centre",
                "No symmetry helps here. Compare the H¹ curve with that of finite elements.",
                cls(f=BUMP),
                END,
            ),
            Scene(
                "A ridge",
                "u = cos πx needs only upright kinks, and beats the dotted slope.",
                cls(f=RIDGE, boundary=NEUMANN),
                END,
            ),
        ]

    def problem(self) -> dict[str, Any]:
        ends = {"boundary": "neumann", "reaction": 1} if self.boundary == NEUMANN else {}
        return {"f": self.f, "domain": ((0, self.width), (0, 1)), **ends}

    def story(self) -> Story:
        with blame("f"):
            run = start_oga(Poisson(**self.problem()), self.k, self.steps, picks=self.picks)
            return SquareStory(run, self.picks, self.steps)

    def recipe(self) -> str:
        problem = ", ".join(f"{name}={value!r}" for name, value in self.problem().items())
        return f"trace = ow.oga(ow.Poisson({problem}), k={self.k}, steps={self.steps}, picks={self.picks})"


class SquareStory(GreedyStory[RectangleStep]):
    layout, title, scale = rectangle.LAYOUT, "Error ‖u − uₙ‖", "log"
    picking = Picking("scores", strides=(OFFSETS, 1))
    phases = (
        phase("score", "[s:s(g)] = ∫ f g − ⟨[u:u_{n−1}], g⟩", "scores"),
        phase("choose", "[g:g_{n}] = the g with the largest |[s:s(g)]|", "atom"),
        phase("project", "⟨[u:u_{n}], [g:g_{i}]⟩ = ∫ f [g:g_{i}] for i = 1 … n", "fit"),
        phase("residual", "[r:r_{n}] = u − [u:u_{n}]", "residual"),
    )

    def __init__(self, run: Run[RectangleStep], picks: tuple[int, ...], steps: int) -> None:
        super().__init__(run, picks)
        self._problem, self._k, self._asked = self.trace[0].problem, self.trace[0].dictionary.k, steps
        self._accuracy, self.elements = self._problem.series.accuracy.h1, dict[int, float]()

    def work(self) -> None:
        super().work()
        self.trace[-1].errors  # noqa: B018  (measured within the slice of work, and kept for the picture)
        side, extra = round(self.steps**0.5), -1 if self._problem.boundary == "hard" else 1
        if side**2 == self.steps and side > extra and (side - extra) % self._k == 0:  # a grid has just so many unknowns
            self.elements[self.steps] = baseline(self._problem, "finite elements", self.steps, self._k).errors.h1

    def reason(self) -> str:
        return why_oga_stopped(self.trace)

    def curves(self) -> list[Curve]:
        h1, l2 = interval.error_curves([step.errors for step in self.trace])
        unknowns, errors = np.array([*self.elements], dtype=int), np.array([*self.elements.values()])

        def remark(n: int) -> str:
            return "".join(f"{number(self.elements[m], 2)} at n = {m}" for m in unknowns[unknowns <= n][-1:])

        curves = [h1, l2, Curve("elements, H¹", errors, SERIES[2], unknowns, remark=remark)]
        if self.steps > 8:
            rate = (2 * self._k + 1) / 4
            end = 3 * h1.values[8] * (8 / self._asked) ** rate
            curves.append(guide(f"the theorem's slope, {number(-rate)}", 8, self._asked, end, rate))
        # Far below the curves, the reference's own error is only named, so that it does not stretch the axis.
        height = self._accuracy if self._accuracy > l2.values.min() / 100 else np.nan
        floor = guide(f"reference's error: {number(self._accuracy, 1)}", 1, self._asked, height)
        return [*curves, floor._replace(style={"color": FAINT, "lw": 3})]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return rectangle.draw(axes, self.trace)

    def name(self, atom: int) -> str:
        return rectangle.ridge_name(self.trace[0], atom)

    def targets(self, n: int) -> tuple[Array, Array]:
        return rectangle.places(np.arange(len(self.trace[0].dictionary.lengths)))

    def sentence(self, moment: Moment) -> str:
        step, before = self.trace[moment.n], self.trace[max(moment.n - 1, 0)]
        if step.atom is None:
            return (
                f"The start is u₀ = 0, so the error is u itself, with an H¹ norm of {number(step.errors.h1)}. "
                + rectangle.SHADES
            )
        scores, g = before.scores, f"g{sub(step.n)}"
        if moment.phase == SCORE:
            return f"All {len(scores):,} ridges are scored, from {number(scores.min())} to {number(scores.max())}."
        whose = ", your pick," * self.by_hand(step.n)
        chosen = f"{g}{whose} has {self.name(step.atom)}, and scores {number(scores[step.atom])}."
        chosen = " ".join([chosen, *refusals(self.trace, step.n)])
        if moment.phase == CHOOSE:
            return chosen
        if moment.phase == PROJECT:
            return f"The products of {g} with all atoms are integrated exactly, and every coefficient is refitted."
        change = f"The H¹ error goes from {number(before.errors.h1)} to {number(step.errors.h1)}."
        return change if moment.phase is not None else f"{chosen} {change}"
