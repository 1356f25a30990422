"""Things in a picture that the hand can move."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ..numerics.arrays import Array


class Handle(NamedTuple):
    """A grip at a `point` of a `panel`, in its data coordinates. It works by mouse, touch and the arrow keys.

    `move(path)` gives the settings that change, by their names. The rows of `path` are the (x, y) that the hand has
    passed since the last call, which ended at the first of them. So `path[-1]` is where the hand is.
    With `surface`, the whole panel can be gripped, and the keys start at `point`.
    """

    label: str
    panel: str
    point: ArrayLike
    move: Callable[[Array], Mapping[str, Any]]
    surface: bool = False
