"""The dictionary of ridges g = ψ·max(a·ξ + β, 0)^k, known only through exact inner products."""

from collections.abc import Sequence
from math import factorial

import numpy as np

from ...greedy import Rows
from ...numerics.arrays import Array, frozen
from ..weak_form import Field
from .geometry import Rectangle
from .slices import Profiles, Slices

DIRECTIONS = 96  # unless a run needs more
KINKS, POLYNOMIALS = 125, 3  # each direction has so many offsets with a kink, and so many without
OFFSETS = KINKS + POLYNOMIALS
FARTHEST = 2.0  # the default's largest β, as a multiple of the β whose kink passes through a corner


class Ridges(Rows):
    """Atom j has the direction `j // OFFSETS` and the offset `j % OFFSETS`. Its row of `lines` is (a, β).

    Given a `constant`, one more atom comes after these `count`, with a = 0 and that value everywhere.
    """

    def __init__(
        self, rectangle: Rectangle, k: int, bias: tuple[float, float] | None, constant: float | None, directions: int
    ) -> None:
        self.rectangle = rectangle
        self.k = k
        self.count = directions * OFFSETS
        self._integrand = rectangle.weak_form.integrand
        angles = 2 * np.pi * np.arange(directions) / directions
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
        tilt = np.outer(np.linspace(1, 1 - 1e-6, directions), np.linspace(1 - 1e-9, 1, OFFSETS))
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
            level = Field(constant, (0, 0))
            squares = np.append(squares, 4 * rectangle.half.prod() * self._integrand(level, level))
        frozen(self.lines)
        super().__init__(frozen(np.sqrt(squares)))
        if constant:
            self._with_constant = np.append(self._row_of_ridges(self.count), squares[self.count])

    def compute_row(self, atom: int) -> Array:
        row = self._row_of_ridges(atom)
        return np.append(row, self._with_constant[atom]) if len(self.constant) else row

    def _row_of_ridges(self, atom: int) -> Array:
        """⟨g, h⟩ = ∫ σ·(∇ψ·∇h + cψh) + σ′·ψ a·∇h, for g = ψσ, over the part of the square where h is on."""
        line = self.lines[atom]
        if line[2] <= -abs(line[:2]).sum():
            return np.zeros(self.count)
        k = self.k
        degree = k - 1 + (8 if self.rectangle.hard else 0) + (1 if self.rectangle.weak_form.reaction else 0)
        slices = Slices(self.directions, degree, line)

        z = line[0] * slices.xi + line[1] * slices.eta + line[2]
        lower = self.sizes[atom] * z ** (k - 1)
        across, up = k * line[:2] / self.rectangle.half
        psi = self.shape(slices.xi, slices.eta)
        h = times(psi, Field(lower * z, (across * lower, up * lower)))
        with_sigma = self._integrand(psi, h)
        with_its_slope = psi.value * self._integrand(self._slope(), h)
        return self.integrals([slices.profiles(with_sigma), slices.profiles(with_its_slope)], k)

    def integrals(self, profiles: Sequence[Profiles], power: int) -> Array:
        """∫ σp₀ + σ′p₁ + σ″p₂ … for every atom, where σ(z) = max(z, 0)^power and the pᵢ have these profiles."""
        first, *rest = (profile.extended(self.beta[:, -1]) for profile in profiles)
        for i in range(power + 1):
            first = first.antiderivative()
            first = first.plus(rest[i]) if i < len(rest) else first
        return factorial(power) * self.rectangle.half.prod() * self.sizes[: self.count] * first(self.beta).ravel()

    def shape(self, xi: Array, eta: Array) -> Field:
        """ψ, which for hard boundary values vanishes on the whole boundary."""
        if not self.rectangle.hard:
            return Field(np.ones_like(xi), (0.0, 0.0))
        wide, high = self.rectangle.half
        across = 1 - xi**2
        up = 1 - eta**2
        return Field(across * up, (-2 / wide * xi * up, -2 / high * eta * across))

    def field(self, atoms: Sequence[int], coefficients: Array, xi: Array, eta: Array) -> Field:
        """Σ cᵢgᵢ. Each term is (a·ξ + β) times a lower power, so one product gives the value and both slopes."""
        lines = self.lines[list(atoms)]
        weighted = lines * (coefficients * self.sizes[list(atoms)])[:, None]
        points = np.column_stack([xi.ravel(), eta.ravel(), np.ones(xi.size)])
        sums = np.empty_like(points)
        block = 1 + 50_000 // (1 + len(lines))  # so many points stay in the processor's cache
        for start in range(0, len(points), block):
            z = points[start : start + block] @ lines.T
            np.maximum(z, 0, out=z)
            lower = np.sign(z) if self.k == 1 else z if self.k == 2 else z * z
            sums[start : start + block] = lower @ weighted
        value = np.vecdot(sums, points).reshape(xi.shape)
        across, up = (self.k * sums[:, :2] / self.rectangle.half).T
        return times(self.shape(xi, eta), Field(value, (across.reshape(xi.shape), up.reshape(xi.shape))))

    def has_kink(self, atom: int) -> bool:
        return bool(abs(self.lines[atom, 2]) < abs(self.lines[atom, :2]).sum())

    def parameters(self, atom: int) -> tuple[tuple[float, float], float]:
        """The unit vector ω and the bias b, in the caller's own coordinates: the kink is where ω·x + b = 0."""
        if atom == self.count:
            return (0.0, 0.0), float(self.sizes[atom] ** (1 / self.k) / self._steepness.max())
        omega, beta = self._omega[atom // OFFSETS], self.lines[atom, 2] / self._steepness[atom // OFFSETS]
        return (float(omega[0]), float(omega[1])), float(beta - omega @ self.rectangle.centre)

    def _squares(self) -> Array:
        """With σ = z^k, the products σσ′ and σ′σ′ are multiples of the derivatives of z^2k."""
        k = self.k
        slices = Slices(self.directions, 8)
        a = self._slope()
        psi = self.shape(slices.xi, slices.eta)
        terms = (
            self._integrand(psi, psi),
            psi.value * self._integrand(a, psi),
            psi.value**2 * self._integrand(a, a) * k / (4 * k - 2),
        )
        return self.sizes * self.integrals([slices.profiles(term) for term in terms], 2 * k)

    def _slope(self) -> Field:
        """The gradient of a·ξ for every direction, with no value."""
        across, up = (self.directions / self.rectangle.half).T[..., None, None, None]
        return Field(0.0, (across, up))


def times(v: Field, w: Field) -> Field:
    """The product rule."""
    gradient = tuple(dv * w.value + v.value * dw for dv, dw in zip(v.gradient, w.gradient, strict=True))
    return Field(v.value * w.value, gradient)


def _offsets(corner: Array, low: Array, high: Array) -> Array:
    """For each direction, β from `low` to `high`: mostly between ±`corner`, where the kink crosses the square."""
    first, last = (-corner).clip(low, high), corner.clip(low, high)
    kinks = np.linspace(first, last, KINKS + 2, axis=1)[:, 1:-1]
    return np.hstack([kinks, np.linspace(last, high, POLYNOMIALS, axis=1)])
