"""What a projection is, and the one way of skipping it."""

from abc import ABC, abstractmethod

import numpy as np

from .target import Approximation, Target


class Projection(ABC):
    """Finds the coefficients for one more atom. `room` is the most atoms that it can take."""

    room = np.inf

    def __init__(self, target: Target) -> None:
        self.target, self.start = target, target.at((), np.zeros(0))

    @abstractmethod
    def extend(self, now: Approximation, atom: int) -> Approximation | None:
        """The approximation with one more atom; None if the atom adds no new direction.

        A second call with the same `now` replaces the first, so an atom can be tried and dropped.
        """


class NoRefit(Projection):
    """Matching pursuit, or the pure greedy algorithm: move along the new atom alone, as far as is best."""

    def extend(self, now: Approximation, atom: int) -> Approximation | None:
        if (square := self.target.dictionary.square(atom)) <= 0:
            return None
        return self.target.at((*now.support, atom), np.append(now.coefficients, now.scores[atom] / square))
