"""The target u, in the two forms in which a solver can know it: as a vector, or only by its inner products."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..numerics.arrays import ROUND_OFF, Array, norm
from .atoms import Dictionary, Vectors

MOST_KEPT = 2**23  # entries, in all the residuals that a trace holds


@dataclass(eq=False, slots=True)
class Approximation:
    """uₙ = Σ cᵢgᵢ. The long arrays are functions, so that a trace need not hold them for every step."""

    support: tuple[int, ...]
    coefficients: Array
    residual_norm: float
    residual: Callable[[], Array]
    score: Callable[[], Array]
    known_scores: Array | None = None
    shortlist: Callable[[], Array] | None = None  # rougher and quicker scores, with the same leader
    trusted: bool = True  # did the last atom gain more than round-off could account for?
    drift: float = 0.0  # how far the rounding of its terms may have moved Σ cᵢgᵢ

    @property
    def scores(self) -> Array:
        if self.known_scores is None:
            self.known_scores = self.score()
        return self.known_scores


class Target(ABC):
    dictionary: Dictionary
    floor = 0.0
    """A residual no longer than this is zero, to round-off."""
    complete = True
    """Does a zero residual mean that uₙ = u? Otherwise it only means that every score is zero."""
    most_drift = np.inf
    """With more drift than this, round-off has spoilt the result, whatever the residual says."""

    @abstractmethod
    def at(self, support: tuple[int, ...], coefficients: Array) -> Approximation:
        """How Σ cᵢgᵢ stands to the target."""

    def as_reported(self, now: Approximation) -> Approximation:
        """The state that goes into the trace."""
        return now

    def bulk(self, support: tuple[int, ...], coefficients: Array) -> float:
        """The size of the terms of Σ cᵢgᵢ. Rounding them moves the sum by about EPS times this."""
        return norm(coefficients * self.dictionary.lengths.take(support)) if support else 0.0

    def denoised(self, scores: Array, size: float) -> Array:
        """Exactly 0 where a score, taken against something of this size, is no larger than its rounding error."""
        scores[abs(scores) <= ROUND_OFF * size * self.dictionary.lengths] = 0
        return scores


class DataVector(Target):
    """A vector y with ⟨g, y⟩ = ⟨g, u⟩ for every atom. `precision` is that of the numbers it was made from."""

    dictionary: Vectors

    def __init__(self, dictionary: Vectors, y: Array, precision: float = ROUND_OFF, complete: bool = True) -> None:
        self.dictionary, self.y, self.complete = dictionary, y, complete
        self.size = norm(y)
        self.floor = precision * self.size
        self.most_drift = max(precision, 1e-12) * self.size

    def residual(self, support: tuple[int, ...], coefficients: Array) -> Array:
        return self.dictionary.shorten(self.y - self.dictionary.combine(support, coefficients))

    def at(self, support: tuple[int, ...], coefficients: Array) -> Approximation:
        residual = partial(self.residual, support, coefficients)
        size = norm(now := residual())
        return Approximation(
            support, coefficients, size, residual, lambda: self.score(residual(), size), self.score(now, size)
        )

    def as_reported(self, now: Approximation) -> Approximation:
        """A long run keeps only its first residuals. It works out the others again when they are asked for."""
        if len(now.support) * len(self.y) <= MOST_KEPT:
            return now
        residual, size = partial(self.residual, now.support, now.coefficients), now.residual_norm
        return replace(now, residual=residual, score=lambda: self.score(residual(), size))

    def leaving(self, support: tuple[int, ...], coefficients: Array, residual: Array, size: float) -> Approximation:
        """The same, for a caller that has the residual and its norm."""
        return Approximation(support, coefficients, size, lambda: residual, partial(self.score, residual, size))

    def score(self, residual: Array, size: float) -> Array:
        return self.denoised(self.dictionary.correlate(residual), size)


class Loads(Target):
    """The numbers ⟨g, u⟩, one for each atom. They give every score, but neither the residual nor its norm."""

    def __init__(self, dictionary: Dictionary, loads: Array) -> None:
        self.dictionary, self.loads = dictionary, loads

    def at(self, support: tuple[int, ...], coefficients: Array) -> Approximation:
        def score() -> Array:
            scores = self.loads - self.dictionary.products(support, coefficients)
            return self.denoised(scores, self.bulk(support, coefficients) / 8)

        return Approximation(support, coefficients, np.nan, _no_residual, score)


def _no_residual() -> Array:
    raise ValueError("This run worked from inner products alone, so it has no residual vector.")
