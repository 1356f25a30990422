"""The one loop behind both orthogonal matching pursuit and the orthogonal greedy algorithm."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from ..numerics.arrays import Array
from .trace import Step, Stop

S = TypeVar("S", bound=Step, covariant=True)

Rule = Callable[[Array], int]
"""Given the scores of all atoms, a rule names the one to take."""


class Fit(Protocol[S]):
    """An approximation uₙ of a target u, which grows by one atom at a time."""

    @property
    def finished(self) -> Stop | None:
        """Why no further step will be taken, or None while one will."""

    def scores(self) -> Array:
        """The inner product of every atom with the residual."""

    def add(self, atom: int) -> None:
        """Take one more atom, and refit."""

    def step(self) -> S:
        """An immutable record of the present state."""


# fmt: off
def pursue(fit: Fit[S], choose: Rule) -> Iterator[S]:
    while not fit.finished:
        scores = fit.scores()    # score:    ⟨g, rₙ₋₁⟩ for every atom g
        atom = choose(scores)    # choose:   gₙ = argmax |⟨g, rₙ₋₁⟩|
        fit.add(atom)            # project:  uₙ = the best fit in span{g₁ … gₙ}
        yield fit.step()         # residual: rₙ = u − uₙ
# fmt: on
