"""The sandbox: any problem −(a·u′)′ + c·u = f on an interval, by any variant of the loop."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated, Any, Self

from matplotlib.axes import Axes

from ...greedy import Run, Trace
from ...player.controls import Choice, Menu, Number, Typed, Whole, value_of
from ...player.drawing import Drawable, Drawing
from ...player.greedy_story import GreedyStory, Telling, growing
from ...player.handles import Handle
from ...player.narration import Narrator, Wording
from ...player.settings import VIEW, Recipe, Scene, Settings
from ...player.story import Story
from ...plots import interval, material
from ...plots.moment import Update
from ...plots.notation import number
from ...plots.round_off import is_solved
from ...poisson import Dirichlet, IntervalStep, Neumann, Poisson, start_oga
from ...poisson.interval.region import FEWEST_CELLS, IntervalRegion
from . import load
from .limits import LimitsStory
from .poisson import ERROR_COLUMNS, ERRORS, OGA, by_parameters, error_curves, where_the_kink_is
from .statement import End, statement
from .weights import EXAMPLE, Weights, grips, listed_weights, point_loads

RUN, LIMITS = "the run", "what limits this run?"
VALUE, SLOPE = "value u", "slope u′"
ACTIVATIONS = {"ReLU": "relu", "tanh": "tanh", "Gaussian": "gaussian"}
RULES = {"largest score": "largest", "largest gain": "gain"}
PROJECTIONS = {"Gram–Schmidt": "gram-schmidt", "Cholesky": "cholesky", "Gram solve": "gram", "none": "none"}
QUADRATURES = {"cell by cell": None, "midpoint": "midpoint", "trapezoid": "trapezoid", "Gauss": "gauss"}
HIGHEST_K = 5
NEEDS_THE_CONSTANT = "Here the energy hardly sees the level of u, so the first atom must be the constant."


@dataclass(frozen=True, kw_only=True)
class Sandbox(Settings):
    start: Annotated[str, Number("From x =", half=True)] = "0"
    stop: Annotated[str, Number("To x =", half=True)] = "1"
    left: Annotated[str, Menu("Left end", (VALUE, SLOPE), half=True)] = VALUE
    at_left: Annotated[str, Number("Given at the left", half=True)] = "0"
    right: Annotated[str, Menu("Right end", (VALUE, SLOPE), half=True)] = VALUE
    at_right: Annotated[str, Number("Given at the right", half=True)] = "0"
    a: Annotated[str, Typed("Diffusion a(x)", echo=False)] = "1"
    c: Annotated[str, Typed("Reaction c(x)", echo=False)] = "0"
    f: Annotated[str | Drawing, Drawable("Load f(x)", echo=False)] = "-1"
    weights: Annotated[str, Weights("Point loads", hint=f"as in {EXAMPLE}")] = "-10 at 0.2"
    k: Annotated[int, Menu("Power k", (1, 2, 3, 4, HIGHEST_K), hint="for ReLU", half=True)] = 2
    steps: Annotated[int, Whole("Steps", 1, 128, hint="up to 128", half=True)] = 16
    probe: Annotated[str, Number("Read u at x =")] = field(default="0.5", metadata=VIEW)
    show: Annotated[str, Choice("Show", (RUN, LIMITS))] = RUN
    activation: Annotated[str, Menu("Activation", tuple(ACTIVATIONS), half=True, rare=True)] = "ReLU"
    rule: Annotated[str, Menu("Rule", tuple(RULES), half=True, rare=True)] = "largest score"
    projection: Annotated[str, Menu("Projection", tuple(PROJECTIONS), rare=True)] = "Gram–Schmidt"
    quadrature: Annotated[str, Menu("Quadrature", tuple(QUADRATURES), half=True, rare=True)] = "cell by cell"
    nodes: Annotated[int, Menu("Its nodes", (16, 64, 256, 1024), half=True, rare=True)] = 64

    @classmethod
    def scenes(cls) -> list[Scene]:
        wall = cls(stop="0.3", at_left="20", a="0.8(x<0.2) + 0.04(x>=0.2)", f="0", weights="", probe="0.2")
        fin = cls(at_left="80", right=SLOPE, c="9", f="0", weights="", probe="1")
        rod = cls(stop="2", left=SLOPE, at_right="20", f="30(x<1)", weights="", probe="0")
        return [
            Scene("Hanging weight", "A string sags, and has a corner at the weight. Drag the weight.", cls()),
            Scene("Wall", "Brick, then foam, from 20 °C to 0 °C. Nearly all of the fall is in the foam.", wall),
            Scene("Cooling fin", "Its base is 80 °C above the air, and it loses heat all along.", fin),
            Scene("Insulated rod", "Its left half is heated, and the heat can leave only at the right.", rod),
        ]

    @cached_property
    def problem(self) -> Poisson:
        if point_loads(self.weights).keys() & self._domain:
            raise ValueError("A point load must hang inside the domain. To pull at an end, give that end a slope.")
        return Poisson(load.as_argument(self.f, self._domain), **self._equation())

    def run(self, **changes: Any) -> Run[IntervalStep]:
        return start_oga(self.problem, **self._method() | changes)

    def improvements(self) -> dict[str, dict[str, Any]]:
        """Single changes to the method, each as options of `oga`. Only those that change something."""
        method = self._method()
        changes: dict[str, dict[str, Any]] = {"twice the steps": {"steps": 2 * self.steps}}
        if self.activation == "ReLU":
            changes[f"k = {self.k + 1}"] = {"k": min(self.k + 1, HIGHEST_K)}
            changes["a finer grid of kinks"] = {"cells": 4 * FEWEST_CELLS}
        changes["ReLU neurons"] = {"activation": "relu"}
        changes["the gain rule"] = {"rule": "gain"}
        changes["Gram–Schmidt"] = {"projection": "gram-schmidt"}
        changes["integrals cell by cell"] = {"quadrature": None, "nodes": None}
        return {name: change for name, change in changes.items() if method | change != method}

    def story(self) -> Story:
        story: Story
        if self.show == LIMITS:
            story = LimitsStory(self.run, {name: partial(self.run, **new) for name, new in self.improvements().items()})
        else:
            story = self._story_of_the_run()
        left = End(self.start, self.left == SLOPE, self.at_left)
        right = End(self.stop, self.right == SLOPE, self.at_right)
        story.statement = statement(self.a, self.c, self.f, listed_weights(self.weights), left, right)
        return story

    def handles(self) -> list[Handle]:
        if self.show == LIMITS:
            return []
        return [*grips(self.weights, self.problem, "fit"), load.pencil(self.f, "load", self._domain, self._usual_load)]

    def pick(self, story: Story, n: int, index: int) -> Scene:
        if n <= 1 and self.problem.region.constant_height:
            raise ValueError(NEEDS_THE_CONSTANT)
        return super().pick(story, n, index)

    def beside(self, shown: Self) -> Self:
        return self.changed(show=shown.show)

    def recipe(self) -> Recipe | None:
        if self.show == LIMITS:
            return None
        equation = self._equation()
        left, right = equation.pop("boundary")
        arguments = [load.as_source(self.f, self._domain), f"boundary=(ow.{left!r}, ow.{right!r})"]
        arguments += [f"{name}={value!r}" for name, value in equation.items()]
        options = ", ".join(f"{name}={value!r}" for name, value in (self._method() | {"picks": self.picks}).items())
        lines = ["problem = ow.Poisson(", *(f"    {argument}," for argument in arguments), ")"]
        recipe = Recipe([*lines, f"trace = ow.oga(problem, {options})"], ERROR_COLUMNS | {"atom": "step.atom"})
        return recipe if isinstance(self.f, str) else recipe._replace(imports=("import numpy as np", *recipe.imports))

    @property
    def _domain(self) -> tuple[float, float]:
        return value_of(self.start), value_of(self.stop)

    @property
    def _usual_load(self) -> float:
        """About the f that would move u by as much as its boundary values are large."""
        region = self.problem.region
        assert isinstance(region, IntervalRegion)
        operator = region.operator
        stiffness = 8 * operator.diffusion.low / region.interval.length**2 + operator.reaction.mean
        return stiffness * max(map(abs, region.loads.lift))

    def _equation(self) -> dict[str, Any]:
        """The arguments of ow.Poisson, but for f."""
        conditions = {VALUE: Dirichlet, SLOPE: Neumann}
        return {
            "domain": self._domain,
            "boundary": (
                conditions[self.left](value_of(self.at_left)),
                conditions[self.right](value_of(self.at_right)),
            ),
            "diffusion": self.a,
            "reaction": self.c,
            "point_loads": point_loads(self.weights),
        }

    def _method(self) -> dict[str, Any]:
        """The options of ow.oga."""
        quadrature = QUADRATURES[self.quadrature]
        return {
            "k": self.k,
            "steps": self.steps,
            "activation": ACTIVATIONS[self.activation],
            "rule": RULES[self.rule],
            "projection": PROJECTIONS[self.projection],
            "quadrature": quadrature,
            "nodes": self.nodes if quadrature else None,
        }

    def _story_of_the_run(self) -> GreedyStory:
        run = self.run(picks=self.picks)
        name = partial(interval.atom_name, run.trace[0])
        wording = self._wording()
        remark = where_the_kink_is if self.activation == "ReLU" else None
        telling = Telling(
            interval.WITH_LONG_STRING,
            panels=self._panels,
            curves=error_curves,
            caption=Narrator(wording, _opening, by_parameters(run.trace, name), self.picks, remark),
            name=name,
            phases=wording.phases(),
            decay=ERRORS,
        )
        return GreedyStory(growing(run), telling)

    def _wording(self) -> Wording:
        """Only what holds for this rule, this projection and this quadrature."""
        refits = self.projection != "none"
        choice = OGA.formulas[1]
        if self.rule == "largest gain":
            choice = "[g:g_{n}]: the largest |[s:s(g)]| / " + ("‖g_{⊥}‖" if refits else "‖g‖")
        atoms = "every chosen atom" if refits else "the newest atom"
        if QUADRATURES[self.quadrature]:
            projection = "u{n} has the least energy that the quadrature sees. That need not make it nearest to u."
            residual = f"To the quadrature, r{{n}} is orthogonal to {atoms}."
        else:
            projection = "Of all that the chosen atoms can add to u₀, u{n} is nearest to u, in the energy norm."
            residual = f"r{{n}} is orthogonal to {atoms}."
        return Wording(
            formulas=(
                "[s:s(g)] = load(g) − ⟨[u:u_{n−1}], g⟩",
                choice,
                "⟨[u:u_{n}], [g:g_{i}]⟩ = load([g:g_{i}]) for i " + ("≤ n" if refits else "= n"),
                OGA.formulas[3],
            ),
            scoring=("All {atoms} atoms are scored from the equation and u{before} alone.",),
            projection=(projection if refits else "Only the new atom is fitted.",),
            refit=OGA.refit if refits else ("",),
            residual=(residual,),
        )

    def _panels(self, axes: dict[str, Axes], trace: Trace[IntervalStep], probe: str | None = None) -> Iterator[Update]:
        interval.load_panel(axes["load"], *load.outline(self.f, self._domain, self._usual_load), self._domain)
        yield from interval.draw(axes, trace, keyed=material.shade_the_diffusion(axes["fit"], trace[0]))
        material.mark_the_weights(axes["fit"], self.problem)
        yield material.read_off(axes["fit"], trace, value_of(probe or self.probe))


def _opening(trace: Trace[IntervalStep]) -> str:
    start = trace[0]
    first = "The start u₀ is the straight line with the given values" if start.lift_height else "The start is u₀ = 0"
    which = "Any constant can be added to u, so the one of mean 0 is taken. " if start.floats else ""
    return (
        f"{which}{first}, with an H¹ error of {number(0 if is_solved(trace, 0) else start.errors.h1)}. "
        "The solution u is drawn for you to compare with: the algorithm sees only the equation."
    )
