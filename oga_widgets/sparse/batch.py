"""OMP for many signals at once. It is a twin of the greedy loop, with each phase applied to a block of signals.

It has no round-off guard: a signal that would need one goes to the loop itself.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..greedy.rules import TIE
from ..numerics.arrays import ROUND_OFF, Array
from ..numerics.checks import checked_norms, numbers, precision, whole
from .columns import DenseColumns
from .pursuit import omp
from .screening import Screen

MOST_SIGNALS = 512  # in a block: their scores stay in the processor's cache
MOST_ENTRIES = 4e6  # in the directions of a block
DELICATE = 1e-4  # a signal with an atom this near the span of its earlier ones goes to the loop itself
SLACK = 4 * ROUND_OFF  # the scores here and in the loop differ by less than this, for a signal of length 1


def sparse_code(A: ArrayLike, Y: ArrayLike, steps: int | None = None, tol: ArrayLike | None = None) -> Array:
    """The matrix B whose column i is `omp(A, Y[:, i], steps, tol)[-1].beta`. `tol` may be one for each signal.

    >>> sparse_code([[1, 0, 3], [0, 1, 4]], [[6, 5], [8, 0]], steps=1).round(12).tolist()
    [[0.0, 5.0], [0.0, 0.0], [2.0, 0.0]]
    """
    columns = DenseColumns(A)
    signals = columns.signals("Y", Y, 2)
    rows, count = signals.shape
    room = min(columns.shape)
    steps = room if steps is None else min(whole("steps", steps, 0), room)

    norms = checked_norms("Y", signals)
    longest = float(norms.max())
    shortest = float(norms[norms > 0].min(initial=longest))
    columns.check_size("Y", longest)
    columns.check_size("Y", shortest)
    goals = np.maximum(_tolerances(tol, count), precision(Y))

    chooser = Chooser(columns)
    codes = np.zeros((count, columns.shape[1]), signals.dtype)  # one signal to a row
    width = int(np.clip(MOST_ENTRIES // ((steps + 1) * rows), 1, MOST_SIGNALS))
    for start in range(0, count, width):
        part = slice(start, start + width)
        block = Block(signals[:, part], norms[part], goals[part], steps, codes[part])
        _pursue(chooser, block, steps)
        for i in start + np.flatnonzero(block.delicate):
            codes[i] = omp(columns, signals[:, i], steps, float(goals[i]))[-1].beta
    return codes.T


def _pursue(chooser: Chooser, block: Block, steps: int) -> None:
    """A signal that is done rides along to the end of that step, where it leaves with the atoms that it had before."""
    for n in range(steps):
        lengths = np.sqrt(np.vecdot(block.residuals, block.residuals).real)
        done = lengths <= block.goals
        if not done.all():
            winners, unsure = chooser.winners(block.residuals, lengths)  # score and choose
            orthogonal, near_the_span = block.project(n, winners, chooser.rows, lengths)  # project
            if n + 1 < steps:
                block.subtract(n)  # residual
            done |= orthogonal & ~unsure
            delicate = (unsure | near_the_span) & ~done
            block.delicate[block.places[delicate]] = True
            done |= delicate
        if done.any():
            block.finish(n, done, chooser.columns)
            if done.all():
                return
            block.keep(n + 1, np.flatnonzero(~done))
    block.finish(steps, slice(None), chooser.columns)


class Chooser:
    """Scores the columns against many residuals, and chooses one for each."""

    def __init__(self, columns: DenseColumns) -> None:
        self.columns = columns
        self.rows = columns.atoms.T.copy()  # one atom to a row
        self._screen = Screen(columns)

    def winners(self, residuals: Array, lengths: Array) -> tuple[Array, Array]:
        """The atom that `omp` takes for each residual, and whether round-off could change that."""
        every = np.arange(len(residuals))
        sizes = self._screen.sizes(residuals)
        winners = sizes.argmax(axis=1)
        best = sizes[every, winners]
        sizes[every, winners] = 0
        runner_up = sizes[every, sizes.argmax(axis=1)]

        unsure = np.zeros(len(residuals), bool)
        close = np.flatnonzero(best - runner_up <= self._screen.doubt * lengths + SLACK)
        if len(close):
            winners[close], unsure[close] = self._settle(residuals[close])
        return winners, unsure

    def _settle(self, residuals: Array) -> tuple[Array, Array]:
        """A close race is scored again in double precision. The first of the tied leaders wins."""
        sizes = abs(residuals.conj() @ self.columns.atoms)
        above_a_tie = sizes - (1 - TIE) * sizes.max(axis=1, keepdims=True)
        may_lead = above_a_tie >= -SLACK
        winners = may_lead.argmax(axis=1)
        margin = above_a_tie[np.arange(len(winners)), winners]
        has_rival = np.count_nonzero(may_lead, axis=1) > 1
        return winners, has_rival & (margin < SLACK)


class Block:
    """Gram–Schmidt for many signals, each scaled to length 1. Their coefficients go into the rows of `codes`.

    A signal's chosen atoms are the columns of QR. The directions in Q are orthogonal but keep their lengths, so the
    diagonal of R is 1. The projection of the signal is Qz, and its coefficients solve Rc = z.
    """

    def __init__(self, signals: Array, norms: Array, goals: Array, steps: int, codes: Array) -> None:
        rows, count = signals.shape
        self._norms = norms
        self._codes = codes
        self.delicate = np.zeros(count, bool)  # must the loop itself code this signal?

        # One entry for each signal that is not yet done.
        self.places = np.arange(count)
        self.goals = goals
        self.residuals = (signals / np.where(norms > 0, norms, 1)).T.copy()

        # The same for each step.
        self._support = np.empty((steps, count), int)
        self._q = np.empty((steps, count, rows), signals.dtype)
        self._squares = np.empty((steps, count))  # ⟨q, q⟩
        self._r = np.empty((steps, count, steps), signals.dtype)  # the step's column of R
        self._z = np.empty((steps, count), signals.dtype)

    def project(self, n: int, winners: Array, atoms: Array, lengths: Array) -> tuple[Array, Array]:
        """Add the winners. Returns whether each scored zero, and whether it was too near the span to be added."""
        self._support[n] = winners
        q = self._q[n]
        q[:] = atoms.take(winners, axis=0)
        scores = np.vecdot(q, self.residuals)
        orthogonal = abs(scores) <= ROUND_OFF * lengths

        self._r[n, :, :n] = _split(self._q[:n], self._squares[:n], q)
        squares = np.vecdot(q, q).real
        near_the_span = squares < DELICATE**2
        if squares.min() < 1 / 16:  # digits cancelled, so split what is left again
            again = np.flatnonzero(squares < 1 / 16)
            outside = q[again]
            self._r[n, again, :n] += _split(self._q[:n, again], self._squares[:n, again], outside)
            q[again] = outside
            scores[again] = np.vecdot(outside, self.residuals[again])
            squares[near_the_span] = 1  # anything that can be divided by

        self._squares[n] = squares
        self._z[n] = scores / squares
        return orthogonal, near_the_span

    def subtract(self, n: int) -> None:
        self.residuals -= self._z[n, :, None] * self._q[n]

    def finish(self, n: int, done: Array | slice, columns: DenseColumns) -> None:
        """Solve Rc = z backwards, for the first n atoms of these signals."""
        r = self._r[:n, done, :n]
        coefficients = self._z[:n, done]
        for j in reversed(range(n)):
            coefficients[:j] -= coefficients[j] * r[j, :, :j].T
        places = self.places[done]
        support = self._support[:n, done]
        self._codes[places, support] = columns.unscaled(support, coefficients * self._norms[places])

    def keep(self, steps: int, kept: Array) -> None:
        """Drop all other signals, after so many steps."""

        def packed(array: Array) -> Array:
            array[:steps, : len(kept)] = array[:steps, kept]
            return array[:, : len(kept)]

        self.places = self.places[kept]
        self.goals = self.goals[kept]
        self.residuals = self.residuals[kept]
        self._support = packed(self._support)
        self._q = packed(self._q)
        self._squares = packed(self._squares)
        self._r = packed(self._r)
        self._z = packed(self._z)


def _split(directions: Array, squares: Array, vectors: Array) -> Array:
    """Take from each vector, in place, its parts along its own directions. Returns their coefficients."""
    along = (np.vecdot(directions, vectors) / squares).T
    if len(directions) == 1:  # quicker than a stack of matrix products
        vectors -= along * directions[0]
    elif len(directions) > 1:
        by_signal = directions.swapaxes(0, 1)
        vectors -= (along[:, None] @ by_signal)[:, 0]
    return along


def _tolerances(tol: ArrayLike | None, count: int) -> Array:
    values = numbers("tol", np.atleast_1d(0 if tol is None else tol), 1)
    if len(values) not in (1, count) or np.iscomplexobj(values) or not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError(f"tol must be a number of at least 0, or one such number for each of the {count} signals.")
    return np.broadcast_to(values, count)
