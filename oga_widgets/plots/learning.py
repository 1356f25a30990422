"""The panels of K-SVD: points in the plane, distances to a planted dictionary, photographs and their atoms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, NullLocator

from ..numerics.arrays import Array
from .arrows import name, rays, stage
from .key import legend
from .moment import Moment, Update
from .notation import sub
from .parts import dress, line, note, picture, square_stage
from .style import ATOM, FIT, INK, LEFTOVER, MUTED, SERIES, TITLE_SIZE

FOUND = 0.01


class Move(NamedTuple):
    """K-SVD after coding, or after the update of one `atom`."""

    atom: int | None
    dictionary: Array
    codes: Array


def cloud_panel(ax: Axes, points: Array, moves: Sequence[Move]) -> Update:
    """Each point uses one atom, and takes its colour and marker. A stroke joins it to its approximation."""
    reach = np.linalg.norm(points, axis=0).max()
    stage(ax, 1.08 * reach * np.array([[-1, -1], [1, 1]]))
    styles = SERIES[: moves[0].dictionary.shape[1]]
    groups = [line(ax, color=style["color"], marker=style["marker"], ls="", ms=4.5, mew=0) for style in styles]
    atoms = [line(ax, color=style["color"]) for style in styles]
    names = [name(ax, np.zeros(2), "", color=style["color"], size=14, weight="bold") for style in styles]
    errors, before = line(ax, color=LEFTOVER, lw=0.7, zorder=1), line(ax, color=MUTED, ls="--", lw=1.2)
    heading = note(ax, 0.01, 0.99, color=INK, size=TITLE_SIZE)

    def update(moment: Moment) -> None:
        atom, dictionary, codes = moves[moment.n]
        for j, d in enumerate(reach * dictionary.T):
            groups[j].set(data=points[:, codes[j] != 0], alpha=1 if atom in (None, j) else 0.25)
            atoms[j].set(data=np.outer(d, [-1, 1]), lw=3 if atom == j else 1.4)
            names[j].set(text=f"d{sub(j)}", position=1.07 * d)
        users = codes.any(axis=0) if atom is None else codes[atom] != 0
        errors.set_data(*rays(points.T[users], (dictionary @ codes).T[users]))
        before.set_data(np.outer(moves[moment.n - 1].dictionary[:, atom or 0], [-reach, reach]))
        before.set_visible(atom is not None)
        heading.set_text("Code every point" if atom is None else f"Update d{sub(atom)}")

    return update


def distances_panel(ax: Axes, distances: Array) -> Update:
    """`distances[n, j]` is how far true atom j is from the nearest learned one after n sweeps."""
    atoms = np.arange(distances.shape[1])
    ax.set_yscale("log")
    title = dress(ax, "true atom d", (-1, len(atoms)), FIT, whole=True)
    ax.set_ylim(0.6e-6, 6)
    ax.yaxis.set_major_locator(FixedLocator([1, 1e-2, 1e-4, 1e-6]))
    ax.yaxis.set_minor_locator(NullLocator())
    ax.axhline(FOUND, color=MUTED, ls=":", lw=1.4)
    found, missing = line(ax, ls="", marker="o", color=FIT, label="found"), line(ax, ls="", marker="x", color=ATOM)
    missing.set(label="not found", mew=2)
    legend(ax, [found, missing])

    def update(moment: Moment) -> None:
        now = distances[moment.n].clip(1e-6)
        title.set_text(f"1 − |cos| to the best match: {(now < FOUND).sum()} found")
        found.set_data(atoms[now < FOUND], now[now < FOUND])
        missing.set_data(atoms[now >= FOUND], now[now >= FOUND])

    return update


def grey_panel(ax: Axes, shown: Callable[[int], tuple[str, Array | None]]) -> Update:
    """`shown(n)` gives a title, and a square picture with grey levels from 0 to 255, if there is one yet."""
    image = picture(ax, (0, 1, 0, 1), cmap="gray", vmin=0, vmax=255)
    title, hint = square_stage(ax), note(ax, 0.5, 0.55, ha="center")

    def update(moment: Moment) -> None:
        text, grey = shown(moment.n)
        title.set_text(text)
        hint.set_text("not computed yet" if grey is None else "")
        if grey is not None:
            image.set_data(grey)
        image.set_visible(grey is not None)

    return update


def tiles(dictionary: Array) -> Array:
    """Each atom as a square patch at full contrast, side by side on a white ground."""
    side, across = (round(length**0.5) for length in dictionary.shape)
    patches = (127 + 127 * dictionary / abs(dictionary).max(axis=0)).T.reshape(across, across, side, side)
    framed = np.pad(patches, [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=255)
    return framed.transpose(0, 2, 1, 3).reshape(across * (side + 1), -1)[:-1, :-1]
