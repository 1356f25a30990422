"""The loads ∫ fg of all ridges.

A greedy search exploits any disagreement between its integrals. So f is first replaced by one polynomial, which for
a smooth f equals it to round-off, and that polynomial is integrated exactly against every atom.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from ...greedy.arrays import Array
from ..quadrature import legendre_rule
from .domain import Rectangle
from .ridges import DIRECTIONS, Ridges
from .slices import Profiles, Slices

SAMPLES, MOST_DEGREE = 900, 96


def polynomial(rectangle: Rectangle) -> Array:
    """The coefficients of Pᵢ(ξ)Pⱼ(η) in f, up to the total degree at which they become negligible."""
    (nodes, weights), (rough, rough_weights) = legendre_rule(SAMPLES), legendre_rule(SAMPLES // 2 - 50)
    values = rectangle.sample(nodes, nodes)
    mass = weights @ abs(values) @ weights
    if abs(mass - rough_weights @ abs(rectangle.sample(rough, rough)) @ rough_weights) > 0.04 * mass:
        raise ValueError(
            "f cannot be integrated on this rectangle: it is too singular, or its features are too narrow."
        )
    degrees = np.arange(MOST_DEGREE + 1)
    analysis = legvander(nodes, MOST_DEGREE) * weights[:, None] * (degrees + 0.5)
    series, total = analysis.T @ values @ analysis, np.add.outer(degrees, degrees)
    sizes = abs(series) / np.sqrt(np.outer(2 * degrees + 1, 2 * degrees + 1))
    degree = min(total[sizes > 1e-12 * sizes.max()].max(initial=0), MOST_DEGREE)
    return (series * (total <= degree))[: degree + 1, : degree + 1]


def loads(ridges: Ridges) -> Array:
    series, parts = polynomial(ridges.rectangle), []
    degree = len(series) - 1
    for directions in np.array_split(ridges.directions[: DIRECTIONS // 2], 16 if degree < 40 else DIRECTIONS // 2):
        slices = Slices(directions, degree + 4)
        across, up = (legvander(z.ravel(), degree).T for z in (slices.xi, slices.eta))
        f = np.einsum("ip,ip->p", across, series @ up).reshape(slices.xi.shape)
        parts.append(slices.profiles(f * ridges.shape(slices.xi, slices.eta)[0]))
    parts += [part.mirrored() for part in parts]
    whole = Profiles(np.vstack([part.edges for part in parts]), np.hstack([part.series for part in parts]))
    return ridges.integrals([whole], ridges.k)
