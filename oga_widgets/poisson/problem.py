"""The problem −u″ = f on an interval, and the coordinate in which it is solved."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy.arrays import Array
from ..greedy.checks import real
from .formula import Formula
from .interval import Interval
from .load import Load
from .reference import Reference


@dataclass(frozen=True)
class Poisson:
    """−u″ = f on `domain`, with u = 0 at both ends.

    f is a formula in x, a number, or a function that takes and returns NumPy arrays.

    >>> Poisson("2", domain=(0, 1)).u(0.5).round(12).item()    # u = x(1 − x)
    0.25
    """

    f: str | float | Callable[[Array], ArrayLike] = "sin(x)"
    domain: tuple[float, float] = (0, np.pi)
    boundary: str = "hard"

    def __post_init__(self) -> None:
        if self.boundary != "hard":
            raise ValueError(f'boundary must be "hard", not {self.boundary!r}.')
        self.load  # noqa: B018  (a bad formula or domain is refused here, not at first use)

    @cached_property
    def interval(self) -> Interval:
        return Interval.between(self.domain)

    @cached_property
    def load(self) -> Load:
        return Load(_function(self.f), self.interval)

    @cached_property
    def reference(self) -> Reference:
        """The true solution, for measuring errors. The solver never reads it."""
        return Reference(self.load)

    def u(self, x: ArrayLike) -> Array:
        """The reference solution at points of the domain."""
        return self.reference.u(self.interval.standard(x))

    def du(self, x: ArrayLike) -> Array:
        """Its derivative."""
        return self.reference.du(self.interval.standard(x)) / self.interval.stretch


def _function(f: Any) -> Callable[[Array], ArrayLike]:
    if callable(f):
        return f
    return Formula(f if isinstance(f, str) else repr(real("An f that is no formula or function", f, -1e200, 1e200)))
