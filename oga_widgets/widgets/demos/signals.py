"""OMP on signals that can be drawn as curves: a puzzle in which greedy can be beaten, and the student's own data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Trace
from ...greedy.rules import leaders
from ...numerics.arrays import Array
from ...player.controls import Choice, Whole
from ...player.greedy_story import GreedyStory, Telling, growing
from ...player.narration import Narrator, column, ending
from ...player.settings import END, PRIVATE, Scene, SettingError, Settings, blame
from ...player.story import Story
from ...player.upload import Upload, rises
from ...plots import matrix
from ...plots.layout import Layout
from ...plots.moment import SCORE, Update
from ...plots.notation import count, number
from ...plots.scores import scores_panel
from ...sparse import SparseStep, omp, start_omp
from ...sparse.waves import Cosines, hills
from .matrix import OMP, in_beta

HILLS = {2: ((10, 14), (1, 1)), 3: ((6, 10, 15), (0.9, 1, 0.7))}  # the columns that make the signal, and how much
MOST_ROWS = 20_000
COSINES = "cosines"
WITH_SPIKES = "cosines + spikes"
LAYOUT = Layout(("scores scores decay", "fit residual decay"), ratios=(1.5, 1.1, 0.9), height=450)


def _as_a_curve(opening: str, picks: tuple[int, ...], name: Callable[[int], str] = column) -> Telling:
    return Telling(
        LAYOUT,
        panels=_panels,
        curves=matrix.relative_errors,
        caption=Narrator(OMP, lambda trace: opening, name, picks, coefficients=in_beta),
        name=name,
        phases=OMP.phases(panels=("scores", "scores", "fit", "residual")),
    )


def _panels(axes: dict[str, Axes], trace: Trace[SparseStep]) -> Iterable[Update]:
    yield scores_panel(axes["scores"], trace)
    yield matrix.signal_panel(axes["fit"], trace)
    yield matrix.residual_panel(axes["residual"], trace)


@dataclass(frozen=True, kw_only=True)
class Puzzle(Settings):
    hills: Annotated[int, Choice("Hills in the signal", tuple(HILLS))] = 2

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Two hills", "Click a bar to pick its hill. Can two picks beat greedy’s two?", cls(), 1, SCORE),
            Scene("Three hills", "Harder: three picks can be exact.", cls(hills=3), 1, SCORE),
            Scene("Greedy’s try", "Greedy starts between the hills, and cannot take that back.", cls(), END),
        ]

    def story(self) -> Story:
        steps = self.hills
        columns, weights = HILLS[steps]
        A = hills()
        y = A[:, columns] @ weights
        opening = f"The signal is a sum of {steps} of the 25 hills. Column j peaks at row 5j. You have {steps} picks."
        telling = _as_a_curve(opening, self.picks, name=lambda atom: f"column {atom} (the hill at row {5 * atom})")
        run = start_omp(A, y, steps, picks=self.picks)
        return GreedyStory(growing(run), telling._replace(ending=lambda trace: _contest(trace, omp(A, y, steps))))


def _contest(trace: Trace[SparseStep], greedy: Trace[SparseStep]) -> str:
    yours, greedys = (matrix.relative_errors(run)[0].values[-1] for run in (trace, greedy))
    if all(leaders(trace[n].scores)[atom] for n, atom in enumerate(trace.support)):
        return ending(trace, f"greedy leaves a relative error of {number(yours, 2)}")
    errors = ending(trace, f"your relative error is {number(yours, 2)}, and greedy's {number(greedys, 2)}")
    verdict = "You beat greedy." if yours < greedys * (1 - 1e-9) else "Greedy is not beaten yet."
    return f"{errors} {verdict}"


@dataclass(frozen=True, kw_only=True)
class Own(Settings):
    signal: Annotated[Any, Upload("Signal y", MOST_ROWS)] = field(default=None, metadata=PRIVATE)
    matrix: Annotated[Any, Upload("Matrix A", hint="optional")] = field(default=None, metadata=PRIVATE)
    atoms: Annotated[str, Choice("Atoms, with no matrix", (COSINES, WITH_SPIKES))] = WITH_SPIKES
    steps: Annotated[int, Whole("Steps", 1, 200, hint="up to 200")] = 12

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Both kinds", "Tones are sparse in cosines, clicks in spikes: four atoms are exact.", cls()),
            Scene(
                "Cosines alone", "A click spreads over all the cosines, so the error stalls.", cls(atoms=COSINES), END
            ),
        ]

    def story(self) -> Story:
        with blame("signal"):
            y = _samples(self.signal.array) if self.signal else _example()
        A, atoms = self._atoms(len(y))
        if self.signal:
            signal = f"Your signal has {count(len(y), 'row')}."
        else:
            signal = "This example is two tones and two clicks."
        run = start_omp(A, y, self.steps, picks=self.picks, norms=None if self.matrix else 1)
        return GreedyStory(growing(run), _as_a_curve(f"{signal} {atoms}", self.picks))

    def _atoms(self, rows: int) -> tuple[Any, str]:
        """The matrix for a signal with so many rows, and a sentence on it."""
        if self.matrix:
            A = self.matrix.array.reshape(len(self.matrix.array), -1)
            if len(A) == rows:
                return A, f"The atoms are the {A.shape[1]:,} columns of your matrix."
            if self.signal:
                raise SettingError("matrix", f"The matrix has {count(len(A), 'row')}, but the signal has {rows}.")
            raise SettingError("matrix", f"The matrix has {count(len(A), 'row')}, but there is no signal yet.")
        if self.atoms == WITH_SPIKES:
            sentence = f"The atoms are cosines (columns 0 to {rows - 1}), then one spike for each row."
            return Cosines(rows, spikes=True), sentence
        return Cosines(rows, spikes=False), f"The atoms are cosines (columns 0 to {rows - 1})."


def _samples(array: Array) -> Array:
    """Of an array given in a notebook: one column, or the second of two whose first counts the time."""
    if array.ndim == 2 and array.shape[1] == 2 and rises(array[:, 0]):
        array = array[:, 1]
    if array.ndim == 2 and min(array.shape) > 1:
        raise ValueError(f"A signal is one column, or rising times beside one. This has {array.shape[1]} columns.")
    if array.size > MOST_ROWS:
        raise ValueError(f"The signal has {array.size:,} entries; the limit is {MOST_ROWS:,}.")
    return array.ravel()


def _example() -> Array:
    beta = np.zeros(2 * 128)
    beta[[6, 19, 128 + 40, 128 + 95]] = 8, 4, 2, -1.5
    return Cosines(128, spikes=True).matvec(beta)
