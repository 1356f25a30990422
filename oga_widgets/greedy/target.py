"""The target u, in the two forms in which a solver can know it: as a vector, or only by its inner products."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import EPS, ROUND_OFF, Array, norm
from .atoms import Dictionary, Vectors


class Residual(NamedTuple):
    """rₙ = u − uₙ, as the target has it. One that is known only by its loads has no `vector`, and maybe no `length`."""

    vector: Array | None = None
    length: float = np.nan
    gain: float = 0.0  # √(‖rₙ₋₁‖² − ‖rₙ‖²)
    trusted: bool = True  # is that gain more than round-off could account for?
    drift: float = 0.0  # how far the rounding of its terms may have moved uₙ


NOT_YET_KNOWN = Residual()


@dataclass(eq=False, slots=True)
class Approximation:
    """uₙ = Σ cᵢgᵢ, with the atoms in `support` and c in `coefficients`."""

    support: tuple[int, ...]
    coefficients: Array
    residual: Residual = NOT_YET_KNOWN
    in_the_span: bool = False  # does the newest atom lie in the span of the others?


class Target(ABC):
    dictionary: Dictionary
    floor: float
    """A residual no longer than this is zero, to round-off."""
    complete = True
    """Does a zero residual mean that uₙ = u? Otherwise it only means that every score is zero."""
    most_drift = np.inf
    """With more drift than this, round-off has spoilt the result, whatever the residual says."""

    @abstractmethod
    def start(self) -> Approximation:
        """u₀ = 0, whose residual is u."""

    @abstractmethod
    def subtract(self, support: tuple[int, ...], coefficients: Array) -> Array | None:
        """u − Σ cᵢgᵢ as a vector, if there are vectors."""

    @abstractmethod
    def scores(self, now: Approximation) -> Array:
        """⟨g, rₙ⟩ for every atom g."""

    def as_reported(self, now: Approximation) -> Residual:
        """The residual that goes into the trace."""
        return now.residual

    def bulk(self, support: tuple[int, ...], coefficients: Array) -> float:
        """The size of the terms of Σ cᵢgᵢ. Rounding them moves the sum by about EPS times this."""
        return norm(coefficients * self.dictionary.lengths.take(support)) if support else 0.0

    def denoised(self, scores: Array, noise: float) -> Array:
        """Exactly 0 where a score is no larger than its rounding error, which is `noise` for an atom of length 1."""
        scores[abs(scores) <= noise * self.dictionary.lengths] = 0
        return scores


class DataVector(Target):
    """A vector y with ⟨g, y⟩ = ⟨g, u⟩ for every atom. `precision` is that of the numbers it was made from."""

    dictionary: Vectors

    def __init__(self, dictionary: Vectors, y: Array, precision: float = ROUND_OFF, complete: bool = True) -> None:
        self.dictionary = dictionary
        self.y = y
        self.size = norm(y)
        self.floor = precision * self.size
        self.complete = complete
        self.most_drift = max(precision, 1e-12) * self.size

    def start(self) -> Approximation:
        return Approximation((), self.y[:0], Residual(self.y, self.size))

    def subtract(self, support: tuple[int, ...], coefficients: Array) -> Array:
        return self.shorten(self.y - self.dictionary.combine(support, coefficients))

    def shorten(self, residual: Array) -> Array:
        """A vector with the same scores that is no longer. Rounding errors grow with the length."""
        return residual

    def scores(self, now: Approximation) -> Array:
        residual = now.residual
        assert residual.vector is not None
        return self.denoised(self.dictionary.correlate(residual.vector), ROUND_OFF * residual.length)


class LoadVector(Target):
    """The numbers ⟨g, u⟩, one for each atom. They give every score, and with ‖u‖ as `size` the residual's length."""

    def __init__(self, dictionary: Dictionary, loads: Array, size: float = np.nan) -> None:
        self.dictionary = dictionary
        self.loads = loads
        self.size = size
        self.floor = 0.0 if size == 0 else -np.inf  # that length is good to 1e-8·‖u‖, which is too rough to stop on

    def start(self) -> Approximation:
        return Approximation((), np.zeros(0), Residual(None, self.size))

    def subtract(self, support: tuple[int, ...], coefficients: Array) -> None:
        return None

    def scores(self, now: Approximation) -> Array:
        """⟨g, rₙ⟩ = ⟨g, u⟩ − ⟨g, uₙ⟩. Its rounding error is that of ⟨g, uₙ⟩, which is a few EPS of the bulk."""
        scores = self.loads - self.dictionary.products(now.support, now.coefficients)
        return self.denoised(scores, 4 * EPS * self.bulk(now.support, now.coefficients))
