"""The solvers, called as functions."""

from functools import partial

import numpy as np
import spams
from dictlearn import DictionaryLearning
from scipy.fft import dct, idct
from scipy.sparse import random_array
from scipy.sparse.linalg import LinearOperator
from sklearn.linear_model import orthogonal_mp

import oga_widgets as ow
from oga_widgets.sparse.images import dct_patches, patches
from oga_widgets.widgets import Photograph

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


def omp_without_a_dense_matrix(rows, columns, steps):
    """scikit-learn needs the matrix dense. The time to make it so is not counted."""
    random = np.random.default_rng(0)
    kept = random.choice(columns, rows, replace=False)
    y = random.standard_normal(rows)

    def adjoint(samples):
        return dct(np.bincount(kept, samples, columns), norm="ortho")

    cosines = LinearOperator((rows, columns), lambda b: idct(b, norm="ortho")[kept], adjoint, dtype=float)
    sparse = random_array((rows, columns), density=0.02, format="csc", random_state=random)
    for kind, A, dense in (
        ("sparse, 2% filled", sparse, sparse.toarray()),
        ("an operator on the DCT", cosines, np.array([adjoint(unit) for unit in np.eye(rows)])),
    ):
        unit = dense / np.linalg.norm(dense, axis=0).clip(1e-300)
        compare(
            f"OMP, {rows} × {columns}, {kind}, {steps} steps",
            "scikit-learn, dense",
            partial(ow.omp, A, y, steps),
            partial(orthogonal_mp, unit, y, n_nonzero_coefs=steps, return_path=True),
        )


def by_gain(rows, columns, steps):
    A, y, _ = ow.planted(rows, columns, steps, noise=0.01, seed=1)
    for work, solve in (
        (f"OMP by gain, {rows} × {columns}, {steps} steps", partial(ow.omp, A, y, steps)),
        (f"OGA by gain, {steps} steps", partial(ow.oga, ow.Poisson(), 2, steps)),
    ):
        compare(work, "our own largest score", partial(solve, rule="gain"), solve)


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


def varying_coefficients(steps):
    def solve(**coefficients):
        return lambda: ow.oga(ow.Poisson("sin(x)", **coefficients), 2, steps)

    work, ours = f"OGA with a = 1 + x and c = x², {steps} steps", solve(diffusion="1+x", reaction="x^2")
    compare(work, "our own a = 1, c = 0", ours, solve())
    compare(work, "our own a = 1, c = 1", ours, solve(reaction=1))


def many_signals(rows, columns, signals, steps):
    A, Y = ow.ensemble("gaussian", rows, columns), np.random.default_rng(0).standard_normal((rows, signals))
    work, ours = f"{signals:,} signals, {rows} × {columns}, {steps} steps", lambda: ow.sparse_code(A, Y, steps)
    compare(
        work,
        "scikit-learn, with the Gram matrix",
        ours,
        lambda: orthogonal_mp(A, Y, n_nonzero_coefs=steps, precompute=True),
    )
    D, X = np.asfortranarray(A), np.asfortranarray(Y)
    compare(work, "SPAMS (C++), as a dense array", ours, lambda: spams.omp(X, D, L=steps, numThreads=1).toarray())
    compare(work, "SPAMS, left sparse", ours, lambda: spams.omp(X, D, L=steps, numThreads=1))


def ksvd(signals, sparsity):
    """From the same first dictionary. Both errors are those of a last coding by `sparse_code`."""
    Y = np.random.default_rng(0).choice(patches(Photograph().story().clean)[0], signals, replace=False, axis=1)
    learned = {}

    def ours():
        learned["ours"] = ow.ksvd(Y, sparsity=sparsity, sweeps=10, start=dct_patches(), progress=False).dictionary

    def theirs(method):
        options = {"n_nonzero_coefs": sparsity, "max_iter": 10, "dict_init": dct_patches().T, "random_state": 0}
        learned[method] = DictionaryLearning(256, fit_algorithm=method, **options).fit(Y.T).components_.T

    def error(name):
        return np.linalg.norm(Y - learned[name] @ ow.sparse_code(learned[name], Y, sparsity)) / np.linalg.norm(Y)

    mine, *others = race(ours, lambda: theirs("ksvd"), lambda: theirs("aksvd"))
    for method, other in zip(("ksvd", "aksvd"), others, strict=True):
        work = f"K-SVD, {signals:,} patches, {sparsity} atoms each, 10 sweeps (error {error('ours'):.4f})"
        row(
            work,
            duration(mine),
            f"dictlearn, {method} (error {error(method):.4f})",
            duration(other),
            f"{other / mine:.1f}×",
        )


def main():
    heading("Solvers", "work", "ours", "peer", "its time", "ratio")
    omp(100, 200, 5)
    omp(300, 700, 30)
    omp(512, 2048, 64)
    omp(2000, 8000, 200)
    omp_without_a_dense_matrix(400, 8000, 40)
    by_gain(512, 2048, 64)
    many_signals(64, 256, 20_000, 8)
    many_signals(20, 50, 1500, 3)
    ksvd(10_000, 5)
    oga(32)
    oga(256)
    varying_coefficients(64)
    varying_coefficients(256)
