"""Checks on arguments. Each raises a ValueError that names the argument and the cause."""

from collections.abc import Sequence
from math import inf, isfinite
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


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


def one_of(name: str, value: Any, options: Sequence[T]) -> T:
    """The option that equals `value`."""
    if np.ndim(value) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return options[options.index(value)]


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
