"""Maps of a signed quantity, each with its colour bar."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgba
from matplotlib.image import AxesImage

from ..numerics.arrays import Array
from .key import ROW, above, make_room
from .notation import number
from .parts import note, picture
from .style import INK, SHADES

NEGATIVE = "#55595f"
BAR_START, BAR_LENGTH, BAR_HEIGHT = 58, 70, 9  # in points

type Extent = tuple[float, float, float, float]


class Fill(Protocol):
    def __call__(self, values: Array | None, least: float = 0) -> None:
        """Show these values, or none. The deepest shades stand for the largest size among them, or for `least`."""


def shaded_map(ax: Axes, extent: Extent, colour: str) -> Fill:
    """Positive values take the quantity's colour, negative ones grey, and zero shows the paper."""
    image = picture(ax, extent, cmap=_signed(colour), vmin=-1, vmax=1, origin="lower", label=SHADES)
    label_bar = colour_bar(ax, image)

    def fill(values: Array | None, least: float = 0) -> None:
        image.set_visible(values is not None)
        if values is None:
            label_bar("", "", "")
            return
        deepest = _rounded_up(max(float(abs(values).max()), least) or 1)
        image.set_data(values / deepest)
        label_bar(number(-deepest), "0", number(deepest))

    return fill


def colour_bar(ax: Axes, image: AxesImage) -> Callable[[str, str, str], None]:
    """A bar of the image's colours, under the title. Returns what labels its start, its middle and its end."""
    place = above(ax, BAR_START, make_room(ax, 1) + ROW - 3)
    bar = AxesImage(ax, cmap=image.cmap, interpolation="none", label=image.get_label())
    bar.set_data(np.arange(image.cmap.N)[None, :])  # every shade once
    bar.set_clim(-0.5, image.cmap.N - 0.5)
    bar.set(transform=place, clip_on=False, extent=(0, BAR_LENGTH, -BAR_HEIGHT / 2, BAR_HEIGHT / 2))
    ax.add_artist(bar)
    sides = {"right": -3, "center": BAR_LENGTH / 2, "left": BAR_LENGTH + 3}
    labels = [note(ax, x, 0, ha=side, va="center", color=INK, transform=place) for side, x in sides.items()]

    def label_bar(*texts: str) -> None:
        if bar.get_visible() != any(texts):
            bar.set_visible(any(texts))
        for label, text in zip(labels, texts, strict=True):
            label.set_text(text)

    return label_bar


def _rounded_up(size: float) -> float:
    """To two digits, so that the bar's label is exact.

    >>> _rounded_up(0.01231), _rounded_up(1.0)
    (0.013, 1.0)
    """
    power = int(np.floor(np.log10(size))) - 1
    return float(f"{np.ceil(size / 10.0**power - 1e-9)}e{power}")


@cache
def _signed(colour: str) -> Colormap:
    stops: Any = [(0, NEGATIVE), (0.5, to_rgba(NEGATIVE, 0)), (0.5, to_rgba(colour, 0)), (1, colour)]
    return LinearSegmentedColormap.from_list("signed", stops, N=127)
