"""Checks on arguments. Each raises a ValueError that names the argument and the cause."""

from math import inf, isfinite
from numbers import Integral, Real
from typing import Any


def whole(name: str, value: Any, low: int, high: float = inf) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number {_span(low, high)}, not {value!r}.")
    return int(value)


def real(name: str, value: Any, low: float, high: float = inf) -> float:
    """`value` as a float, if it is a finite number from `low` to `high`."""
    if not (isinstance(value, Real) and isfinite(value) and low <= float(value) <= high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, not {value!r}.")
    return float(value)


def _span(low: float, high: float) -> str:
    return f"of at least {low}" if high == inf else f"from {low} to {high}"
