"""Where the score panel draws each atom. That depends only on the kind of the trace."""

from collections.abc import Sequence

import numpy as np

from ..greedy import Step
from ..numerics.arrays import Array
from ..poisson.interval.neurons import Neurons
from ..poisson.rectangle.ridges import OFFSETS, Ridges

PRESSES = 256  # of an arrow key, to cross all the biases of neurons


def places(trace: Sequence[Step], n: int) -> tuple[Array, Array]:
    """The x and y of every atom in step n. A constant atom has no place, and gets NaN.

    A ridge lies at its angle in degrees and the number of its offset. Any other atom stands as high as the score from
    which atom n is chosen, or as its size if that is complex: a neuron over its bias b, the rest over their numbers.
    """
    before = trace[max(n - 1, 0)]
    atoms = before.dictionary
    numbers = np.arange(len(atoms.lengths))
    if isinstance(atoms, Ridges):
        direction, offset = np.divmod(np.where(numbers < atoms.count, numbers, np.nan), OFFSETS)
        return 360 / len(atoms.directions) * direction, offset
    scores = before.scores
    if isinstance(atoms, Neurons):
        constant = atoms.omega == 0
        return np.where(constant, np.nan, atoms.bias + atoms.omega * origin_of(atoms)), np.where(
            constant, np.nan, scores
        )
    return numbers, abs(scores) if np.iscomplexobj(scores) else scores


def origin_of(neurons: Neurons) -> float:
    """The x from which their biases are drawn. Far from 0, the b of the two signs of ω would lie far apart."""
    interval = neurons.space.interval
    return interval.left if abs(interval.left) > interval.length / 2 else 0


def strides(trace: Sequence[Step]) -> tuple[int, int]:
    """By how many atoms the arrow keys move, across and up. Among neurons, up and down change ω."""
    atoms = trace[0].dictionary
    if isinstance(atoms, Ridges):
        return OFFSETS, 1
    if isinstance(atoms, Neurons):
        biases = int(np.count_nonzero(atoms.omega > 0))
        return max(biases // PRESSES, 1), biases
    return 1, 0


def are_bars(trace: Sequence[Step]) -> bool:
    """Is each score a bar from zero, and not a point of a curve or a map?"""
    return not isinstance(trace[0].dictionary, Neurons | Ridges)


def is_constant(trace: Sequence[Step], atom: int) -> bool:
    """Is this the constant that follows the neurons or the ridges?"""
    atoms = trace[0].dictionary
    if isinstance(atoms, Neurons):
        return bool(atoms.omega[atom] == 0)
    return isinstance(atoms, Ridges) and atom == atoms.count
