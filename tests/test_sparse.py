"""`sparse_code` beside `omp`, with a test for each kind of fault that OMP codes are known for; ensembles; K-SVD."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.fft import idct
from sklearn.linear_model import orthogonal_mp

import oga_widgets as ow
from oga_widgets.sparse.ensembles import ENSEMBLES
from oga_widgets.sparse.learning import Learner, distances, planted_dictionary
from oga_widgets.sparse.recovery import TROPP_GILBERT, successes
from oga_widgets.sparse.waves import Cosines

from .test_omp import problem


def by_omp(A, y, steps=None, tol=None):
    return ow.omp(A, y, steps, tol)[-1].beta


def by_batch(A, y, steps=None, tol=None):
    return ow.sparse_code(A, np.asarray(y)[..., None], steps, tol)[:, 0]


both = pytest.mark.parametrize("solve", [by_omp, by_batch])


@pytest.mark.parametrize("kind", [*ENSEMBLES, "complex"])
@pytest.mark.parametrize(("steps", "tol"), [(6, None), (None, 0.3), (5, 0.6), (None, None)])
def test_sparse_code_equals_omp_column_by_column(kind, steps, tol):
    random = np.random.default_rng(1)
    A = ow.ensemble(kind.replace("complex", "gaussian"), 16, 32) * random.uniform(0.1, 10, 32)
    A = A + 1j * random.standard_normal(A.shape) if kind == "complex" else A
    Y = np.hstack([random.standard_normal((16, 20)), np.zeros((16, 1)), A[:, :9] + 0.4 * A[:, 20:29]])
    expected = np.column_stack([by_omp(A, y, steps, tol) for y in Y.T])
    assert_allclose(A @ ow.sparse_code(A, Y, steps, tol), A @ expected, atol=1e-9)
    if steps or tol:  # in the last of all possible steps every column does equally well
        assert_allclose(ow.sparse_code(A, Y, steps, tol), expected, atol=1e-9)


def test_many_signals_are_coded_as_by_scikit_learn():
    A, Y = ow.ensemble("gaussian", 24, 80), np.random.default_rng(0).standard_normal((24, 1100))
    assert_allclose(ow.sparse_code(A, Y, 6), orthogonal_mp(A, Y, n_nonzero_coefs=6), atol=1e-9)
    tol = np.linspace(0, 1, 1100)
    assert (
        np.linalg.norm(Y - A @ ow.sparse_code(A, Y, tol=tol), axis=0) <= (tol + 1e-12) * np.linalg.norm(Y, axis=0)
    ).all()


@both
def test_scales_and_order_of_columns_and_the_size_of_y_do_not_matter(solve):
    (A, y), random = problem(0), np.random.default_rng(0)
    plain, order, scales = solve(A, y, 8), random.permutation(60), 10.0 ** random.uniform(-150, 150, 60)
    assert_allclose(solve(A[:, order], y, 8), plain[order], atol=1e-12)
    assert_allclose(solve(A * scales, y, 8) * scales, plain, atol=1e-12)
    for size in 1e-200, 1e-9, 1e200:
        assert_allclose(solve(A, size * y, 8) / size, plain, atol=1e-12)


@both
def test_complex_integer_and_single_precision_data(solve):
    A, _, beta = ow.planted(40, 60, 4)
    turned = A * np.exp(1j * np.arange(60))
    assert_allclose(solve(turned, turned @ (1j * beta)), 1j * beta, atol=1e-12)
    assert_allclose(solve(A, A @ ((2 + 1j) * beta)), (2 + 1j) * beta, atol=1e-12)
    assert_allclose(solve(np.int8([[100, 0], [100, 3]]), np.int8([50, 51])), [0.5, 1 / 3])
    single = solve(A.astype("f4"), (A @ beta).astype("f4"))
    assert (np.flatnonzero(single) == np.flatnonzero(beta)).all()  # its rounding errors are not fitted
    assert_allclose(single, beta, atol=1e-6)


@both
def test_the_callers_arrays_are_left_alone(solve):
    A, y = problem(0)
    copies = A.copy(), y.copy()
    solve(A, y)
    assert (copies[0] == A).all()
    assert (y == copies[1]).all()
    assert (A.flags.writeable, y.flags.writeable) == (True, True)


@both
def test_steps_tolerance_and_rank(solve):
    (A, y), (tall, outside) = problem(0), problem(0, 20, 4)
    counts = [np.count_nonzero(solve(A, y, *limits)) for limits in [(2, 0.1), (99, 0.99), (None, 1), (0,), (10**9,)]]
    assert counts == [2, 1, 0, 0, 30]
    assert_allclose(solve(tall, outside, 50), np.linalg.lstsq(tall, outside)[0])


@both
def test_zeros_and_twins(solve):
    A, y = problem(0, 20, 4)
    assert not solve(A, 0 * y).any()
    assert not solve(0 * A, y).any()
    crowded = np.hstack([0 * A, A, -3 * A, A + A[:, ::-1]])
    beta = solve(crowded, y)
    assert np.count_nonzero(beta) == 4
    assert_allclose(crowded @ beta, A @ np.linalg.lstsq(A, y)[0])
    near = np.array([[1, 1], [0, 1e-7]])
    assert_allclose(solve(near, [1, 1]), np.linalg.solve(near, [1, 1]))


@both
@pytest.mark.parametrize(
    ("A", "y", "more", "cause"),
    [
        ([[1, np.nan]], [1], (), "NaN or infinity, first at A"),
        ([[1, 2]], [np.inf], (), "NaN or infinity"),
        (np.empty((0, 3)), [], (), "empty"),
        ([[1, 2]], [1, 2], (), "1 rows, but . has 2"),
        ([[1, 2], [3]], [1, 2], (), "different lengths"),
        ([[1, 2]], [[1]], (), "dimensional"),
        ([[1, 2]], [1], (-1,), "steps must be"),
        ([[1, 2]], [1], (1, -0.1), "tol must be"),
    ],
)
def test_bad_input_names_the_cause(solve, A, y, more, cause):
    with pytest.raises(ValueError, match=cause):
        solve(A, y, *more)


def test_ensembles_and_their_coherence():
    for kind in ENSEMBLES:
        A = ow.ensemble(kind, 256, 512)
        assert_allclose(np.linalg.norm(A, axis=0), 1)
        assert ow.coherence(3 * A) == pytest.approx(abs(A.T @ A - np.eye(512)).max())
    assert set(abs(ow.ensemble("signs", 16, 9)).flat) == {0.25}
    correlated = ow.ensemble("correlated", 4000, 9)
    assert_allclose(np.diag(correlated.T @ correlated, 1), 0.9, atol=0.02)
    basis = idct(np.eye(8), norm="ortho", axis=0)
    assert_allclose(ow.ensemble("dct", 8, 16)[:, ::2], basis, atol=1e-14)
    y = np.arange(8.0) ** 2
    assert_allclose(by_omp(Cosines(8, spikes=True), y, 4), by_omp(np.hstack([basis, np.eye(8)]), y, 4))


def test_identity_and_hadamard_always_recover_four_atoms():
    A = ow.ensemble("hadamard", 64, 128)
    assert (ow.coherence(A), ow.guaranteed_sparsity(A)) == (1 / 8, 4)
    assert all(successes(A, 4, 2000, ones=ones).all() for ones in (False, True))


@pytest.mark.parametrize(("rows", "sparsity"), TROPP_GILBERT)
def test_recovery_at_the_published_points(rows, sparsity):
    trials = [successes(ow.ensemble("gaussian", rows, 256, seed), sparsity, 20, seed, ones=True) for seed in range(50)]
    assert np.mean(trials) >= 0.95


def test_ksvd_finds_the_planted_dictionary():
    found = []
    for seed in range(10, 20):
        truth, Y = planted_dictionary(20, seed)
        found.append((distances(truth, ow.ksvd(Y, atoms=50, sparsity=3, sweeps=80, seed=seed).dictionary) < 0.01).sum())
    assert np.mean(found) >= 47


def test_an_update_is_the_leading_singular_pair():
    learner = Learner(planted_dictionary(20, 0)[1], 50, 3)
    for atom in range(5):
        users = np.flatnonzero(learner.codes[atom])
        others = np.arange(50) != atom
        U, s, Vt = np.linalg.svd(
            (learner.signals - learner.dictionary[:, others] @ learner.codes[others])[:, users], False
        )
        learner.update(atom)
        assert_allclose(
            np.outer(learner.dictionary[:, atom], learner.codes[atom, users]),
            s[0] * np.outer(U[:, 0], Vt[0]),
            atol=1e-12,
        )


@pytest.mark.parametrize("factor", [1, 1e-200, 1j])
def test_ksvd_reports_what_it_returns(factor):
    Y = planted_dictionary(20, 0)[1][:, :300]
    learned = ow.ksvd(factor * Y, atoms=30, sparsity=2, sweeps=4)
    assert_allclose(np.linalg.norm(learned.dictionary, axis=0), 1)
    assert np.count_nonzero(learned.codes, axis=0).max() == 2
    error = np.linalg.norm(Y - learned.dictionary @ learned.codes / factor) / np.linalg.norm(Y)
    assert (len(learned.trace), learned.trace[-1].error) == (5, pytest.approx(error))
    assert error < learned.trace[0].error


def test_a_warm_start_carries_on_and_idle_atoms_are_replaced():
    Y = planted_dictionary(20, 0)[1]
    half = ow.ksvd(Y, 50, 3, 3)
    assert ow.ksvd(Y, start=half.dictionary, sweeps=1).trace[-1].error < half.trace[-1].error
    flat = np.vstack([Y, np.zeros(1500)])
    start = np.column_stack([flat[:, :8], flat[:, 0], np.eye(21)[20]])  # a twin, and an atom that nobody uses
    assert ow.ksvd(flat, start=start, sweeps=1).trace[1].replaced == (8, 9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"Y": np.zeros((3, 4))}, "all zeros"),
        ({"atoms": 0}, "atoms must be"),
        ({"sparsity": None}, "sparsity or a tol"),
        ({"start": np.ones((2, 2))}, "start must have the shape"),
        ({"start": np.zeros((3, 2))}, "Column 0 of start is zero"),
    ],
)
def test_bad_ksvd_arguments_name_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        ow.ksvd(**{"Y": np.eye(3), "atoms": 2} | options)
