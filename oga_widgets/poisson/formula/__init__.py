"""Typed formulas. The text is parsed by a grammar that can express arithmetic and nothing else."""

import numpy as np

from ...numerics.arrays import Array
from . import ranges
from .latex import as_a_factor, latex
from .reading import read
from .tree import evaluate, is_constant


class Formula:
    r"""A function of x, or of other `variables` with one letter each, from text.

    >>> Formula("2x^2 + (x > 1)")(np.array([1.0, 2.0])).tolist()
    [2.0, 9.0]
    >>> print(Formula("e^-x/2").latex)
    \frac{e^{-x}}{2}
    """

    def __init__(self, text: str, variables: str = "x") -> None:
        self._tree = read(text, variables)
        self._variables = variables

    def __call__(self, *coordinates: Array) -> Array:
        with np.errstate(all="ignore"):
            values = evaluate(self._tree, dict(zip(self._variables, coordinates, strict=True)))
        return values + np.zeros_like(coordinates[0])

    @property
    def constant(self) -> float | None:
        """Its value, if it has no variable."""
        with np.errstate(all="ignore"):
            return float(evaluate(self._tree, {})) if is_constant(self._tree) else None

    @property
    def latex(self) -> str:
        """The formula as it was read."""
        return latex(self._tree)

    @property
    def latex_as_a_factor(self) -> str:
        """The same, in brackets if it is a sum."""
        return as_a_factor(self._tree)

    def hidden(self, *sides: tuple[Array, Array]) -> Array:
        """How tall a feature could hide between samples in each box. A side is the (low, high) of one variable."""
        box = {name: ranges.Range(*side) for name, side in zip(self._variables, sides, strict=True)}
        with np.errstate(all="ignore"):
            heights = ranges.over(self._tree, box).hidden
        return heights + np.zeros_like(sides[0][0])
