"""The panels of OMP in the plane, where every vector is an arrow."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import FixedLocator

from ..greedy import Trace
from ..greedy.arrays import Array, norm
from ..sparse import SparseStep
from .matrix import scores_panel
from .moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from .notation import number, sub
from .parts import dress, legend, line, note, span, stems
from .sheet import Layout
from .style import ATOM, FAINT, FIT, GRID, LEFTOVER, MUTED, SCORES, TARGET

LAYOUT = Layout(("plane scores scores", "plane fit decay"), ratios=(1.75, 1, 0.8), height=390)


def draw(axes: dict[str, Axes], trace: Trace[SparseStep]) -> Iterator[Update]:
    yield arrows_panel(axes["plane"], trace)
    yield scores_panel(axes["scores"], trace, enlarge=False)  # the bars are as long as the shadows
    yield coefficients_panel(axes["fit"], trace)
    atoms = list(range(len(trace[0].beta)))
    for name in "scores", "fit":
        axes[name].xaxis.set_major_locator(FixedLocator(atoms))
        axes[name].xaxis.set_major_formatter(lambda j, _: f"a{sub(round(j))}")
        axes[name].set_xlabel("atom")


def arrows_panel(ax: Axes, trace: Trace[SparseStep]) -> Update:
    y = trace[0].residual
    atoms = np.array([trace[0].dictionary.vector(j) for j in range(len(trace[0].beta))])
    extras = [part for step in trace for part in (_corners(step, atoms), _shadows(step.residual, atoms))]
    _stage(ax, np.vstack([1.25 * atoms, 1.15 * y, *extras, *(step.residual for step in trace)]))
    for j, atom in enumerate(atoms):
        ax.axline((0, 0), tuple(atom), color=GRID, lw=1, zorder=0)
        _arrow(ax, MUTED, 1.4, animated=False)(0 * y, atom)
        _name(ax, 1.1 * atom + 0.1 * _turned(atom), f"a{sub(j)}", color=MUTED, size=13)
    _arrow(ax, TARGET, 2.2, animated=False)(0 * y, y)
    _name(ax, y + 0.13 * y / norm(y), "y", color=TARGET, size=15, weight="bold")

    drops = line(ax, color=SCORES, lw=1.4, ls=":")
    shade = line(ax, color=SCORES, lw=7, alpha=0.3, solid_capstyle="butt")
    parts = line(ax, color=FIT, lw=1.4, ls="--")
    square = line(ax, color=LEFTOVER, lw=1.2)
    fit, chosen, left = _arrow(ax, FIT, 3.2), _arrow(ax, ATOM, 2.4), _arrow(ax, LEFTOVER, 2.4)
    fit_label, left_label, chosen_label = (_label(ax, colour) for colour in (FIT, LEFTOVER, ATOM))

    def update(moment: Moment) -> None:
        fitted, settled = trace[moment.done(PROJECT)], trace[moment.done(RESIDUAL)]
        u, r = y - fitted.residual, settled.residual
        fit(0 * y, u)
        fit_label(0 * y, u, f"u{sub(fitted.n)}", away_from=y)
        parts.set_data(*_corners(fitted, atoms).T)

        # While atoms are scored the residual starts at the origin, where its shadows on them can be seen.
        scoring = moment.phase in (SCORE, CHOOSE)
        tail = 0 * y if scoring else y - r
        shown = settled.n > 0 and moment.phase != PROJECT
        left(tail, tail + r * shown)
        left_label(tail, tail + r * shown, f"r{sub(settled.n)}", away_from=y / 2)
        square.set_data(*_right_angle(tail, r * (shown and not scoring)).T)
        shadows = _shadows(r, atoms) if scoring else np.empty((0, 2))
        shade.set_data(*_rays(0 * y, shadows))
        drops.set_data(*_rays(r, shadows))

        g = atoms[trace[moment.n].support[-1]] if moment.past(CHOOSE) else 0 * y
        chosen(0 * y, g)
        chosen_label(0.6 * g, g, f"g{sub(moment.n)}", away_from=y)

    return update


def coefficients_panel(ax: Axes, trace: Trace[SparseStep]) -> Update:
    betas = np.array([step.beta for step in trace])
    atoms, size = np.arange(betas.shape[1]), np.ptp(betas)
    title = dress(ax, "atom", (-0.6, len(atoms) - 0.4), FIT)
    span(ax, betas.min(), betas.max())
    bars = line(ax, color=FIT, lw=7, solid_capstyle="butt")
    ghosts = line(ax, color=TARGET, ls="", marker="_", ms=16, mew=2, label="one step earlier")
    legend(ax, [ghosts])
    values = [note(ax, 0, 0, color=FIT, va="center", transform=ax.transData) for _ in atoms]

    def update(moment: Moment) -> None:
        n = moment.done(PROJECT)
        title.set_text(f"Coefficients β after step {n}" if n else "Coefficients β: all zero")
        bars.set_data(*stems(atoms, betas[n]))
        earlier = list(trace[n].support[:-1])
        ghosts.set_data(earlier, betas[n - 1, earlier])
        for j, value in enumerate(values):
            height = betas[n, j] if abs(betas[n, j]) > 0.1 * size else np.sign(betas[n, j]) * 0.1 * size
            value.set(text=number(betas[n, j]) if j in trace[n].support else "", position=(j + 0.17, height))

    return update


def _stage(ax: Axes, points: Array) -> None:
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


def _arrow(ax: Axes, colour: str, width: float, animated: bool = True) -> Callable[[Array, Array], None]:
    style: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 11 + 2 * width,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    arrow = FancyArrowPatch((0, 0), (1, 1), color=colour, lw=width, animated=animated, zorder=3, **style)
    ax.add_artist(arrow)

    def place(tail: Array, tip: Array) -> None:
        arrow.set_positions(tuple(tail), tuple(tip))
        arrow.set_visible(norm(tip - tail) > 0.01)

    return place


def _name(ax: Axes, place: Array, name: str, **style: Any) -> None:
    ax.text(place[0], place[1], name, ha="center", va="center", **style)


def _label(ax: Axes, colour: str) -> Callable[..., None]:
    """A name beside the middle of an arrow, on the side that faces away from a given point."""
    text = note(ax, 0, 0, color=colour, size=14, weight="bold", ha="center", va="center", transform=ax.transData)

    def place(tail: Array, tip: Array, name: str, away_from: Array) -> None:
        middle, length = (tail + tip) / 2, norm(tip - tail)
        side = _turned(tip - tail) / (length or 1)
        side *= -1 if side @ (away_from - middle) > 1e-9 else 1
        text.set(text=name if length > 0.01 else "", position=middle + 0.18 * side)

    return place


def _corners(step: SparseStep, atoms: Array) -> Array:
    """The path from the origin to uₙ, one term βⱼaⱼ at a time."""
    chosen = list(dict.fromkeys(step.support))
    return np.cumsum([(0, 0), *(step.beta[chosen, None] * atoms[chosen])], axis=0)


def _shadows(r: Array, atoms: Array) -> Array:
    """The projections of r on the lines through the atoms."""
    return atoms * (atoms @ r)[:, None]


def _rays(start: Array, ends: Array) -> Array:
    return np.reshape([(start, end, [np.nan] * 2) for end in ends], (-1, 2)).T


def _right_angle(corner: Array, r: Array) -> Array:
    if min(norm(corner), norm(r)) < 0.12:
        return np.empty((0, 2))
    back, up = -0.09 * corner / norm(corner), 0.09 * r / norm(r)
    return corner + np.array([back, back + up, up])


def _turned(vector: Array) -> Array:
    return np.array([-vector[1], vector[0]])
