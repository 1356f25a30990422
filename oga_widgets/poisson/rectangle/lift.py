"""A polynomial ℓ with the given boundary values. The atoms then build u − ℓ, which is zero on the boundary.

It is the Coons patch: straight lines from the left side to the right, plus those from the bottom to the top,
less the surface through the four corners, which both have counted.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legder, legval, legvander

from ...numerics.arrays import Array
from ..load import Load
from ..weak_form import Field
from .geometry import Rectangle
from .tensor import Tensor, legendre_tensor

type Function = Callable[[Array, Array], Field]
"""Of ξ and η."""

BETWEEN_THE_ENDS = np.array([[0.5, 0.5], [-0.5, 0.5]])  # from values at −1 and 1, the series of the straight line
CHECKED = 4096  # stretches of each side
WORST = 0.01  # of the range of the boundary values: if ℓ may miss them by more, they are refused


@dataclass(frozen=True)
class Lifted:
    """ℓ, if there is one, plus a function that is zero on the boundary."""

    lift: Function | None
    rest: Function

    def __call__(self, xi: Array, eta: Array) -> Field:
        rest = self.rest(xi, eta)
        return plus(self.lift(xi, eta), rest) if self.lift else rest


def plus(v: Field, w: Field) -> Field:
    return Field(v.value + w.value, tuple(map(np.add, v.gradient, w.gradient, strict=True)))


def lift_of(rectangle: Rectangle, given: Load, degree: int) -> Tensor:
    """On each side it has the given values at so many Chebyshev points, and one more. The corners are among them."""
    nodes = -np.cos(np.linspace(0, np.pi, degree + 1))
    sides = np.linalg.solve(legvander(nodes, degree), _on_the_sides(rectangle, given, nodes).T)
    _refuse_unless_close(rectangle, given, sides)
    needed = np.flatnonzero(abs(sides).max(axis=1) > 1e-14 * abs(sides).max())
    sides = sides[: max(needed.max(initial=0) + 1, 3)]

    left_and_right, bottom_and_top = sides[:, :2], sides[:, 2:]
    corners = legval(np.array([-1, 1]), left_and_right)
    series = np.zeros((len(sides), len(sides)))
    series[:2] += BETWEEN_THE_ENDS @ left_and_right.T
    series[:, :2] += bottom_and_top @ BETWEEN_THE_ENDS.T
    series[:2, :2] -= BETWEEN_THE_ENDS @ corners @ BETWEEN_THE_ENDS.T
    return legendre_tensor(rectangle, series)


def load_of(lift: Tensor) -> tuple[Array, float]:
    """The series of a·Δℓ − c·ℓ, which joins f in the equation for u − ℓ; and the size of its rounding errors."""
    weak_form = lift.rectangle.weak_form
    series = lift.coefficients
    across, up = weak_form.diffusion / lift.rectangle.half**2
    load = -weak_form.reaction * series
    load[:-2] += across * legder(series, 2, axis=0)
    load[:, :-2] += up * legder(series, 2, axis=1)
    return load, 1e-13 * abs(series).max() * (max(across, up) + weak_form.reaction)


def _points(rectangle: Rectangle, along: Array) -> tuple[Array, Array]:
    """x and y on the left side, the right, the bottom and the top. They lie on them exactly, as (y >= 1) needs."""
    across, up = rectangle.sides
    x, y = (np.interp(along, [-1, 1], [side.left, side.right]) for side in rectangle.sides)
    all_x = np.broadcast_arrays(across.left, across.right, x, x)
    all_y = np.broadcast_arrays(y, y, up.left, up.right)
    return np.array(all_x), np.array(all_y)


def _on_the_sides(rectangle: Rectangle, given: Load, along: Array) -> Array:
    x, y = _points(rectangle, along)
    values = given(x, y)
    if not (fine := abs(values) < 1e100).all():
        place = f"x = {x.flat[fine.argmin()]:.4g}, y = {y.flat[fine.argmin()]:.4g}"
        raise ValueError(f"The boundary value is not a finite number below 1e100 at {place}.")
    return values


def _refuse_unless_close(rectangle: Rectangle, given: Load, sides: Array) -> None:
    along = np.linspace(-1, 1, CHECKED + 1)
    values = _on_the_sides(rectangle, given, along)
    misses = abs(values - legval(along, sides))
    x, y = _points(rectangle, along)
    hidden = given.hidden((x[:, :-1].ravel(), x[:, 1:].ravel()), (y[:, :-1].ravel(), y[:, 1:].ravel()))
    misses[:, 1:] += 10 * hidden.reshape(4, CHECKED)  # a jump is worse than a miss of its size
    if misses.max() > WORST * np.ptp(values) + 1e-12 * abs(values).max():
        raise ValueError(
            f"The boundary values jump, or change too fast, near x = {x.flat[misses.argmax()]:.3g}, "
            f"y = {y.flat[misses.argmax()]:.3g}. A jump, also at a corner, would take infinite energy: "
            "spread it over a tenth of a side."
        )
