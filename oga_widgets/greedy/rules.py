"""Rules that choose an atom from the scores."""

from collections.abc import Iterable

import numpy as np

from .arrays import Array
from .checks import whole
from .loop import Rule


def largest(scores: Array) -> int:
    """The greedy rule: argmax |score|. Of equal scores the first wins.

    >>> largest(np.array([0.5, -0.9, 0.7]))
    1
    """
    return int(np.abs(scores).argmax())


def by_hand(picks: Iterable[int], atoms: int) -> Rule:
    """A rule for one run: take `picks` in order, out of so many `atoms`, then let greedy finish."""
    waiting = [whole("A pick", pick, 0, atoms - 1) for pick in picks][::-1]
    return lambda scores: waiting.pop() if waiting else largest(scores)
