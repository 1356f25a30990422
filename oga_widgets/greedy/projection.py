"""What a projection is, and the one way of skipping it."""

from abc import ABC, abstractmethod

import numpy as np

from ..numerics.arrays import Array, norm
from .target import Approximation, Residual, Target


class Projection(ABC):
    """Finds uₙ and rₙ with one more atom. `room` is the most atoms that it can take."""

    room = np.inf
    most_kept = 0
    """Entries, in all the residuals that a trace holds. It works out the others from uₙ when it is asked for them."""
    least_squared_sine = 1e-12
    """Of the angle between an atom and the span, as far as this projection can tell it from zero."""

    def __init__(self, target: Target) -> None:
        self.target = target

    @abstractmethod
    def project(self, now: Approximation, atom: int, scores: Array) -> Array | None:
        """The coefficients with one more atom; None if that adds no new direction. The `scores` are those of `now`.

        A second call with the same `now` replaces the first, so an atom can be tried and refused.
        """

    @abstractmethod
    def residual(self, now: Approximation, trial: Approximation) -> Residual:
        """What the coefficients just found leave of u."""

    def along_direction(self, support: tuple[int, ...]) -> Array:
        """⟨g, q⟩ for every atom g, where q is the unit vector that the last of these atoms added to the span."""
        return np.zeros(len(self.target.dictionary.lengths))


class NoRefit(Projection):
    """Matching pursuit, or the pure greedy algorithm: move along the new atom alone, as far as is best."""

    def project(self, now: Approximation, atom: int, scores: Array) -> Array | None:
        square = self.target.dictionary.square(atom)
        if square <= 0:
            return None
        return np.append(now.coefficients, scores[atom] / square)

    def residual(self, now: Approximation, trial: Approximation) -> Residual:
        vector = self.target.subtract(trial.support, trial.coefficients)
        gain = self.target.bulk(trial.support[-1:], trial.coefficients[-1:])
        length = other_side(now.residual.length, gain) if vector is None else norm(vector)
        return Residual(vector, length, gain, trusted=gain > 0)


def other_side(hypotenuse: float, side: float) -> float:
    """By Pythagoras, with no square that could overflow. It is 0 if the side is too long.

    >>> round(other_side(5, 3), 12)
    4.0
    """
    return float(np.sqrt(np.maximum(hypotenuse - side, 0)) * np.sqrt(hypotenuse + side))
