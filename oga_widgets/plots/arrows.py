"""Arrows and their names, on axes with equal scales."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from ..numerics.arrays import Array, norm
from .parts import note
from .style import FAINT


def stage(ax: Axes, points: Array) -> None:
    """Equal scales, no axes, and just enough room for all the points."""
    box, page = ax.get_position(), ax.get_figure(root=True).get_size_inches()  # type: ignore[union-attr]
    margin = np.array([0.5, 0.4]) / page
    ax.set_position((box.x0 - margin[0], box.y0 - margin[1], box.width + margin[0], box.height + 1.6 * margin[1]))
    inches, low, high = ax.get_position().size * page, points.min(axis=0), points.max(axis=0)
    half = inches * ((high - low + 0.3) / inches).max() / 2
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    ax.set(xlim=(left, right), ylim=(bottom, top))
    ax.set_axis_off()
    ax.plot(0, 0, "o", color=FAINT, ms=4)


def arrow(ax: Axes, colour: str, width: float, animated: bool = True) -> Callable[[Array, Array], None]:
    style: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 11 + 2 * width,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    patch = FancyArrowPatch((0, 0), (1, 1), color=colour, lw=width, animated=animated, zorder=3, **style)
    ax.add_artist(patch)

    def place(tail: Array, tip: Array) -> None:
        patch.set_positions(tuple(tail), tuple(tip))
        patch.set_visible(norm(tip - tail) > 0.01)

    return place


def name(ax: Axes, place: Array, text: str, **style: Any) -> None:
    ax.text(place[0], place[1], text, ha="center", va="center", **style)


def label(ax: Axes, colour: str) -> Callable[..., None]:
    """A name beside the middle of an arrow, on the side that faces away from a given point."""
    text = note(ax, 0, 0, color=colour, size=14, weight="bold", ha="center", va="center", transform=ax.transData)

    def place(tail: Array, tip: Array, name: str, away_from: Array) -> None:
        middle, length = (tail + tip) / 2, norm(tip - tail)
        side = turned(tip - tail) / (length or 1)
        side *= -1 if side @ (away_from - middle) > 1e-9 else 1
        text.set(text=name if length > 0.01 else "", position=middle + 0.18 * side)

    return place


def rays(starts: Array, ends: Array) -> Array:
    """Strokes between pairs of points, as the x and y of one broken line."""
    return np.stack(np.broadcast_arrays(starts, ends, np.nan), axis=1).reshape(-1, 2).T


def turned(vector: Array) -> Array:
    return np.array([-vector[1], vector[0]])
