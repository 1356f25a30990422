"""Every rectangle is solved as the square (−1, 1)², in coordinates ξ and η that are measured from its centre."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...greedy.arrays import Array
from ..interval import Interval

LONGEST = 1000  # the ratio of the sides


@dataclass(frozen=True, eq=False)
class Rectangle:
    """The domain, with the load f(x, y), the reaction, and whether the boundary values are `hard`."""

    sides: tuple[Interval, Interval]
    f: Callable[[Array, Array], ArrayLike]
    reaction: float
    hard: bool

    def __post_init__(self) -> None:
        if self.half.max() > LONGEST * self.half.min():
            raise ValueError(f"The rectangle is too thin: one side may be at most {LONGEST} times the other.")

    @property
    def half(self) -> Array:
        """dx/dξ and dy/dη."""
        return np.array([side.right - side.left for side in self.sides]) / 2

    @property
    def centre(self) -> Array:
        return np.array([side.right + side.left for side in self.sides]) / 2

    def standard(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        xi, eta = ((np.asarray(z, float) - c) / h for z, c, h in zip((x, y), self.centre, self.half, strict=True))
        xi, eta = np.broadcast_arrays(xi, eta)
        return xi, eta

    def sample(self, xi: Array, eta: Array) -> Array:
        """f on the grid of these ξ (rows) and η (columns)."""
        x = np.broadcast_to(self.centre[0] + self.half[0] * xi[:, None], (len(xi), len(eta)))
        y = np.broadcast_to(self.centre[1] + self.half[1] * eta, x.shape)
        try:
            with np.errstate(all="ignore"):
                bands = (np.s_[row : row + 32] for row in range(0, len(x), 32))  # keep a long formula's memory small
                values = np.vstack([np.broadcast_to(self.f(x[band], y[band]), x[band].shape) for band in bands])
        except (TypeError, ValueError) as error:
            raise ValueError(f"f must take two arrays, x and y, and give one of their shape: {error}") from error
        if values.dtype.kind not in "biuf":
            raise ValueError(f"f must give real numbers, not {values.dtype}.")
        if not (fine := abs(values * 1.0) < 1e100).all():
            place = np.unravel_index(fine.argmin(), fine.shape)
            raise ValueError(f"f is not a finite number below 1e100 at x = {x[place]:.4g}, y = {y[place]:.4g}.")
        return values.astype(float, copy=False)
