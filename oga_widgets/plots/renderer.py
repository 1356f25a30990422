"""Matplotlib's Agg renderer, remembering the text that it has drawn: most of a frame's words were in the last."""

from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from ..numerics.arrays import Array

MARGIN = 3  # pixels around a stamp, for letters that overhang


class Renderer(RendererAgg):
    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        if angle or ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        stamp, below = _stamp(s, prop.copy(), tuple(gc.get_rgb()), self.dpi)
        return self.draw_image(gc, round(x) - MARGIN, round(self.height - y) - below, stamp)


@lru_cache(1024)
def _stamp(text: str, font: FontProperties, colour: tuple[float, ...], dpi: float) -> tuple[Array, int]:
    """The text as a small picture, bottom row first, and how many of its rows are below the baseline."""
    size = font.get_size_in_points() * dpi / 72
    below, height = ceil(0.4 * size) + MARGIN, ceil(1.5 * size) + 2 * MARGIN
    scratch = RendererAgg(ceil(1.2 * size * len(text)) + 2 * MARGIN, height, dpi)
    pen = scratch.new_gc()
    pen.set_foreground(colour)  # type: ignore[arg-type]
    scratch.draw_text(pen, MARGIN, height - below, text, font, 0)
    pixels = np.asarray(scratch.buffer_rgba())
    width = np.flatnonzero(pixels[..., 3].any(axis=0)).max(initial=0) + 1
    return pixels[::-1, :width].copy(), below
