"""A matrix as a dictionary: its columns are the atoms."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import Vectors
from ..numerics.arrays import Array, frozen
from ..numerics.checks import LARGEST, SMALLEST, checked_norms, numbers


class Columns(Vectors):
    """Atom j is column j divided by `scales[j]`, which is the column's norm if the atoms are to be normalised."""

    def __init__(self, shape: tuple[int, int], dtype: np.dtype[Any], norms: Array, normalize: bool) -> None:
        self.shape = shape
        self.dtype = dtype
        self.scales = frozen(np.maximum(norms, 1e-300) if normalize else np.ones_like(norms))
        self.lengths = frozen(norms / self.scales)
        self._longest_column = norms.item(norms.argmax())
        self._longest_atom = 1.0 if normalize else self._longest_column
        if self._longest_atom and not 1e-150 < self._longest_atom < 1e150:
            raise ValueError("Without normalising, the longest column of A must be from 1e-150 to 1e150 long.")

    @abstractmethod
    def times(self, beta: Array) -> Array:
        """A @ beta, with the caller's own A."""

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        return self.times(self.beta(atoms, coefficients))

    def beta(self, atoms: Sequence[int], coefficients: Array) -> Array:
        """The coefficients of the caller's own columns in Σ cᵢgᵢ."""
        chosen = np.array(atoms, dtype=int)
        beta = np.zeros(self.shape[1], np.promote_types(self.dtype, coefficients.dtype))
        np.add.at(beta, chosen, self.unscaled(chosen, coefficients))  # without a refit, an atom can come again
        return beta

    def unscaled(self, atoms: Array, coefficients: Array) -> Array:
        with np.errstate(all="ignore"):
            values = coefficients / self.scales[atoms]
        if not np.isfinite(values).all():
            short = atoms[~np.isfinite(values)][0]
            raise ValueError(f"Column {short} of A is so short that its coefficient overflows. Rescale or remove it.")
        return values

    def signals(self, name: str, data: ArrayLike, dimensions: int) -> Array:
        """`data` as one signal, or one in each column, if it has as many rows as the atoms."""
        signals = numbers(name, data, dimensions)
        if len(signals) != self.shape[0]:
            raise ValueError(f"A has {self.shape[0]} rows, but {name} has {len(signals)}.")
        return signals.astype(np.promote_types(self.dtype, signals.dtype), copy=dimensions == 1)

    def check_size(self, name: str, size: float) -> None:
        """Refuse a signal of this length if it, its scores or its coefficients would leave the range of floats."""
        if size == 0 or self._longest_column == 0:
            return
        if not SMALLEST < size < LARGEST:
            raise ValueError(f"{name} is too large or too small: its length must be from 1e-305 to 1e305. Rescale it.")
        coefficient = size / self._longest_column
        score = size * self._longest_atom
        if not (SMALLEST < coefficient < LARGEST and SMALLEST < score < LARGEST):
            raise ValueError(f"A and {name} differ too much in size for floating-point numbers. Rescale one of them.")


class DenseColumns(Columns):
    """The `matrix` is a copy, so the caller's own may change."""

    def __init__(self, A: ArrayLike, normalize: bool = True, name: str = "A") -> None:
        matrix = numbers(name, A, 2)
        super().__init__(matrix.shape, matrix.dtype, checked_norms(name, matrix), normalize)
        self.matrix = frozen(matrix.copy(order="K"))

    @cached_property
    def atoms(self) -> Array:
        return frozen(self.matrix * (1 / self.scales))

    def correlate(self, vector: Array) -> Array:
        return vector.conj().dot(self.atoms).conj()

    def vector(self, atom: int) -> Array:
        return self.matrix[:, atom] * (1 / self.scales.item(atom))

    def times(self, beta: Array) -> Array:
        return self.matrix @ beta
