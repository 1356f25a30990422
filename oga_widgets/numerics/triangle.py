"""An upper triangular matrix R that grows by a column at a time."""

import numpy as np
from numpy.typing import DTypeLike
from scipy.linalg import get_blas_funcs

from .arrays import Array, enlarged


class Triangle:
    """Packed column by column, so that every leading block can be solved with where it lies."""

    def __init__(self, capacity: int, dtype: DTypeLike = float) -> None:
        self._packed = np.empty(capacity * (capacity + 1) // 2, dtype)
        self._tpsv = get_blas_funcs("tpsv", dtype=self._packed.dtype)

    def enlarge(self, capacity: int) -> None:
        self._packed = enlarged(self._packed, capacity * (capacity + 1) // 2)

    def put(self, above: Array, diagonal: float) -> None:
        """Set the column that has these entries above its diagonal."""
        n = len(above)
        start = n * (n + 1) // 2
        self._packed[start : start + n] = above
        self._packed[start + n] = diagonal

    def solve(self, right: Array, transposed: bool = False) -> Array:
        """R⁻¹·right, or R⁻ᵀ·right, with the leading block of that size."""
        return self._tpsv(len(right), self._packed, right, trans=int(transposed)) if len(right) else right
