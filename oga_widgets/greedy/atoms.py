"""Dictionaries: numbered atoms, known either as vectors or only through their inner products."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from ..numerics.arrays import Array, norm


class Dictionary(ABC):
    lengths: Array
    """‖g‖ for every atom g."""

    @abstractmethod
    def products(self, atoms: Sequence[int], coefficients: Array) -> Array:
        """⟨g, Σ cᵢgᵢ⟩ for every atom g."""

    def row(self, atom: int) -> Array:
        """⟨g, this atom⟩ for every atom g."""
        return self.products([atom], np.ones(1))

    def square(self, atom: int) -> float:
        """⟨g, g⟩ for this atom."""
        return float(self.row(atom)[atom].real)

    def gram(self, atoms: Sequence[int]) -> Array:
        """Gᵢⱼ = ⟨gᵢ, gⱼ⟩."""
        return np.reshape([self.row(atom).take(atoms) for atom in atoms], (len(atoms), len(atoms))).T

    def condition(self, atoms: Sequence[int]) -> float:
        """The condition number of G. From G itself it can be measured up to about 1e16."""
        return float(np.linalg.cond(self.gram(atoms)))


class Vectors(Dictionary):
    """Atoms as vectors, whose dot product is the problem's inner product."""

    @abstractmethod
    def vector(self, atom: int) -> Array:
        """One atom."""

    @abstractmethod
    def combine(self, atoms: Sequence[int], coefficients: Array) -> Array:
        """Σ cᵢgᵢ."""

    @abstractmethod
    def correlate(self, vector: Array) -> Array:
        """⟨g, vector⟩ for every atom g."""

    def products(self, atoms: Sequence[int], coefficients: Array) -> Array:
        return self.correlate(self.combine(atoms, coefficients))

    def row(self, atom: int) -> Array:
        return self.correlate(self.vector(atom))

    def square(self, atom: int) -> float:
        return norm(self.vector(atom)) ** 2

    def condition(self, atoms: Sequence[int]) -> float:
        """cond(G) = cond(atoms)², which can be measured up to about 1e32."""
        matrix = np.array([self.vector(atom) for atom in atoms])
        return float(np.linalg.cond(matrix)) ** 2 if len(matrix) <= matrix.shape[1] else np.inf


class Rows(Dictionary):
    """Atoms with no vectors. Each chosen atom's row of inner products is computed once, and kept."""

    def __init__(self, lengths: Array) -> None:
        self.lengths = lengths
        self._places: dict[int, int] = {}  # of each atom's row
        self._rows = np.empty((0, len(lengths)))

    @abstractmethod
    def compute_row(self, atom: int) -> Array:
        """⟨g, this atom⟩ for every atom g."""

    def row(self, atom: int) -> Array:
        place = self._place(atom)
        return self._rows[place]

    def products(self, atoms: Sequence[int], coefficients: Array) -> Array:
        places = np.array([self._place(atom) for atom in atoms], dtype=int)
        weights = np.bincount(places, coefficients)
        return weights @ self._rows[: len(weights)]

    def _place(self, atom: int) -> int:
        if atom not in self._places:
            place = len(self._places)
            if place == len(self._rows):
                self._rows = np.pad(self._rows, ((0, max(place, 16)), (0, 0)))
            self._rows[place] = self.compute_row(atom)
            self._places[atom] = place
        return self._places[atom]
