"""The few facts about floating-point arrays that every solver uses."""

from math import sqrt
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from scipy.linalg.blas import ddot

type Array = NDArray[Any]

EPS = float(np.finfo(float).eps)

ROUND_OFF = 32 * EPS
"""The relative size below which an inner product, or a residual, cannot be told from zero."""


def norm(vector: Array) -> float:
    """‖vector‖₂, without overflow or underflow in the squares."""
    plain = vector.dtype == float and vector.ndim == 1 and len(vector)
    square = ddot(vector, vector) if plain else 0.0  # a direct call costs a fifth of NumPy's
    return sqrt(square) if 1e-280 < square < 1e280 else float(scipy.linalg.norm(vector, check_finite=False))


def frozen(array: Array) -> Array:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array


def enlarged(array: Array, rows: int) -> Array:
    """A copy with room for so many rows. The new ones are left unset."""
    larger = np.empty((rows, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
