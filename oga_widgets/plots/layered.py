"""One figure as a stack of SVG layers, an artist to each, so that a frame need hold only those that have changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import TypedDict
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..numerics.arrays import Array
from . import rulers
from .defaults import own_style
from .layout import PIXELS_PER_INCH, Layout, arrange
from .moment import Moment, Update
from .motion import MOTIONS, Motion
from .parts import TITLE
from .svg import SvgWriter

type Draw = Callable[[dict[str, Axes]], Iterable[Update]]


class Layer(TypedDict):
    svg: str
    panel: str
    motion: Motion | None
    zooms: bool  # its heights are data, so they change with the panel's scale


class Panel(TypedDict):
    """Rectangles: left, top, width and height, in the picture's pixels."""

    axes: list[float]
    cell: list[float]


class Backdrop(TypedDict):
    """All the layers, as they are before any moment is shown. Backdrops with the same `name` are the same."""

    name: int
    width: int
    height: int
    layers: list[Layer]
    panels: dict[str, Panel]


@dataclass
class _Source:
    """What a layer is written from. A ruler has no artist."""

    layer: Layer
    artist: Artist | None
    write: Callable[[], str]
    svg: str


class LayeredFigure:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        with own_style():
            self.axes = arrange(Figure(dpi=PIXELS_PER_INCH), layout)
        for ax in self.axes.values():  # Matplotlib would build this transform anew for every artist that it clips
            ax.patch.get_transform = cache(ax.patch.get_transform)  # type: ignore[method-assign]
        self._positions = {ax: ax.get_position() for ax in self.axes.values()}
        self._writer = SvgWriter(layout.width, layout.height)

    def load(self, draw: Draw) -> None:
        """Replace what the panels hold. The axes are kept, since making them is the slow part."""
        with own_style():
            for ax in self.axes.values():
                self._empty(ax)
            self._updates = list(draw(self.axes))
            self._sources = [source for name in self.axes for source in self._sources_of(name)]
        self._limits = self._vertical_limits()
        self._moment: Moment | None = None
        self._artists = self._count_artists()

        layers = [source.layer for source in self._sources]
        cells = self.layout.cells()
        panels = {name: Panel(axes=self._box(ax.bbox), cell=self._box(cells[name])) for name, ax in self.axes.items()}
        name = crc32(repr([layers, panels]).encode())
        self.backdrop = Backdrop(
            name=name, width=self.layout.width, height=self.layout.height, layers=layers, panels=panels
        )

    def move(self, moment: Moment) -> None:
        """Move every panel to `moment`."""
        if moment != self._moment:
            with own_style():
                for update in self._updates:
                    update(moment)
            if self._count_artists() != self._artists:
                raise ValueError("A step added or removed an artist. Create them all beforehand, and use set_data.")
            self._moment = moment

    def show(self, moment: Moment) -> dict[int, str]:
        """The layers that differ from the backdrop at `moment`, by their numbers."""
        with own_style():
            self.move(moment)
            limits = self._vertical_limits()
            for source in self._sources:
                panel = source.layer["panel"]
                zoomed = source.layer["zooms"] and limits[panel] != self._limits[panel]
                if zoomed or (source.artist and source.artist.stale):
                    source.svg = source.write()
            self._limits = limits
        return {i: source.svg for i, source in enumerate(self._sources) if source.svg != source.layer["svg"]}

    def describe(self) -> str:
        """The picture in words: each panel's title, and the notes that the present moment has set."""
        texts = [
            " ".join(source.artist.get_text().split())
            for source in self._sources
            if isinstance(source.artist, Text)
            and source.svg
            and (source.artist.get_gid() == TITLE or source.svg != source.layer["svg"])
        ]
        return "; ".join(texts) + "." if texts else ""

    def scales(self) -> dict[str, list[float]]:
        """For each panel with a linear vertical axis: the height in the picture of 0, and the pixels to one unit."""
        scales = {}
        for name, ax in self.axes.items():
            if ax.get_yscale() == "linear":
                low, high = ax.get_ylim()
                unit = ax.bbox.height / (high - low)
                scales[name] = [self.layout.height - ax.bbox.y0 + low * unit, unit]
        return scales

    def to_pixels(self, panel: str, points: Array) -> Array:
        """Where points of a panel are in the picture, from its top left corner. They are the rows."""
        return self._writer.on_page(self.axes[panel].transData.transform(points))

    def to_data(self, panel: str, pixels: Array) -> Array:
        return self.axes[panel].transData.inverted().transform(self._writer.on_page(pixels))

    def _empty(self, ax: Axes) -> None:
        for artist in contents(ax):
            artist.remove()
        ax.set_position(self._positions[ax])

    def _sources_of(self, panel: str) -> Iterable[_Source]:
        ax = self.axes[panel]
        settle(ax)
        if ax.axison:
            yield self._source(panel, None, partial(rulers.horizontal_ruler, ax, self._writer))
            yield self._source(panel, None, partial(rulers.vertical_ruler, ax, self._writer), "fade", zooms=True)
            yield self._source(panel, None, partial(rulers.border, ax, self._writer))
        for artist in sorted(contents(ax), key=Artist.get_zorder):
            in_data = artist.get_transform() is ax.transData
            yield self._source(panel, artist, partial(_fresh, artist, self._writer), MOTIONS.get(artist), zooms=in_data)

    def _source(
        self,
        panel: str,
        artist: Artist | None,
        write: Callable[[], str],
        motion: Motion | None = None,
        zooms: bool = False,
    ) -> _Source:
        svg = write()
        return _Source(Layer(svg=svg, panel=panel, motion=motion, zooms=zooms), artist, write, svg)

    def _count_artists(self) -> int:
        return sum(len(ax.get_children()) for ax in self.axes.values())

    def _vertical_limits(self) -> dict[str, tuple[float, float]]:
        return {name: ax.get_ylim() for name, ax in self.axes.items()}

    def _box(self, box: Bbox) -> list[float]:
        return np.round([box.x0, self.layout.height - box.y1, box.width, box.height], 1).tolist()


def _fresh(artist: Artist, writer: SvgWriter) -> str:
    """Matplotlib marks an artist as stale again when anything about it is set."""
    svg = writer.svg_of(artist)
    artist.stale = False
    return svg


def settle(ax: Axes) -> None:
    """Work out the limits and the shape that Matplotlib leaves open until it draws a whole figure."""
    ax.get_xlim()  # asking is what makes it autoscale
    ax.apply_aspect()


def contents(ax: Axes) -> list[Artist]:
    """What has been drawn on the axes."""
    key = ax.get_legend()
    return [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.artists, *ax.texts, *([key] if key else [])]


def whole_svg(backdrop: Backdrop, changes: dict[int, str]) -> str:
    """A frame as one element."""
    layers = (changes.get(i, layer["svg"]) for i, layer in enumerate(backdrop["layers"]))
    size = f"{backdrop['width']} {backdrop['height']}"
    return f'<svg class="oga-picture" viewBox="0 0 {size}" xmlns="http://www.w3.org/2000/svg">{"".join(layers)}</svg>'
