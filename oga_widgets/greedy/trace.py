"""What a run leaves behind: an immutable record of every state, and the reason it stopped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Self, overload

import numpy as np

from ..numerics.arrays import Array, frozen, norm
from .atoms import Dictionary
from .display import as_html
from .target import Approximation, Residual, Target


class Stop(Enum):
    """Why a run ended. Where several reasons hold, the first in this list is given."""

    TOLERANCE = "the tolerance is met"
    EXACT = "the residual is zero, to round-off"
    STEPS = "the requested number of steps was reached"
    ORTHOGONAL = "the residual is orthogonal to every atom, to round-off"
    ROUND_OFF = "round-off has begun to swallow the gains"
    RULE = "the rule keeps naming an atom that gains nothing"


@dataclass(frozen=True, eq=False)
class Step:
    """The state after n atoms. uₙ = Σ cᵢgᵢ, with the atoms in `support` and c in `coefficients`.

    `refused` holds the atoms that the round-off guard turned down before the newest was taken.
    """

    support: tuple[int, ...]
    coefficients: Array = field(repr=False)
    residual_norm: float
    refused: tuple[int, ...] = field(repr=False)
    dictionary: Dictionary = field(repr=False)
    _target: Target = field(repr=False)
    _residual: Residual = field(repr=False)  # as the loop had it, but perhaps without its vector
    _units: Array | None = field(repr=False)  # what the scores are divided by, if anything

    @classmethod
    def at(cls, target: Target, support: tuple[int, ...], coefficients: Array, vector: Array, **more: Any) -> Self:
        """The state with coefficients that were found without the loop, and with this residual. It has no gain."""
        residual = Residual(vector, norm(vector), gain=np.nan)
        return cls(
            support, frozen(coefficients), residual.length, (), target.dictionary, target, residual, None, **more
        )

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
    def gain(self) -> float:
        """√(‖rₙ₋₁‖² − ‖rₙ‖²): what the newest atom gained."""
        return self._residual.gain

    @property
    def scores(self) -> Array:
        """⟨g, rₙ⟩ for every atom g: the scores from which the *next* atom is chosen."""
        scores = self._target.scores(self._approximation())
        return frozen(scores if self._units is None else scores / self._units)

    @property
    def normalized(self) -> bool:
        """Are those scores divided by the lengths of the atoms?"""
        return self._units is not None

    @property
    def residual(self) -> Array:
        """rₙ as a vector."""
        vector = self._target.as_reported(self._approximation()).vector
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

    def _approximation(self) -> Approximation:
        residual = self._residual
        if residual.vector is None:
            residual = residual._replace(vector=self._target.subtract(self.support, self.coefficients))
        return Approximation(self.support, self.coefficients, residual)


@dataclass(frozen=True, eq=False)
class Trace[S: Step](Sequence[S]):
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
