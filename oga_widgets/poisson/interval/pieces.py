"""A function f, such as the load, resolved into polynomial pieces that can be integrated exactly.

A piece is halved until a polynomial fits f on it, so pieces crowd at jumps, kinks and singularities. Where that fails,
or where two samplings of f disagree, f is refused.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...numerics.arrays import EPS, Array
from ..coordinates import ENDS, Interval
from ..load import Load
from ..quadrature import gauss, joined, legendre_rule, legendre_series, nearest
from .landmarks import Landmarks, find_landmarks
from .piecewise import Piecewise

TOLERANCE = 1e-14  # a piece's error in ∫f, relative to ∫|f|
WORST = 1e-6  # the same for all pieces together, when halving has to stop early: beyond it f is refused
MOST_UNSEEN = 0.02  # of ∫|f|, in pieces that were too many to search. As a bound it is far on the safe side.
MOST_HALVINGS = 200
MOST_PIECES = 30_000


@dataclass(frozen=True)
class Sampler:
    """Samples f in the coordinate ξ. Messages call it by its `name`.

    cuts: places at which f is known to jump, or may. They are edges of pieces, and no sample falls on them.
    hold: that of the weak form. Below 1, an error in ∫f grows by 1/hold.
    held: the ξ of the ends at which u is held.
    """

    f: Load
    interval: Interval
    name: str = "f"
    cuts: Array = field(default_factory=lambda: np.zeros(0))
    hold: float = 1
    held: tuple[float, ...] = ()

    def __call__(self, xi: Array) -> Array:
        """f at the points ξ. One point does not matter to an integral, so a pole that is hit is stepped over."""
        x = self.interval.physical(self._off_the_cuts(xi.ravel()))
        values = self.f(x)
        if (bad := ~np.isfinite(values)).any():
            inwards = np.where(xi.ravel()[bad] < np.pi / 2, 2, -2)
            values[bad] = self.f(x[bad] + inwards * abs(np.spacing(x[bad])))
        if (bad := ~(abs(values) <= 1e200)).any():
            cause = "is larger than 1e200" if np.isfinite(values[bad][0]) else "is not a finite number"
            raise ValueError(f"{self.name} {cause} at x = {x[bad][0]:.4g}.")
        return values.reshape(xi.shape)

    def resolve(self, edges: Array, points: int) -> Piecewise:
        """f as a function of ξ, with `points` coefficients a piece. The pieces refine the given `edges`."""
        f, mass = self._pieces(edges, points)
        xi = np.linspace(0, np.pi, 2000)[1:-1]
        gaps = abs(np.diff(f.antiderivative()(xi) - self._second_opinion(xi)))
        if gaps.sum() > 10 * WORST * mass:
            raise self._refusal(xi[gaps.argmax()], "two samplings disagree, so it has a feature too narrow to find")
        return f

    def _off_the_cuts(self, xi: Array) -> Array:
        """A point on a cut counts as right of it, as it does in a Piecewise. At the right end it cannot."""
        if len(self.cuts) == 0:
            return xi
        cut = nearest(self.cuts, xi)
        margin = self.interval.grain / 64
        to_the_left = (xi < cut) | (cut == np.pi)
        return np.where(abs(xi - cut) < margin, cut + np.where(to_the_left, -margin, margin), xi)

    @cached_property
    def _landmarks(self) -> Landmarks:
        return find_landmarks(self.f, self.interval)

    @cached_property
    def _second_opinion(self) -> Piecewise:
        """∫f, from samples that neither the solver nor the reference uses."""
        return self._pieces(np.linspace(0, np.pi, 510), 12)[0].antiderivative()

    def _pieces(self, edges: Array, points: int) -> tuple[Piecewise, float]:
        """f, and ∫|f|."""
        edges = np.union1d(edges, self._landmarks.points)
        if len(self.cuts):
            edges = np.union1d(joined(self.cuts, edges, self.interval.grain), ENDS)
        left, right = edges[:-1], edges[1:]
        kept, mass, count = [], 0.0, 0
        for halvings in range(MOST_HALVINGS + 1):
            series, misfit, size, noise = self._fit(left, right, points)
            width = right - left
            split = (misfit > noise) & (misfit * width > TOLERANCE * (mass + size @ width))
            count += split.sum()
            split &= halvings < MOST_HALVINGS and count <= MOST_PIECES
            doubt = np.minimum(misfit, size) * width
            kept.append((left[~split], series[~split], doubt[~split]))
            mass += size[~split] @ width[~split]
            if not split.any():
                break
            middle = (left[split] + right[split]) / 2
            left, right = np.append(left[split], middle), np.append(middle, right[split])
        left, series, doubt = map(np.concatenate, zip(*kept, strict=True))
        order = np.argsort(left)
        f = Piecewise.of_series(np.append(left[order], edges[-1]), series[order])
        total = series[order, 0] @ np.diff(f.edges)
        self._refuse_if_doubtful(left, doubt, mass, total)
        return f, mass

    def _fit(self, left: Array, right: Array, points: int) -> tuple[Array, Array, Array, Array]:
        """For each piece: f's Legendre series, its misfit, the mean of |f|, and the noise in f's values."""
        tau, weights = legendre_rule(points)
        values = self(gauss(left, right, points).nodes)
        series = legendre_series(values)
        misfit = abs(series[:, -2:]).max(axis=1)
        # A jump can hide between the last node and the edge, so the fit is checked at inner edges too.
        for edge, end in (left, -1.0), (right, 1.0):
            inner = (edge > 0) & (edge < np.pi)
            probe = edge[inner] - end * 4 * EPS * edge[inner]
            gap = abs(self(probe) - series[inner] @ end ** np.arange(points)) if inner.any() else 0
            misfit[inner] = np.maximum(misfit[inner], (1 - tau[-1]) * gap)
        # x itself is rounded, which moves f by its slope times the spacing of floats.
        blur = self.interval.spacing(right) / (right - left)
        noise = np.where(blur < 1 / 64, 4 * blur * np.ptp(values, axis=1), np.inf)
        return series, misfit, abs(values) @ weights / 2, noise

    def _refuse_if_doubtful(self, left: Array, doubt: Array, mass: float, total: float) -> None:
        """`mass` is ∫|f| and `total` is ∫f."""
        allowed = WORST * mass
        if self.held:  # a load near a held end moves u in proportion to its distance, so it may be less exact
            doubt = doubt * abs(left - nearest(np.array(self.held), left)).clip(1e-3, 1)
        else:
            allowed = WORST * min(mass, abs(total) + 100 * self.hold * mass)
        _, too_narrow, too_many = self._landmarks
        if too_many.mass > MOST_UNSEEN * mass:
            raise self._refusal(too_many.place, "it has too many jumps, corners or peaks")
        if too_narrow.mass > 100 * WORST * mass:
            raise self._refusal(too_narrow.place, "it blows up, or has a feature too narrow for floating-point numbers")
        if doubt.sum() > allowed:
            raise self._refusal(left[doubt.argmax()], "it blows up, oscillates too fast, or is lost in round-off")

    def _refusal(self, xi: float, cause: str) -> ValueError:
        return ValueError(f"{self.name} cannot be integrated near x = {self.interval.rounded(xi):.4g}: {cause}.")
