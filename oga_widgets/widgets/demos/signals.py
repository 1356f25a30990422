"""OMP on signals that can be drawn as curves: a puzzle in which greedy can be beaten, and the student's own data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
from matplotlib.axes import Axes

from ...greedy import Run
from ...numerics.arrays import Array
from ...player.controls import Choice, Whole
from ...player.greedy_story import GreedyStory
from ...player.settings import END, PRIVATE, Scene, Settings, blame
from ...player.story import Picking, Story
from ...player.upload import Data, Upload, rises
from ...plots import general, matrix
from ...plots.decay import Curve
from ...plots.layout import Layout
from ...plots.moment import SCORE, Moment, Update
from ...plots.notation import count, number
from ...sparse import SparseStep, omp, start_omp
from ...sparse.waves import Cosines, hills
from .matrix import MatrixStory, narrate

HILLS = {2: ((10, 14), (1, 1)), 3: ((6, 10, 15), (0.9, 1, 0.7))}  # the columns that make the signal, and how much
MOST_ROWS = 20_000


class SignalStory(GreedyStory[SparseStep]):
    layout = Layout(("scores scores decay", "fit residual decay"), ratios=(1.5, 1.1, 0.9), height=450)
    phases = tuple(phase._replace(panel="scores") if phase.panel == "atom" else phase for phase in MatrixStory.phases)
    picking = Picking("scores", bars=True)

    def __init__(self, run: Run[SparseStep], picks: tuple[int, ...], opening: str) -> None:
        super().__init__(run, picks)
        self._opening = opening

    def curves(self) -> list[Curve]:
        return matrix.relative_errors(self.trace)

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        yield general.scores_panel(axes["scores"], self.trace)
        yield matrix.signal_panel(axes["fit"], self.trace)
        yield matrix.residual_panel(axes["residual"], self.trace)

    def sentence(self, moment: Moment) -> str:
        return narrate(self, moment, self.name(self.trace.support[moment.n - 1])) if moment.n else self._opening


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
        columns, weights = HILLS[self.hills]
        return PuzzleStory(hills(), hills()[:, columns] @ weights, self.hills, self.picks)


class PuzzleStory(SignalStory):
    def __init__(self, A: Array, y: Array, steps: int, picks: tuple[int, ...]) -> None:
        opening = f"The signal is a sum of {steps} of the 25 hills. Column j peaks at row 5j. You have {steps} picks."
        super().__init__(start_omp(A, y, steps, picks=picks), picks, opening)
        self._greedy = matrix.relative_errors(omp(A, y, steps))[0].values[-1]

    def name(self, atom: int) -> str:
        return f"column {atom} (the hill at row {5 * atom})"

    def reason(self) -> str:
        error = self.curves()[0].values[-1]
        if not any(map(self.by_hand, self.marks)):
            return f"greedy leaves a relative error of {number(error, 2)}"
        verdict = "You beat greedy" if error < self._greedy * (1 - 1e-9) else "Greedy is not beaten yet"
        return f"your relative error is {number(error, 2)}, and greedy's {number(self._greedy, 2)}. {verdict}"


@dataclass(frozen=True, kw_only=True)
class Own(Settings):
    signal: Annotated[Any, Upload("Signal y", MOST_ROWS)] = field(default=None, metadata=PRIVATE)
    matrix: Annotated[Any, Upload("Matrix A (optional)")] = field(default=None, metadata=PRIVATE)
    atoms: Annotated[str, Choice("Atoms, with no matrix", ("cosines", "cosines + spikes"))] = "cosines + spikes"
    steps: Annotated[int, Whole("Steps, up to 200", 1, 200)] = 12

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Both kinds", "Tones are sparse in cosines, clicks in spikes: four atoms are exact.", cls()),
            Scene(
                "Cosines alone", "A click spreads over all the cosines, so the error stalls.", cls(atoms="cosines"), END
            ),
        ]

    def story(self) -> Story:
        with blame("signal"):
            y = _samples(self.signal.array) if self.signal else _example()
        if self.matrix:
            A = self.matrix.array.reshape(len(self.matrix.array), -1)
            with blame("matrix"):
                if len(A) != len(y):
                    signal = f"the signal has {len(y)}" if self.signal else "there is no signal yet"
                    raise ValueError(f"The matrix has {count(len(A), 'row')}, but {signal}.")
            atoms = f"the {A.shape[1]:,} columns of your matrix"
        else:
            A, atoms = Cosines(len(y), "spikes" in self.atoms), f"cosines (columns 0 to {len(y) - 1})"
            atoms += ", then one spike for each row" * ("spikes" in self.atoms)
        signal = (
            f"Your signal has {count(len(y), 'row')}" if self.signal else "This example is two tones and two clicks"
        )
        run = start_omp(A, y, self.steps, picks=self.picks, norms=None if self.matrix else 1)
        return SignalStory(run, self.picks, f"{signal}. The atoms are {atoms}.")

    def recipe(self) -> str | None:
        if not self.private:
            return None
        files = {"signal": self.signal, "matrix": self.matrix}
        given = "".join(f"{key}={_reading(data)}, " for key, data in files.items() if data)
        return (
            "from oga_widgets.widgets import Own\n\n"
            f"settings = Own({given}atoms={self.atoms!r}, steps={self.steps}, picks={self.picks})\n"
            "trace = settings.story().finish().trace"
        )


def _reading(data: Data) -> str:
    arguments = [repr(data.name), *(f"{name}={value!r}" for name, value in data.choices.made().items())]
    return f"ow.read_table({', '.join(arguments)})"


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
