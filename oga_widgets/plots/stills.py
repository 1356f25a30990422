"""The player's panels as files, drawn by Matplotlib's own backends."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .defaults import own_style
from .layered import Draw, contents, settle
from .layout import INDENT, PIXELS_PER_INCH, Layout, arrange
from .moment import Moment, Update
from .parts import INVITATION


def still(layout: Layout, draw: Draw, moment: Moment, kind: str) -> bytes:
    """`kind` is "svg", "pdf" or "png"."""
    file = BytesIO()
    with own_style():
        figure = Figure()
        for update in _set_up(draw, arrange(figure, layout, INDENT)):
            update(moment)
        figure.savefig(file, format=kind, dpi=2 * PIXELS_PER_INCH)
    return file.getvalue()


def animation(layout: Layout, draw: Draw, moments: Sequence[Moment]) -> bytes:
    """A GIF that lasts about 12 seconds, and rests at its end."""
    with own_style():
        first, *rest = (image.quantize(method=Image.Quantize.FASTOCTREE) for image in _images(layout, draw, moments))
    durations = [int(np.clip(12_000 / len(moments), 200, 1000))] * len(rest) + [2500]
    file = BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _set_up(draw: Draw, axes: dict[str, Axes]) -> list[Update]:
    updates = list(draw(axes))
    for ax in axes.values():
        for text in ax.texts:
            if text.get_gid() == INVITATION:
                text.set_visible(False)
    return updates


def _images(layout: Layout, draw: Draw, moments: Sequence[Moment]) -> Iterator[Image.Image]:
    """Horizontal axes never change, and are slow to draw. So they are drawn once, and the rest over them."""
    figure = Figure(dpi=PIXELS_PER_INCH)
    canvas = FigureCanvasAgg(figure)
    axes = arrange(figure, layout, INDENT)
    updates = _set_up(draw, axes)
    renderer = canvas.get_renderer()
    figure.patch.draw(renderer)
    changing: list[Artist] = []
    for ax in axes.values():
        settle(ax)
        artists = contents(ax)
        if ax.axison:
            ax.xaxis.draw(renderer)
            artists += [ax.yaxis, *ax.spines.values()]
        changing += sorted(artists, key=Artist.get_zorder)
    background = canvas.copy_from_bbox(figure.bbox)

    for moment in moments:
        for update in updates:
            update(moment)
        canvas.restore_region(background)
        for artist in changing:
            artist.draw(renderer)
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
