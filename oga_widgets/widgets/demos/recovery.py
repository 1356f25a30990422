"""Lesson 1c: a map of when OMP finds the true columns, single runs from it, and when to stop in noise."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy.rules import leaders
from ...numerics.arrays import Array, norm
from ...player.controls import Choice, Menu, Slider, Whole
from ...player.settings import END, Scene, Settings, SomeColumns, blame
from ...player.story import Picking, Story
from ...plots import general, matrix
from ...plots.decay import Curve, decay_panel, guide
from ...plots.layout import Layout
from ...plots.moment import Moment, Update
from ...plots.notation import apart, count, number
from ...plots.recovery import map_panel
from ...plots.style import SERIES
from ...sparse import Planted, coherence, ensemble, guaranteed_sparsity, planted, start_omp
from ...sparse.ensembles import ENSEMBLES
from ...sparse.recovery import TROPP_GILBERT, successes
from .matrix import MatrixStory

COLUMNS, TRIALS = 256, 20
ROWS, SPARSITIES = np.arange(16, 257, 16), np.arange(2, 33, 2)
ONES, MIXED = "all 1", "random"


@dataclass(frozen=True, kw_only=True)
class RecoveryMap(Settings):
    kind: Annotated[str, Choice("Matrix", ("gaussian", "signs", "correlated"))] = "gaussian"
    values: Annotated[str, Choice("Non-zeros", (ONES, MIXED))] = ONES
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene(
                "Gaussian",
                "Compare the dark cells with the orange guarantee. Click a cell to open one of its runs.",
                cls(),
            ),
            Scene("Unequal sizes", "Non-zeros of different sizes are easier to find.", cls(values=MIXED), END),
            Scene("Correlated", "Neighbouring columns look alike, and OMP confuses them.", cls(kind="correlated"), END),
        ]

    def story(self) -> Story:
        return MapStory(self)

    def pick(self, story: Story, n: int, index: int) -> Scene:
        """The cell's first failure, at its first wrong step; or its first trial, if all succeed."""
        assert isinstance(story, MapStory)
        i, j = divmod(index, len(SPARSITIES))
        rows, sparsity, trial = int(ROWS[i]), int(SPARSITIES[j]), int(story.results[i][j].argmin())
        run = Trial(kind=self.kind, rows=rows, sparsity=sparsity, values=self.values, seed=self.seed, trial=trial)
        return Scene("", "", run, run.story().finish().first_wrong or END)


class MapStory(Story):
    """One random matrix for each number of rows, and TRIALS signals for each cell."""

    layout, title, unit, waits = Layout(("map decay",), (1.55, 1), height=450), "Share of successes", "Rows", True
    picking = Picking("map", strides=(len(SPARSITIES), 1), noun="a cell")

    def __init__(self, settings: RecoveryMap) -> None:
        self._settings, self.results, self.bounds = settings, list[Array](), list[int]()

    @property
    def marks(self) -> list[int]:
        return [0, *ROWS[: len(self.results)].tolist()]

    @property
    def ending(self) -> str | None:
        return f"All {ROWS.size * SPARSITIES.size * TRIALS:,} runs are done." if self.marks[-1] == ROWS[-1] else None

    @property
    def rates(self) -> Array:
        return np.reshape(self.results, (-1, len(SPARSITIES), TRIALS)).mean(axis=2)

    def work(self) -> None:
        kind, seed, ones = self._settings.kind, self._settings.seed, self._settings.values == ONES
        A = ensemble(kind, int(ROWS[len(self.results)]), COLUMNS, seed)
        self.results.append(np.array([successes(A, int(T), TRIALS, seed, ones) for T in SPARSITIES]))
        self.bounds.append(guaranteed_sparsity(A))

    def curves(self) -> list[Curve]:
        rates, pairs = self.rates, zip((1, 5, 9), SERIES, strict=False)
        return [Curve(f"T = {SPARSITIES[j]}", rates[:, j], style, ROWS[: len(rates)]) for j, style in pairs]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        published = TROPP_GILBERT if (self._settings.kind, self._settings.values) == ("gaussian", ONES) else ()
        yield map_panel(axes["map"], ROWS, SPARSITIES, self.rates, np.array(self.bounds), published)

    def decay(self, ax: Axes, curves: list[Curve]) -> Update:
        return decay_panel(ax, self.title, [*curves, guide("95%", 0, ROWS[-1], 0.95)], "linear", "rows m")

    def targets(self, n: int) -> tuple[Array, Array]:
        rows, sparsities = np.meshgrid(ROWS[n >= ROWS], SPARSITIES, indexing="ij")
        return rows.ravel(), sparsities.ravel()

    def target(self, n: int, index: int | None) -> tuple[int, str]:
        rates = self.rates[: (n >= ROWS).sum()]
        index = int(abs(rates - 0.5).argmin()) if index is None else index % rates.size
        i, j = divmod(index, len(SPARSITIES))
        return index, f"m = {ROWS[i]}, T = {SPARSITIES[j]}: {self.results[i][j].sum()} of {TRIALS} succeed"

    def table(self) -> list[dict[str, Any]]:
        cells = np.ndenumerate(self.rates)
        return [{"rows": int(ROWS[i]), "sparsity": int(SPARSITIES[j]), "share": float(rate)} for (i, j), rate in cells]

    def sentence(self, moment: Moment) -> str:
        if moment.n == 0:
            return (
                f"Each cell tries {TRIALS} signals made of T of the {COLUMNS} columns. "
                "A trial succeeds if OMP's first T picks are exactly those columns. Press Start, or →."
            )
        i = self.marks.index(moment.n) - 1
        reliable = SPARSITIES[np.cumprod(self.rates[i] >= 0.95).astype(bool)]
        seen = f"at least 19 of the {TRIALS} trials succeed up to T = {reliable[-1]}" if len(reliable) else ""
        return (
            f"With {moment.n} rows, {seen or 'even T = 2 fails more than once'}. "
            f"The coherence of this matrix {_promise(self.bounds[i])}."
        )


def _promise(bound: int) -> str:
    return f"guarantees success up to T = {bound}" if bound else "guarantees nothing, as two columns are parallel"


@dataclass(frozen=True, kw_only=True)
class Trial(Settings):
    kind: Annotated[str, Menu("Matrix", ENSEMBLES)] = "gaussian"
    rows: Annotated[int, Whole("Rows m", 2, 256)] = 64
    sparsity: Annotated[int, SomeColumns("Sparsity T", 1, 64)] = 12
    values: Annotated[str, Choice("Non-zeros", (ONES, MIXED))] = ONES
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0
    trial: Annotated[int, Whole("Trial", 0, 999)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("A failure", "Watch for the step in which a wrong column outscores every true one.", cls()),
            Scene("Correlated", "OMP takes a true column’s neighbour.", cls(kind="correlated", sparsity=4, trial=1)),
            Scene("Guaranteed", "Identity + Hadamard: no trial with T = 4 can fail.", cls(kind="hadamard", sparsity=4)),
        ]

    @property
    def columns(self) -> int:
        return 2 * self.rows if self.kind == "hadamard" else COLUMNS

    def story(self) -> "TrialStory":
        options: dict[str, Any] = {"kind": self.kind, "ones": self.values == ONES, "trial": self.trial}
        with blame("rows"):
            return TrialStory(planted(self.rows, self.columns, self.sparsity, 0, self.seed, **options), self.picks)


class TrialStory(MatrixStory):
    """OMP gets exactly as many steps as there are true columns."""

    def __init__(self, problem: Planted, picks: tuple[int, ...]) -> None:
        A, y, truth = problem
        super().__init__(start_omp(A, y, int(np.count_nonzero(truth)), picks=picks), truth, picks)
        self._coherence, self._bound = coherence(A), guaranteed_sparsity(A)

    @property
    def first_wrong(self) -> int | None:
        return next((n for n, atom in enumerate(self.trace.support, start=1) if not self.truth[atom]), None)

    def reason(self) -> str:
        true = np.count_nonzero(self.truth[list(self.trace.support)])
        wrong = f", and the first wrong one came in step {self.first_wrong}" if self.first_wrong else ""
        return f"{true} of the {np.count_nonzero(self.truth)} true columns were found{wrong}"

    def sentence(self, moment: Moment) -> str:
        if moment.n == 0:
            return (
                f"y is made of {count(int(np.count_nonzero(self.truth)), 'column')} out of {len(self.truth)}. The "
                f"coherence is μ = {number(self._coherence)}, which {_promise(self._bound)}."
            )
        if moment.n == self.first_wrong and moment.phase is None:
            return self._mistake(moment.n)
        return super().sentence(moment)

    def _mistake(self, n: int) -> str:
        sizes, atom = abs(self.scores(n)), self.trace.support[n - 1]
        opening = f"Here it goes wrong. Column {atom} is not a true column, and its score has the size"
        best = leaders(sizes)
        if best[atom] and self.truth[best].any():
            return f"{opening} {number(sizes[atom])}. A true column ties with it, and greedy takes the first of a tie."
        wrong, true = apart(sizes[atom], sizes[self.truth != 0].max())
        return f"{opening} {wrong}. The best of the true columns has {true}."


@dataclass(frozen=True, kw_only=True)
class Noisy(Settings):
    noise: Annotated[float, Slider("Noise ‖e‖ / ‖Aβ‖", 0.05, 1, 0.05, ".0%")] = 0.2
    sparsity: Annotated[int, Whole("Sparsity T", 1, 20)] = 5
    seed: Annotated[int, Whole("Seed", 0, 2**32 - 1)] = 0

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("20% noise", "Watch the error in β as the residual crosses the dotted line.", cls()),
            Scene("Drowned", "With as much noise as signal, small true columns are lost.", cls(noise=1), END),
        ]

    def story(self) -> Story:
        return NoisyStory(planted(100, 200, self.sparsity, self.noise, self.seed), self.picks)


class NoisyStory(MatrixStory):
    """The run is not told the size of the noise, and goes on too long."""

    layout, phases = Layout(("scores decay", "fit decay"), ratios=(1.2, 1), height=450), ()

    def __init__(self, problem: Planted, picks: tuple[int, ...]) -> None:
        A, y, truth = problem
        super().__init__(start_omp(A, y, steps=30, picks=picks), truth, picks)
        self.level = norm(y - A @ truth) / norm(y)

    def curves(self) -> list[Curve]:
        return [*super().curves(), guide(f"the noise: {number(self.level, 2)}", 0, 30, self.level)]

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield general.scores_panel(axes["scores"], self.trace)
        yield matrix.beta_panel(axes["fit"], self.trace, self.truth)

    def sentence(self, moment: Moment) -> str:
        if moment.n == 0:
            return super().sentence(moment)
        in_y, in_beta = (curve.values[moment.n - 1 : moment.n + 1] for curve in self.curves()[:2])
        atom = self.trace.support[moment.n - 1]
        old, new = apart(*in_beta)
        return (
            f"Column {atom} is {'a' if self.truth[atom] else 'not a'} true column. The residual is now "
            f"{'above' if in_y[1] > self.level else 'within'} the size of the noise, and the error in β "
            f"{'falls' if in_beta[1] < in_beta[0] else 'rises'} from {old} to {new}."
        )
