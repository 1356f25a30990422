"""A trace that was made elsewhere, in the player. Its captions assume no rule and no projection."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Trace
from ...greedy.rules import leaders
from ...player.greedy_story import refusals
from ...player.settings import PRIVATE, Settings
from ...player.story import Story, phase, stopped, why_oga_stopped
from ...plots.decay import Curve
from ...plots.general import score_formula
from ...plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from ...plots.notation import count, number, sub
from ...plots.rectangle import SHADES
from ...plots.views import view_of
from ...poisson import PoissonStep, RectangleStep


@dataclass(frozen=True, kw_only=True)
class Given(Settings):
    trace: Trace[Any] = field(metadata=PRIVATE)

    def story(self) -> Story:
        return GivenStory(self.trace)


class GivenStory(Story):
    """The steps exist already. They are let in one by one, since measuring their errors takes time."""

    def __init__(self, whole: Trace[Any]) -> None:
        self._whole = whole
        self.trace = whole if len(whole) == 1 else Trace(whole[:1], None)
        view = view_of(self.trace)
        self.layout = view.layout
        self.title = view.title
        self.scale = view.scale
        self._name = view.name
        per_length = " / ‖g‖" if whole[0].normalized else ""
        self.phases = (
            phase("score", f"[s:s(g)] = ⟨g, [r:r_{{n−1}}]⟩{per_length}", "scores"),
            phase("choose", "[g:g_{n}] = one of the atoms g", "atom" if "atom" in view.panels else "scores"),
            phase("project", "[u:u_{n}] = Σ c_{i} [g:g_{i}]", "fit"),
            phase("residual", "[r:r_{n}] = u − [u:u_{n}]", "residual" if "residual" in view.panels else "decay"),
        )

    @property
    def marks(self) -> Sequence[int]:
        return range(len(self.trace))

    @property
    def ending(self) -> str | None:
        whole = self._whole
        if self.trace is not whole:
            return None
        if whole.stop is None:
            return f"The trace holds {count(len(whole) - 1, 'step')} of a run that had not ended."
        reason = why_oga_stopped(whole) if isinstance(whole[0], PoissonStep) else whole.stop.value
        return stopped(len(whole) - 1, reason)

    def work(self) -> None:
        known = len(self.trace) + 1
        self.trace = self._whole if known == len(self._whole) else Trace(self._whole[:known], None)
        self.trace[-1].measures()

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return [panel(axes[name]) for name, panel in view_of(self.trace).panels.items()]

    def curves(self) -> list[Curve]:
        return view_of(self.trace).curves

    def table(self) -> list[dict[str, Any]]:
        columns = self._whole.table()
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def sentence(self, moment: Moment) -> str:
        n = moment.n
        if n == 0:
            start = f"The start is u₀ = 0, with {count(len(self.trace[0].dictionary.lengths), 'atom')} to choose from."
            return f"{start} {SHADES}" if isinstance(self.trace[0], RectangleStep) else start
        if moment.phase is None:
            return f"{self._choice(n)} {self._progress(n)}"
        tell = {SCORE: self._scoring, CHOOSE: self._choice, PROJECT: self._projection, RESIDUAL: self._progress}
        return tell[moment.phase](n)

    def _scoring(self, n: int) -> str:
        before = self.trace[n - 1]
        largest = number(abs(before.scores).max())
        return f"Every atom g gets the score {score_formula(before)}. The largest size is {largest}."

    def _choice(self, n: int) -> str:
        scores = self.trace[n - 1].scores
        atom = self.trace[n].atom
        chosen = f"g{sub(n)} ({self._name(atom)}) has a score of size {number(abs(scores[atom]))}"
        if leaders(scores)[atom]:
            return f"{chosen}, and no atom has a larger one."
        return " ".join([f"{chosen}, where the largest is {number(abs(scores).max())}.", *refusals(self.trace, n)])

    def _projection(self, n: int) -> str:
        *earlier, newest = self.trace[n].coefficients
        gets = f"g{sub(n)} gets a coefficient of size {number(abs(newest))}"
        if not earlier:
            return f"{gets}."
        moved = abs(np.array(earlier) - self.trace[n - 1].coefficients).max()
        return f"{gets}, and the earlier ones move by up to {number(moved)}." if moved else f"{gets}. No other changes."

    def _progress(self, n: int) -> str:
        before, step = self.trace[n - 1], self.trace[n]
        if isinstance(step, PoissonStep):
            return f"The H¹ error goes from {number(before.errors.h1)} to {number(step.errors.h1)}."
        if np.isnan(step.residual_norm):
            return f"The residual is not known, but its squared length falls by {number(step.gain)}²."
        after = 0 if self.trace.is_exact(n) else step.residual_norm
        return f"The residual's length goes from {number(before.residual_norm)} to {number(after)}."
