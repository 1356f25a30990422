"""The solvers, called as functions."""

import numpy as np
from sklearn.linear_model import orthogonal_mp

import oga_widgets as ow

from .timing import duration, heading, race, row


def compare(work, peer, ours, theirs):
    mine, other = race(ours, theirs)
    row(work, duration(mine), peer, duration(other), f"{other / mine:.1f}×")


def omp(rows, columns, steps):
    A, y, _ = ow.planted(rows, columns, steps, noise=0.01, seed=1)
    compare(
        f"OMP, {rows} × {columns}, {steps} steps",
        "scikit-learn, whole path",
        lambda: ow.omp(A, y, steps)[-1].beta,
        lambda: orthogonal_mp(A, y, n_nonzero_coefs=steps, return_path=True),
    )


def dense_oga(steps, cells=2048):
    """The direct way, for f = sin x and k = 2: a matrix of all atoms, and a Gram solve at every step."""
    t, w = np.polynomial.legendre.leggauss(4)
    h = np.pi / cells
    x, root = (h * (np.arange(cells)[:, None] + (t + 1) / 2)).ravel(), np.sqrt(np.tile(w * h / 2, cells))
    b = np.linspace(-np.pi, np.pi, 2 * cells + 1)
    b, omega = np.append(b, b[cells:])[:, None], np.repeat([1, -1], [len(b), cells + 1])[:, None]  # none that vanish
    z = np.maximum(omega * x + b, 0)
    atoms = z * ((np.pi - 2 * x) * z + 2 * x * (np.pi - x) * omega) * root
    y = residual = root * np.cos(x)
    support = []
    for _ in range(steps):
        support.append(abs(atoms @ residual).argmax())
        chosen = atoms[support]
        residual = y - np.linalg.solve(chosen @ chosen.T, chosen @ y) @ chosen
    return residual


def oga(steps):
    ours = lambda: ow.oga(ow.Poisson("sin(x)"), 2, steps)  # noqa: E731
    compare(f"OGA in 1D, {steps} steps", "dense matrix, Gram solve", ours, lambda: dense_oga(steps))


def main():
    heading("Solvers", "work", "ours", "peer", "its time", "ratio")
    omp(100, 200, 5)
    omp(512, 2048, 64)
    omp(2000, 8000, 200)
    oga(32)
    oga(256)
