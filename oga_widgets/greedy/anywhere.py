"""The greedy loop in a space of your own: any objects as atoms, and any inner product."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ..numerics.arrays import Array
from ..numerics.checks import as_list, whole
from .atoms import Rows
from .fit import GreedyFit
from .methods import make_projection
from .rules import largest
from .run import Run
from .target import Approximation, Loads
from .trace import Step, Trace

Inner = Callable[[Any, Any], float]


def approximate(
    target: Any,
    atoms: Iterable[Any],
    inner: Inner,
    steps: int = 16,
    *,
    projection: str = "cholesky",
    normalize: bool = False,
) -> Trace[Step]:
    """Approximate `target` by at most `steps` of the `atoms`, which are touched only through `inner(v, w)`.

    >>> trace = approximate([3, 4], [[1, 0], [0, 1]], inner=lambda v, w: 9 * v[0] * w[0] + v[1] * w[1])
    >>> trace.support, round(trace[1].residual_norm, 9)
    ((0, 1), 4.0)
    """
    objects, steps = _Objects(as_list("atoms", atoms), inner), whole("steps", steps, 0, 4096)
    method = make_projection(projection, _KnownTarget(objects, target), steps)
    return Run(GreedyFit(method, Step, steps, normalize=normalize), largest).finish()


class _Objects(Rows):
    def __init__(self, atoms: list[Any], inner: Inner) -> None:
        if not atoms:
            raise ValueError("There are no atoms.")
        if not callable(inner):
            raise ValueError(f"inner must be a function of two things, not {inner!r}.")
        self._atoms, self._inner = atoms, inner
        super().__init__(np.array([self.length(atom) for atom in atoms]))

    def length(self, thing: Any) -> float:
        if (square := self._product(thing, thing)) < 0:
            raise ValueError(f"inner is not an inner product: ⟨v, v⟩ = {square:g} is negative for some v.")
        return square**0.5

    def against(self, thing: Any) -> Array:
        return np.array([self._product(atom, thing) for atom in self._atoms])

    def compute_row(self, atom: int) -> Array:
        return self.against(self._atoms[atom])

    def _product(self, v: Any, w: Any) -> float:
        value = np.asarray(self._inner(v, w))
        if value.shape or value.dtype.kind not in "iuf" or not np.isfinite(value):
            raise ValueError(f"inner must give one finite real number, not {value!r}.")
        return float(value)


class _KnownTarget(Loads):
    """With ‖u‖ known, ‖r‖² = ‖u‖² − c·(loads + scores). That difference is good to about 1e-8·‖u‖."""

    def __init__(self, objects: _Objects, target: Any) -> None:
        super().__init__(objects, objects.against(target))
        self._square = objects.length(target) ** 2
        self.floor = -1.0 if self._square else 0.0  # too rough a norm to stop on, unless the target is zero

    def at(self, support: tuple[int, ...], coefficients: Array) -> Approximation:
        now = super().at(support, coefficients)
        square = self._square - coefficients @ (self.loads + now.scores)[list(support)]
        return replace(now, residual_norm=float(max(square, 0) ** 0.5))
