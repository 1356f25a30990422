"""Denoising a picture: code each 8 × 8 patch until only noise is left, then average the overlapping results."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..numerics.arrays import Array
from .batch import sparse_code
from .columns import DenseColumns
from .ensembles import ensemble

SIDE = 8
MARGIN = 1.15  # coding stops at this multiple of the noise's expected length


def patches(image: Array) -> tuple[Array, Array]:
    """Every patch as a column, without its mean; and those means."""
    columns = sliding_window_view(image, (SIDE, SIDE)).reshape(-1, SIDE**2).T
    return columns - (means := columns.mean(axis=0)), means


def tolerances(columns: Array, sigma: float) -> Array:
    """For each patch, the relative residual at which what is left may well be noise of that deviation."""
    return MARGIN * sigma * SIDE / np.maximum(np.linalg.norm(columns, axis=0), 1e-100)


def dct_patches() -> Array:
    """256 fixed atoms: products of 16 cosines across and 16 down. All but the flat one have mean zero."""
    waves = ensemble("dct", SIDE, 2 * SIDE)
    waves[:, 1:] -= waves[:, 1:].mean(axis=0)
    return DenseColumns(np.kron(waves, waves)).atoms


def denoise(noisy: Array, dictionary: Array, sigma: float, band: int = 32) -> Iterator[Array]:
    """Works through `band` rows of patches at a time, and yields the picture so far. The last is the result."""
    total, covers = np.zeros(noisy.shape), np.zeros(noisy.shape)
    for top in range(0, len(noisy) - SIDE + 1, band):
        columns, means = patches(noisy[top : top + band + SIDE - 1])
        clean = dictionary @ sparse_code(dictionary, columns, tol=tolerances(columns, sigma)) + means
        clean = clean.reshape(SIDE, SIDE, -1, noisy.shape[1] - SIDE + 1)
        for i, j in np.ndindex(SIDE, SIDE):
            place = np.s_[top + i : top + i + clean.shape[2], j : j + clean.shape[3]]
            total[place] += clean[i, j]
            covers[place] += 1
        yield np.where(covers, total / np.maximum(covers, 1), noisy)


def psnr(image: Array, truth: Array) -> float:
    """The peak signal-to-noise ratio in decibels, for grey levels from 0 to 255."""
    return float(10 * np.log10(255**2 / np.mean((image - truth) ** 2)))
