"""What a string is made of, and what hangs on it, drawn into the panel of the solution."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.transforms import offset_copy

from ..poisson import IntervalStep, Poisson
from .notation import number
from .parts import line, note
from .style import FAINT, INK, PAPER, TARGET

STRIPS = 200
SHADES = 8
DARKEST = 0.4


def shade_the_diffusion(ax: Axes, step: IntervalStep) -> None:
    """If a varies, the background darkens with it, from its least value to its greatest."""
    a = step.dictionary.space.operator.diffusion
    if a.high <= 1.001 * a.low:
        return
    edges = np.union1d(np.linspace(0, np.pi, STRIPS + 1), a.jumps)
    middles = (edges[:-1] + edges[1:]) / 2
    shades = np.rint(SHADES * (a(middles) - a.low) / (a.high - a.low))
    changes = np.flatnonzero(np.diff(shades, prepend=-1, append=-1))
    x = step.interval.physical(edges[changes])
    for left, right, shade in zip(x[:-1], x[1:], np.take(shades, changes[:-1]), strict=True):
        strip = [(left, 0), (right, 0), (right, 1), (left, 1)]
        alpha = float(np.clip(DARKEST * shade / SHADES, 0, 1))
        ax.add_artist(Polygon(strip, color=FAINT, alpha=alpha, lw=0, zorder=0, transform=ax.get_xaxis_transform()))
    note(ax, 0.02, 0.1, f"shaded: larger a, from {number(a.low)} to {number(a.high)}", va="bottom")


def mark_the_weights(ax: Axes, problem: Poisson) -> None:
    """Each is a triangle on u that points the way it pulls, with its size."""
    (side,) = problem.sides
    for x, size in problem.point_loads.items():
        height = float(problem.u(x))
        line(ax, [x], [height], color=TARGET, mec=PAPER, marker="^" if size > 0 else "v", ms=11, zorder=6)
        on_the_left = x > side.left + 0.8 * side.length
        place = offset_copy(ax.transData, ax.get_figure(root=True), -13 if on_the_left else 13, 0, units="points")
        note(
            ax, x, height, number(size), color=INK, ha="right" if on_the_left else "left", va="center", transform=place
        )
