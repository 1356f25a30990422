import dataclasses
import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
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
