"""Every interval is solved as (0, π), in the coordinate ξ = π(x − left)/(right − left).

Measuring from the left end keeps the digits of an interval such as (1000, 1001).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy.arrays import Array
from ..greedy.checks import pair


@dataclass(frozen=True)
class Interval:
    left: float
    right: float

    @classmethod
    def between(cls, domain: Any) -> "Interval":
        left, right = pair("domain", domain)
        if right - left < max(1e-30, 1e-10 * abs(left)):
            raise ValueError("The domain is too short: the limit is 1e-30, and 1e-10 of its distance from 0.")
        return cls(left, right)

    @property
    def stretch(self) -> float:
        """dx/dξ."""
        return (self.right - self.left) / np.pi

    def standard(self, x: ArrayLike) -> Array:
        """ξ at x."""
        return (np.asarray(x, dtype=float) - self.left) / self.stretch

    def physical(self, xi: Array) -> Array:
        """x at ξ."""
        return self.left + self.stretch * xi
