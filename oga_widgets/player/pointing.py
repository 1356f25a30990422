"""Pointing at an atom, or at a cell of a map: where such things are in the picture, and what is shown of one."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from ..numerics.arrays import Array
from ..plots.general import Portrait
from ..plots.layered import LayeredFigure, whole_svg
from ..plots.layout import Layout
from ..plots.moment import Moment, Update
from .frames import FrameMaker
from .messages import Aim, Targets
from .story import Picking

PORTRAIT = Layout(("atom",), ratios=(1,), height=190, width=270)


class Pointer:
    """For the story of one FrameMaker. A `step` counts the player's stops."""

    def __init__(self, frames: FrameMaker) -> None:
        if frames.story.picking is None:
            raise ValueError("There is nothing to point at here.")
        self._frames = frames
        self._picking: Picking = frames.story.picking
        self._gallery: LayeredFigure | None = None

    def targets(self, step: int, width: float, among: Array | None = None) -> Targets:
        """Of the things that share a pixel, the one farthest from zero stands for all."""
        points, floor = self._points(step, width)
        indices = np.arange(len(points)) if among is None else among[among < len(points)]
        indices = indices[np.isfinite(points[indices]).all(axis=1)]
        tallest_first = indices[np.argsort(-abs(points[indices, 1] - floor), kind="stable")]
        pixels = points[tallest_first].round()
        if self._picking.bars:
            pixels[:, 1] = np.sign(pixels[:, 1] - floor)
        _, kept = np.unique(pixels, axis=0, return_index=True)
        indices = np.sort(tallest_first[kept])
        return Targets(
            indices=indices.tolist(),
            points=points[indices].round(1).tolist(),
            floor=floor if self._picking.bars else None,
        )

    def aim(self, step: int, width: float, index: int | None) -> Aim:
        points, _ = self._points(step, width)
        index = self._picking.start(self._frames.story.marks[step]) if index is None else index % len(points)
        point = points[index].round(1).tolist() if np.isfinite(points[index]).all() else None
        return Aim(index=index, label=self.label(step, index), point=point, portrait=self.portrait(index))

    def label(self, step: int, index: int) -> str:
        return self._picking.label(self._frames.story.marks[step], index)

    def portrait(self, index: int) -> str | None:
        if self._picking.portrait is None:
            return None
        if self._gallery is None:
            self._gallery = _gallery(self._picking.portrait)
        return whole_svg(self._gallery.backdrop, self._gallery.show(Moment(index)))

    def _points(self, step: int, width: float) -> tuple[Array, float]:
        """The pixels of every thing, and the height of zero. The panel's scale is that of this step."""
        n = self._frames.story.marks[step]
        panel = self._picking.panel
        figure = self._frames.loaded(width)
        figure.move(Moment(n))
        points = figure.to_pixels(panel, np.column_stack(self._picking.places(n)))
        return points, float(figure.to_pixels(panel, np.zeros(2))[1])


def _gallery(draw_portrait: Callable[[Axes], Portrait]) -> LayeredFigure:
    """A figure whose moments are the atoms."""

    def draw(axes: dict[str, Axes]) -> list[Update]:
        portrait = draw_portrait(axes["atom"])
        return [lambda moment: portrait.show(moment.n)]

    figure = LayeredFigure(PORTRAIT)
    figure.load(draw)
    return figure
