"""Rules that choose an atom from the scores."""

from collections.abc import Iterable

import numpy as np

from ..numerics.arrays import Array
from ..numerics.checks import as_list, whole
from .loop import Rule

TIE = 1e-10
"""Two scores tie if their sizes differ by less than this share."""


def largest(scores: Array) -> int:
    """The greedy rule: argmax |score|. Of equal scores the first wins.

    >>> largest(np.array([0.5, -0.9, 0.7]))
    1
    """
    return int(np.abs(scores).argmax())


def first_of_the_largest(scores: Array) -> int:
    """The greedy rule, with ties that round-off cannot break. Matrices of signs or whole numbers are full of ties.

    >>> largest(np.array([0.3, 0.1 + 0.2])), first_of_the_largest(np.array([0.3, 0.1 + 0.2]))
    (1, 0)
    """
    sizes = np.abs(scores)
    leader = int(sizes.argmax())
    enough = (1 - TIE) * sizes.item(leader)
    if leader == 0 or sizes.item(sizes[:leader].argmax()) < enough:  # the usual case, found quickly
        return leader
    return int((sizes >= enough).argmax())


def leaders(scores: Array) -> Array:
    """For each score: is it the largest in size, or tied with that?"""
    sizes = np.abs(scores)
    return sizes >= (1 - TIE) * sizes.max()


def by_hand(picks: Iterable[int], atoms: int, then: Rule = largest) -> Rule:
    """A rule for one run: take `picks` in order, out of so many `atoms`, `then` let greedy finish."""
    waiting = [whole("A pick", pick, 0, atoms - 1) for pick in as_list("picks", picks)][::-1]
    return lambda scores: waiting.pop() if waiting else then(scores)
