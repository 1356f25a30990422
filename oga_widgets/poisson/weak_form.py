"""The weak form of −Δu + c·u = f: for every atom g, ⟨u, g⟩ = ∫ fg.

Its inner product is written here once. Scores, Gram matrices, lengths of atoms and errors all come from it.
"""

from dataclasses import dataclass
from math import hypot, inf, sqrt
from typing import Any, NamedTuple


class Field(NamedTuple):
    """What the inner product reads of a function: its value and gradient inside, and its value on the boundary."""

    value: Any
    gradient: tuple[Any, ...]
    on_boundary: Any = 0.0


class Errors(NamedTuple):
    """Norms of r = u − uₙ."""

    l2: float  # √∫ r²
    energy: float  # √⟨r, r⟩, with the reaction and the penalty if there are any
    h1: float  # √∫ r² + |∇r|²


@dataclass(frozen=True)
class WeakForm:
    """The boundary values are `hard`, held by a penalty with this `delta`, or with neither of those free."""

    reaction: float
    delta: float | None
    hard: bool

    def integrand(self, v: Field, w: Field) -> Any:
        """⟨v, w⟩ = ∫ ∇v·∇w + c·vw over the domain, plus (1/δ) ∫ vw over its boundary."""
        c = self.reaction
        penalty = 1 / self.delta if self.delta else 0.0
        return dot(v.gradient, w.gradient) + c * v.value * w.value + penalty * v.on_boundary * w.on_boundary

    @property
    def free(self) -> bool:
        """Is nothing asked of the boundary values? The weak form then makes ∂u/∂n = 0 by itself."""
        return not self.hard and not self.delta

    def hold(self, length: float) -> float:
        """How firmly the energy holds the level of u: ⟨1, 1⟩ on a domain of this length, scaled to size 1.

        Above 1 the boundary values fix the level. Well below 1 a wrong constant costs almost no energy, so greedy
        would never correct it: the constant must be in the span from the start.
        """
        by_reaction = self.reaction * length**2
        if self.free:
            return min(by_reaction, 1)
        return by_reaction + 2 * length / self.delta if self.delta else inf

    def norms(self, value: float, gradient: float, on_boundary: float = 0.0) -> Errors:
        """The norms of a function, from the L² norms of its three parts."""
        scale = max(value, gradient, on_boundary) or 1.0  # taken out, so that no square overflows
        parts = Field(value / scale, (gradient / scale,), on_boundary / scale)
        return Errors(l2=value, energy=scale * sqrt(self.integrand(parts, parts)), h1=hypot(value, gradient))


def dot(v: tuple[Any, ...], w: tuple[Any, ...]) -> Any:
    first, *others = (v_i * w_i for v_i, w_i in zip(v, w, strict=True))
    return sum(others, start=first)
