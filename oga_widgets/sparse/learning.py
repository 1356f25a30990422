"""K-SVD learns a dictionary from signals alone: code every signal with OMP, then improve each atom in turn.

M. Aharon, M. Elad and A. Bruckstein, IEEE Trans. Signal Process. 54 (2006).
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh

from ..numerics.arrays import Array, frozen, norm
from ..numerics.checks import checked_norms, numbers, whole
from ..numerics.progress import with_progress
from .batch import sparse_code
from .columns import DenseColumns

TWINS, SIMILAR = 0.99, 0.9  # two atoms whose cosine is larger than this count as one
MOST_CODES = 5 * 10**8


class Sweep(NamedTuple):
    """The dictionary after a sweep, the error ‖Y − DB‖/‖Y‖, and the atoms that were replaced before it."""

    dictionary: Array
    error: float
    replaced: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Learned:
    """Y ≈ dictionary @ codes. `trace[0]` is the start, and `trace[n]` the state after n sweeps."""

    dictionary: Array = field(repr=False)
    codes: Array = field(repr=False)
    trace: tuple[Sweep, ...] = field(repr=False)


def ksvd(
    Y: ArrayLike,
    atoms: int | None = None,
    sparsity: int | None = 3,
    sweeps: int = 20,
    seed: int = 0,
    *,
    start: ArrayLike | None = None,
    tol: ArrayLike | None = None,
    progress: bool = True,
) -> Learned:
    """Learn `atoms` unit columns, of which each column of Y needs at most `sparsity`, or enough to meet `tol`.

    It starts from randomly chosen signals, or from the dictionary `start`. A long run shows its `progress`.
    """
    learner, sweeps = Learner(Y, atoms, sparsity, seed, start, tol), whole("sweeps", sweeps, 0, 10**5)
    trace = [learner.state()]
    trace += with_progress(learner.sweeps(sweeps), sweeps, "sweep") if progress else learner.sweeps(sweeps)
    return Learned(trace[-1].dictionary, frozen(learner.size * learner.codes), tuple(trace))


class Learner:
    """K-SVD, one move at a time. It works on Y divided by `size`, and keeps the residual Y − DB, a signal to a row."""

    def __init__(
        self,
        Y: ArrayLike,
        atoms: int | None,
        sparsity: int | None,
        seed: int = 0,
        start: ArrayLike | None = None,
        tol: ArrayLike | None = None,
    ) -> None:
        signals = numbers("Y", Y, 2)
        self.size = norm(checked_norms("Y", signals))
        if not self.size:
            raise ValueError("Y is all zeros, so there is nothing to learn.")
        if sparsity is None and tol is None:
            raise ValueError("Give a sparsity or a tol: with neither, every dictionary fits perfectly.")
        self._sparsity, self._tol = None if sparsity is None else whole("sparsity", sparsity, 1), tol
        self._random = np.random.default_rng(whole("seed", seed, 0))
        self.signals = np.asfortranarray(signals / self.size)
        self.dictionary, self._replaced = self._first_dictionary(atoms, start), tuple[int, ...]()
        self.code()

    def moves(self, twins: float = TWINS) -> Iterator[int | None]:
        """One sweep. It pauses after the coding, with None, and after each update, with that atom."""
        self._replaced = self.replace_idle_atoms(twins)
        if self._replaced or not self._coded:
            self.code()
        yield None
        for atom in range(self.dictionary.shape[1]):
            self.update(atom)
            yield atom

    def sweeps(self, count: int) -> Iterator[Sweep]:
        """In the middle of a long run, merely similar atoms count as twins too. That frees it from local minima."""
        for n in range(count):
            deque(self.moves(SIMILAR if 10 <= n < count - 20 else TWINS), maxlen=0)
            yield self.state()

    def code(self) -> None:
        """With the dictionary fixed, find every signal's few coefficients."""
        self.codes = sparse_code(self.dictionary, self.signals, self._sparsity, self._tol)
        self.residual, self._coded = self.signals.T - self.codes.T @ self.dictionary.T, True
        signals, atoms = np.nonzero(self.codes.T != 0)
        ends = np.bincount(atoms, minlength=len(self.codes)).cumsum()
        self.users = np.split(signals[np.argsort(atoms, kind="stable")], ends[:-1])  # of each atom

    def update(self, atom: int) -> None:
        """Take the error of the atom's users without it. Its leading singular pair is the best replacement."""
        self._coded, users, old = False, self.users[atom], self.dictionary[:, atom]
        if len(users):
            error = self.residual[users] + self.codes[atom, users, None] * old
            new = _leading_direction(error.T)
            new *= np.sign(np.vdot(new, old)) or 1  # of the two directions, the one nearer the old
            self.dictionary[:, atom], self.codes[atom, users] = new, (weights := error @ new.conj())
            self.residual[users] = error - weights[:, None] * new

    def replace_idle_atoms(self, twins: float) -> tuple[int, ...]:
        """An atom that is hardly used, or the twin of an earlier one, gives way to what a badly fitted signal lacks."""
        cosines = abs(self.dictionary.conj().T @ self.dictionary)
        uses = np.array([len(users) for users in self.users])
        idle = np.flatnonzero((uses <= uses.mean() / 8) | (np.triu(cosines, 1) > twins).any(axis=0))
        misfits = np.vecdot(self.residual, self.residual).real
        worst = np.argsort(-misfits)[: len(idle)]
        worst = worst[misfits[worst] > 1e-28 / len(misfits)]  # where nothing is left, there is nothing to repair
        if len(worst):
            # A signal with room for one atom must give up its old one for the new, so it lacks all of itself.
            lacking = self.signals[:, worst] if self._sparsity == 1 else self.residual[worst].T
            self.dictionary[:, idle[: len(worst)]] = DenseColumns(lacking).atoms
        return tuple(idle[: len(worst)].tolist())

    def state(self) -> Sweep:
        return Sweep(frozen(self.dictionary.copy()), norm(self.residual.ravel()), self._replaced)

    def _first_dictionary(self, atoms: int | None, start: ArrayLike | None) -> Array:
        rows, count = self.signals.shape
        if start is None:
            atoms = whole("atoms", atoms, 1, min(10**4, MOST_CODES // count))
            chosen = self._random.permutation(np.flatnonzero(self.signals.any(axis=0)))[:atoms]
            start = np.hstack([self.signals[:, chosen], self._random.standard_normal((rows, atoms - len(chosen)))])
        given = DenseColumns(start, name="start")
        if given.atoms.shape != (wanted := (rows, atoms or len(given.lengths))):
            raise ValueError(f"start must have the shape {wanted}, not {given.atoms.shape}.")
        if not given.lengths.all():
            raise ValueError(f"Column {given.lengths.argmin()} of start is zero.")
        return given.atoms.astype(np.promote_types(given.atoms.dtype, self.signals.dtype))


def _leading_direction(E: Array) -> Array:
    """The first left singular vector of E, from the smaller of its two Gram matrices."""
    wide = E.shape[0] <= E.shape[1]
    gram = E @ E.conj().T if wide else E.conj().T @ E
    vector = eigh(gram, subset_by_index=[len(gram) - 1] * 2, check_finite=False)[1][:, 0]
    vector = vector if wide else E @ vector
    return vector / norm(vector) if vector.any() else np.eye(1, len(E), dtype=E.dtype)[0]


def distances(truth: Array, learned: Array) -> Array:
    """For each true atom d, the least 1 − |dᵀd̃| over the learned atoms d̃. Below 0.01 it counts as found."""
    return np.maximum(1 - abs(truth.conj().T @ learned).max(axis=1), 0)


def planted_dictionary(decibels: float, seed: int) -> tuple[Array, Array]:
    """The K-SVD paper's test: a random 20 × 50 dictionary, and 1,500 noisy signals of three atoms each."""
    random = np.random.default_rng(seed)
    truth = DenseColumns(random.uniform(-1, 1, (20, 50))).atoms
    weights = random.uniform(-1, 1, (50, 1500)) * (random.random((50, 1500)).argsort(axis=0) < 3)
    clean, noise = truth @ weights, random.standard_normal((20, 1500))
    return truth, clean + noise * np.linalg.norm(clean) / np.linalg.norm(noise) * 10 ** (-decibels / 20)
