"""What a kind of domain provides. `interval/` and `rectangle/` each have one such region."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ..greedy import Target
from ..numerics.arrays import Array
from .step import PoissonStep
lazy from .interval.family import Family
lazy from .problem import Poisson


class Options(NamedTuple):
    """Those of `start_oga` that shape the dictionary and the integrals. None is the default of each."""

    bias: tuple[float, float] | None = None
    normalize: bool | None = None
    cells: int | None = None
    quadrature: str | None = None
    nodes: int | None = None
    form: str | None = None
    atoms: Family | None = None
    activation: str | None = None


class Discretisation(NamedTuple):
    """All that the loop needs. `record` makes a step, and any `constant_atom` must be taken first."""

    target: Target
    record: Callable[..., PoissonStep]
    constant_atom: int | None


class Region(ABC):
    """A problem on one kind of domain. For its `hold`, see `WeakForm.hold`."""

    hold: float
    delta: float | None = None  # of a penalty

    @property
    def constant_height(self) -> float | None:
        """That of the constant atom, if one is needed. It makes its score as large as the error in the level of u."""
        return 1 / self.hold if self.hold < 1 else None

    @abstractmethod
    def discretise(self, k: int, steps: int, options: Options) -> Discretisation:
        """The atoms of power k, and f as their target, for a run of so many steps."""

    @property
    @abstractmethod
    def reference(self) -> Any:
        """The true solution, for measuring errors. No score or coefficient depends on it."""

    @abstractmethod
    def u(self, *point: ArrayLike) -> Array:
        """Its values."""

    @abstractmethod
    def du(self, *point: ArrayLike) -> Any:
        """Its derivative in each coordinate."""

    @property
    def series(self) -> Any:
        """The polynomial that stands in for f, where one does."""
        raise AttributeError("On this domain f is integrated as it is, so no series stands in for it.")

    @abstractmethod
    def baseline(self, problem: Poisson, method: str, n: int, k: int) -> Any:
        """The best approximation by a classical space with at most n unknowns."""
