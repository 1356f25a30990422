"""The panels of OGA on a rectangle."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from ..greedy import Trace
from ..numerics.arrays import Array
from ..poisson import RectangleStep
from .arrows import rays
from .general import Portrait, chosen_atom_panel
from .layout import Layout
from .moment import PROJECT, RESIDUAL, Update, after
from .notation import count, number, sub
from .parts import dress, invitation, line, shifted
from .scores import scores_panel
from .shades import Fill, shaded_map
from .style import ATOM, FAINT, FIT, INK, LEFTOVER, MUTED
from .surface import TILT, TURN, mesh, surface

LAYOUT = Layout(("scores atom decay", "fit residual decay"), ratios=(1.12, 1.08, 1.1), height=450)
WITH_MEMBRANE = Layout(
    4 * ("membrane scores atom",) + ("membrane scores decay",) + 5 * ("membrane residual decay",),
    ratios=(1.1, 1.05, 1.05),
    height=470,
    first=("membrane",),
)
PIXELS = 96  # along the longer side
SHADES = "In every map, colour is positive and grey is negative."


def draw(
    axes: dict[str, Axes], trace: Trace[RectangleStep], turn: float = TURN, tilt: float = TILT
) -> Iterator[Update]:
    """All the panels of WITH_MEMBRANE but the errors."""
    yield membrane_panel(axes["membrane"], trace, turn, tilt)
    for name, panel in panels(trace).items():
        if name in axes:
            yield panel(axes[name])


def panels(trace: Trace[RectangleStep]) -> dict[str, Callable[[Axes], Update]]:
    pixels = Pixels(trace)
    return {
        "scores": partial(scores_panel, trace=trace),
        "atom": partial(atom_panel, trace=trace),
        "fit": partial(solution_panel, trace=trace, pixels=pixels),
        "residual": partial(residual_panel, trace=trace, pixels=pixels),
    }


class Pixels:
    """The centres x and y of a map's pixels, with u and each uₙ there."""

    def __init__(self, trace: Trace[RectangleStep]) -> None:
        x, y = _centres(trace[0])
        self.x, self.y = x, y
        self._problem = trace[0].problem
        self.after = lru_cache(maxsize=2)(lambda n: trace[n].u(x, y))

    @cached_property
    def u(self) -> Array:
        return self._problem.u(self.x, self.y)


def _centres(start: RectangleStep) -> tuple[Array, ...]:
    sides = start.rectangle.sides
    longest = max(side.length for side in sides)
    edges = (np.linspace(side.left, side.right, ceil(PIXELS * side.length / longest) + 1) for side in sides)
    return np.meshgrid(*((along[:-1] + along[1:]) / 2 for along in edges))


def ridge_name(step: RectangleStep, atom: int) -> str:
    if atom == step.dictionary.count:
        return "a constant"
    omega, b = step.dictionary.parameters(atom)
    return f"ω = ({number(round(omega[0], 2))}, {number(round(omega[1], 2))}), b = {number(round(b, 3))}"


def ridge_portrait(ax: Axes, start: RectangleStep) -> Portrait:
    title, fill = _map(ax, start, ATOM)
    ridges = start.dictionary
    kink = line(ax, color=INK, lw=1.6, ls="--")
    xi, eta = ridges.rectangle.inside(*_centres(start))

    def show(atom: int | None) -> None:
        fill(None if atom is None else ridges.field([atom], np.ones(1), xi, eta).value)
        ends = start.kinks_of([] if atom is None else [atom])
        kink.set_data(*rays(ends[:, 0], ends[:, 1]))

    return Portrait(title, show)


def atom_panel(ax: Axes, trace: Trace[RectangleStep]) -> Update:
    def heading(n: int, atom: int) -> str:
        return f"Atom g{sub(n)}, kink dashed" if trace[0].dictionary.has_kink(atom) else f"Atom g{sub(n)}, no kink"

    return chosen_atom_panel(ax, trace, ridge_portrait(ax, trace[0]), heading)


def solution_panel(ax: Axes, trace: Trace[RectangleStep], pixels: Pixels) -> Update:
    title, fill = _map(ax, trace[0], FIT)
    kinks = line(ax, color=INK, lw=0.8)
    least = float(abs(pixels.u).max())

    def show(n: int) -> None:
        ends = trace[n].kinks
        title.set_text(f"u{sub(n)}, with {count(len(ends), 'kink')}")
        fill(pixels.after(n), least)
        kinks.set(data=rays(ends[:, 0], ends[:, 1]), alpha=float(np.clip(12 / (1 + len(ends)), 0.12, 0.8)))

    return after(PROJECT, show)


def membrane_panel(ax: Axes, trace: Trace[RectangleStep], turn: float, tilt: float) -> Update:
    """uₙ as a surface, over a floor with its kinks. The rectangle is (0, width) × (0, 1)."""
    problem = trace[0].problem
    width = problem.sides[0].length
    x, y = mesh(width)
    drawn = surface(ax, width, *_ends_of_the_ruler(problem.u(x, y)), turn, tilt, FIT)
    kinks = line(ax, color=MUTED, lw=0.7, alpha=0.7)
    newest = line(ax, color=ATOM, lw=2, ls="--")
    invitation(ax, "Drag to turn.")

    def on_the_floor(ends: Array) -> Array:
        starts, stops = (drawn.on_the_floor(*ends[:, end].T) for end in (0, 1))
        return rays(starts, stops)

    def show(n: int) -> None:
        ends = trace[n].kinks
        earlier = len(trace[max(n - 1, 0)].kinks)
        drawn.title.set_text(f"Membrane u{sub(n)}, over its {count(len(ends), 'kink')}")
        drawn.show(trace[n].u(x, y))
        kinks.set_data(*on_the_floor(ends[:earlier]))
        newest.set_data(*on_the_floor(ends[earlier:]))

    return after(PROJECT, show)


def _ends_of_the_ruler(u: Array) -> tuple[float, float]:
    """Zero, and the height that u reaches on either side of it, to two digits. A slight dip gets no tick."""
    size = abs(u).max()
    if size == 0:
        return 0, 1
    low, high = (float(f"{end:.2g}") if abs(end) > size / 8 else 0 for end in (u.min(initial=0), u.max(initial=0)))
    return low, high


def residual_panel(ax: Axes, trace: Trace[RectangleStep], pixels: Pixels) -> Update:
    title, fill = _map(ax, trace[0], LEFTOVER)

    def show(n: int) -> None:
        title.set_text(f"Error r{sub(n)} = u − u{sub(n)}")
        fill(pixels.u - pixels.after(n))

    return after(RESIDUAL, show)


def _map(ax: Axes, start: RectangleStep, colour: str) -> tuple[Text, Fill]:
    """Axes with the rectangle's own proportions."""
    across, up = start.problem.sides
    title = dress(ax, "x", (across.left, across.right), colour)
    ax.set_ylim(up.left, up.right)
    fill = shaded_map(ax, (across.left, across.right, up.left, up.right), colour)
    ax.spines[["top", "right"]].set(visible=True, color=FAINT)
    if ax.get_subplotspec():  # the caller's own axes keep their place in the caller's grid
        ax.set_aspect("equal")
    else:
        _fit_in_the_cell(ax, np.array([across.length, up.length]))
    for axis, side in (ax.xaxis, across), (ax.yaxis, up):
        axis.set_major_locator(FixedLocator([side.left, side.right]))
        axis.set_major_formatter(lambda end, _: number(end, 6))
    ax.yaxis.label.set(text="y", rotation=0)
    ax.xaxis.set_label_coords(0.5, 0, shifted(ax, 0, -5))
    ax.yaxis.set_label_coords(0, 0.45, shifted(ax, -9, 0))
    return title, fill


def _fit_in_the_cell(ax: Axes, sides: Array) -> None:
    """Give the axes these proportions."""
    box = ax.get_position()
    page = np.array(ax.figure.bbox.size)
    room = box.size + np.array([0, 0.2 * ax.figure.dpi]) / page  # the label x stands between the ticks
    width, height = sides * (page * room / sides).min() / page
    ax.set_position((box.x0, box.y1 - height, width, height))
