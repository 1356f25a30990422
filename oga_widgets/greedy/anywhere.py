"""The greedy loop in a space of your own: any objects as atoms, and any inner product."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Array
from ..numerics.checks import as_list, numbers, whole
from .atoms import Rows
from .loop import Fit, Rule, Run
from .methods import make_projection
from .rules import chooser
from .target import LoadVector
from .trace import Step, Trace

type Inner = Callable[[Any, Any], float]


def approximate(
    target: Any,
    atoms: Iterable[Any],
    inner: Inner,
    steps: int = 16,
    *,
    loads: ArrayLike | None = None,
    rule: str | Rule = "largest",
    projection: str = "cholesky",
    normalize: bool = False,
) -> Trace[Step]:
    """Approximate `target` by at most `steps` of the `atoms`, which are touched only through `inner(v, w)`.

    For a target u that is not known, give None, and as `loads` the number ⟨u, g⟩ for each atom g.

    >>> trace = approximate([3, 4], [[1, 0], [0, 1]], inner=lambda v, w: 9 * v[0] * w[0] + v[1] * w[1])
    >>> trace.support, round(trace[1].residual_norm, 9)
    ((0, 1), 4.0)
    """
    steps = whole("steps", steps, 0, 4096)
    if (target is None) == (loads is None):
        raise ValueError("Give either a target, or None and the target's loads: one number ⟨u, g⟩ for each atom g.")
    objects = _Objects(as_list("atoms", atoms), inner)
    if loads is None:
        known = LoadVector(objects, objects.against(target), size=objects.length(target))
    else:
        known = LoadVector(objects, _checked_loads(loads, len(objects.lengths)))
    fit = Fit(make_projection(projection, known, steps), Step, steps, normalize=normalize)
    return Run(fit, chooser(rule, fit)).finish()


def _checked_loads(loads: ArrayLike, atoms: int) -> Array:
    values = numbers("loads", loads, 1)
    if len(values) != atoms:
        raise ValueError(f"There are {atoms} atoms, but {len(values)} loads.")
    if np.iscomplexobj(values) or not np.isfinite(values).all():
        raise ValueError("loads must be finite real numbers.")
    return values.copy()


class _Objects(Rows):
    def __init__(self, atoms: list[Any], inner: Inner) -> None:
        if not atoms:
            raise ValueError("There are no atoms.")
        if not callable(inner):
            raise ValueError(f"inner must be a function of two things, not {inner!r}.")
        self._atoms = atoms
        self._inner = inner
        super().__init__(np.array([self.length(atom) for atom in atoms]))

    def length(self, thing: Any) -> float:
        square = self._product(thing, thing)
        if square < 0:
            raise ValueError(f"inner is not an inner product: ⟨v, v⟩ = {square:g} is negative for some v.")
        return square**0.5

    def against(self, thing: Any) -> Array:
        return np.array([self._product(atom, thing) for atom in self._atoms])

    def compute_row(self, atom: int) -> Array:
        row = self.against(self._atoms[atom])
        for earlier in self._places:
            mirrored = self.row(earlier)[atom]
            if abs(row[earlier] - mirrored) > 1e-6 * self.lengths[atom] * self.lengths[earlier]:
                raise ValueError(
                    f"inner is not an inner product: it is not symmetric. For atoms {earlier} and {atom} it gives "
                    f"{row[earlier]:g} in one order, and {mirrored:g} in the other."
                )
        return row

    def _product(self, v: Any, w: Any) -> float:
        value = np.asarray(self._inner(v, w))
        if value.shape or value.dtype.kind not in "iuf" or not np.isfinite(value):
            raise ValueError(f"inner must give one finite real number, not {value!r}.")
        return float(value)
