"""The few facts about floating-point arrays that every solver uses."""

from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

Array = NDArray[Any]

EPS = float(np.finfo(float).eps)

ROUND_OFF = 32 * EPS
"""The relative size below which an inner product, or a residual, cannot be told from zero."""


def norm(vector: Array) -> float:
    """‖vector‖₂, without overflow or underflow in the squares."""
    return float(scipy.linalg.norm(vector, check_finite=False))


def frozen(array: Array) -> Array:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array
