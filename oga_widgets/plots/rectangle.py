"""The panels of OGA on a rectangle."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from ..greedy import Trace
from ..numerics.arrays import Array
from ..poisson import RectangleStep
from ..poisson.rectangle.ridges import DIRECTIONS, KINKS, OFFSETS, RIDGES
from .arrows import rays
from .layout import Layout
from .moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from .notation import count, number, sub
from .parts import dress, line, note, picture, shifted
from .style import ATOM, EARLIER, FIT, INK, LEFTOVER, SCORES, WINNER

LAYOUT = Layout(("scores atom decay", "fit residual decay"), ratios=(1.12, 1.08, 1.1), height=450)
PIXELS = 96  # along the longer side
NEGATIVE = "#55595f"
SHADES = "In every map, colour is positive and grey is negative."


def draw(axes: dict[str, Axes], trace: Trace[RectangleStep]) -> Iterator[Update]:
    for name, panel in panels(trace).items():
        yield panel(axes[name])


def panels(trace: Trace[RectangleStep]) -> dict[str, Callable[[Axes], Update]]:
    pixels = Pixels(trace)
    return {
        "scores": partial(scores_panel, trace=trace),
        "atom": partial(atom_panel, trace=trace, pixels=pixels),
        "fit": partial(solution_panel, trace=trace, pixels=pixels),
        "residual": partial(residual_panel, trace=trace, pixels=pixels),
    }


class Pixels:
    """The centres x and y of a map's pixels, with u and each uₙ there."""

    def __init__(self, trace: Trace[RectangleStep]) -> None:
        sides = trace[0].rectangle.sides
        longest = max(side.length for side in sides)
        edges = (np.linspace(side.left, side.right, ceil(PIXELS * side.length / longest) + 1) for side in sides)
        self.x, self.y = np.meshgrid(*((along[:-1] + along[1:]) / 2 for along in edges))
        self._problem = trace[0].problem
        self.after = lru_cache(maxsize=2)(lambda n: trace[n].u(self.x, self.y))

    @cached_property
    def u(self) -> Array:
        return self._problem.u(self.x, self.y)


def ridge_name(step: RectangleStep, atom: int) -> str:
    if atom == RIDGES:
        return "a constant"
    omega, b = step.dictionary.parameters(atom)
    return f"ω = ({number(round(omega[0], 2))}, {number(round(omega[1], 2))}), b = {number(round(b, 3))}"


def places(atoms: Array) -> tuple[Array, Array]:
    """Where atoms are in the score panel: the angle in degrees, and the number of the offset. A constant has none."""
    direction, offset = np.divmod(atoms[atoms < RIDGES], OFFSETS)
    return 360 / DIRECTIONS * direction, offset


def scores_panel(ax: Axes, trace: Trace[RectangleStep]) -> Update:
    half = 180 / DIRECTIONS
    image = _shades(ax, (-half, 360 - half, -0.5, OFFSETS - 0.5), SCORES)
    title = dress(ax, "direction of ω, as an angle on the square", (-8, 364), SCORES)
    ax.set_ylim(-6, OFFSETS + 6)
    ax.xaxis.set_major_locator(FixedLocator([0, 90, 180, 270, 360]))
    ax.xaxis.set_major_formatter(lambda angle, _: f"{angle:.0f}°")
    ax.set_yticks([0, KINKS // 2, KINKS], ["all off", "half on", "all on"])
    winner, earlier = line(ax, **WINNER, label="chosen"), line(ax, **EARLIER | {"ms": 3.5, "mew": 0.8})
    reach, hint = _reach(ax), note(ax, 0.5, 0.55, ha="center")

    def update(moment: Moment) -> None:
        before = trace[max(moment.n - 1, 0)]
        title.set_text(f"Scores ⟨g, r{sub(before.n)}⟩")
        hint.set_text("" if moment.past(SCORE) else "nothing scored yet")
        _fill(image, reach, before.scores[:RIDGES].reshape(DIRECTIONS, OFFSETS).T if moment.past(SCORE) else None)
        winner.set_data(*places(np.array(trace[moment.done(CHOOSE)].support[before.n :])))
        earlier.set_data(*places(np.array(before.support)))

    return update


def atom_panel(ax: Axes, trace: Trace[RectangleStep], pixels: Pixels) -> Update:
    (title, image, reach), ridges = _map(ax, trace, ATOM), trace[0].dictionary
    kink, hint = line(ax, color=INK, lw=1.6, ls="--"), note(ax, 0.5, 0.55, ha="center")

    xi, eta = ridges.rectangle.inside(pixels.x, pixels.y)

    def update(moment: Moment) -> None:
        step, chosen = trace[moment.n], moment.past(CHOOSE)
        kinked = chosen and ridges.has_kink(step.support[-1])
        title.set_text(f"Atom g{sub(step.n)}, {'kink dashed' if kinked else 'no kink'}" if chosen else "Chosen atom")
        hint.set_text("" if chosen else "not chosen yet")
        values = ridges.field(step.support[-1:], np.ones(1), xi, eta).value if chosen else None
        _fill(image, reach, values)
        kink.set_data(*(step.kinks[-1].T if kinked else ([], [])))

    return update


def solution_panel(ax: Axes, trace: Trace[RectangleStep], pixels: Pixels) -> Update:
    title, image, reach = _map(ax, trace, FIT)
    kinks = line(ax, color=INK)

    def update(moment: Moment) -> None:
        n = moment.done(PROJECT)
        ends = trace[n].kinks
        title.set_text(f"u{sub(n)}, with {count(len(ends), 'kink')}")
        _fill(image, reach, pixels.after(n), scale=abs(pixels.u).max())
        kinks.set(data=rays(ends[:, 0], ends[:, 1]), lw=0.8, alpha=float(np.clip(12 / (1 + len(ends)), 0.12, 0.8)))

    return update


def residual_panel(ax: Axes, trace: Trace[RectangleStep], pixels: Pixels) -> Update:
    title, image, reach = _map(ax, trace, LEFTOVER)

    def update(moment: Moment) -> None:
        n = moment.done(RESIDUAL)
        title.set_text(f"Error r{sub(n)} = u − u{sub(n)}")
        _fill(image, reach, pixels.u - pixels.after(n))

    return update


def _map(ax: Axes, trace: Trace[RectangleStep], colour: str) -> tuple[Text, AxesImage, Text]:
    """Axes with the rectangle's own proportions."""
    across, up = trace[0].problem.sides
    image = _shades(ax, (across.left, across.right, up.left, up.right), colour)
    title = dress(ax, "x", (across.left, across.right), colour)
    ax.set_ylim(up.left, up.right)
    ax.spines[["top", "right"]].set(visible=True, color=ax.spines["left"].get_edgecolor())
    if ax.get_subplotspec():  # the caller's own axes keep their place in the caller's grid
        ax.set_aspect("equal")
        right = 1.0
    else:
        right = _fit_in_the_cell(ax, np.array([across.length, up.length]))
    ax.xaxis.set_major_locator(FixedLocator([across.left, across.right]))
    ax.yaxis.set_major_locator(FixedLocator([up.left, up.right]))
    ax.get_yticklabels()[1].set_verticalalignment("top")
    ax.set_ylabel("y", color=ax.xaxis.label.get_color(), rotation=0)
    ax.xaxis.set_label_coords(0.5, 0, shifted(ax, 0, -5))
    ax.yaxis.set_label_coords(0, 0.45, shifted(ax, -9, 0))
    return title, image, _reach(ax, right)


def _fit_in_the_cell(ax: Axes, sides: Array) -> float:
    """Give the axes these proportions. Returns where their right edge was, in their new widths."""
    box = ax.get_position()
    page = np.array(ax.figure.bbox.size)
    room = box.size + np.array([0, 0.18 * ax.figure.dpi]) / page  # the label x stands between the ticks
    width, height = sides * (page * room / sides).min() / page
    ax.set_position((box.x0, box.y1 - height, width, height))
    return box.width / width


def _shades(ax: Axes, extent: tuple[float, float, float, float], colour: str) -> AxesImage:
    """Positive values take the quantity's colour, and negative ones grey."""
    shades = LinearSegmentedColormap.from_list("signed", [NEGATIVE, "white", colour])
    return picture(ax, extent, cmap=shades, vmin=-1, vmax=1, origin="lower")


def _reach(ax: Axes, right: float = 1) -> Text:
    return note(ax, right, 1, ha="right", va="baseline", color=INK, transform=shifted(ax, 0, 7))


def _fill(image: AxesImage, reach: Text, values: Array | None, scale: float | None = None) -> None:
    """The deepest shades stand for ± `scale`, which is printed. By default it is the largest value's size."""
    image.set_visible(values is not None)
    reach.set_text("")
    if values is not None:
        scale = abs(values).max() if scale is None else scale
        image.set_data(values / (scale or 1))
        reach.set_text(f"scale ±{number(scale, 2)}")
