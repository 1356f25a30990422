"""Sums over quadrature nodes of ramps max(height + b, 0)^m, for many b at once."""

from math import comb

import numpy as np

from ..numerics.arrays import Array


def ramp_sums(terms: Array, heights: Array, biases: Array, highest: int) -> Array:
    """Σ term·(height + b)^m over the nodes where height + b > 0, by m, row of `terms` and b.

    The b must be in order. From one to the next, each sum grows by the binomial theorem, and by the nodes that
    are newly switched on. No large numbers cancel in that.
    """
    first_on = np.searchsorted(biases, -heights, side="right")
    z = heights + biases.take(first_on, mode="clip")
    steps = np.diff(biases)
    sums = np.empty((highest + 1, len(terms), len(biases)))
    for m in range(highest + 1):
        growth = np.array([np.bincount(first_on, term, len(biases) + 1)[:-1] for term in terms])
        shift = np.ones_like(steps)
        for lower in reversed(range(m)):
            shift = shift * steps
            growth[:, 1:] += comb(m, lower) * shift * sums[lower, :, :-1]
        sums[m] = growth.cumsum(axis=1)
        terms = terms * z
    return sums
