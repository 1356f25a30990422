"""OMP on sparse matrices and LinearOperators, against the same matrices made dense."""

import tracemalloc

import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose
from scipy.fft import dct, idct
from scipy.sparse.linalg import LinearOperator, aslinearoperator

import oga_widgets as ow

KINDS = [scipy.sparse.csr_array, scipy.sparse.coo_matrix, scipy.sparse.lil_array, aslinearoperator]


@pytest.mark.parametrize("options", [{}, {"normalize": False}, {"refit": False}, {"rule": "gain"}], ids=str)
@pytest.mark.parametrize("shape", [(25, 60), (60, 25)], ids=str)
@pytest.mark.parametrize("kind", KINDS)
def test_every_step_is_that_of_the_dense_matrix(kind, shape, options):
    random = np.random.default_rng(0)
    A = random.standard_normal(shape) * (random.random(shape) < 0.4)
    A[:, [0, 7, -1]] = 0
    y, z = random.standard_normal((2, len(A)))
    for matrix, signal in (A, y), (A, y + 1j * z), (A + 1j * A[::-1], y), (1e120 * A, 1e150 * y):
        dense, other = (ow.omp(M, signal, 12, **options) for M in (matrix, kind(matrix)))
        assert (other.support, other.stop) == (dense.support, dense.stop)
        for name in "beta", "scores", "residual", "gram":
            expected = getattr(dense[9], name)
            assert_allclose(getattr(other[9], name), expected, atol=1e-12 * abs(expected).max())


def peak_memory(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_sparse_matrix_of_a_million_columns_stays_sparse():
    A = scipy.sparse.diags_array([1.0, 0.3], offsets=[0, 1], shape=(10**6, 10**6))
    beta = np.zeros(10**6)
    beta[[5, 4000, 999_999]] = 1, -2, 3
    trace, peak = peak_memory(lambda: ow.omp(A, A @ beta))
    assert trace.stop is ow.Stop.EXACT
    assert_allclose(trace[-1].beta, beta, atol=1e-14)
    assert peak < 6e8  # dense, it would take 8e12 bytes


def test_tones_are_found_from_few_samples_by_transforms_alone():
    random = np.random.default_rng(0)
    kept, beta = random.choice(8000, 400, replace=False), np.zeros(8000)
    beta[random.choice(8000, 18, replace=False)] = random.uniform(1, 2, 18)

    def adjoint(samples):
        signal = np.zeros(8000)
        signal[kept] = samples
        return dct(signal, norm="ortho")

    A = LinearOperator((400, 8000), lambda b: idct(b, norm="ortho")[kept], adjoint, dtype=float)
    trace, peak = peak_memory(lambda: ow.omp(A, A @ beta))
    assert_allclose(trace[-1].beta, beta, atol=1e-12)
    assert peak < 400 * 8000 * 8 / 8


def test_given_norms_spare_the_measuring():
    calls = []
    A = LinearOperator((10**5, 10**5), lambda b: 2 * b, lambda v: calls.append(1) or 2 * v, dtype=float)
    y = np.eye(1, 10**5, 77)[0]
    with pytest.raises(ValueError, match="Give their lengths as norms="):
        ow.omp(A, y)
    assert ow.omp(A, y, 3, norms=2)[-1].beta[77] == 0.5
    assert len(calls) == 3


def test_a_sparse_matrix_is_copied_and_its_repeated_entries_add_up():
    A = scipy.sparse.csc_array(([1.0, 2, 4], [0, 0, 1], [0, 2, 3]), shape=(2, 2))
    trace = ow.omp(A, [3, 8])
    assert len(A.data) == 3
    A.data[:] = 0
    assert (trace[0].scores.tolist(), trace[-1].beta.tolist()) == ([3, 8], [1, 2])


@pytest.mark.parametrize(
    ("A", "options", "cause"),
    [
        (scipy.sparse.csr_array([[1, np.nan], [0, 1]]), {}, r"NaN or infinity, first at A\[0, 1\]"),
        (scipy.sparse.csr_array((2, 0)), {}, "A is empty"),
        (scipy.sparse.csr_array(np.ones((3, 2))), {}, "3 rows, but y has 2"),
        (scipy.sparse.coo_array(np.ones(2)), {}, "A must be 2-dimensional"),
        (scipy.sparse.csr_array(np.full((2, 2), 1.7e308)), {}, "A is too large"),
        (LinearOperator((2, 2), lambda b: b), {}, "needs an rmatvec"),
        (LinearOperator((2, 2), lambda b: b, lambda v: 2 * v), {}, "not the conjugate transpose"),
        (LinearOperator((2, 2), lambda b: b * np.nan, lambda v: v), {}, "gave NaN"),
        (LinearOperator((2, 2), lambda b: 1j * b, lambda v: -1j * v, dtype=float), {}, "gave complex numbers"),
        (aslinearoperator(np.eye(2)), {"norms": [1, 1, 1]}, "one for each of the 2 columns"),
        (aslinearoperator(np.eye(2)), {"norms": np.nan}, "norms must be a number"),
        (np.eye(2), {"norms": 1}, "for a LinearOperator alone"),
    ],
)
def test_bad_matrices_name_the_cause(A, options, cause):
    with pytest.raises(ValueError, match=cause):
        ow.omp(A, [1, 2], **options)
