"""Points that close in on every narrow feature of f, so that no sampling of an interval steps over one."""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Array
from ..coordinates import Interval
from ..load import BrokenLine, Load

FIRST_PIECES = 2039  # a prime, so that no inner edge is an edge of the solver's grid
PARTS = 8
MOST_SUSPECTS = 2048
SHORTEST = 1e-30


class Unseen(NamedTuple):
    """The most of ∫|f| dξ that may lie in the pieces that were not searched, and the ξ of the worst."""

    mass: float = 0
    place: float = 0


class Landmarks(NamedTuple):
    points: Array  # in ξ
    too_narrow: Unseen  # in pieces of a few floats
    too_many: Unseen


def find_landmarks(f: Load, interval: Interval) -> Landmarks:
    """Cut up every piece in which something could hide, and look again at its parts."""
    if isinstance(f, BrokenLine):  # there is nothing to search for
        corners = interval.standard(f.corners)
        return Landmarks(corners[(corners > 0) & (corners < np.pi)], Unseen(), Unseen())

    edges = np.linspace(0, np.pi, FIRST_PIECES + 1)
    left, right = edges[:-1], edges[1:]
    points = []
    too_narrow = too_many = Unseen()
    while len(left):
        heights = f.hidden((interval.physical(left), interval.physical(right)))
        suspect = heights > 0
        left, right = left[suspect], right[suspect]
        masses = heights[suspect] * (right - left)
        if len(left) > MOST_SUSPECTS:
            too_many = _unseen(masses, left)
            break
        points += [left, right]
        last = right - left < np.maximum(8 * PARTS * interval.spacing(right), SHORTEST)
        too_narrow = max(too_narrow, _unseen(masses[last], left[last]))
        cuts = np.linspace(left[~last], right[~last], PARTS + 1)
        left, right = cuts[:-1].ravel(), cuts[1:].ravel()
    return Landmarks(np.unique(np.concatenate(points)), too_narrow, too_many)


def _unseen(masses: Array, places: Array) -> Unseen:
    """At a pole no bound is known. Whether f can be integrated there shows when it is sampled."""
    masses = np.where(np.isfinite(masses), masses, 0)
    return Unseen(masses.sum(), places[masses.argmax()]) if len(masses) else Unseen()
