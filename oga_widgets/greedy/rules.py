"""Rules that choose an atom from the scores."""

from typing import Any

import numpy as np

from ..numerics.arrays import Array
from ..numerics.checks import whole
from .gain import Gains
from .loop import Fit, Rule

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


def chooser(rule: str | Rule, fit: Fit[Any], greedy: Rule = largest) -> Rule:
    """What the loop chooses with: the fit's picks, and then the caller's `rule`. `greedy` finds a largest entry."""
    named = _named(rule, fit, greedy)
    if not fit.picks:
        return named
    return lambda scores: fit.picks[len(fit.now.support)] if fit.picking else named(scores)


def _named(rule: str | Rule, fit: Fit[Any], greedy: Rule) -> Rule:
    if callable(rule):
        return lambda scores: whole("The atom that rule returns", rule(scores.copy()), 0, len(scores) - 1)
    if isinstance(rule, str) and rule == "largest":
        return greedy
    if isinstance(rule, str) and rule == "gain":
        gains = Gains(fit)
        return lambda scores: greedy(gains(scores))
    raise ValueError(f'rule must be "largest", "gain", or a function from the scores to an index, not {rule!r}.')
