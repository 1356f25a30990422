"""What a run leaves behind: an immutable record of every state, and the reason it stopped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Self, TypeVar, overload

import numpy as np

from ..numerics.arrays import Array, frozen, norm
from .atoms import Dictionary
from .display import as_html
from .target import Approximation, DataVector, Residual, Target


class Stop(Enum):
    """Why a run ended. Where several reasons hold, the first in this list is given."""

    TOLERANCE = "the tolerance is met"
    EXACT = "the residual is zero, to round-off"
    STEPS = "the requested number of steps was reached"
    ORTHOGONAL = "the residual is orthogonal to every atom, to round-off"
    ROUND_OFF = "round-off would swallow any further gain"
    RULE = "the rule keeps naming an atom that gains nothing"


@dataclass(frozen=True, eq=False)
class Step:
    """The state after n atoms. uₙ = Σ cᵢgᵢ, with the atoms in `support` and c in `coefficients`.

    The newest atom lowered the squared error by `gain`². Before it was chosen, the round-off guard `refused` others.
    """

    support: tuple[int, ...]
    coefficients: Array = field(repr=False)
    residual_norm: float
    gain: float = field(repr=False)
    refused: tuple[int, ...] = field(repr=False)
    dictionary: Dictionary = field(repr=False)
    _target: Target = field(repr=False)
    _residual: Array | None = field(repr=False)  # None where it has to be worked out again
    _units: Array | None = field(repr=False)  # what the scores are divided by, if anything

    @classmethod
    def at(cls, target: DataVector, support: tuple[int, ...], coefficients: Array, **more: Any) -> Self:
        """The state with coefficients that were found without the loop. It has no gain."""
        residual = target.subtract(support, coefficients)
        length = norm(residual)
        return cls(support, frozen(coefficients), length, np.nan, (), target.dictionary, target, residual, None, **more)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickling forgets that an array was read-only."""
        vars(self).update(state)
        frozen(self.coefficients)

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
        residual = Residual(self._residual_if_any(), self.residual_norm)
        scores = self._target.scores(Approximation(self.support, self.coefficients, residual))
        return frozen(scores if self._units is None else scores / self._units)

    @property
    def normalized(self) -> bool:
        """Are those scores divided by the lengths of the atoms?"""
        return self._units is not None

    @property
    def residual(self) -> Array:
        """The vector against which those scores are taken."""
        vector = self._residual_if_any()
        if vector is None:
            raise ValueError("This run worked from inner products alone, so it has no residual vector.")
        return frozen(vector)

    @property
    def gram(self) -> Array:
        """The Gram matrix ⟨gᵢ, gⱼ⟩ of the chosen atoms."""
        return frozen(self.dictionary.gram(self.support))

    @property
    def condition(self) -> float:
        """The Gram matrix's condition number."""
        return self.dictionary.condition(self.support) if self.support else 1.0

    def measures(self) -> dict[str, float]:
        """How good uₙ is, under the names that a table gives its columns."""
        return {} if np.isnan(self.residual_norm) else {"residual_norm": self.residual_norm}

    def _residual_if_any(self) -> Array | None:
        if self._residual is not None:
            return self._residual
        return self._target.subtract(self.support, self.coefficients)


S = TypeVar("S", bound=Step, covariant=True)


@dataclass(frozen=True, eq=False)
class Trace(Sequence[S]):
    """`trace[n]` is the state after n atoms. `stop` is None only for a run that is still under way.

    `last_refused` holds the atoms that the round-off guard refused after the last step.
    """

    steps: tuple[S, ...]
    stop: Stop | None
    last_refused: tuple[int, ...] = ()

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

    def table(self) -> dict[str, list[Any]]:
        """Columns of numbers, with one entry for each state from the start on. `pandas.DataFrame` takes them."""
        rows = [self._row(n) for n in range(len(self))]
        return {name: [row[name] for row in rows] for name in rows[0]}

    def _row(self, n: int) -> dict[str, Any]:
        step = self.steps[n]
        score = self.steps[n - 1].scores[step.atom].item() if n else np.nan
        choice = {"n": n, "atom": step.atom, "score": score, "gain": step.gain if n else np.nan}
        return choice | step.measures() | {"refused": len(step.refused)}

    def _repr_html_(self) -> str:
        """A notebook shows the table."""
        return as_html(self._row, len(self), caption=repr(self).strip("<>"))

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
