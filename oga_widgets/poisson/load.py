"""The load f, or any other function that the caller gave: a formula, a number, a broken line or a Python function."""

from collections.abc import Callable
from math import ceil
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import EPS, Array
from ..numerics.checks import numbers, real
from .coordinates import Interval
from .formula import Formula

SCANNED = 2**19  # the points at which a Python function is searched for narrow features, in one round
BLOCK = 2**15  # of those points at a time, so that they stay in the processor's cache
MOST_CORNERS = 10_000
USE_NUMPY = "Write np.sin for math.sin, and np.where for if."
ARGUMENTS = {1: "an array of points", 2: "two arrays, x and y"}


class Load(Protocol):
    def __call__(self, *coordinates: Array) -> Array:
        """f at these points."""

    def hidden(self, *sides: tuple[Array, Array]) -> Array:
        """How tall a feature could hide between samples in each box. A side is the (low, high) of one variable."""


def as_load(given: Any, name: str, sides: tuple[Interval, ...]) -> Load:
    """`name` is what messages call it."""
    if isinstance(given, BrokenLine):
        if len(sides) > 1:
            raise ValueError("A BrokenLine is a load on an interval, and this domain is a rectangle.")
        return given
    if callable(given):
        return PythonFunction(given, name, sides)
    return _formula(given, name, variables="xy"[: len(sides)])


def constant_of(given: Any, name: str, variables: str) -> float | None:
    """Its value, if it is a number or a formula with no variable."""
    if callable(given):
        return None
    value = _formula(given, name, variables).constant if isinstance(given, str) else given
    if value is None and isinstance(given, str):
        return None
    return real(name, value, -np.inf)


def _formula(given: Any, name: str, variables: str) -> Formula:
    if not isinstance(given, str):
        return Formula(repr(real(f"If it is no formula or function, {name}", given, -1e200, 1e200)), variables)
    try:
        return Formula(given, variables)
    except ValueError as error:
        if name == "f":
            raise
        raise ValueError(f"In {name}: {error}") from None


class BrokenLine:
    """The load that joins these heights at these corners by straight lines. Beyond the outer corners it is level."""

    def __init__(self, corners: ArrayLike, heights: ArrayLike) -> None:
        self.corners = _real_list("corners", corners)
        self.heights = _real_list("heights", heights)
        if len(self.corners) != len(self.heights):
            raise ValueError(f"There are {len(self.corners)} corners, but {len(self.heights)} heights.")
        if (np.diff(self.corners) <= 0).any():
            raise ValueError("Each of the corners must be to the right of the one before it.")

    def __call__(self, *coordinates: Array) -> Array:
        (x,) = coordinates
        return np.interp(x, self.corners, self.heights)

    def hidden(self, *sides: tuple[Array, Array]) -> Array:
        """Nothing, once the interval is cut at the corners."""
        ((low, _),) = sides
        return np.zeros(len(low))


class PythonFunction:
    """It is known only by its values, so narrow features have to be searched for."""

    def __init__(self, f: Callable[..., ArrayLike], name: str, sides: tuple[Interval, ...]) -> None:
        self._f = f
        self._name = name
        self._rule = f"{name} must give one value for each point"
        if isinstance(f, np.ufunc) and f.nin != len(sides):  # np.sin(x, y) would take y for the place of its result
            raise ValueError(f"{self._rule}, from {ARGUMENTS[len(sides)]}, which {f.__name__} does not take.")
        points = [side.physical(np.linspace(0.01, 3.13, 64)) for side in sides]
        values = self(*points)
        backwards = self(*(coordinate[:20:-1] for coordinate in points))
        size = abs(values[np.isfinite(values)]).max(initial=0)
        if not np.allclose(backwards, values[:20:-1], rtol=1e-5, atol=1e-5 * size, equal_nan=True):
            raise ValueError(f"{self._rule}, but its value at a point changes with the other points in the array.")

    def __call__(self, *coordinates: Array) -> Array:
        flat = [coordinate.flatten() for coordinate in coordinates]
        try:
            with np.errstate(all="ignore"):
                values = np.asarray(self._f(*flat))
        except (TypeError, ValueError, IndexError) as error:
            raise ValueError(f"{self._rule}, from {ARGUMENTS[len(flat)]}. {USE_NUMPY} ({error})") from error
        if values.dtype.kind not in "biuf":
            raise ValueError(f"{self._name} must give real numbers, not {values.dtype}.")
        if values.shape != flat[0].shape and not (values.size == 1 and self._ignores_its_arguments(len(flat))):
            raise ValueError(
                f"{self._rule}, but for {flat[0].size} points it gave an array of shape {values.shape}. "
                "Each argument holds one coordinate of all the points: write x, not x[0]."
            )
        return np.broadcast_to(values, flat[0].shape).astype(float).reshape(coordinates[0].shape)

    def hidden(self, *sides: tuple[Array, Array]) -> Array:
        """The height of any spike in the second differences of f along each box's diagonal."""
        boxes = len(sides[0][0])
        count = int(np.clip(SCANNED // boxes, 32, 256))
        along = (np.arange(count) + 0.5) / count
        blocks: list[Array] = np.array_split(np.array(sides), ceil(boxes * count / BLOCK), axis=-1)
        return np.concatenate([self._spikes(block, along) for block in blocks])

    def _spikes(self, sides: Array, along: Array) -> Array:
        values = self(*(low[:, None] + np.outer(high - low, along) for low, high in sides))
        values[~np.isfinite(values)] = 0
        bends = abs(np.diff(values, 2))
        usual = bends.mean(axis=1) + 8 * EPS * abs(values).max(axis=1)
        sharpest = bends.max(axis=1)
        return np.where(sharpest > 8 * usual, sharpest, 0)

    def _ignores_its_arguments(self, count: int) -> bool:
        """`lambda x: 1` is a constant, and does without x. `lambda x: x[0]` is a mistake, and does not."""
        try:
            return np.asarray(self._f(*[None] * count)).dtype.kind in "biuf"
        except TypeError, AttributeError:
            return False


def _real_list(name: str, data: ArrayLike) -> Array:
    values = numbers(name, data, dimensions=1)
    if len(values) > MOST_CORNERS:
        raise ValueError(f"There are {len(values):,} {name}, and the limit is {MOST_CORNERS:,}.")
    if np.iscomplexobj(values) or not (abs(values) <= 1e200).all():
        raise ValueError(f"{name} must be real numbers from -1e200 to 1e200.")
    return values.copy()
