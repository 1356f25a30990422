"""OMP for many signals at once. It is the twin of the greedy loop, with every line applied to a block of signals."""

import numpy as np
from numpy.typing import ArrayLike

from ..greedy import DataVector, GreedyFit, Run, largest
from ..greedy.arrays import ROUND_OFF, Array
from ..greedy.checks import whole
from ..greedy.gram_schmidt import GramSchmidt
from .columns import Columns, checked_norms, numbers, precision
from .pursuit import SparseStep

BLOCK = 256  # signals at a time: their scores stay in the processor's cache
DELICATE = 1e-4  # a signal with an atom this near the span of its earlier ones goes to the loop itself


def sparse_code(A: ArrayLike, Y: ArrayLike, steps: int | None = None, tol: ArrayLike | None = None) -> Array:
    """The matrix B whose column i is `omp(A, Y[:, i], steps, tol)[-1].beta`. `tol` may be one for each signal.

    >>> sparse_code([[1, 0, 3], [0, 1, 4]], [[6, 5], [8, 0]], steps=1).round(12).tolist()
    [[0.0, 5.0], [0.0, 0.0], [2.0, 0.0]]
    """
    columns = Columns(A)
    signals, most = columns.signals("Y", Y, 2), min(columns.atoms.shape)
    sizes, steps = checked_norms("Y", signals), most if steps is None else min(whole("steps", steps, 0), most)
    goals = np.maximum(_tolerances(tol, len(sizes)), precision(Y))
    codes = np.zeros((len(sizes), len(columns.lengths)), signals.dtype)
    atoms, block = (
        np.array(columns.atoms.T, signals.dtype, order="C"),
        int(np.clip(4e6 // ((steps + 1) * len(signals)), 1, BLOCK)),
    )
    for start in range(0, len(sizes), block):
        part = slice(start, start + block)
        size = sizes[part, None]
        units = np.divide(signals[:, part].T, size + (size == 0), order="C")
        for i in start + _pursue(atoms, units, goals[part], steps, size, columns.scales, out=codes[part]):
            fit = GreedyFit(
                GramSchmidt(DataVector(columns, signals[:, i].copy()), steps), SparseStep, steps, float(goals[i])
            )
            codes[i] = Run(fit, largest).finish()[-1].beta
    return codes.T


def _pursue(atoms: Array, r: Array, goals: Array, steps: int, sizes: Array, scales: Array, out: Array) -> Array:
    """Code the rows of r, which have length 1, into `out`. Returns those that were too delicate."""
    count, conjugates = len(r), atoms.conj().T
    live, delicate = np.arange(count), [np.arange(0)]
    Q, R = np.empty((count, steps, r.shape[1]), r.dtype), np.empty((count, steps, steps), r.dtype)
    z, support = np.empty((count, steps), r.dtype), np.empty((count, steps), int)
    for n in range(steps + 1):
        left = np.sqrt(np.vecdot(r, r).real)
        done = (left <= goals[live]) | (n == steps)
        if not done.all():
            scores = r @ conjugates  # score
            sizes_of_scores = np.abs(scores, out=None if np.iscomplexobj(scores) else scores)
            support[:, n] = sizes_of_scores.argmax(axis=1)  # choose
            done |= sizes_of_scores[np.arange(len(r)), support[:, n]] <= ROUND_OFF * left
            along, new = _split(Q[:, :n], atoms[support[:, n]])  # project
            length = np.sqrt(np.vecdot(new, new).real)
            if len(again := np.flatnonzero(length < 0.25)):  # digits cancelled, so orthogonalise again
                more, new[again] = _split(Q[again, :n], new[again])
                along[again] += more
                delicate.append(live[~done & (length < DELICATE)])
                done |= length < DELICATE
                length[done] = 1
            R[:, n, :n], R[:, n, n] = along, length
            q = np.multiply(new, 1 / length[:, None], out=Q[:, n])
            z[:, n] = np.vecdot(q, r)
            r -= z[:, n, None] * q  # residual
        if done.any():
            rows, chosen = live[done, None], support[done, :n]
            out[rows, chosen] = _back_substitute(R[done, :n, :n], z[done, :n]) * sizes[live[done]] / scales[chosen]
            if not (keep := np.flatnonzero(~done)).size:
                break
            for array in Q, R, z, support:
                array[: len(keep), : n + 1] = array[keep, : n + 1]
            Q, R, z, support, r, live = *(array[: len(keep)] for array in (Q, R, z, support)), r[keep], live[keep]
    return np.concatenate(delicate)


def _split(basis: Array, vectors: Array) -> tuple[Array, Array]:
    """Each vector's coordinates along its own basis, and the part orthogonal to that basis."""
    along = np.vecdot(basis, vectors[:, None])
    if basis.shape[1]:
        vectors -= (along[:, None] @ basis)[:, 0] if basis.shape[1] > 1 else along * basis[:, 0]
    return along, vectors


def _back_substitute(columns: Array, z: Array) -> Array:
    """Solve Rc = z for every signal, where `columns[:, j]` is column j of R."""
    for j in reversed(range(z.shape[1])):
        z[:, j] /= columns[:, j, j]
        z[:, :j] -= z[:, j, None] * columns[:, j, :j]
    return z


def _tolerances(tol: ArrayLike | None, count: int) -> Array:
    values = numbers("tol", np.atleast_1d(0 if tol is None else tol), 1)
    if len(values) not in (1, count) or np.iscomplexobj(values) or not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError(f"tol must be a number of at least 0, or one such number for each of the {count} signals.")
    return np.broadcast_to(values, count)
