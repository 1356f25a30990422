"""For the panel of the solution: what the string is made of, what hangs on it, and its height at one place."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ..greedy import Trace
from ..poisson import IntervalStep, Poisson
from .moment import PROJECT, Update, after
from .notation import number, sub
from .parts import line, note, shifted
from .style import INK, MATERIAL, MUTED, PAPER, TARGET

STRIPS = 200
SHADES = 8
DARKEST = 0.22


def shade_the_diffusion(ax: Axes, step: IntervalStep) -> list[Line2D]:
    """If a varies, the background darkens with it, from its least value to its greatest. Returns its key."""
    a = step.dictionary.space.operator.diffusion
    if a.high <= 1.001 * a.low:
        return []
    edges = np.union1d(np.linspace(0, np.pi, STRIPS + 1), a.jumps)
    middles = (edges[:-1] + edges[1:]) / 2
    shades = np.rint(SHADES * (a(middles) - a.low) / (a.high - a.low))
    changes = np.flatnonzero(np.diff(shades, prepend=-1, append=-1))
    x = step.interval.physical(edges[changes])
    for left, right, shade in zip(x[:-1], x[1:], np.take(shades, changes[:-1]), strict=True):
        strip = [(left, 0), (right, 0), (right, 1), (left, 1)]
        alpha = float(np.clip(DARKEST * shade / SHADES, 0, 1))
        ax.add_artist(Polygon(strip, color=MATERIAL, alpha=alpha, lw=0, zorder=0, transform=ax.get_xaxis_transform()))
    return [line(ax, color=MATERIAL, alpha=DARKEST, lw=9, label="larger a")]


def mark_the_weights(ax: Axes, problem: Poisson) -> None:
    """Each is a triangle on u that points the way it pulls."""
    for x, size in problem.point_loads.items():
        line(ax, [x], [problem.u(x)], color=TARGET, mec=PAPER, marker="^" if size > 0 else "v", ms=11, zorder=6)


def read_off(ax: Axes, trace: Trace[IntervalStep], x: float) -> Update:
    """u and uₙ at this x. They take the place of the axis's label, where no curve can cross them."""
    interval = trace[0].interval
    ax.xaxis.label.set_text("")
    reading = note(ax, 0.5, 0, color=INK, ha="center", transform=shifted(ax, -12, -17))
    if not interval.left <= x <= interval.right:
        reading.set_text(f"x = {number(x, 6)} is outside the domain.")
        return lambda _: None
    line(ax, [x, x], [0, 1], color=MUTED, ls=":", lw=1, transform=ax.get_xaxis_transform())
    u = trace[0].problem.u
    noise = 1e-11 * abs(u(np.linspace(interval.left, interval.right, 33))).max()

    def written(height: float) -> str:
        return number(height if abs(height) > noise else 0, 5)

    def show(n: int) -> None:
        reading.set_text(
            f"At x = {number(x, 9)}: u = {written(u(x).item())}, u{sub(n)} = {written(trace[n].u(x).item())}"
        )

    return after(PROJECT, show)
