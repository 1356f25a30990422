"""Dictionaries for sampled signals."""

from collections.abc import Sequence

import numpy as np
from scipy.fft import dct, idct

from ..numerics.arrays import Array, frozen
from .columns import Columns


class Cosines(Columns):
    """The orthonormal cosine basis, perhaps followed by a spike for each sample. The matrix is never formed."""

    def __init__(self, samples: int, spikes: bool) -> None:
        self.shape, self.dtype = (samples, samples * (1 + spikes)), np.dtype(float)
        self.scales = self.lengths = frozen(np.ones(self.shape[1]))
        self.longest = self.longest_atom = 1.0

    def vector(self, atom: int) -> Array:
        return self.combine([atom], np.ones(1))

    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        beta = np.bincount(np.array(atoms, dtype=int), coefficients, 2 * self.shape[0]).astype(float).reshape(2, -1)
        return idct(beta[0], norm="ortho") + beta[1]

    def times(self, beta: Array) -> Array:
        return self.combine(range(len(beta)), beta)

    def correlate(self, vector: Array) -> Array:
        return np.concatenate([dct(vector, norm="ortho"), vector])[: self.shape[1]]


def hills(samples: int = 121, count: int = 25, width: float = 9) -> Array:
    """Unit columns: bell curves of one width, at evenly spaced places."""
    distances = np.arange(samples)[:, None] - np.linspace(0, samples - 1, count)
    return Columns(np.exp(-((distances / width) ** 2) / 2)).atoms
