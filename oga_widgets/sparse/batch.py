"""OMP for many signals at once. It is the twin of the greedy loop, with every line applied to a block of signals."""

import numpy as np
from numpy.typing import ArrayLike

from ..greedy.rules import TIE
from ..numerics.arrays import ROUND_OFF, Array
from ..numerics.checks import whole
from .columns import Columns, checked_norms, numbers, precision
from .pursuit import start_omp

BLOCK = 512  # signals at a time: their scores stay in the processor's cache
DELICATE = 1e-4  # a signal with an atom this near the span of its earlier ones goes to the loop itself
DRIFT = 4 * ROUND_OFF  # the scores here and in the loop differ by less than this, for a signal of length 1


def sparse_code(A: ArrayLike, Y: ArrayLike, steps: int | None = None, tol: ArrayLike | None = None) -> Array:
    """The matrix B whose column i is `omp(A, Y[:, i], steps, tol)[-1].beta`. `tol` may be one for each signal.

    >>> sparse_code([[1, 0, 3], [0, 1, 4]], [[6, 5], [8, 0]], steps=1).round(12).tolist()
    [[0.0, 5.0], [0.0, 0.0], [2.0, 0.0]]
    """
    columns = Columns(A)
    signals, most = columns.signals("Y", Y, 2), min(columns.atoms.shape)
    sizes, steps = checked_norms("Y", signals), most if steps is None else min(whole("steps", steps, 0), most)
    for size in sizes.max(), sizes[sizes > 0].min(initial=sizes.max()):
        columns.check_size("Y", float(size))
    goals = np.maximum(_tolerances(tol, len(sizes)), precision(Y))
    codes = np.zeros((len(sizes), len(columns.lengths)), signals.dtype)
    block = int(np.clip(4e6 // ((steps + 1) * len(signals)), 1, BLOCK))
    for start in range(0, len(sizes), block):
        part = slice(start, start + block)
        units = (signals[:, part] / (sizes[part] + (sizes[part] == 0))).T.copy()
        for i in start + _pursue(columns, units, goals[part], steps, sizes[part], out=codes[part]):
            codes[i] = start_omp(columns, signals[:, i], steps, float(goals[i])).finish()[-1].beta
    return codes.T


def _pursue(columns: Columns, r: Array, goals: Array, steps: int, sizes: Array, out: Array) -> Array:
    """Code the rows of r, which have length 1, into `out`. Returns those that were too delicate.

    Every array has the step as its first axis. The basis Q is orthogonal, with the squared lengths in `squares`.
    """
    count, live, delicate = len(r), np.arange(len(r)), [np.arange(0)]
    Q, R = np.empty((steps, *r.shape), r.dtype), np.empty((steps, count, steps), r.dtype)
    z, squares, support = (np.empty((steps, count), kind) for kind in (r.dtype, float, int))
    for n in range(steps + 1):
        left = np.sqrt(np.vecdot(r, r).real) if n < steps else 0 * live
        done = left <= goals[live]
        if not done.all():
            support[n], unsure = _winners(columns, r, left)  # score and choose
            if len(unsure):
                delicate.append(live[unsure[~done[unsure]]])
                done[unsure] = True
            Q[n] = columns.rows.take(support[n], axis=0)
            score = np.vecdot(Q[n], r)
            done |= abs(score) <= ROUND_OFF * left
            R[n, :, :n] = _split(Q[:n], squares[:n], Q[n])  # project
            squares[n] = np.vecdot(Q[n], Q[n]).real
            if squares[n].min() < 1 / 16:  # digits cancelled, so orthogonalise again
                again = np.flatnonzero(squares[n] < 1 / 16)
                R[n, again, :n] += _split(Q[:n, again], squares[:n, again], new := Q[n, again])
                Q[n, again], score[again] = new, np.vecdot(new, r[again])
                delicate.append(live[~done & (squares[n] < DELICATE**2)])
                done |= squares[n] < DELICATE**2
                squares[n, done] = 1
            z[n] = score / squares[n]
            if n + 1 < steps:
                r -= z[n, :, None] * Q[n]  # residual
        if done.any():
            chosen, codes = support[:n, done], _back_substitute(R[:n, done, :n], z[:n, done])
            out[live[done], chosen] = columns.unscaled(chosen, codes * sizes[live[done]])
            if not (keep := np.flatnonzero(~done)).size:
                break
            for array in Q, R, z, squares, support:
                array[: n + 1, : len(keep)] = array[: n + 1, keep]
            Q, R, z, squares, support = (array[:, : len(keep)] for array in (Q, R, z, squares, support))
            r, live = r[keep], live[keep]
    return np.concatenate(delicate)


def _winners(columns: Columns, r: Array, left: Array) -> tuple[Array, Array]:
    """The atom that `omp` takes for each row of r, and the rows for which round-off could change that.

    Score in single precision, which is twice as fast. Where the runner-up comes close, score again in double.
    """
    sizes, rows = columns.rough_sizes(r), np.arange(len(r))
    winners = sizes.argmax(axis=1)
    best = sizes[rows, winners]
    sizes[rows, winners] = 0
    lead = best - sizes[rows, sizes.argmax(axis=1)]
    close = np.flatnonzero(lead <= columns.doubt * left + DRIFT)
    if not len(close):
        return winners, close
    sizes = abs(r[close].conj() @ columns.atoms)
    above_a_tie = sizes - (1 - TIE) * sizes.max(axis=1, keepdims=True)
    winners[close] = (above_a_tie >= -DRIFT).argmax(axis=1)
    margin = above_a_tie[np.arange(len(close)), winners[close]]
    has_rival = np.count_nonzero(above_a_tie >= -DRIFT, axis=1) > 1
    return winners, close[has_rival & (margin < DRIFT)]


def _split(basis: Array, squares: Array, vectors: Array) -> Array:
    """Take from each vector, in place, its parts along its own basis. Returns their coefficients."""
    along = (np.vecdot(basis, vectors) / squares).T
    if len(basis):
        vectors -= (along[:, None] @ basis.swapaxes(0, 1))[:, 0] if len(basis) > 1 else along * basis[0]
    return along


def _back_substitute(columns: Array, z: Array) -> Array:
    """Solve Rc = z for every signal, where `columns[j]` is column j of R, whose diagonal is 1."""
    for j in reversed(range(len(z))):
        z[:j] -= z[j] * columns[j, :, :j].T
    return z


def _tolerances(tol: ArrayLike | None, count: int) -> Array:
    values = numbers("tol", np.atleast_1d(0 if tol is None else tol), 1)
    if len(values) not in (1, count) or np.iscomplexobj(values) or not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError(f"tol must be a number of at least 0, or one such number for each of the {count} signals.")
    return np.broadcast_to(values, count)
