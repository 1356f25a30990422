"""The two plain solvers, against the fast ones and against closed forms."""

import ast
import inspect

import numpy as np
import pytest
from numpy import pi
from numpy.testing import assert_allclose
from scipy.linalg import hilbert

import oga_widgets as ow
from oga_widgets import textbook

from .test_omp import problem

X = np.linspace(0, pi, 1001)


def test_it_imports_nothing_of_ours():
    nodes = list(ast.walk(ast.parse(inspect.getsource(textbook))))
    assert [node.names[0].name for node in nodes if isinstance(node, ast.Import)] == ["numpy"]
    assert [node.module for node in nodes if isinstance(node, ast.ImportFrom)] == ["collections.abc"]


@pytest.mark.parametrize("seed", range(5))
def test_omp_is_the_fast_one_step_by_step(seed):
    A, y = problem(seed)
    for step in ow.omp(A, y, 29):
        assert_allclose(textbook.omp(A, y, step.n), step.beta, atol=1e-11)


def test_omp_survives_too_many_steps():
    A, y, beta = ow.planted()
    found = textbook.omp(A, y, 10**6)
    assert_allclose(found, beta, atol=1e-13)
    assert np.count_nonzero(found) == 5
    tall, outside = problem(0, 20, 4)
    repeated = np.hstack([tall, tall, 0 * tall])
    assert_allclose(repeated @ textbook.omp(repeated, outside, 99), tall @ np.linalg.lstsq(tall, outside)[0])
    assert not textbook.omp(A, 0 * y, 99).any()
    H = hilbert(14)
    assert_allclose(H.T @ (1 - H @ textbook.omp(H, np.ones(14), 99)), 0, atol=1e-9)  # the normal equations


@pytest.mark.parametrize(("k", "steps"), [(1, 24), (2, 24), (3, 16), (4, 10), (5, 8)])
def test_oga_is_the_fast_one_step_by_step(k, steps):
    """The load has no symmetry, so no two atoms tie."""
    trace = ow.oga(ow.Poisson(np.exp), k, steps, cells=64)
    for step in trace:
        assert_allclose(textbook.oga(np.exp, k, step.n, cells=64)(X), step.u(X), atol=1e-8)
    assert len(trace) == steps + 1


def test_oga_on_the_model_problem():
    u = textbook.oga(np.sin, k=2, steps=64)
    assert np.sqrt(pi * np.mean((u(X) - np.sin(X)) ** 2)) < 2e-7
    assert u(1.0) == pytest.approx(np.sin(1), abs=1e-6)
    assert u([[0, pi]]).tolist() == [[0, 0]]


@pytest.mark.parametrize("k", range(1, 6))
def test_oga_survives_too_many_steps(k):
    smooth = 1e-5 if k == 1 else 1e-6
    for f, u, error in [
        (lambda x: 0, 0 * X, 0),
        (lambda x: 2, X * (pi - X), smooth),
        (np.sin, np.sin(X), smooth),
        (lambda x: 1e-30 * np.sin(3 * x), 1e-30 * np.sin(3 * X) / 9, 2e-4),
        (lambda x: x > pi / 2, pi * X / 8 - np.maximum(X - pi / 2, 0) ** 2 / 2, 2e-3),
    ]:
        assert_allclose(textbook.oga(f, k, 10**6)(X), u, rtol=0, atol=error * abs(u).max())
