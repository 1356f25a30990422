"""The true solution, by power series on short pieces. It shares no sample of f, and no node, with the solver."""

import numpy as np
from numpy.polynomial.polynomial import polyint
from scipy.linalg import solve_banded

from ...numerics.arrays import EPS, Array
from .pieces import Sampler
from .piecewise import Piecewise

PIECES = 1021  # a prime, so that no inner edge is an edge of the solver's grid
POINTS = 14


class Reference:
    """u and du/dξ for −u″ + c·u = f, as functions of ξ. `rough` holds the edges of the extra pieces that f needed.

    At both ends u + δ·∂u/∂n = 0: δ = 0 fixes the values, and δ = ∞ the slopes.
    """

    def __init__(self, sampler: Sampler, reaction: float, delta: float) -> None:
        stretch = sampler.interval.stretch
        c = reaction * stretch**2
        self.pieces = PIECES * (1 + int(2 * np.pi * c**0.5 / PIECES))  # short enough for the series to fall fast
        edges = np.linspace(0, np.pi, self.pieces + 1)
        f = sampler.resolve(edges, POINTS)
        self.rough, half = np.setdiff1d(f.edges, edges), np.diff(f.edges) / 2

        # On a piece, u″ = c·(u₀ + u₀′·t + what u″ adds) − f. So u″ is a mix of three series, each found by iteration.
        sources = np.zeros((POINTS, 3, len(half)))
        sources[0, 0], sources[:2, 1], sources[:, 2] = c, c * half, -(stretch**2) * f.coefficients
        bend, term, size = sources, sources, 1.0
        while (size := size * c * (2 * half.max()) ** 2 / 4) > EPS**2 and abs(term).max() > EPS * abs(bend).max():
            term = c * half**2 * polyint(term, 2, lbnd=-1)
            bend = np.pad(bend, ((0, 2), (0, 0), (0, 0))) + term
        turn = half * polyint(bend, lbnd=-1)
        rise = half * polyint(turn, lbnd=-1)
        rise[:2, 1] += half

        value, slope = _join(rise.sum(axis=0), turn.sum(axis=0), delta / stretch)
        mix = np.array([value, slope, np.ones_like(value)])
        self.u, self.du = (Piecewise(f.edges, (series * mix).sum(axis=1)) for series in (rise, turn))
        self.u.coefficients[0] += value
        self.du.coefficients[0] += slope


def _join(rise: Array, turn: Array, delta: float) -> tuple[Array, Array]:
    """u and u′ at the left of each piece, across which they change by rise·(u, u′, 1) and turn·(u, u′, 1)."""
    a, b = (0, 1) if np.isinf(delta) else (1, delta)
    bands = np.zeros((5, 2 * rise.shape[1] + 2))  # the unknowns are u₀, u₀′, u₁, u₁′, …
    bands[2, 0], bands[1, 1], bands[3, -2], bands[2, -1], bands[1, 2:] = a, -b, a, b, 1
    bands[3, 0:-2:2], bands[2, 1:-2:2] = -1 - rise[0], -rise[1]
    bands[4, 0:-2:2], bands[3, 1:-2:2] = -turn[0], -1 - turn[1]
    both = np.zeros((rise.shape[1] + 1, 2))
    for _ in range(3):  # each round solves for what rounding left over in the last
        mix = np.vstack([both[:-1].T, np.ones(len(both) - 1)])
        inner = np.column_stack([(rise * mix).sum(axis=0), (turn * mix).sum(axis=0)]) - np.diff(both, axis=0)
        misfit = np.concatenate([[-both[0] @ (a, -b)], inner.ravel(), [-both[-1] @ (a, b)]])
        both += solve_banded((2, 2), bands, misfit).reshape(-1, 2)
    return both[:-1, 0], both[:-1, 1]
