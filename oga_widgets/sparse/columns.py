"""A matrix as a dictionary: its columns are the atoms."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import Vectors
from ..greedy.arrays import Array, frozen, norm


def numbers(name: str, data: ArrayLike, dimensions: int) -> Array:
    """`data` in double precision, real or complex, if it is a finite, non-empty array of that many axes."""
    array = np.asarray(data)
    if array.dtype.kind not in "biufc":
        raise ValueError(f"{name} must be a dense array of numbers, not {type(data).__name__} of {array.dtype}.")
    if array.ndim != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, but its shape is {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not np.isfinite(array).all():
        where = ", ".join(map(str, np.argwhere(~np.isfinite(array))[0]))
        raise ValueError(f"{name} holds NaN or infinity, first at {name}[{where}].")
    return array.astype(complex if array.dtype.kind == "c" else float, copy=False)


def column_norms(matrix: Array) -> Array:
    """‖aⱼ‖ for every column: all at once, then one by one where the squares left the range of floats."""
    norms = np.sqrt(np.einsum("ij,ij->j", matrix.conj(), matrix).real)
    for j in np.flatnonzero(~((norms > 1e-140) & (norms < 1e140))):
        norms[j] = norm(matrix[:, j])
    return norms


class Columns(Vectors):
    """Atom j is column j divided by `scales[j]`. The atoms are a copy, so the caller's matrix may change."""

    def __init__(self, matrix: Array, normalize: bool) -> None:
        norms = column_norms(matrix)
        self.scales = frozen(np.where(norms > 0, norms, 1.0) if normalize else np.ones_like(norms))
        self.lengths = frozen(norms / self.scales)
        self._atoms = matrix / self.scales

    def vector(self, atom: int) -> Array:
        return self._atoms[:, atom].copy()

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        return self._atoms[:, list(atoms)] @ coefficients

    def correlate(self, vector: Array) -> Array:
        return (vector.conj() @ self._atoms).conj()
