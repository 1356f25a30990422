"""The gain rule, also called orthogonal least squares: take the atom that lowers the error most.

Only the part g⊥ of an atom that lies outside the span is new, so the atom lowers ‖r‖² by (⟨g, r⟩ / ‖g⊥‖)².
With θ the angle between the atom and the span, ‖g⊥‖ = ‖g‖·sin θ.
"""

from typing import Any

import numpy as np

from ..numerics.arrays import Array
from .loop import Fit

SAFE = 1e-4  # a sin²θ of at least this is always counted as it is


class Gains:
    """Turns the scores of a fit into the gains ⟨g, r⟩ / ‖g⊥‖. Those that round-off could spoil are understated."""

    def __init__(self, fit: Fit[Any]) -> None:
        self._fit = fit
        lengths = fit.target.dictionary.lengths
        self._lengths = np.where(lengths > 0, lengths, 1)
        self._squared_sines = np.ones(len(lengths))
        self._directions = 0  # of the span, that have been taken off them
        self._first_score = 0.0

    def __call__(self, scores: Array) -> Array:
        projection = self._fit.projection
        support = self._fit.now.support
        while self._directions < len(support):
            self._directions += 1
            cosines = projection.along_direction(support[: self._directions]) / self._lengths
            self._squared_sines -= abs(cosines) ** 2

        unit_scores = scores / self._lengths if self._fit.units is None else scores
        self._first_score = self._first_score or float(abs(unit_scores).max())

        # An atom brings a term of the size score / sin²θ into uₙ. The rounding of a term that dwarfs the first one
        # would end the run early. And a tiny sin²θ has lost its own digits, as the difference of numbers near 1.
        least = (abs(unit_scores) / self._first_score / 10).clip(projection.least_squared_sine, SAFE)
        return unit_scores / np.sqrt(np.maximum(self._squared_sines, least))
