"""Poisson's equation on a rectangle: the ridges, and the polynomial that stands in for f."""

from bisect import bisect_right
from functools import cached_property
from math import isqrt

from numpy.typing import ArrayLike

from ...numerics.arrays import Array
from ...numerics.checks import one_of, pair, whole
from ..coordinates import Interval
from ..load import Load
from ..region import Discretisation, Options, Region
from ..weak_form import WeakForm
from .geometry import Rectangle
from .reference import Reference
from .ridges import RIDGES, Ridges
from .series import Series
from .step import Elements, RectangleStep
from .tensor import finite_elements
lazy from ..problem import Poisson

MOST_STEPS = 1024


def grid_sizes(hard: bool, k: int) -> list[int]:
    """The unknowns of finite elements of degree k on square grids with 1, 2, 3 … cells to a side, up to MOST_STEPS."""
    extra = -1 if hard else 1  # a side of c cells has c·k + extra unknowns
    return [side**2 for side in range(k + extra, isqrt(MOST_STEPS) + 1, k)]


class RectangleRegion(Region):
    def __init__(self, sides: tuple[Interval, ...], weak_form: WeakForm, f: Load) -> None:
        if weak_form.delta:
            raise ValueError('boundary="penalty" is for intervals only. On a rectangle use "hard" or "neumann".')
        super().__init__(sides, weak_form)
        self.rectangle = Rectangle(sides, weak_form, f)

    def discretise(self, k: int, steps: int, options: Options) -> Discretisation:
        for name, value in options._asdict().items():
            if value is not None and name != "bias":
                raise ValueError(f"{name} is an option for intervals only, and the domain is a rectangle.")
        k = whole("On a rectangle, k", k, 1, 3)
        whole("On a rectangle, steps", steps, 0, MOST_STEPS)
        bias = None if options.bias is None else pair("bias", options.bias)
        ridges = Ridges(self.rectangle, k, bias, self.constant_height)
        return Discretisation(self.series.load_vector(ridges), RectangleStep, RIDGES if self.constant_height else None)

    @cached_property
    def series(self) -> Series:
        return Series(self.rectangle, Reference(self.rectangle))

    @property
    def reference(self) -> Reference:
        """The one that the series was checked against. Where they disagree neither is trusted, and f is refused."""
        return self.series.reference

    def u(self, *point: ArrayLike) -> Array:
        return self.reference.u(*self.rectangle.inside(*point)).value

    def du(self, *point: ArrayLike) -> tuple[Array, ...]:
        return self.reference.u(*self.rectangle.inside(*point)).gradient

    def baseline(self, problem: Poisson, method: str, n: int, k: int) -> Elements:
        """On the finest square grid of cells that has at most n unknowns."""
        one_of("On a rectangle, method", method, ["finite elements"])
        sizes = grid_sizes(self.weak_form.hard, k)
        n = whole("n", n, max(sizes[0], 1), MOST_STEPS)
        cells = bisect_right(sizes, n)
        solution = finite_elements(self.rectangle, self.reference.coefficients, cells, k)
        return Elements(solution.coefficients.size, self.reference.errors(solution), problem, solution)
