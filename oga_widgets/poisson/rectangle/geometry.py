"""Every rectangle is solved as the square (−1, 1)², in coordinates ξ and η that are measured from its centre."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.arrays import Array
from ..coordinates import Interval
from ..load import Load
from ..weak_form import WeakForm

# The ratio of the sides. With hard boundary values u has a layer at each short side, as wide as that side is long,
# and in a thinner rectangle the grid of kinks is too coarse for it.
LONGEST_HARD, LONGEST_NEUMANN = 10, 1000


@dataclass(frozen=True, eq=False)
class Rectangle:
    """The domain, with the weak form and the load f(x, y). u is given on a `hard` boundary; else its slope is 0."""

    sides: tuple[Interval, ...]
    weak_form: WeakForm
    hard: bool
    f: Load

    def __post_init__(self) -> None:
        longest = LONGEST_HARD if self.hard else LONGEST_NEUMANN
        if self.half.max() > (longest + 1e-6) * self.half.min():
            raise ValueError(f"The rectangle is too thin: one side may be at most {longest} times the other.")

    @property
    def half(self) -> Array:
        """dx/dξ and dy/dη."""
        return np.array([side.length for side in self.sides]) / 2

    @property
    def centre(self) -> Array:
        return np.array([side.right + side.left for side in self.sides]) / 2

    @property
    def finest(self) -> Array:
        """The least widths, in ξ and η, whose Gauss nodes are still distinct floats."""
        return 1000 * np.array([side.spacing(np.array(np.pi)) for side in self.sides])

    def inside(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """ξ and η at points that a caller gave, and which must lie in the rectangle."""
        across, up = self.sides
        xi, eta = np.broadcast_arrays(across.inside(x, "x"), up.inside(y, "y"))
        return 2 * xi / np.pi - 1, 2 * eta / np.pi - 1

    def physical(self, xi: Array, eta: Array) -> tuple[Array, Array]:
        return self.centre[0] + self.half[0] * xi, self.centre[1] + self.half[1] * eta

    def sample(self, xi: Array, eta: Array) -> Array:
        """f at these points."""
        x, y = np.broadcast_arrays(*self.physical(xi, eta))
        bands = (np.s_[row : row + 512] for row in range(0, len(x), 512))  # keep a long formula's memory small
        values = np.concatenate([self.f(x[band], y[band]) for band in bands])
        if not (fine := abs(values) < 1e100).all():
            place = np.unravel_index(fine.argmin(), fine.shape)
            raise ValueError(f"f is not a finite number below 1e100 at x = {x[place]:.4g}, y = {y[place]:.4g}.")
        return values

    def hidden(self, low: Array, high: Array) -> Array:
        """How tall a feature of f could hide in each box. A row of `low` or of `high` is a corner (ξ, η)."""
        return self.f.hidden(*zip(self.physical(*low.T), self.physical(*high.T), strict=True))
