"""Dictionaries for sampled signals."""

import numpy as np
from scipy.fft import dct, idct

from ..numerics.arrays import Array
from .columns import DenseColumns


class Cosines:
    """An operator: the orthonormal cosine basis, perhaps followed by a spike for each sample. Columns have length 1."""

    dtype = np.dtype(float)

    def __init__(self, samples: int, spikes: bool) -> None:
        self.shape = (samples, 2 * samples if spikes else samples)
        self._spikes = spikes

    def matvec(self, beta: Array) -> Array:
        samples = self.shape[0]
        waves = idct(beta[:samples], norm="ortho")
        return waves + beta[samples:] if self._spikes else waves

    def rmatvec(self, signal: Array) -> Array:
        with_cosines = dct(signal, norm="ortho")
        return np.concatenate([with_cosines, signal]) if self._spikes else with_cosines


def hills(samples: int = 121, count: int = 25, width: float = 9) -> Array:
    """Unit columns: bell curves of one width, at evenly spaced places."""
    distances = np.arange(samples)[:, None] - np.linspace(0, samples - 1, count)
    return DenseColumns(np.exp(-((distances / width) ** 2) / 2)).atoms
