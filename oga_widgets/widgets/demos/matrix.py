"""OMP on a random matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run, Stop
from ...greedy.rules import leaders
from ...numerics.arrays import Array, norm
from ...player.controls import Slider, Whole
from ...player.greedy_story import GreedyStory, refusals
from ...player.settings import END, Scene, Settings, SomeColumns
from ...player.story import Phase, Picking, Story, phase
from ...plots import matrix
from ...plots.decay import Curve
from ...plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from ...plots.notation import apart, count, number, sub
from ...plots.round_off import NOISE
from ...sparse import SparseStep, planted, start_omp


@dataclass(frozen=True, kw_only=True)
class Matrix(Settings):
    rows: Annotated[int, Whole("Rows m", 1, 500)] = 100
    columns: Annotated[int, Whole("Columns p", 1, 2000)] = 200
    sparsity: Annotated[int, SomeColumns("Sparsity: non-zeros in β", 1, 500)] = 5
    noise: Annotated[float, Slider("Noise ‖e‖ / ‖Aβ‖", 0, 1, 0.01, ".0%")] = 0
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Five of 200", "Watch the scores of the earlier picks, and their coefficients.", cls()),
            Scene(
                "Noise",
                "The columns are still found, but their coefficients miss the diamonds a little.",
                cls(noise=0.2),
            ),
            Scene(
                "Too dense",
                "The residual ends at zero, and yet β is far from the truth.",
                cls(rows=30, sparsity=15),
                END,
            ),
        ]

    def story(self) -> Story:
        A, y, beta = planted(self.rows, self.columns, self.sparsity, self.noise, self.seed)
        tol = norm(y - A @ beta) / norm(y) if self.noise and y.any() else None
        return MatrixStory(start_omp(A, y, tol=tol, picks=self.picks), beta, self.picks)

    def recipe(self) -> str:
        return (
            f"A, y, beta = ow.planted({self.rows}, {self.columns}, {self.sparsity}, {self.noise}, {self.seed})\n"
            + ("tol = np.linalg.norm(y - A @ beta) / np.linalg.norm(y)  # the noise" if self.noise else "tol = None")
            + f"\ntrace = ow.omp(A, y, tol=tol, picks={self.picks})"
        )


class MatrixStory(GreedyStory[SparseStep]):
    """A run on a signal whose `truth` is known. If it has a tolerance, that is the size of the noise."""

    layout, picking = matrix.LAYOUT, Picking("scores", bars=True)
    phases: Sequence[Phase] = (
        phase("score", "[s:s_{j}] = ⟨a_{j}, [r:r_{n−1}]⟩", "scores"),
        phase("choose", "[g:g_{n}] = the a_{j} with the largest |[s:s_{j}]|", "atom"),
        phase("project", "[u:β_{S}] = (A_{S}ᵀA_{S})⁻¹A_{S}ᵀ y", "fit"),
        phase("residual", "[r:r_{n}] = y − A[u:β] = (I − P) y", "residual"),
    )

    def __init__(self, run: Run[SparseStep], truth: Array, picks: tuple[int, ...] = ()) -> None:
        super().__init__(run, picks)
        self.truth = truth

    def curves(self) -> list[Curve]:
        return matrix.relative_errors(self.trace, self.truth)

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return matrix.draw(axes, self.trace, self.truth)

    def reason(self) -> str:
        why = "the residual is no larger than the noise" if self.trace.stop is Stop.TOLERANCE else super().reason()
        true, chosen = set(np.flatnonzero(self.truth)), set(self.trace.support)
        return f"{why}. True columns found: {len(true & chosen)} of {len(true)}; others: {len(chosen - true)}"

    def sentence(self, moment: Moment) -> str:
        if moment.n == 0:
            mix = count(int(np.count_nonzero(self.truth)), "column")
            return (
                f"The signal y is built from {mix} out of {len(self.truth)}, and OMP is not told which. "
                f"It starts from β = 0, so the residual is y itself, of length {number(self.trace[0].residual_norm)}."
            )
        step = self.trace[moment.n]
        verdict = "one of the true columns" if self.truth[step.support[-1]] else "not a true column"
        return narrate(self, moment, f"column {step.atom} ({verdict})")


def narrate(story: GreedyStory[SparseStep], moment: Moment, winner: str) -> str:
    """One phase of a step of OMP in words, or the whole step."""
    trace, part = story.trace, moment.phase
    before, step = trace[moment.n - 1], trace[moment.n]
    scores, g, r = before.scores, f"g{sub(step.n)}", f"r{sub(step.n)}"
    whose = f"your pick, {winner}" if story.by_hand(step.n) else winner
    chosen = [f"{g} is {whose}, with the score {number(scores[step.support[-1]])}.", *refusals(story.trace, step.n)]
    old, new = apart(before.residual_norm, 0 if trace.is_exact(step.n) else step.residual_norm)
    every = "Both coefficients" if step.n == 2 else f"All {step.n} coefficients"
    if part == SCORE:
        earlier = f" Atoms chosen earlier score {number(_largest(scores[list(before.support)]))}." if before.n else ""
        return (
            f"Each atom's score is its inner product with the residual r{sub(before.n)}{'' if before.n else ' = y'}. "
            f"The scores run from {number(scores.min())} to {number(scores.max())}.{earlier}"
        )
    if part == CHOOSE:
        return " ".join([*chosen, _rivals(scores, step.support[-1])])
    if part == PROJECT:
        newest = f"The new atom gets the coefficient {number(step.beta[step.support[-1]])}"
        if not before.n:
            return f"y is projected on the line through {g}. {newest}."
        earlier_atoms = list(before.support)
        j = earlier_atoms[abs(step.beta - before.beta)[earlier_atoms].argmax()]
        if abs(step.beta[j] - before.beta[j]) <= NOISE * abs(step.beta).max():
            return f"{every} are refitted by least squares. {newest}, and no other changes."
        was, now = apart(before.beta[j], step.beta[j])
        return (
            f"{every} are refitted by least squares. {newest}. "
            f"The most changed of the others is β{sub(j)}: from {was} to {now}."
        )
    if part == RESIDUAL:
        return f"{r} is the part of y that is orthogonal to every chosen atom. The length falls from {old} to {new}."
    refit = f"{every} are refitted, and the" if before.n else "The"
    return " ".join([*chosen, f"{refit} residual's length falls from {old} to {new}."])


def _rivals(scores: Array, atom: int) -> str:
    """How the chosen atom's score stands to the others."""
    if len(scores) == 1:
        return "There is no other atom."
    best = leaders(scores)
    if best[atom] and best.sum() > 1:
        return f"Only size counts, so {best.sum()} atoms tie. Greedy takes the first of them."
    return f"Only size counts, and the best of the others has {number(_largest(np.delete(scores, atom)))}."


def _largest(scores: Array) -> float:
    return float(abs(scores).max(initial=0))
