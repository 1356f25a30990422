"""OMP with arrows in the plane."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from matplotlib.axes import Axes

from ...numerics.arrays import Array
from ...player.controls import Choice, Slider
from ...player.greedy_story import GreedyStory
from ...player.settings import Scene, Settings
from ...player.story import Picking, Story, phase
from ...plots import matrix, plane
from ...plots.decay import Curve
from ...plots.moment import PROJECT, Moment, Update
from ...plots.notation import number, sub
from ...sparse import SparseStep, start_omp
from .matrix import narrate

DIRECTIONS = (0, 70, 200, 125, 285)  # of the atoms, in degrees
LENGTH = 2  # of y


def arrows(degrees: float | tuple[float, ...]) -> Array:
    """Unit vectors, as columns."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@dataclass(frozen=True, kw_only=True)
class Plane(Settings):
    direction: Annotated[float, Slider("Direction of y, in degrees", 0, 360, 1, ".0f")] = 40
    atoms: Annotated[int, Choice("Atoms", (2, 3, 4, 5))] = 3

    @classmethod
    def scenes(cls) -> list[Scene]:
        return [
            Scene("Three atoms", "Compare the shadows that y casts on the atoms’ lines.", cls()),
            Scene("A refit", "The second projection changes the first atom’s coefficient too.", cls(), 2, PROJECT),
            Scene("Lucky", "y lies on an atom’s line, so one step is enough.", cls(direction=70)),
        ]

    def story(self) -> Story:
        A, y = arrows(DIRECTIONS[: self.atoms]), LENGTH * arrows(self.direction)
        return PlaneStory(start_omp(A, y, picks=self.picks), self.picks)


class PlaneStory(GreedyStory[SparseStep]):
    layout, picking = plane.LAYOUT, Picking("scores", bars=True)
    phases = (
        phase("score", "[s:s_{j}] = ⟨a_{j}, [r:r_{n−1}]⟩", "scores"),
        phase("choose", "[g:g_{n}] = the a_{j} with the largest |[s:s_{j}]|", "scores"),
        phase("project", "[u:u_{n}] = nearest to y in span{[g:g_{1}] … [g:g_{n}]}", "fit"),
        phase("residual", "[r:r_{n}] = y − [u:u_{n}]", "plane"),
    )

    def curves(self) -> list[Curve]:
        return matrix.relative_errors(self.trace)

    def panels(self, axes: dict[str, Axes]) -> Iterable[Update]:
        return plane.draw(axes, self.trace)

    def sentence(self, moment: Moment) -> str:
        step = self.trace[moment.n]
        if step.atom is None:
            return (
                f"The atoms have length 1, and y has length {number(step.residual_norm)}. Nothing is chosen yet, "
                "so the residual r₀ is all of y. Which atom will be taken first?"
            )
        return narrate(self, moment, self.name(step.atom))

    def name(self, atom: int) -> str:
        return f"a{sub(atom)}"

    def targets(self, n: int) -> tuple[Array, Array]:
        return np.arange(len(scores := self.scores(n))), scores  # these bars are not magnified
