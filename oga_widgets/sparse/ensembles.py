"""Families of matrices, and random problems whose answer is known."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import hadamard

from ..numerics.arrays import Array, frozen, norm
from ..numerics.checks import one_of, real, whole

ENSEMBLES = ("gaussian", "signs", "correlated", "hadamard", "dct")
MOST_ENTRIES = 10**9


class Planted(NamedTuple):
    """y = A @ beta + noise, with few non-zeros in beta."""

    A: Array
    y: Array
    beta: Array


def ensemble(kind: str, rows: int, columns: int, seed: int = 0, correlation: float = 0.9) -> Array:
    """A matrix with unit columns.

    "gaussian", "signs": independent normal or ±1 entries.
    "correlated":        Gaussian, with this `correlation` between neighbouring columns.
    "hadamard":          the identity beside a Hadamard matrix. Rows are a power of 2, and columns twice that.
    "dct":               cosines of `columns` evenly spaced frequencies, the overcomplete DCT.
    """
    rows, columns, random = whole("rows", rows, 1), whole("columns", columns, 1), _generators(seed)[0]
    if rows * columns > MOST_ENTRIES:
        raise ValueError(f"A matrix of {rows} × {columns} is too large: the limit is {MOST_ENTRIES:,} entries.")
    A: Array
    match one_of("The ensemble", kind, ENSEMBLES):
        case "signs":
            A = random.choice([-1.0, 1.0], (rows, columns))
        case "hadamard":
            if rows & (rows - 1) or columns != 2 * rows:
                raise ValueError(
                    f"Identity + Hadamard needs 2ᵏ rows and twice as many columns, not {rows} × {columns}."
                )
            A = np.hstack([np.eye(rows), hadamard(rows)])
        case "dct":
            A = np.cos(np.outer(np.arange(rows) + 0.5, np.arange(columns)) * np.pi / columns)
        case _:
            A = random.standard_normal((rows, columns))
    if kind == "correlated":
        kept = real("correlation", correlation, 0, 1)
        for j in range(1, columns):
            A[:, j] = kept * A[:, j - 1] + (1 - kept**2) ** 0.5 * A[:, j]
    return A / np.linalg.norm(A, axis=0)


def sparse_vectors(length: int, sparsity: int, count: int, seed: int = 0, ones: bool = False) -> Array:
    """`count` columns. The non-zeros are all 1 with `ones`; otherwise they have random signs, and sizes from 1 to 3."""
    sparsity, random = whole("sparsity", sparsity, 0, length), _generators(seed)[1]
    vectors = np.empty((count, length))
    for vector in vectors:
        vector[:] = random.choice([-1, 1], length) * random.uniform(1, 3, length)
        vector[random.permutation(length)[sparsity:]] = 0
    return 1.0 * (vectors.T != 0) if ones else vectors.T


def planted(
    rows: int = 100,
    columns: int = 200,
    sparsity: int = 5,
    noise: float = 0,
    seed: int = 0,
    *,
    kind: str = "gaussian",
    correlation: float = 0.9,
    ones: bool = False,
    trial: int = 0,
) -> Planted:
    """A matrix of that `kind` of ensemble, and a signal made of `sparsity` of its columns.

    The noise e is Gaussian, with ‖e‖ = noise·‖Aβ‖. A change of `sparsity` or `noise` keeps the matrix and the
    earlier non-zeros. Another `trial` is another signal for the same matrix.
    """
    A = ensemble(kind, rows, columns, seed, correlation)
    beta = sparse_vectors(columns, sparsity, whole("trial", trial, 0, 9999) + 1, seed, ones)[:, -1].copy()
    clean, e = A @ beta, _generators(seed)[2].standard_normal(rows)
    return Planted(frozen(A), frozen(clean + real("noise", noise, 0) * norm(clean) / norm(e) * e), frozen(beta))


def _generators(seed: int) -> list[np.random.Generator]:
    """For the matrix, for β and for the noise."""
    return np.random.default_rng(whole("seed", seed, 0)).spawn(3)
