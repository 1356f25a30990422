"""OGA on −u″ = f, for an f that the student types."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, cast

from matplotlib.axes import Axes

from ...numerics.arrays import Array
from ...player.controls import Choice, Typed, Whole
from ...player.greedy_story import GreedyStory, refusals
from ...player.settings import END, Scene, Settings, blame
from ...player.story import Picking, Story, phase, why_oga_stopped
from ...plots import interval
from ...plots.decay import Curve
from ...plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from ...plots.notation import number, sub
from ...poisson import IntervalStep, Poisson, start_oga
from ...poisson.interval.neurons import Neurons

EXAMPLES = (
    ("one arch", "sin(x)"),
    ("three arches", "9sin(3x)"),
    ("an even load", "1"),
    ("a step", "(x>1)"),
    ("a corner", "abs(x-1)"),
    ("a narrow load", "10exp(-200(x-1)^2)"),
    ("a singular load", "1/sqrt(x)"),
)


@dataclass(frozen=True, kw_only=True)
class Equation(Settings):
    f: Annotated[str, Typed("f(x): type, then Enter", EXAMPLES)] = "sin(x)"
    k: Annotated[int, Choice("Power k", (1, 2, 3, 4, 5))] = 2
    steps: Annotated[int, Whole("Steps, up to 256", 1, 256)] = 32

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene(
                "One arch",
                "Watch uₙ close in on u, and then the residual’s magnification.",
                cls(),
            ),
            Scene("Narrow load", "The kinks gather near x = 1, where the string bends.", cls(f=EXAMPLES[5][1]), END),
            Scene("Higher power", "k = 3 falls faster than the pale, pinned k = 2.", cls(k=3), END, pinned=cls()),
        ]

    def story(self) -> Story:
        with blame("f"):
            return EquationStory(start_oga(Poisson(self.f), self.k, self.steps, picks=self.picks), self.picks)

    def recipe(self) -> str:
        return f"trace = ow.oga(ow.Poisson({self.f!r}), k={self.k}, steps={self.steps}, picks={self.picks})"


class EquationStory(GreedyStory[IntervalStep]):
    layout, title, scale = interval.LAYOUT, "Error ‖u − uₙ‖", "log"
    picking = Picking("scores", strides=(16, 4097))  # up and down change ω
    phases = (
        phase("score", "[s:s(g)] = ∫ f g − ∫ [u:u′_{n−1}] g′", "scores"),
        phase("choose", "[g:g_{n}] = the g with the largest |[s:s(g)]|", "atom"),
        phase("project", "∫ [u:u′_{n}] [g:g′_{i}] = ∫ f [g:g_{i}] for i = 1 … n", "fit"),
        phase("residual", "[r:r_{n}] = u − [u:u_{n}]", "residual"),
    )

    def work(self) -> None:
        super().work()
        self.trace[-1].errors  # noqa: B018  (measured within the slice of work, and kept for the picture)

    def reason(self) -> str:
        return why_oga_stopped(self.trace)

    def curves(self) -> list[Curve]:
        return interval.error_curves([step.errors for step in self.trace])

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return interval.draw(axes, self.trace)

    def name(self, atom: int) -> str:
        return interval.atom_name(self.trace[0], atom)

    def targets(self, n: int) -> tuple[Array, Array]:
        return cast(Neurons, self.trace[0].dictionary).bias, super().targets(n)[1]

    def sentence(self, moment: Moment) -> str:
        step, before = self.trace[moment.n], self.trace[max(moment.n - 1, 0)]
        if step.atom is None:
            return (
                f"The start is u₀ = 0, with an H¹ error of {number(step.errors.h1)}. The solution u is drawn for you "
                "to compare with: the algorithm sees only f."
            )
        scores, g = before.scores, f"g{sub(step.n)}"
        if moment.phase == SCORE:
            earlier = " Atoms chosen earlier score 0, to round-off." if before.n else ""
            return (
                f"All {len(scores):,} atoms are scored from f and u{sub(before.n)} alone. The scores run from "
                f"{number(scores.min())} to {number(scores.max())}.{earlier}"
            )
        kink = interval.new_kink(self.trace, step.n)
        where = f"has its kink at x = {number(kink[0])}" if len(kink) else "has no kink inside the interval"
        winner = " ".join([f"{g} scores {number(scores[step.atom])} and {where}.", *refusals(self.trace, step.n)])
        if moment.phase == CHOOSE:
            return f"{'Your pick' if self.by_hand(step.n) else 'The winner'} has {self.name(step.atom)}. {winner}"
        if moment.phase == PROJECT:
            moved = abs(step.coefficients[:-1] - before.coefficients).max(initial=0)
            refit = f", and the earlier ones move by up to {number(moved)}" * (before.n > 0)
            return (
                f"u{sub(step.n)} is the function of least energy in the span of the chosen atoms. "
                f"{g} gets the coefficient {number(step.coefficients[-1])}{refit}."
            )
        h1, l2 = (f"from {number(old)} to {number(new)}" for old, new in _changes(before, step))
        if moment.phase == RESIDUAL:
            return f"r{sub(step.n)} is orthogonal to every chosen atom. The H¹ error goes {h1}, the L² error {l2}."
        return f"{winner} After the projection the H¹ error goes {h1}, the L² error {l2}."


def _changes(before: IntervalStep, step: IntervalStep) -> list[tuple[float, float]]:
    return [(before.errors.h1, step.errors.h1), (before.errors.l2, step.errors.l2)]
