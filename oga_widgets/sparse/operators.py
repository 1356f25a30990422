"""Matrices that are never made dense: SciPy's sparse matrices, and operators that are known only by what they do."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csc_array
from scipy.sparse.linalg import aslinearoperator

from ..numerics.arrays import ROUND_OFF, Array, norm
from ..numerics.checks import check_not_too_large, check_shape, numbers
from .columns import Columns

MOST_MEASURED = 2**33  # entries of an operator whose columns are measured, one row or column at a time


class SparseColumns(Columns):
    """The matrix is a copy, so the caller's own may change."""

    def __init__(self, A: Any, normalize: bool) -> None:
        dtype = _checked_type(A)
        matrix = csc_array(A, dtype=dtype, copy=True)
        matrix.sum_duplicates()
        if not np.isfinite(matrix.data).all():
            rows, columns = matrix.tocoo().coords
            first = np.isfinite(matrix.data).argmin()
            raise ValueError(f"A holds NaN or infinity, first at A[{rows[first]}, {columns[first]}].")

        entries = np.diff(matrix.indptr)  # in each column
        norms = np.zeros(len(entries))
        with np.errstate(over="ignore"):
            norms[entries > 0] = np.hypot.reduceat(abs(matrix.data), matrix.indptr[:-1][entries > 0])
        check_not_too_large("A", norms)
        super().__init__(matrix.shape, dtype, norms, normalize)

        self._matrix = matrix
        unit_entries = matrix.data / self.scales.repeat(entries)
        self._adjoint = csc_array((unit_entries.conj(), matrix.indices, matrix.indptr), matrix.shape).T

    def correlate(self, vector: Array) -> Array:
        return self._adjoint @ vector

    def vector(self, atom: int) -> Array:
        own = slice(self._matrix.indptr[atom], self._matrix.indptr[atom + 1])
        column = np.zeros(self.shape[0], self.dtype)
        column[self._matrix.indices[own]] = self._matrix.data[own]
        return column / self.scales[atom]

    def times(self, beta: Array) -> Array:
        return self._matrix @ beta


class OperatorColumns(Columns):
    """Only `matvec` and `rmatvec` are called, with one vector at a time. `norms` spares measuring the columns."""

    def __init__(self, A: Any, normalize: bool, norms: ArrayLike | None) -> None:
        self._operator = aslinearoperator(A)
        self.shape = self._operator.shape
        self.dtype = _checked_type(self._operator)
        self._check_adjoint()
        known = self._measure() if norms is None else self._given(norms)
        check_not_too_large("A", known)
        lost = known <= ROUND_OFF * known.max()  # in the rounding of a product with the other columns
        super().__init__(self.shape, self.dtype, np.where(lost, 0, known), normalize)
        self._factors = np.where(lost, 0, 1 / self.scales)

    def correlate(self, vector: Array) -> Array:
        size = norm(vector) or 1.0  # taken out, so that the product can neither overflow nor underflow
        return self._adjoint_times(vector / size) * self._factors * size

    def vector(self, atom: int) -> Array:
        return self.times(_unit_vector(self.shape[1], atom)) * self._factors[atom]

    def times(self, beta: Array) -> Array:
        return self._apply(self._operator.matvec, beta)

    def _adjoint_times(self, vector: Array) -> Array:
        try:
            return self._apply(self._operator.rmatvec, vector)
        except NotImplementedError:
            raise ValueError("The operator A needs an rmatvec, which multiplies by its conjugate transpose.") from None

    def _apply(self, product: Callable[[Array], Array], vector: Array) -> Array:
        """A real operator is given real vectors only, and none that it could overwrite."""
        if np.iscomplexobj(vector) and self.dtype.kind != "c":
            return self._apply(product, vector.real) + 1j * self._apply(product, vector.imag)
        result = np.asarray(product(vector.astype(self.dtype)))
        if not np.isfinite(result).all():
            raise ValueError("The operator A gave NaN or infinity.")
        if np.iscomplexobj(result) and self.dtype.kind != "c":
            raise ValueError("The operator A has a real dtype, but gave complex numbers. Give it dtype=complex.")
        return result.astype(self.dtype)

    def _check_adjoint(self) -> None:
        """⟨v, Aw⟩ = ⟨Aᴴv, w⟩ must hold, or every score would be wrong."""
        random = np.random.default_rng(0)
        v = random.standard_normal(self.shape[0])
        w = random.standard_normal(self.shape[1])
        forward = self.times(w)
        backward = self._adjoint_times(v)
        if abs(np.vdot(v, forward) - np.vdot(backward, w)) > 1e-4 * (norm(forward) + norm(backward)):
            raise ValueError("The rmatvec of A is not the conjugate transpose of its matvec. Check its scaling.")

    def _measure(self) -> Array:
        """The norm of every column: from the columns themselves, or from the rows if those are fewer."""
        rows, columns = self.shape
        if rows * columns > MOST_MEASURED:
            raise ValueError(
                f"Measuring the columns of a {rows:,} × {columns:,} operator would take too long. "
                "Give their lengths as norms=: one number for all, or one for each."
            )
        if columns <= rows:
            return np.array([norm(self.times(_unit_vector(columns, j))) for j in range(columns)])
        scale = norm(self._adjoint_times(np.random.default_rng(0).standard_normal(rows))) or 1.0  # against overflow
        squares = np.zeros(columns)
        for i in range(rows):
            row = self._adjoint_times(_unit_vector(rows, i))
            squares += abs(row / scale) ** 2
        return scale * np.sqrt(squares)

    def _given(self, norms: ArrayLike) -> Array:
        values = numbers("norms", np.atleast_1d(norms), 1)
        if len(values) not in (1, self.shape[1]) or np.iscomplexobj(values) or not (values >= 0).all():
            raise ValueError(f"norms must be a number of at least 0, or one for each of the {self.shape[1]} columns.")
        return np.broadcast_to(values, self.shape[1])


def _checked_type(A: Any) -> np.dtype[Any]:
    """That in which the work is done."""
    check_shape("A", A.shape, 2)
    return np.dtype(complex if np.dtype(A.dtype).kind == "c" else float)


def _unit_vector(size: int, place: int) -> Array:
    vector = np.zeros(size)
    vector[place] = 1
    return vector
