"""How an artist gets from one frame to the next. Unless it is marked here, it is swapped at once."""

from typing import Literal
from weakref import WeakKeyDictionary

from matplotlib.artist import Artist

type Motion = Literal["slide", "fade"]

MOTIONS = WeakKeyDictionary[Artist, Motion]()


def sliding[A: Artist](artist: A) -> A:
    """Each of its points moves in a straight line, so it must have the same number of them in every frame.

    This is only for what is linear. Halfway from uₙ₋₁ to uₙ is a member of the span, with its own residual
    and scores. Halfway between two atoms is no atom.
    """
    MOTIONS[artist] = "slide"
    return artist


def fading[A: Artist](artist: A) -> A:
    """The old one fades out as the new one fades in."""
    MOTIONS[artist] = "fade"
    return artist
