"""One figure that is laid out once, then repainted for each frame by drawing only the artists that move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from ..numerics.arrays import Array
from .moment import Moment, Update
from .renderer import Renderer
from .style import SPOTLIGHT

PIXELS_PER_INCH = 96
MARGINS = np.array([[58, 42], [-12, -29]])  # from a cell's corners to those of its axes, in pixels

Draw = Callable[[dict[str, Axes]], Iterable[Update]]


@dataclass(frozen=True)
class Layout:
    """Named panels on a grid. A name that fills neighbouring cells spans them. Sizes are CSS pixels."""

    rows: tuple[str, ...]
    ratios: tuple[float, ...]
    height: int
    width: int = 1080

    def fitted(self, width: float) -> "Layout":
        """This layout where there is room for it; otherwise its panels in two columns, or in one."""
        if width >= 800:
            return Layout(self.rows, self.ratios, self.height, round(min(max(width, 980), self.width)))
        cells = self.cells()
        names = sorted(cells, key=lambda name: name == "decay")  # the errors come last
        across = 2 if width >= 560 and len(names) > 1 else 1
        names += names[-1:] * (len(names) % across)
        groups = [names[i : i + across] for i in range(0, len(names), across)]
        tall = [any(cells[name].height == self.height for name in group) for group in groups]
        rows = tuple(" ".join(group) for group, extra in zip(groups, tall, strict=True) for _ in range(2 + extra))
        return Layout(rows, (1,) * across, 112 * len(rows), round(max(width, 350 * across)))

    def cells(self, indent: int = 0) -> dict[str, Bbox]:
        """With an `indent`, every column moves so many pixels away from what is on its left."""
        grid = np.array([row.split() for row in self.rows])
        x = np.cumsum([0, *self.ratios]) / sum(self.ratios) * self.width
        shifts = indent * np.arange(1, len(x))
        lefts = x[:-1] + shifts
        rights = x[1:] + shifts
        y = np.linspace(self.height, 0, len(grid) + 1)
        spans = {str(name): np.nonzero(grid == name) for name in grid.flat}
        return {
            name: Bbox.from_extents(lefts[j.min()], y[i.max() + 1], rights[j.max()], y[i.min()])
            for name, (i, j) in spans.items()
        }


def arrange(figure: Figure, layout: Layout, indent: int = 0) -> dict[str, Axes]:
    """Size the figure and give it one axes for each panel, with so many more pixels on its left."""
    size = np.array([layout.width + indent * len(layout.ratios), layout.height])
    figure.set_size_inches(*size / PIXELS_PER_INCH)
    return {
        name: figure.add_axes(Bbox((cell.get_points() + MARGINS) / size).bounds, facecolor="none")
        for name, cell in layout.cells(indent).items()
    }


class Sheet:
    """`pixels` is the picture's width in device pixels."""

    def __init__(self, layout: Layout, pixels: int) -> None:
        self.layout, self.pixels = layout, pixels
        self.figure = Figure(dpi=PIXELS_PER_INCH * (pixels + 0.01) / layout.width, facecolor="white")
        self.axes = arrange(self.figure, layout)
        self._places = {ax: ax.get_position() for ax in self.axes.values()}
        self._spotlights = {name: self._spotlight(cell) for name, cell in layout.cells().items()}
        self._renderer: Any = Renderer(pixels, int(self.figure.bbox.height), self.figure.dpi)

    def load(self, draw: Draw) -> None:
        """Replace what the panels hold. The axes are kept, since making them and their ticks is the slow part."""
        for ax, place in self._places.items():
            for artist in *ax.lines, *ax.texts, *ax.patches, *ax.artists, *ax.images, *ax.collections:
                artist.remove()
            ax.set_position(place)
        self._updates = list(draw(self.axes))
        self._moving = [artist for ax in self.axes.values() for artist in _moving(ax)]
        self.figure.draw(self._renderer)  # leaves out the artists marked `animated`
        self._background = self._renderer.copy_from_bbox(self.figure.bbox)

    def show(self, moment: Moment, spotlight: str | None = None) -> None:
        """Move every panel to `moment`, with a border around the one named."""
        for update in self._updates:
            update(moment)
        for name, border in self._spotlights.items():
            border.set_visible(name == spotlight)

    def image(self) -> Image.Image:
        self._renderer.restore_region(self._background)
        for artist in (*self._spotlights.values(), *self._moving):
            artist.draw(self._renderer)
        return Image.fromarray(np.asarray(self._renderer.buffer_rgba())).convert("RGB")

    def webp(self, small: bool = False) -> bytes:
        """Lossless either way. A `small` file takes longer to make."""
        self.image().save(file := BytesIO(), "webp", lossless=True, method=int(small), quality=20 * small)
        return file.getvalue()

    def describe(self) -> str:
        """The picture in words: what each panel's title and notes now say."""
        texts = [a.get_text() for a in self._moving if isinstance(a, Text) and a.get_visible()]
        return "; ".join(" ".join(text.split()) for text in texts if text) + "."

    def panels(self) -> list[dict[str, Any]]:
        """Each panel's rectangle (left, top, width, height, as fractions of the picture) and data limits."""
        return [
            {
                "name": name,
                "rectangle": [(box := ax.get_position()).x0, 1 - box.y1, box.width, box.height],
                "x": [*map(float, ax.get_xlim()), ax.get_xscale()],
                "y": [*map(float, ax.get_ylim()), ax.get_yscale()],
            }
            for name, ax in self.axes.items()
        ]

    def places(self, panel: str, x: Array, y: Array) -> Array:
        """Where points of a panel are, as fractions of the picture from its top left corner."""
        return self.axes[panel].transData.transform(np.column_stack([x, y])) / self.figure.bbox.size * [1, -1] + [0, 1]

    def _spotlight(self, cell: Bbox) -> Artist:
        left, bottom, width, height = np.array(cell.padded(-2).bounds) / PIXELS_PER_INCH
        border = FancyBboxPatch((left, bottom), width, height, "round,pad=0,rounding_size=0.08", fill=False)
        border.set(edgecolor=SPOTLIGHT, linewidth=2, animated=True, transform=self.figure.dpi_scale_trans)
        return self.figure.add_artist(border)


def _moving(ax: Axes) -> list[Artist]:
    return sorted((artist for artist in ax.get_children() if artist.get_animated()), key=Artist.get_zorder)
