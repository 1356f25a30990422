"""OGA on −u″ = f, for an f that the student types or draws."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from matplotlib.axes import Axes

from ...greedy import Trace
from ...player.controls import Choice, Whole
from ...player.drawing import Drawable, Drawing
from ...player.greedy_story import GreedyStory, Telling, growing
from ...player.handles import Handle
from ...player.narration import Narrator, Wording
from ...player.settings import END, Recipe, Scene, Settings, blame
from ...player.story import Decay, Story
from ...plots import interval
from ...plots.decay import Curve
from ...plots.moment import Update
from ...plots.notation import number
from ...plots.places import is_constant
from ...poisson import IntervalStep, Poisson, start_oga
from . import load

BLOCKS = "10sign(cos(3.2x))"
NARROW = "10exp(-200(x-1)^2)"
EXAMPLES = (
    ("four blocks", BLOCKS),
    ("one arch", "sin(x)"),
    ("three arches", "9sin(3x)"),
    ("an even load", "1"),
    ("a step", "(x>1)"),
    ("a corner", "abs(x-1)"),
    ("a narrow load", NARROW),
    ("a singular load", "1/sqrt(x)"),
)
OGA = Wording(
    formulas=(
        "[s:s(g)] = ∫ f g − ∫ [u:u′_{n−1}] g′",
        "[g:g_{n}] = the g with the largest |[s:s(g)]|",
        "∫ [u:u′_{n}] [g:g′_{i}] = ∫ f [g:g_{i}] for i = 1 … n",
        "[r:r_{n}] = u − [u:u_{n}]",
    ),
    scoring=("All {atoms} atoms are scored from f and u{before} alone.",),
    projection=("u{n} is the sum of the chosen atoms that is nearest to u, in the energy norm.",),
    refit=("", "Both coefficients are refitted.", "All {steps} coefficients are refitted."),
    residual=("r{n} is orthogonal to every chosen atom.",),
)
ERRORS = Decay("Errors of uₙ", "log")
ERROR_COLUMNS = {"step": "step.n", f"{ERRORS.title}: H¹": "step.errors.h1", f"{ERRORS.title}: L²": "step.errors.l2"}


@dataclass(frozen=True, kw_only=True)
class Equation(Settings):
    f: Annotated[str | Drawing, Drawable("f(x)", EXAMPLES, symbol="f", hint="type, then Enter")] = "sin(x)"
    k: Annotated[int, Choice("Power k", (1, 2, 3, 4, 5))] = 2
    steps: Annotated[int, Whole("Steps", 1, 256, hint="up to 256")] = 32

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("One arch", "The model problem. Watch uₙ close in on u, and then the residual’s scale.", cls()),
            Scene("Narrow load", "The kinks gather near x = 1, where the string bends.", cls(f=NARROW), END),
            Scene("Higher power", "k = 3 falls faster than the pale, pinned k = 2.", cls(k=3), END, pinned=cls()),
        ]

    def story(self) -> Story:
        with blame("f"):
            problem = Poisson(load.as_argument(self.f))
            run = start_oga(problem, self.k, self.steps, picks=self.picks)
        name = partial(interval.atom_name, run.trace[0])
        telling = Telling(
            interval.WITH_LOAD,
            panels=self._panels,
            curves=error_curves,
            caption=Narrator(OGA, _opening, by_parameters(run.trace, name), self.picks, where_the_kink_is),
            name=name,
            phases=OGA.phases(),
            decay=ERRORS,
        )
        return GreedyStory(growing(run), telling)

    def handles(self) -> list[Handle]:
        return [load.pencil(self.f, "load")]

    def recipe(self) -> Recipe:
        lines = [
            f"problem = ow.Poisson({load.as_source(self.f)})",
            f"trace = ow.oga(problem, k={self.k}, steps={self.steps}, picks={self.picks})",
        ]
        recipe = Recipe(lines, ERROR_COLUMNS | {"atom": "step.atom"})
        return recipe if isinstance(self.f, str) else recipe._replace(imports=("import numpy as np", *recipe.imports))

    def _panels(self, axes: dict[str, Axes], trace: Trace[IntervalStep]) -> Iterator[Update]:
        interval.load_panel(axes["load"], *load.outline(self.f))
        return interval.draw(axes, trace)


def error_curves(trace: Trace[Any]) -> list[Curve]:
    return interval.error_curves([step.errors for step in trace])


def by_parameters(trace: Trace[Any], parameters: Callable[[int], str]) -> Callable[[int], str]:
    """How a sentence names the atoms of OGA."""
    return lambda atom: "a constant" if is_constant(trace, atom) else f"the atom at {parameters(atom)}"


def _opening(trace: Trace[IntervalStep]) -> str:
    return (
        f"The start is u₀ = 0, with an H¹ error of {number(trace[0].errors.h1)}. The solution u is drawn for you "
        "to compare with: the algorithm sees only f."
    )


def where_the_kink_is(trace: Trace[IntervalStep], n: int) -> str:
    kink = interval.new_kink(trace, n)
    return (
        f"It has its kink at x = {interval.place(trace[0], kink[0])}."
        if len(kink)
        else "It has no kink inside the interval."
    )
