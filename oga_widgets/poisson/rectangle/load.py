"""The loads ∫ fg of all ridges.

A greedy search exploits any disagreement between its integrals. So f is first replaced by one polynomial, which for
a smooth f equals it to round-off, and that polynomial is integrated exactly against every atom.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from ...numerics.arrays import Array
from .domain import Rectangle
from .moments import legendre_series, truncated
from .ridges import DIRECTIONS, Ridges
from .slices import Profiles, Slices

DEGREE = 96


def polynomial(rectangle: Rectangle) -> Array:
    """The coefficients of Pᵢ(ξ)Pⱼ(η) in f, up to a total degree."""
    return truncated(legendre_series(rectangle, DEGREE, cells=64), DEGREE)


def loads(ridges: Ridges, series: Array) -> Array:
    """∫ fg for every atom g, where f is the `polynomial` with this series."""
    parts = []
    degree = len(series) - 1
    for directions in np.array_split(ridges.directions[: DIRECTIONS // 2], 16 if degree < 40 else DIRECTIONS // 2):
        slices = Slices(directions, degree + 4)
        across, up = (legvander(z.ravel(), degree).T for z in (slices.xi, slices.eta))
        f = np.einsum("ip,ip->p", across, series @ up).reshape(slices.xi.shape)
        parts.append(slices.profiles(f * ridges.shape(slices.xi, slices.eta)[0]))
    parts += [part.mirrored() for part in parts]
    whole = Profiles(np.vstack([part.edges for part in parts]), np.hstack([part.series for part in parts]))
    total = 4 * ridges.rectangle.half.prod() * series[0, 0]
    return np.append(ridges.integrals([whole], ridges.k), ridges.constant * total)
