"""A vertical axis that follows what shrinks. Its ticks are the true values, and zero keeps its place."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator

from ..numerics.arrays import Array
from .notation import number
from .parts import zero_line

MARGIN = 0.2  # of the reach, beyond it


def reach_of(values: Array | float) -> float:
    """The least of … 0.5, 1, 2, 5, 10, 20 … that all the values are within in size, give or take 5%.

    >>> reach_of(0.03), reach_of(np.array([-1.02, 0.5])), reach_of(0)
    (0.05, 1.0, 1.0)
    """
    size = np.abs(values).max(initial=0, where=np.isfinite(values)) / 1.05
    if size < 1e-280:
        return 1.0
    power = int(np.floor(np.log10(size)))
    return next(reach for digit in (1, 2, 5, 10) if (reach := float(f"{digit}e{power}")) >= size)


def change_of_scale(before: float, now: float) -> str:
    """
    >>> change_of_scale(1, 0.02), change_of_scale(2, 5), change_of_scale(1, 1)
    ('zoomed in ×50', 'zoomed out ×2.5', '')
    """
    if now < before:
        return f"zoomed in ×{number(before / now)}"
    return f"zoomed out ×{number(now / before)}" if now > before else ""


class Zoom:
    """Without `signed`, it shows nothing below zero."""

    def __init__(self, ax: Axes, signed: bool = True) -> None:
        self._ax = ax
        self._signed = signed
        self._reach = 0.0
        zero_line(ax)
        self.to(1)

    def to(self, reach: float) -> None:
        if reach == self._reach:
            return
        self._reach = reach
        if self._signed:
            self._ax.set_ylim(-(1 + MARGIN) * reach, (1 + MARGIN) * reach)
            self._ax.yaxis.set_major_locator(FixedLocator([-reach, 0, reach]))
        else:
            self._ax.set_ylim(-MARGIN / 2 * reach, (1 + MARGIN / 2) * reach)
            self._ax.yaxis.set_major_locator(FixedLocator([0, reach / 2, reach]))
