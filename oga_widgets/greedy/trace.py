"""What a run leaves behind: an immutable record of every state, and the reason it stopped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TypeVar, overload

from ..numerics.arrays import Array, frozen
from .atoms import Dictionary


class Stop(Enum):
    """Why a run ended. Where several reasons hold, the first in this list is given."""

    TOLERANCE = "the residual is within the tolerance"
    EXACT = "the residual is zero, to round-off"
    STEPS = "the requested number of steps was reached"
    ORTHOGONAL = "the residual is orthogonal to every atom, to round-off"
    ROUND_OFF = "round-off would swallow any further gain"


@dataclass(frozen=True, eq=False)
class Step:
    """The state after n atoms. uₙ = Σ cᵢgᵢ, with the atoms in `support` and c in `coefficients`."""

    support: tuple[int, ...]
    coefficients: Array = field(repr=False)
    residual_norm: float
    dictionary: Dictionary = field(repr=False)
    _residual: Callable[[], Array] = field(repr=False)
    _scores: Callable[[], Array] = field(repr=False)

    @property
    def n(self) -> int:
        """The number of steps taken."""
        return len(self.support)

    @property
    def atom(self) -> int | None:
        """The atom just chosen; None at the start."""
        return self.support[-1] if self.support else None

    @property
    def scores(self) -> Array:
        """⟨g, rₙ⟩ for every atom g: the scores from which the *next* atom is chosen."""
        return frozen(self._scores())

    @property
    def residual(self) -> Array:
        """The vector against which those scores are taken."""
        return frozen(self._residual())

    @property
    def gram(self) -> Array:
        """The Gram matrix ⟨gᵢ, gⱼ⟩ of the chosen atoms."""
        return frozen(self.dictionary.gram(self.support))

    @property
    def condition(self) -> float:
        """The Gram matrix's condition number."""
        return self.dictionary.condition(self.support) if self.support else 1.0


S = TypeVar("S", bound=Step, covariant=True)


@dataclass(frozen=True, eq=False)
class Trace(Sequence[S]):
    """`trace[n]` is the state after n atoms. `stop` is None only for a run that is still under way."""

    steps: tuple[S, ...]
    stop: Stop | None

    @property
    def support(self) -> tuple[int, ...]:
        """The atoms, in the order in which they were chosen."""
        return self.steps[-1].support

    @property
    def gram(self) -> Array:
        """The Gram matrix of all the chosen atoms. That of an earlier step is its upper left corner."""
        return self.steps[-1].gram

    @property
    def condition(self) -> float:
        """Its condition number."""
        return self.steps[-1].condition

    def is_exact(self, n: int) -> bool:
        """Is the residual after n steps nothing but round-off?"""
        return self.stop is Stop.EXACT and n == len(self) - 1

    @overload
    def __getitem__(self, n: int) -> S: ...
    @overload
    def __getitem__(self, n: slice) -> tuple[S, ...]: ...
    def __getitem__(self, n: int | slice) -> S | tuple[S, ...]:
        return self.steps[n]

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self) - 1} steps: {self.stop.value if self.stop else 'under way'}>"
