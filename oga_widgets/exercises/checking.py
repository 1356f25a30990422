"""A student's function is compared with the right one. If they differ, it is compared with known mistakes."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ..numerics.arrays import Array, norm

type Answer = Callable[..., Any]


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return f"{'✓' if self.right else '✗'} {self.message}"

    def _repr_html_(self) -> str:
        colour = "#00775a" if self.right else "#bf4a00"
        return f'<p style="padding: 6px 12px; border-left: 4px solid {colour}">{escape(repr(self))}</p>'


def attempt(answer: Answer, arguments: tuple[Any, ...], shape: tuple[int, ...]) -> Array:
    """The function's result on copies of the arguments, or a ValueError that says why there is none."""
    try:
        result = answer(*deepcopy(arguments))
    except Exception as error:
        raise ValueError(f"Your function raised {type(error).__name__}: {error}") from None
    if result is None or result is ...:
        raise ValueError("Your function returns nothing yet.")
    try:
        array = np.asarray(result, dtype=float)
    except TypeError, ValueError:
        raise ValueError(f"Your function must return one array of numbers, not this {type(result).__name__}.") from None
    if array.squeeze().shape != shape:
        raise ValueError(f"Your function must return an array of shape {shape}, not {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError("Your function's result holds NaN or infinity.")
    return array.reshape(shape)


def judge(
    answer: Answer, right: Answer, mistakes: Mapping[str, Answer], problems: Iterable[tuple[Any, ...]]
) -> Verdict:
    """`mistakes` holds, under the words that name it, a function that makes each one."""
    problems = list(problems)
    try:
        results = [attempt(answer, problem, right(*problem).shape) for problem in problems]
    except ValueError as error:
        return Verdict(False, str(error))

    def gap(model: Answer) -> float:
        wanted = [model(*problem) for problem in problems]
        return max(norm(ours - theirs) / norm(ours) for ours, theirs in zip(wanted, results, strict=True))

    if gap(right) < 1e-6:
        return Verdict(True, f"Right, on all {len(problems)} problems.")
    unknown = f"Not right yet: the relative error is up to {gap(right):.2g}, and it is none of the usual mistakes."
    return Verdict(False, next((words for words, model in mistakes.items() if gap(model) < 1e-6), unknown))
