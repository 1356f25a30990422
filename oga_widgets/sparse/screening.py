"""A quicker way to the same atom: rule out most columns in single precision, and score only the rest.

A product in single precision reads half the memory, and so takes half the time.
"""

from functools import cached_property

import numpy as np

from ..greedy.loop import Fit
from ..greedy.trace import Step
from ..numerics.arrays import Array
from .columns import DenseColumns

LEAST_ENTRIES = 50_000  # a smaller matrix gains nothing
LONGEST_SHORTLIST = 32  # for more, it is quicker to score all columns at once


class Screen:
    """For atoms of length 1, and a vector of length 1, the difference of two `sizes` is off by less than `doubt`."""

    def __init__(self, columns: DenseColumns) -> None:
        self._atoms: Array = np.empty_like(columns.matrix, _single(columns.matrix))
        np.multiply(columns.matrix, 1 / columns.scales, out=self._atoms)
        self.doubt = (columns.shape[0] + 4) * 2.0**-22

    def sizes(self, vectors: Array) -> Array:
        """Roughly |⟨g, v⟩|, for every atom g, and for a vector v or each of some rows."""
        products: Array = vectors.conj().astype(_single(vectors)) @ self._atoms
        return np.abs(products, out=products if products.dtype.kind == "f" else None)


class ScreenedFit[S: Step](Fit[S]):
    """For the rule "largest" alone. Only columns that might have the largest score stay in the running."""

    def scores(self) -> Array:
        if self.refused or self.picking:
            return super().scores()
        residual = self.now.residual
        assert residual.vector is not None
        sizes = self._screen.sizes(residual.vector / residual.length)
        best = sizes.item(sizes.argmax())
        if best < 4 * self._screen.doubt:
            return super().scores()  # single precision can tell nothing apart
        (shortlist,) = (sizes >= best - self._screen.doubt).nonzero()
        if len(shortlist) > LONGEST_SHORTLIST:
            return super().scores()

        self._products = np.zeros(len(sizes), residual.vector.dtype)
        for atom in shortlist.tolist():
            self._products[atom] = self._columns.vector(atom).conj().dot(residual.vector)
        return self._products

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self._columns)

    @cached_property
    def _columns(self) -> DenseColumns:
        assert isinstance(self.target.dictionary, DenseColumns)
        return self.target.dictionary


def _single(array: Array) -> type:
    return np.complex64 if array.dtype.kind == "c" else np.float32
