"""A load on an interval that is typed as a formula or drawn by hand."""

import numpy as np

from ...numerics.arrays import Array
from ...player.drawing import LEAST_REACH, MOST_REACH, Drawing
from ...player.handles import Handle
from ...plots.zoom import reach_of
from ...poisson import BrokenLine
from ...poisson.formula import Formula

KNOTS = 65  # the points at which a drawing has its heights; straight lines join them
SAMPLES = 2000  # of a formula, for its picture
ROOM = 1.25  # times the height of a formula, so that there is space to draw above it
STRING = 0, np.pi

type Domain = tuple[float, float]


def as_argument(f: str | Drawing, domain: Domain = STRING) -> str | BrokenLine:
    """What ow.Poisson takes."""
    if isinstance(f, Drawing):
        return BrokenLine(np.linspace(*domain, len(f.heights)), f.heights)
    return f


def as_source(f: str | Drawing, domain: Domain = STRING) -> str:
    """The same as Python. The script must take the same way as the page, since round-off decides some ties."""
    if isinstance(f, Drawing):
        ends = "0, np.pi" if domain == STRING else ", ".join(map(repr, domain))
        return f"ow.BrokenLine(np.linspace({ends}, {len(f.heights)}), {list(f.heights)})"
    return repr(f)


def outline(f: str | Drawing, domain: Domain = STRING, usual: float = 0) -> tuple[Array, Array, float]:
    """Points x, the load there, and how far its panel reaches, which for f = 0 is as far as a `usual` load.

    A formula may be ∞ at the ends, so x avoids them.
    """
    if isinstance(f, Drawing):
        return np.linspace(*domain, len(f.heights)), np.array(f.heights), f.reach
    left, right = domain
    x = left + (right - left) * (np.arange(SAMPLES) + 0.5) / SAMPLES
    values = Formula(f, "x")(x)
    reach = reach_of(ROOM * values) if values.any() or not usual else reach_of(np.array([usual]))
    return x, values, float(np.clip(reach, LEAST_REACH, MOST_REACH))


def pencil(f: str | Drawing, panel: str, domain: Domain = STRING, usual: float = 0) -> Handle:
    """The handle that draws over the load, and so changes the setting `f`."""
    x, values, reach = outline(f, domain, usual)
    knots = np.linspace(*domain, KNOTS)

    def draw(path: Array) -> dict[str, Drawing]:
        heights = np.nan_to_num(np.interp(knots, x, values))
        path = np.vstack([path[:1], path])  # so that a tap leaves a mark too
        nearest = np.rint((path[:, 0] - knots[0]) / (knots[1] - knots[0])).clip(0, KNOTS - 1).astype(int)
        for start, end, first, last in zip(nearest[:-1], nearest[1:], path[:-1, 1], path[1:, 1], strict=True):
            crossed = np.linspace(start, end, abs(end - start) + 1).round().astype(int)
            heights[crossed] = np.linspace(first, last, len(crossed))
            heights[end] = last
        rounded = [float(f"{height:.3g}") for height in heights]  # for short links
        return {"f": Drawing(reach, tuple(np.clip(rounded, -reach, reach).tolist()))}

    start = domain[0], np.clip(np.nan_to_num(values[0]), -reach, reach)
    return Handle("The pencil that draws f", panel, start, draw, surface=True)
