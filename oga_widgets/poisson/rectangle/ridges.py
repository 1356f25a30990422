"""The dictionary of ridges g = ψ·max(a·ξ + β, 0)^k, known only through exact inner products."""

from collections.abc import Sequence
from math import factorial

import numpy as np

from ...greedy import Rows
from ...numerics.arrays import Array, frozen
from .domain import Rectangle
from .slices import Profiles, Slices

DIRECTIONS, KINKS, POLYNOMIALS = 96, 125, 3  # each direction has so many offsets with a kink, and so many without
OFFSETS = KINKS + POLYNOMIALS
RIDGES = DIRECTIONS * OFFSETS
FARTHEST = 2.0  # the default's largest β, as a multiple of the β whose kink passes through a corner

Field = tuple[Array, Array, Array]
"""A function's values, and its slopes in ξ and in η."""


class Ridges(Rows):
    """Atom j has the direction `j // OFFSETS` and the offset `j % OFFSETS`. Its row of `lines` is (a, β).

    Given a `constant`, one more atom comes last, with a = 0 and that value everywhere.
    """

    def __init__(self, rectangle: Rectangle, k: int, bias: tuple[float, float] | None, constant: float | None) -> None:
        self.rectangle, self.k = rectangle, k
        angles = 2 * np.pi * np.arange(DIRECTIONS) / DIRECTIONS
        self.directions = np.column_stack([np.cos(angles), np.sin(angles)]).round(15)
        corner, gradient = abs(self.directions).sum(axis=1), self.directions / rectangle.half
        self._steepness = np.hypot(*gradient.T)  # a·ξ + β is ωx + b times this, with |ω| = 1
        self._omega = gradient / self._steepness[:, None]
        if bias is None:
            self.beta, sizes = _offsets(corner, -corner, FARTHEST * corner), corner ** -float(k)
        else:
            low, high = ((b + self._omega @ rectangle.centre) * self._steepness for b in bias)
            if high.max() > 1e4:
                raise ValueError("bias reaches too far: the limit is 5,000 widths of the domain beyond it.")
            self.beta, sizes = _offsets(corner, low, high), (self._steepness.max() / self._steepness) ** k
        # By default all directions rise equally over the square; with a range of b they keep |ω| = 1.
        # A tilt of one part in a million settles ties in symmetric problems, which round-off would settle at random.
        tilt = np.outer(np.linspace(1, 1 - 1e-6, DIRECTIONS), np.linspace(1 - 1e-9, 1, OFFSETS))
        self.sizes = (sizes[:, None] * tilt).ravel()
        self.lines = np.column_stack([self.directions.repeat(OFFSETS, axis=0), self.beta.ravel()])
        squares = self._squares()
        if not squares.any():
            raise ValueError("With this range of b, every ridge is zero on the whole domain.")
        squares = squares.clip(1e-14 * squares.max())  # smaller ones are lost in round-off
        self.constant = np.array([constant] if constant else [])
        if constant:
            self.sizes = np.append(self.sizes, constant)
            self.lines = np.vstack([self.lines, [0, 0, 1]])
            squares = np.append(squares, rectangle.reaction * 4 * rectangle.half.prod() * constant**2)
        frozen(self.lines)
        super().__init__(frozen(np.sqrt(squares)))
        if constant:
            self._with_constant = np.append(self._row_of_ridges(RIDGES), squares[RIDGES])

    def compute_row(self, atom: int) -> Array:
        row = self._row_of_ridges(atom)
        return np.append(row, self._with_constant[atom]) if len(self.constant) else row

    def _row_of_ridges(self, atom: int) -> Array:
        """⟨g, h⟩ = ∫ σ·(∇ψ·∇h + cψh) + σ′·ψ a·∇h, for g = ψσ, over the part of the square where h is on."""
        line, k = self.lines[atom], self.k
        if line[2] <= -abs(line[:2]).sum():
            return np.zeros(RIDGES)
        slices = Slices(self.directions, k - 1 + 8 * self.rectangle.hard + (self.rectangle.reaction > 0), line)
        z = line[0] * slices.xi + line[1] * slices.eta + line[2]
        lower, psi = self.sizes[atom] * z ** (k - 1), self.shape(slices.xi, slices.eta)
        h = times(psi, (lower * z, k * line[0] * lower, k * line[1] * lower))
        terms = self._product(psi, h), psi[0] * self._product(self._slope(), h)
        return self.integrals([slices.profiles(term) for term in terms], k)

    def integrals(self, profiles: Sequence[Profiles], power: int) -> Array:
        """∫ σp₀ + σ′p₁ + σ″p₂ … for every atom, where σ(z) = max(z, 0)^power and the pᵢ have these profiles."""
        first, *rest = (profile.extended(self.beta[:, -1]) for profile in profiles)
        for i in range(power + 1):
            first = first.antiderivative()
            first = first.plus(rest[i]) if i < len(rest) else first
        return factorial(power) * self.rectangle.half.prod() * self.sizes[:RIDGES] * first(self.beta).ravel()

    def shape(self, xi: Array, eta: Array) -> Field:
        """ψ, which for hard boundary values vanishes on the whole boundary."""
        if not self.rectangle.hard:
            return np.ones_like(xi), np.zeros(1), np.zeros(1)
        across, up = 1 - xi**2, 1 - eta**2
        return across * up, -2 * xi * up, -2 * eta * across

    def field(self, atoms: Sequence[int], coefficients: Array, xi: Array, eta: Array) -> Field:
        """Σ cᵢgᵢ. Each term is (a·ξ + β) times a lower power, so one product gives the value and both slopes."""
        lines, points = self.lines[list(atoms)], np.column_stack([xi.ravel(), eta.ravel(), np.ones(xi.size)])
        weighted, sums = lines * (coefficients * self.sizes[list(atoms)])[:, None], np.empty_like(points)
        for start in range(0, len(points), block := 1 + 50_000 // (1 + len(lines))):  # a block stays in the cache
            z = points[start : start + block] @ lines.T
            np.maximum(z, 0, out=z)
            sums[start : start + block] = (np.sign(z) if self.k == 1 else z if self.k == 2 else z * z) @ weighted
        value, across, up = (part.reshape(xi.shape) for part in (np.vecdot(sums, points), *self.k * sums.T[:2]))
        return times(self.shape(xi, eta), (value, across, up))

    def has_kink(self, atom: int) -> bool:
        return bool(abs(self.lines[atom, 2]) < abs(self.lines[atom, :2]).sum())

    def parameters(self, atom: int) -> tuple[tuple[float, float], float]:
        """The unit vector ω and the bias b, in the caller's own coordinates: the kink is where ω·x + b = 0."""
        if atom == RIDGES:
            return (0.0, 0.0), float(self.sizes[atom] ** (1 / self.k) / self._steepness.max())
        omega, beta = self._omega[atom // OFFSETS], self.lines[atom, 2] / self._steepness[atom // OFFSETS]
        return (float(omega[0]), float(omega[1])), float(beta - omega @ self.rectangle.centre)

    def _squares(self) -> Array:
        """With σ = z^k, the products σσ′ and σ′σ′ are multiples of the derivatives of z^2k."""
        slices, a, k = Slices(self.directions, 8), self._slope(), self.k
        psi = self.shape(slices.xi, slices.eta)
        terms = (
            self._product(psi, psi),
            psi[0] * self._product(a, psi),
            psi[0] ** 2 * self._product(a, a) * k / (4 * k - 2),
        )
        return self.sizes * self.integrals([slices.profiles(term) for term in terms], 2 * k)

    def _slope(self) -> Field:
        """The slopes of a·ξ for every direction, with no value."""
        ax, ay = self.directions.T[..., None, None, None]
        return np.zeros(1), ax, ay

    def _product(self, v: Field, w: Field) -> Array:
        """∇v·∇w + c·vw, with the gradients in x and y."""
        wide, high = self.rectangle.half
        slopes = v[1] / wide**2 * w[1] + v[2] / high**2 * w[2]
        return slopes + self.rectangle.reaction * v[0] * w[0] if self.rectangle.reaction else slopes


def times(v: Field, w: Field) -> Field:
    return v[0] * w[0], v[1] * w[0] + v[0] * w[1], v[2] * w[0] + v[0] * w[2]


def _offsets(corner: Array, low: Array, high: Array) -> Array:
    """For each direction, β from `low` to `high`: mostly between ±`corner`, where the kink crosses the square."""
    first, last = (-corner).clip(low, high), corner.clip(low, high)
    kinks = np.linspace(first, last, KINKS + 2, axis=1)[:, 1:-1]
    return np.hstack([kinks, np.linspace(last, high, POLYNOMIALS, axis=1)])
