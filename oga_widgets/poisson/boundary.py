"""What is asked of u at the boundary: its value, or its slope."""

from collections.abc import Callable
from dataclasses import dataclass
from reprlib import repr as brief
from typing import Any

from numpy.typing import ArrayLike

type Given = str | float | Callable[..., ArrayLike]
"""A formula, a number, or a function that takes and returns NumPy arrays."""


@dataclass(frozen=True)
class Dirichlet:
    """u has this value: a number, or a formula or function that is read on the boundary."""

    value: Given = 0


@dataclass(frozen=True)
class Neumann:
    """u′ has this value. It is the slope towards larger x at either end, and not the outward one."""

    slope: Given = 0


type Condition = Dirichlet | Neumann

WORDS: dict[str, Condition] = {"hard": Dirichlet(), "penalty": Dirichlet(), "neumann": Neumann()}


def conditions(boundary: Any) -> tuple[Condition, Condition]:
    """Those at the left end and at the right. One word, or one condition, stands for both."""
    match boundary:
        case str() if boundary in WORDS:
            return WORDS[boundary], WORDS[boundary]
        case Dirichlet() | Neumann():
            return boundary, boundary
        case [Dirichlet() | Neumann() as left, Dirichlet() | Neumann() as right]:
            return left, right
    raise ValueError(
        'boundary must be "hard", "penalty", "neumann", Dirichlet(value), Neumann(slope), or on an interval a pair '
        f"such as (Dirichlet(0), Neumann(1)), not {brief(boundary)}."
    )
