import dataclasses
import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hilbert
from sklearn.linear_model import orthogonal_mp

import oga_widgets as ow


def problem(seed, rows=30, columns=60):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((rows, columns)) * rng.uniform(0.1, 10, columns), rng.standard_normal(rows)


@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_the_path_is_scikit_learns(seed, normalize):
    rows, columns = np.random.default_rng(seed).integers(20, 150, 2)
    A, y = problem(seed, rows, columns)
    steps, scales = min(rows, columns) // 2, np.linalg.norm(A, axis=0) if normalize else 1
    path = orthogonal_mp(A / scales, y, n_nonzero_coefs=steps, return_path=True).T / scales
    assert_allclose([step.beta for step in ow.omp(A, y, steps, normalize=normalize)[1:]], path, rtol=0, atol=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_every_step_is_a_greedy_choice_and_a_projection(seed):
    A, y = problem(seed)
    trace, unit = ow.omp(A, y), A / np.linalg.norm(A, axis=0)
    assert (trace[0].n, trace[0].atom, trace[0].beta.any()) == (0, None, False)
    for before, step in itertools.pairwise(trace):
        assert_allclose(before.scores, unit.T @ before.residual, atol=1e-13)
        assert step.atom == abs(unit.T @ before.residual).argmax()
        assert_allclose(step.beta[list(step.support)], np.linalg.lstsq(A[:, step.support], y)[0], atol=1e-9)
        assert_allclose(step.residual, y - A @ step.beta, atol=1e-12)
        assert step.residual_norm < before.residual_norm
    assert len(set(trace.support)) == len(trace.support) == 30


def test_stop_reasons():
    A, y, _ = ow.planted()
    tall, outside = problem(0, 20, 4)
    for trace, n, stop in [
        (ow.omp(A, y), 5, ow.Stop.EXACT),
        (ow.omp(A, y, steps=50), 5, ow.Stop.EXACT),
        (ow.omp(A, y, steps=3), 3, ow.Stop.STEPS),
        (ow.omp(A, y, steps=0), 0, ow.Stop.STEPS),
        (ow.omp(A, y, steps=4, tol=0.6), 2, ow.Stop.TOLERANCE),
        (ow.omp(A, y, steps=1, tol=0.6), 1, ow.Stop.STEPS),
        (ow.omp(A, y, tol=1), 0, ow.Stop.TOLERANCE),
        (ow.omp(A, 0 * y), 0, ow.Stop.EXACT),
        (ow.omp(0 * A, y), 0, ow.Stop.ORTHOGONAL),
        (ow.omp(tall, outside, steps=10), 4, ow.Stop.ORTHOGONAL),
        (ow.omp(np.hstack([tall, tall, 0 * tall]), outside), 4, ow.Stop.ORTHOGONAL),
    ]:
        assert (trace[-1].n, trace.stop) == (n, stop)


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e9, 1e200])
def test_scales_do_not_matter(scale):
    A, y = problem(1)
    plain = ow.omp(A, y, 10)[-1].beta
    assert_allclose(ow.omp(A, scale * y, 10)[-1].beta / scale, plain, atol=1e-12)
    assert_allclose(ow.omp(scale * A, y, 10)[-1].beta * scale, plain, atol=1e-12)


@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize("shape", [(n, n) for n in range(3, 16)] + [(30, 12), (12, 30), (260, 200)], ids=str)
def test_residual_and_stop_reason_are_those_of_beta_as_returned(shape, normalize):
    A, y = hilbert(max(shape))[: shape[0], : shape[1]], np.random.default_rng(shape).standard_normal(shape[0])
    size, unit = np.linalg.norm(y), A / np.linalg.norm(A, axis=0)
    for tol in None, 1e-9:
        trace = ow.omp(A, y, tol=tol, normalize=normalize)
        for step in trace:
            residual = y - A @ step.beta
            assert_allclose(step.residual, residual, rtol=0, atol=1e-11 * step.residual_norm + 1e-14 * size)
            assert step.residual_norm == pytest.approx(np.linalg.norm(residual), rel=1e-11, abs=1e-14 * size)
        claimed = {"EXACT": np.linalg.norm(residual), "ORTHOGONAL": abs(unit.T @ residual).max()}
        assert claimed.get(trace.stop.name, 0) < 2e-12 * size
        assert trace.stop.name != "TOLERANCE" or np.linalg.norm(residual) <= tol * size
    if shape == (11, 11):
        assert (trace.stop.name, trace[-1].residual_norm > 1e-5) == ("ROUND_OFF", True)


@pytest.mark.parametrize("normalize", [True, False])
def test_extreme_sizes_are_solved_or_refused(normalize):
    sizes, solved = [5e-324, 1e-310, 1e-300, 1e-200, 1e-140, 1, 1e140, 1e200, 1e300, 1e308], 0
    solvers = [lambda A, y: ow.omp(A, y, normalize=normalize)[-1].beta, lambda A, y: ow.sparse_code(A, y[:, None])]
    for a, b, solve in itertools.product(sizes, sizes, solvers):
        try:
            beta = solve(a * np.eye(4), np.full(4, b))
        except ValueError as error:
            assert re.search("Rescale|Without normalising", str(error))  # noqa: PT017
        else:
            assert_allclose(a * beta.ravel(), np.full(4, b), rtol=1e-12)
            solved += 1
    assert solved >= 50


def test_a_coefficient_that_would_overflow_is_refused():
    A, y = np.diag([1, 1e-290]), np.array([1e30, 1e30])
    for solve in lambda: ow.omp(A, y)[-1].beta, lambda: ow.sparse_code(A, y[:, None]):
        with pytest.raises(ValueError, match="Column 1 of A is so short"):
            solve()


def test_complex_data_stays_complex():
    (A, y), (B, z) = problem(2), problem(3)
    A, y = A + 1j * B, y + 1j * z
    step = ow.omp(A, y, 6)[-1]
    assert step.support[0] == abs(A.conj().T @ y / np.linalg.norm(A, axis=0)).argmax()
    assert_allclose(
        step.coefficients / step.dictionary.scales[list(step.support)],
        np.linalg.lstsq(A[:, step.support], y)[0],
    )


def test_a_trace_cannot_change():
    A, y = problem(4)
    trace = ow.omp(A, y, 3, normalize=False)
    scores, residual = trace[0].scores.copy(), trace[0].residual.copy()
    A[:], y[:] = 0, 0
    assert_allclose(trace[0].scores, scores)
    assert_allclose(trace[0].residual, residual)
    for array in trace[2].beta, trace[2].residual, trace[2].scores, trace[2].coefficients:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    for value, name in (trace, "stop"), (trace[1], "residual"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, name, None)


def test_picks_come_first_and_greedy_finishes():
    A, y, beta = ow.planted()
    trace = ow.omp(A, y, picks=[7, 3])
    assert trace.support[:2] == (7, 3)
    assert_allclose(trace[-1].beta, beta, atol=1e-12)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"A": [[1, np.nan], [0, 1]]}, r"NaN or infinity, first at A\[0, 1\]"),
        ({"y": [1, np.inf]}, r"first at y\[1\]"),
        ({"A": np.empty((2, 0))}, "A is empty"),
        ({"A": [1, 2]}, "A must be 2-dimensional"),
        ({"y": [1, 2, 3]}, "2 rows, but y has 3"),
        ({"y": ["a", "b"]}, "array of numbers"),
        ({"steps": -1}, "steps must be a whole number"),
        ({"steps": 1.5}, "steps must be a whole number"),
        ({"tol": np.nan}, "tol must be a number"),
        ({"tol": 10**400}, "tol must be a number"),
        ({"picks": 3}, "picks must be a list"),
        ({"picks": [2]}, "pick must be a whole number from 0 to 1"),
        ({"picks": [0, 0]}, "adds nothing"),
    ],
)
def test_bad_arguments_name_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        ow.omp(**{"A": np.eye(2), "y": [1, 2]} | change)


def test_planted_problems_are_what_they_claim():
    A, y, beta = ow.planted(40, 90, 7, noise=0.25, seed=3)
    assert_allclose(np.linalg.norm(A, axis=0), np.ones(90))
    assert np.count_nonzero(beta) == 7
    assert np.linalg.norm(y - A @ beta) == pytest.approx(0.25 * np.linalg.norm(A @ beta))
    fewer = ow.planted(40, 90, 6, seed=3)
    assert (fewer.A == A).all()
    assert np.count_nonzero(fewer.beta - beta) == 1
