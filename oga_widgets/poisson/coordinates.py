"""Every interval is solved as (0, π), in the coordinate ξ = π(x − left)/(right − left).

Measuring from the left end keeps the digits of an interval such as (1000, 1001).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import EPS, Array, frozen
from ..numerics.checks import pair

ENDS = frozen(np.array([0, np.pi]))
SLACK = 1e-6  # of the length: a point no further outside is taken for the end, rounded


@dataclass(frozen=True)
class Interval:
    left: float
    right: float

    @classmethod
    def between(cls, domain: Any) -> Interval:
        left, right = pair("domain", domain)
        if right - left < max(1e-30, 1e-10 * abs(left)):
            raise ValueError("The domain is too short: the limit is 1e-30, and 1e-10 of its distance from 0.")
        return cls(left, right)

    @property
    def length(self) -> float:
        return self.right - self.left

    @property
    def stretch(self) -> float:
        """dx/dξ."""
        return self.length / np.pi

    def standard(self, x: ArrayLike) -> Array:
        """ξ at x."""
        return (np.asarray(x, dtype=float) - self.left) / self.stretch

    def inside(self, x: ArrayLike, name: str = "x") -> Array:
        """ξ at x, which a caller gave, and which must lie in the interval."""
        if np.asarray(x).dtype.kind not in "biuf":
            raise ValueError(f"{name} must be a real number, or an array of them.")
        xi = self.standard(x)
        outside = ~(abs(xi / np.pi - 0.5) <= 0.5 + SLACK)
        if outside.any():
            stray = np.asarray(x)[outside].flat[0]
            raise ValueError(f"{name} = {stray:.9g} is outside the domain ({self.left:.9g}, {self.right:.9g}).")
        return xi.clip(0, np.pi)

    def spacing(self, xi: Array) -> Array:
        """How far ξ must move, at most, before x is the next float."""
        return EPS * (xi + abs(self.left) / self.stretch)

    @property
    def grain(self) -> float:
        """Two ξ that are closer than this are taken for the same place."""
        return min(1024 * float(self.spacing(ENDS)[1]), 1e-5)

    def distinct(self, xi: Array) -> Array:
        """These places in order, each once, and without the ends."""
        xi = np.sort(xi)
        return xi[(np.diff(xi, prepend=0) > self.grain) & (xi < np.pi - self.grain)]

    def rounded(self, xi: float) -> float:
        """x at ξ, for a message. A point that is all but 0 is called 0."""
        x = self.left + self.stretch * xi
        return 0.0 if abs(x) < 1e-6 * self.length else x

    def physical(self, xi: Array) -> Array:
        """x at ξ."""
        return self.left + self.stretch * xi
