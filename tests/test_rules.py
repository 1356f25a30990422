"""Rules, tolerances, and targets that are known only by their loads."""

from itertools import count, pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

import oga_widgets as ow

from . import truth
from .test_omp import problem

SQUARE = ((0, 1), (0, 1))


def by_trying_all(A, y, steps):
    """The picks of orthogonal least squares: each leaves the shortest residual."""
    chosen = []
    for _ in range(steps):
        fits = (A[:, [*chosen, j]] for j in range(A.shape[1]))
        chosen.append(int(np.argmin([np.linalg.norm(y - B @ np.linalg.lstsq(B, y)[0]) for B in fits])))
    return tuple(chosen)


@pytest.mark.parametrize("seed", range(6))
def test_gain_takes_the_column_that_leaves_the_least(seed):
    A, y = problem(seed, 20, 40)
    A += 3 * A[:, :1] * (seed % 3)  # coherent columns, where the rules part
    best = by_trying_all(A, y, 10)
    assert best != ow.omp(A, y, 10).support
    assert ow.omp(A, y, 10, rule="gain").support == best
    assert ow.omp(1e-90 * A, 1e90 * y, 10, rule="gain", normalize=False).support == best
    assert ow.omp(A, y, 10, rule="gain", picks=best[:3]).support == best
    for options in {}, {"projection": "gram"}, {"normalize": True}:
        assert ow.approximate(y, A.T, np.dot, 10, rule="gain", **options).support == best
    B, z = problem(seed + 9, 20, 40)
    assert ow.omp(A + 1j * B, y + 1j * z, 6, rule="gain").support == by_trying_all(A + 1j * B, y + 1j * z, 6)


def test_gain_without_a_refit_is_matching_pursuit_with_unit_columns():
    A, y = problem(0)
    assert ow.omp(A, y, 40, refit=False, rule="gain", normalize=False).support == ow.omp(A, y, 40, refit=False).support


def test_gain_on_an_interval_is_no_worse_than_any_other_atom():
    poisson, options = ow.Poisson("exp(x)", reaction=2), {"k": 1, "cells": 12}
    trace = ow.oga(poisson, steps=5, rule="gain", **options)
    for before, step in pairwise(trace):
        rivals = np.flatnonzero(abs(before.scores) > 1e-9)
        errors = [
            ow.oga(poisson, steps=step.n, picks=[*before.support, j], **options)[-1].errors.energy for j in rivals
        ]
        assert step.errors.energy == pytest.approx(min(errors), rel=1e-9)


def test_gain_is_thirty_times_better_on_a_singular_load():
    largest, gain = (ow.oga(ow.Poisson("1/sqrt(x)"), 3, 64, rule=rule)[64] for rule in ("largest", "gain"))
    errors = [truth.errors(step, *truth.SOLUTIONS["1/sqrt(x)"])[1] for step in (largest, gain)]
    assert errors[0] > 30 * errors[1]


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("f", ["sin(x)", "(x>1)", "1/sqrt(x)"])
def test_gain_is_safe_from_round_off(f, k):
    largest, gain = (ow.oga(ow.Poisson(f), k, 64, rule=rule) for rule in ("largest", "gain"))
    errors = [step.errors.energy for step in gain]
    assert (np.diff(errors) <= 0).all()
    assert errors[-1] < 2 * largest[-1].errors.energy


def test_gain_on_a_rectangle_gains_most_in_each_step():
    poisson = ow.Poisson("exp(x-2y)", SQUARE)
    trace = ow.oga(poisson, 2, 12, rule="gain")
    ridges, before = trace[0].dictionary, trace[11]
    rows = np.array([ridges.row(atom) for atom in before.support])
    outside = ridges.lengths**2 - (rows * np.linalg.solve(before.gram, rows)).sum(axis=0)
    clear = outside > 1e-4 * ridges.lengths**2
    assert trace[12].gain >= (1 - 1e-6) * (abs(before.scores[clear]) / np.sqrt(outside[clear])).max()


@pytest.mark.parametrize("options", [{}, {"projection": "cholesky"}, {"projection": "none"}, {"form": "load"}], ids=str)
def test_the_gain_of_a_step_is_the_fall_of_the_true_error(options):
    for before, step in pairwise(ow.oga(ow.Poisson("exp(x)", reaction=2), 2, 12, **options)):
        assert step.gain**2 == pytest.approx(before.errors.energy**2 - step.errors.energy**2, rel=1e-5)


def test_a_function_is_obeyed_and_cannot_spoil_the_run():
    def in_order(scores, numbers=count()):  # noqa: B008
        scores[:] = 0
        return next(numbers)

    trace = ow.approximate([1, 0, 2, 3], np.eye(4), np.dot, rule=in_order)
    assert (trace.support, trace[2].refused, trace[-1].coefficients.tolist()) == ((0, 2, 3), (1,), [1, 2, 3])


def test_a_rule_that_insists_on_a_useless_atom_ends_the_run():
    trace = ow.omp(np.eye(3), [1, -2, -3], rule=np.argmax)
    assert (trace.support, trace.stop, trace.last_refused) == ((0,), ow.Stop.RULE, (0,))
    assert ow.oga(ow.Poisson(), rule=lambda scores: 0).stop is ow.Stop.RULE


@pytest.mark.parametrize("rule", ["best", None, 3, np.ones(2), lambda s: 2, lambda s: -1, lambda s: 0.0, abs])
def test_a_bad_rule_is_named(rule):
    with pytest.raises(ValueError, match=r"rule (returns )?must be"):
        ow.omp(np.eye(2), [1, 2], rule=rule)


@pytest.mark.parametrize("projection", ["cholesky", "gram", "none"])
def test_loads_stand_in_for_the_target(projection):
    A, y = problem(5, 12, 30)
    known = ow.approximate(y, A.T, np.dot, 8, projection=projection)
    unknown = ow.approximate(None, A.T, np.dot, 8, loads=A.T @ y, projection=projection)
    assert unknown.support == known.support
    assert_allclose(unknown[-1].coefficients, known[-1].coefficients)
    assert np.isnan(unknown[-1].residual_norm)
    left = np.linalg.norm(y - A[:, list(known.support)] @ known[-1].coefficients)
    assert known[-1].residual_norm == pytest.approx(left)


@pytest.mark.parametrize(
    ("target", "loads", "cause"),
    [
        (None, None, "either a target"),
        ([1, 2], [1, 2], "either a target"),
        (None, [1], "2 atoms, but 1 loads"),
        (None, [1, np.nan], "finite real"),
        (None, "ab", "array of numbers"),
    ],
)
def test_bad_loads_are_named(target, loads, cause):
    with pytest.raises(ValueError, match=cause):
        ow.approximate(target, np.eye(2), np.dot, loads=loads)


def test_a_form_that_is_not_symmetric_is_refused():
    M = np.array([[2.0, 1], [-1, 2]])
    with pytest.raises(ValueError, match="not symmetric"):
        ow.approximate(None, np.eye(2), lambda v, w: v @ M @ w, loads=[1, 1])


@pytest.mark.parametrize(("f", "k", "tol"), [("sin(x)", 2, 1e-5), ("(x>1)", 2, 1e-3), ("1/sqrt(x)", 1, 0.03)])
def test_tol_ends_the_run_without_u_and_near_that_error(f, k, tol):
    poisson = ow.Poisson(f)
    trace = ow.oga(poisson, k, tol=tol)
    assert trace.stop is ow.Stop.TOLERANCE
    assert "reference" not in vars(poisson.region)
    x, w = truth.rule(trace[0].dictionary.edges)

    def change(n):
        return np.sqrt(w @ (trace[n].du(x) - trace[n // 2].du(x)) ** 2 / (w @ trace[n].du(x) ** 2))

    n = len(trace) - 1
    assert change(n) <= tol < change(n - 1)
    assert tol / 10 < trace[n].errors.energy / trace[0].errors.energy < tol


def test_tol_with_steps_picks_and_a_rectangle():
    assert len(ow.oga(ow.Poisson(), tol=0)) == 257
    assert ow.oga(ow.Poisson(), steps=9, tol=1e-9).stop is ow.Stop.STEPS
    sines = ow.Family(range(1, 99), lambda j, x: (np.sin(j * x), j * np.cos(j * x)))
    idle = ow.oga(ow.Poisson("1"), tol=0.01, atoms=sines, picks=[0, *range(1, 20, 2)])  # even sines gain nothing
    assert idle[-1].errors.energy < 0.01 * idle[0].errors.energy
    square = ow.oga(ow.Poisson("exp(x-y)", SQUARE, "neumann", 1), tol=1e-3)
    assert square.stop is ow.Stop.TOLERANCE
    assert square[-1].errors.energy < 1e-3 * square[0].errors.energy
    with pytest.raises(ValueError, match="tol must be a number of at least 0"):
        ow.oga(ow.Poisson(), tol=-1)
