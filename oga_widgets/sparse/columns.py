"""A matrix as a dictionary: its columns are the atoms."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import Vectors
from ..numerics.arrays import ROUND_OFF, Array, frozen, norm

SMALLEST, LARGEST = 1e-305, 1e305  # of a length


def numbers(name: str, data: ArrayLike, dimensions: int) -> Array:
    """`data` in double precision, real or complex, if it is a non-empty array of that many axes."""
    if np.ma.is_masked(data):
        raise ValueError(f"{name} has masked entries: fill or remove them first.")
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths.") from None
    if array.dtype.kind not in "biufc":
        raise ValueError(f"{name} must be a dense array of numbers, not {type(data).__name__} of {array.dtype}.")
    if array.ndim != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, but its shape is {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    return array.astype(complex if array.dtype.kind == "c" else float, copy=False)


def precision(data: ArrayLike) -> float:
    """The relative size of a residual that is only the rounding of these numbers: more for float32 than for float64."""
    kind: Any = getattr(data, "dtype", np.dtype(float))
    return max(ROUND_OFF, 4 * float(np.finfo(kind).eps)) if kind.kind in "fc" else ROUND_OFF


def checked_norms(name: str, array: Array) -> Array:
    """The norm of each column, or of a vector. A norm is finite only if every entry is, so this checks those too."""
    matrix = array.reshape(len(array), -1)
    norms = np.sqrt(np.einsum("ij,ij->j", matrix.conj(), matrix).real)
    if not 1e-140 < norms.min() <= norms.max() < 1e140:  # some squares may have left the range of floats
        if not np.isfinite(array).all():
            where = ", ".join(map(str, np.argwhere(~np.isfinite(array))[0]))
            raise ValueError(f"{name} holds NaN or infinity, first at {name}[{where}].")
        for j in np.flatnonzero(((norms <= 1e-140) & matrix.any(axis=0)) | ~(norms < 1e140)):
            norms[j] = norm(matrix[:, j])
        if not norms.max() < LARGEST:
            raise ValueError(f"{name} is too large: a length must be below 1e305. Rescale it.")
    return norms


class Columns(Vectors):
    """Atom j is column j divided by `scales[j]`. The `matrix` is a copy, so the caller's own may change."""

    def __init__(self, A: ArrayLike, normalize: bool = True, name: str = "A") -> None:
        matrix = numbers(name, A, 2)
        norms = checked_norms(name, matrix)
        self.scales = frozen(np.maximum(norms, 1e-300) if normalize else np.ones_like(norms))
        self.lengths = frozen(norms / self.scales)
        self.matrix = frozen(matrix.copy(order="K"))
        self.shape, self.dtype = matrix.shape, matrix.dtype
        self.longest = norms.item(norms.argmax())
        self.longest_atom = 1.0 if normalize else self.longest
        if not normalize and self.longest and not 1e-150 < self.longest < 1e150:
            raise ValueError(f"Without normalising, the longest column of {name} must be from 1e-150 to 1e150 long.")

    def signals(self, name: str, data: ArrayLike, dimensions: int) -> Array:
        """`data` as one signal, or one in each column, if it has as many rows as the atoms."""
        signals = numbers(name, data, dimensions)
        if len(signals) != self.shape[0]:
            raise ValueError(f"A has {self.shape[0]} rows, but {name} has {len(signals)}.")
        return signals.astype(np.promote_types(self.dtype, signals.dtype), copy=dimensions == 1)

    def check_size(self, name: str, size: float) -> None:
        """Refuse a signal of this length if it, its scores or its coefficients would leave the range of floats."""
        if size == 0 or self.longest == 0:
            return
        if not SMALLEST < size < LARGEST:
            raise ValueError(f"{name} is too large or too small: its length must be from 1e-305 to 1e305. Rescale it.")
        score = size * self.longest_atom
        if not (SMALLEST < size / self.longest < LARGEST and SMALLEST < score < LARGEST):
            raise ValueError(f"A and {name} differ too much in size for floating-point numbers. Rescale one of them.")

    def beta(self, atoms: Sequence[int], coefficients: Array) -> Array:
        """The coefficients of the caller's own columns in Σ cᵢgᵢ."""
        chosen = np.array(atoms, dtype=int)
        beta = np.zeros(self.shape[1], np.promote_types(self.dtype, coefficients.dtype))
        np.add.at(beta, chosen, self.unscaled(chosen, coefficients))  # without a refit, an atom can come again
        return beta

    def times(self, beta: Array) -> Array:
        """A @ beta, with the caller's own A."""
        return self.matrix @ beta

    def unscaled(self, atoms: Array, coefficients: Array) -> Array:
        with np.errstate(all="ignore"):
            values = coefficients / self.scales[atoms]
        if not np.isfinite(values).all():
            short = atoms[~np.isfinite(values)][0]
            raise ValueError(f"Column {short} of A is so short that its coefficient overflows. Rescale or remove it.")
        return values

    @cached_property
    def atoms(self) -> Array:
        return frozen(self.matrix * (1 / self.scales))

    @cached_property
    def rows(self) -> Array:
        """The atoms, one to a row."""
        return frozen(self.atoms.T.copy())

    def rough_sizes(self, vectors: Array) -> Array:
        """|⟨g, v⟩| in single precision. For unit atoms, a difference of two is off by less than `doubt`·‖v‖."""
        scores = vectors.conj().astype(np.complex64 if vectors.dtype.kind == "c" else np.float32) @ self._single
        return np.abs(scores, out=None if scores.dtype.kind == "c" else scores)

    @property
    def doubt(self) -> float:
        return (self.shape[0] + 4) * 2.0**-22

    @cached_property
    def _single(self) -> Array:
        single = np.empty_like(self.matrix, np.complex64 if self.dtype.kind == "c" else np.float32)
        return np.multiply(self.matrix, 1 / self.scales, out=single)

    def vector(self, atom: int) -> Array:
        return self.matrix[:, atom] * (1 / self.scales.item(atom))

    def some(self, atoms: Array | list[int]) -> Array:
        """These atoms, without a copy of all the others."""
        return self.matrix[:, atoms] * (1 / self.scales[atoms])

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        return self.some(list(atoms)) @ coefficients

    def correlate(self, vector: Array) -> Array:
        return vector.conj().dot(self.atoms).conj()
