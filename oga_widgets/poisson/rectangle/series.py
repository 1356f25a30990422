"""f as the solver has it: one series of Legendre polynomials.

A greedy search exploits any disagreement between its integrals. So f is first replaced by one polynomial, which for
a smooth f equals it to round-off, and that polynomial is integrated exactly against every atom.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from ...greedy import LoadVector
from .geometry import Rectangle
from .moments import legendre_series, truncated
from .reference import Reference
from .ridges import DIRECTIONS, Ridges
from .slices import Profiles, Slices
from .tensor import spectral

DEGREE = 96
WORST_L2, WORST_ENERGY = 0.01, 0.05  # the `accuracy`, as a share of the norm of u, beyond which f is refused


class Series:
    """The `coefficients` of Pᵢ(ξ)Pⱼ(η) in f, up to a total degree.

    `accuracy` is the distance from the solution for this polynomial to the `reference`. No run can come nearer.
    The reference has the higher degree, so as an estimate of the reference's own error it is on the safe side.
    """

    def __init__(self, rectangle: Rectangle, reference: Reference) -> None:
        self._rectangle = rectangle
        self.reference = reference
        self.coefficients = truncated(legendre_series(rectangle, DEGREE, cells=64), DEGREE)
        self.accuracy, size = reference.distance_and_size(spectral(rectangle, self.coefficients, DEGREE + 2))
        if self.accuracy.l2 > WORST_L2 * size.l2 or self.accuracy.energy > WORST_ENERGY * size.energy:
            raise ValueError(f"Two approximations of f give solutions that differ. {self._advice()}")

    def load_vector(self, ridges: Ridges) -> LoadVector:
        """∫ fg for every atom g. Opposite directions share their slices."""
        degree = len(self.coefficients) - 1
        one_of_each_pair = ridges.directions[: DIRECTIONS // 2]
        parts = []
        for directions in np.array_split(one_of_each_pair, 16 if degree < 40 else len(one_of_each_pair)):
            slices = Slices(directions, degree + 4)
            across, up = (legvander(z.ravel(), degree).T for z in (slices.xi, slices.eta))
            f = np.einsum("ip,ip->p", across, self.coefficients @ up).reshape(slices.xi.shape)
            parts.append(slices.profiles(f * ridges.shape(slices.xi, slices.eta).value))
        parts += [part.mirrored() for part in parts]
        whole = Profiles(np.vstack([part.edges for part in parts]), np.hstack([part.series for part in parts]))
        total = 4 * self._rectangle.half.prod() * self.coefficients[0, 0]
        return LoadVector(ridges, np.append(ridges.integrals([whole], ridges.k), ridges.constant * total))

    def _advice(self) -> str:
        weak_form = self._rectangle.weak_form
        scaled = weak_form.reaction * (2 * self._rectangle.half.max()) ** 2
        if scaled > 1e6 or (scaled < 1e-2 and weak_form.free):
            return "With a reaction this far from 1, u depends on the finest detail of f."
        return "Spread a narrow load, or a fast wave, over a tenth of each side."
