"""The weak form of −∇·(a∇u) + c·u = f: for every atom g, ⟨u, g⟩ = ∫ fg.

Its inner product is written here once. Scores, Gram matrices, lengths of atoms and errors all come from it.
"""

from dataclasses import dataclass
from math import hypot, inf, pi, sqrt
from typing import Any, NamedTuple

from ..numerics.checks import real

NEGATIVE = "With a negative one, the energy need not have a least value."
LEAST_HOLD = 1e-9  # below it, the round-off in ∫f would move u by more than a few parts in a million
MOST_REACTION = 1e9  # times a / length²


class Field(NamedTuple):
    """What the inner product reads of a function: its value and gradient inside, and its value on the boundary."""

    value: Any
    gradient: tuple[Any, ...]
    on_boundary: Any = 0.0


class Errors(NamedTuple):
    """Norms of r = u − uₙ."""

    l2: float  # √∫ r²
    energy: float  # √⟨r, r⟩, with the coefficients, and the penalty if there is one
    h1: float  # √∫ r² + |∇r|²


@dataclass(frozen=True)
class WeakForm:
    """a and c are numbers, or arrays of their values at some points. With a `delta`, a penalty holds the boundary."""

    diffusion: Any = 1.0
    reaction: Any = 0.0
    delta: float | None = None

    def integrand(self, v: Field, w: Field) -> Any:
        """⟨v, w⟩ = ∫ a·∇v·∇w + c·vw over the domain, plus (1/δ) ∫ vw over its boundary."""
        a = self.diffusion
        c = self.reaction
        penalty = 1 / self.delta if self.delta else 0.0
        return a * dot(v.gradient, w.gradient) + c * v.value * w.value + penalty * v.on_boundary * w.on_boundary

    def hold(self, length: float) -> float:
        """How firmly the energy holds the level of u, if no atom is tied to the boundary: ⟨1, 1⟩, scaled to size 1.

        Above 1 the penalty fixes the level. Well below 1 a wrong constant costs almost no energy, so greedy
        would never correct it: the constant must be in the span from the start.
        """
        by_reaction = self.reaction * length**2 / self.diffusion
        by_penalty = 2 * length / (self.delta * self.diffusion) if self.delta else 0
        hold = by_reaction + by_penalty if self.delta else min(by_reaction, 1)
        if hold < LEAST_HOLD:
            cure = "This needs a smaller delta" if self.delta else "Neumann boundaries need a reaction above 0"
            raise ValueError(
                f"{cure} (a reaction of at least 1e-9 times the diffusion, over the square of the domain's length): "
                "without one, adding a constant to a solution gives another."
            )
        return float(hold)

    def check_reaction(self, length: float) -> None:
        """Its layers are √(a/c) wide, and the reference solution must resolve them."""
        if self.reaction * length**2 > MOST_REACTION * self.diffusion:
            raise ValueError(
                "reaction is too large: the limit is 1e9 times the diffusion, over the square of the domain's length."
            )

    def norms(self, value: float, gradient: float) -> Errors:
        """The norms of a function, from the L² norms of its value and of its gradient. a and c must be numbers."""
        scale = max(value, gradient) or 1.0  # taken out, so that no square overflows
        parts = Field(value / scale, (gradient / scale,))
        return Errors(l2=value, energy=scale * sqrt(self.integrand(parts, parts)), h1=hypot(value, gradient))


def checked_diffusion(value: float) -> float:
    if value <= 0:
        raise ValueError(f"diffusion must be positive, not {value:g}.")
    return real("diffusion", value, 1e-30, 1e30)


def checked_reaction(value: float) -> float:
    if value < 0:
        raise ValueError(f"reaction must be a number of at least 0, not {value:g}. {NEGATIVE}")
    return value


def checked_delta(given: Any, unit: float) -> float:
    """`unit` is the domain's length over the diffusion. The penalty moves u by about δ/unit of its size."""
    delta = 1e-5 * (unit / pi) if given is None else real("delta", given, -inf)
    if not 1e-15 * unit <= delta <= unit / LEAST_HOLD:
        raise ValueError(
            f"delta must be above 0, from 1e-15 to 1e9 lengths of the domain over the diffusion, not {delta:g}."
        )
    return delta


def dot(v: tuple[Any, ...], w: tuple[Any, ...]) -> Any:
    first, *others = (v_i * w_i for v_i, w_i in zip(v, w, strict=True))
    return sum(others, start=first)
