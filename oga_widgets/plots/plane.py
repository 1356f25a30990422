"""The panels of OMP in the plane, where every vector is an arrow."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator

from ..greedy import Trace
from ..numerics.arrays import Array, norm
from ..sparse import SparseStep
from .arrows import arrow, label, name, rays, stage, turned
from .layout import Layout
from .matrix import scores_panel
from .moment import CHOOSE, PROJECT, RESIDUAL, SCORE, Moment, Update
from .notation import number, sub
from .parts import dress, legend, line, note, span, stems
from .style import ATOM, FIT, GRID, LEFTOVER, MUTED, SCORES, TARGET, TITLE_SIZE

LAYOUT = Layout(("plane scores scores", "plane fit decay"), ratios=(1.75, 1, 0.8), height=390)


def draw(axes: dict[str, Axes], trace: Trace[SparseStep]) -> Iterator[Update]:
    yield arrows_panel(axes["plane"], trace)
    yield scores_panel(axes["scores"], trace, enlarge=False)  # the bars are as long as the shadows
    yield coefficients_panel(axes["fit"], trace)
    atoms = list(range(len(trace[0].beta)))
    for panel in "scores", "fit":
        axes[panel].xaxis.set_major_locator(FixedLocator(atoms))
        axes[panel].xaxis.set_major_formatter(lambda j, _: f"a{sub(round(j))}")
        axes[panel].set_xlabel("atom")


def arrows_panel(ax: Axes, trace: Trace[SparseStep]) -> Update:
    y = trace[0].residual
    atoms = _atoms(trace)
    extras = [part for step in trace for part in (_corners(step, atoms), _shadows(step.residual, atoms))]
    stage(ax, np.vstack([1.25 * atoms, 1.15 * y, *extras, *(step.residual for step in trace)]))
    _cast(ax, atoms, y)

    drops = line(ax, color=SCORES, lw=1.4, ls=":")
    shade = line(ax, color=SCORES, lw=7, alpha=0.3, solid_capstyle="butt")
    parts = line(ax, color=FIT, lw=1.4, ls="--")
    square = line(ax, color=LEFTOVER, lw=1.2)
    fit, chosen, left = arrow(ax, FIT, 3.2), arrow(ax, ATOM, 2.4), arrow(ax, LEFTOVER, 2.4)
    fit_label, left_label, chosen_label = (label(ax, colour) for colour in (FIT, LEFTOVER, ATOM))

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
        shade.set_data(*rays(0 * y, shadows))
        drops.set_data(*rays(r, shadows))

        g = atoms[trace[moment.n].support[-1]] if moment.past(CHOOSE) else 0 * y
        chosen(0 * y, g)
        chosen_label(0.6 * g, g, f"g{sub(moment.n)}", away_from=y)

    return update


def path_panel(ax: Axes, trace: Trace[SparseStep], title: str, room: Array) -> Update:
    """The way from u₀ to uₙ. The axes hold the points in `room`."""
    y, atoms = trace[0].residual, _atoms(trace)
    path = y - np.array([step.residual for step in trace])
    stage(ax, np.vstack([1.25 * atoms, 1.25 * y, room]))
    _cast(ax, atoms, y)
    heading = note(ax, 0.02, 0.99, color=FIT, size=TITLE_SIZE)
    way, left = line(ax, color=FIT, lw=1.8, marker="o", ms=4.5, zorder=4), arrow(ax, LEFTOVER, 2.2)
    here = label(ax, LEFTOVER)

    def update(moment: Moment) -> None:
        n = min(moment.n, len(trace) - 1)
        picks = " ".join(f"a{sub(atom)}" for atom in trace[n].support[:9]) + " …" * (n > 9)
        heading.set_text(f"{title}\n{picks}")
        way.set_data(*path[: n + 1].T)
        left(path[n], y)
        here(path[n], y, f"r{sub(n)}" * (norm(y - path[n]) > 0.3), away_from=0 * y)

    return update


def _cast(ax: Axes, atoms: Array, y: Array) -> None:
    for j, atom in enumerate(atoms):
        ax.axline((0, 0), tuple(atom), color=GRID, lw=1, zorder=0)
        arrow(ax, MUTED, 1.4, animated=False)(0 * y, atom)
        name(ax, 1.1 * atom + 0.1 * turned(atom), f"a{sub(j)}", color=MUTED, size=13)
    arrow(ax, TARGET, 2.2, animated=False)(0 * y, y)
    name(ax, y + 0.13 * y / norm(y), "y", color=TARGET, size=15, weight="bold")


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


def _corners(step: SparseStep, atoms: Array) -> Array:
    """The path from the origin to uₙ, one term βⱼaⱼ at a time."""
    chosen = list(dict.fromkeys(step.support))
    return np.cumsum([(0, 0), *(step.beta[chosen, None] * atoms[chosen])], axis=0)


def _shadows(r: Array, atoms: Array) -> Array:
    """The projections of r on the lines through the atoms."""
    return atoms * (atoms @ r)[:, None]


def _right_angle(corner: Array, r: Array) -> Array:
    if min(norm(corner), norm(r)) < 0.12:
        return np.empty((0, 2))
    back, up = -0.09 * corner / norm(corner), 0.09 * r / norm(r)
    return corner + np.array([back, back + up, up])


def _atoms(trace: Trace[SparseStep]) -> Array:
    """One to a row."""
    columns = trace[0].dictionary
    return np.array([columns.vector(j) for j in range(len(columns.lengths))])
