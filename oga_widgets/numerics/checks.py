"""Checks on arguments. Each raises a ValueError that names the argument and the cause."""

from collections.abc import Sequence
from math import inf, isfinite
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import ROUND_OFF, Array, norm

SMALLEST, LARGEST = 1e-305, 1e305  # of a length


def whole(name: str, value: Any, low: int, high: float = inf) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number {_span(low, high)}, not {brief(value)}.")
    return int(value)


def real(name: str, value: Any, low: float, high: float = inf) -> float:
    """`value` as a float, if it is a finite number from `low` to `high`."""
    if not (isinstance(value, Real) and _is_finite(value) and low <= float(value) <= high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, not {brief(value)}.")
    return float(value)


def as_list(name: str, value: Any) -> list[Any]:
    """`value` as a list, if it has items to go through."""
    if not np.iterable(value):
        raise ValueError(f"{name} must be a list, not {brief(value)}.")
    return list(value)


def instance(name: str, value: Any, kind: type) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be a {kind.__name__}(…), not {brief(value)}.")


def pair(name: str, value: Any) -> tuple[float, float]:
    """`value` as two floats, if they are finite and the first is the smaller."""
    if np.shape(np.array(value, dtype=object)) != (2,):
        raise ValueError(f"{name} must be a pair (left, right), not {value!r}.")
    left, right = (real(f"Each end of the {name}", end, -1e30, 1e30) for end in value)
    if left >= right:
        raise ValueError(f"The {name} ({left:g}, {right:g}) is reversed or empty: left must be below right.")
    return left, right


def one_of[T](name: str, value: Any, options: Sequence[T]) -> T:
    """The option that equals `value`."""
    if np.ndim(value) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return options[options.index(value)]


def numbers(name: str, data: ArrayLike, dimensions: int) -> Array:
    """`data` in double precision, real or complex, if it is a non-empty array of that many axes."""
    if np.ma.is_masked(data):
        raise ValueError(f"{name} has masked entries: fill or remove them first.")
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths.") from None
    if array.dtype.kind not in "biufc":
        entries = f" of {array.dtype}" if array.ndim else ""
        raise ValueError(f"{name} must be a dense array of numbers, not {type(data).__name__}{entries}.")
    check_shape(name, array.shape, dimensions)
    return array.astype(complex if array.dtype.kind == "c" else float, copy=False)


def check_shape(name: str, shape: tuple[int, ...], dimensions: int) -> None:
    if len(shape) != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, but its shape is {shape}.")
    if 0 in shape:
        raise ValueError(f"{name} is empty: its shape is {shape}.")


def check_not_too_large(name: str, norms: Array) -> None:
    if not norms.max() < LARGEST:
        raise ValueError(f"{name} is too large: a length must be below 1e305. Rescale it.")


def precision(data: ArrayLike) -> float:
    """The relative size of a residual that is only the rounding of these numbers: more for float32 than for float64."""
    kind: Any = getattr(data, "dtype", np.dtype(float))
    return max(ROUND_OFF, 4 * float(np.finfo(kind).eps)) if kind.kind in "fc" else ROUND_OFF


def checked_norms(name: str, array: Array) -> Array:
    """The norm of each column, or of a vector. A norm is finite only if every entry is, so this checks those too."""
    matrix = array.reshape(len(array), -1)
    norms = np.sqrt(np.einsum("ij,ij->j", matrix.conj(), matrix).real)
    if not 1e-140 < norms.min() <= norms.max() < 1e140:  # some squares may have left the range of floats
        if not np.isfinite(array).all():
            where = ", ".join(map(str, np.argwhere(~np.isfinite(array))[0]))
            raise ValueError(f"{name} holds NaN or infinity, first at {name}[{where}].")
        for j in np.flatnonzero(((norms <= 1e-140) & matrix.any(axis=0)) | ~(norms < 1e140)):
            norms[j] = norm(matrix[:, j])
        check_not_too_large(name, norms)
    return norms


def _is_finite(value: Any) -> bool:
    """As a float, which 10**400 cannot become."""
    try:
        return isfinite(value)
    except OverflowError:
        return False


def _span(low: float, high: float) -> str:
    if low == -inf:
        return "that is finite"
    return f"of at least {low}" if high == inf else f"from {low} to {high}"
