"""The load f, resolved into polynomial pieces that can be integrated exactly.

A piece is halved until a polynomial fits f on it, so pieces crowd at jumps, kinks and singularities.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import leg2poly, legvander
from numpy.typing import ArrayLike

from ..greedy.arrays import EPS, Array
from .interval import Interval
from .piecewise import Piecewise
from .quadrature import gauss, legendre_rule

TOLERANCE = 1e-14  # a piece's error in ∫f, relative to ∫|f|
WORST = 1e-6  # the same for all pieces together, when halving has to stop early: beyond it f is refused
MOST_HALVINGS = 200
MOST_PIECES = 30_000


@dataclass(frozen=True)
class Load:
    f: Callable[[Array], ArrayLike]
    interval: Interval

    def __call__(self, xi: Array) -> Array:
        """f at the points ξ. One point does not matter to an integral, so a pole that is hit is stepped over."""
        x = self.interval.physical(xi.ravel())
        values = self._sample(x)
        if (bad := ~np.isfinite(values)).any():
            values[bad] = self._sample(x[bad] + 2 * np.spacing(x[bad]))
        if (bad := ~(abs(values) <= 1e200)).any():
            cause = "is larger than 1e200" if np.isfinite(values[bad][0]) else "is not a finite number"
            raise ValueError(f"f {cause} at x = {x[bad][0]:.4g}.")
        return values.reshape(xi.shape)

    def resolve(self, edges: Array, points: int) -> Piecewise:
        """f as a function of ξ, with `points` coefficients a piece. The pieces refine the given `edges`."""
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
        self._refuse_if_doubtful(left, doubt, mass)
        order = np.argsort(left)
        return Piecewise(np.append(left[order], edges[-1]), _to_powers(points) @ series[order].T)

    def _sample(self, x: Array) -> Array:
        try:
            with np.errstate(all="ignore"):
                values = np.broadcast_to(self.f(x.copy()), x.shape)
        except (TypeError, ValueError) as error:
            raise ValueError(f"f must take an array of points and give one value for each: {error}") from error
        if values.dtype.kind not in "biuf":
            raise ValueError(f"f must give real numbers, not {values.dtype}.")
        return values.astype(float)

    def _fit(self, left: Array, right: Array, points: int) -> tuple[Array, Array, Array, Array]:
        """For each piece: f's Legendre series, its misfit, the mean of |f|, and the noise in f's values."""
        tau, weights = legendre_rule(points)
        values = self(gauss(left, right, points).nodes)
        level = values.mean(axis=1)  # taken out first, so that it cannot round into the higher terms
        analysis = weights[:, None] * legvander(tau, points - 1) * (np.arange(points) + 0.5)
        series = (values - level[:, None]) @ analysis
        series[:, 0] += level
        misfit = abs(series[:, -2:]).max(axis=1)
        # A jump can hide between the last node and the edge, so the fit is checked at inner edges too.
        for edge, end in (left, -1.0), (right, 1.0):
            inner = (edge > 0) & (edge < np.pi)
            probe = edge[inner] - end * 4 * EPS * edge[inner]
            gap = abs(self(probe) - series[inner] @ end ** np.arange(points)) if inner.any() else 0
            misfit[inner] = np.maximum(misfit[inner], (1 - tau[-1]) * gap)
        # x itself is rounded, which moves f by its slope times the spacing of floats.
        spacing = EPS * (right + abs(self.interval.left) / self.interval.stretch)
        blur = spacing / (right - left)
        noise = np.where(blur < 1 / 64, 4 * blur * np.ptp(values, axis=1), np.inf)
        return series, misfit, abs(values) @ weights / 2, noise

    def _refuse_if_doubtful(self, left: Array, doubt: Array, mass: float) -> None:
        """A load near an end moves u in proportion to its distance from that end, so it may be less exact."""
        doubt = doubt * np.clip(np.minimum(left, np.pi - left), 1e-3, 1)
        if doubt.sum() > WORST * mass:
            spot = self.interval.physical(np.round(left[doubt.argmax()], 6))
            raise ValueError(f"f cannot be integrated near x = {spot:.4g}: it blows up or oscillates too fast.")


def _to_powers(points: int) -> Array:
    """The matrix that turns a Legendre series into a power series."""
    columns = [leg2poly(unit) for unit in np.eye(points)]
    return np.column_stack([np.pad(column, (0, points - len(column))) for column in columns])
