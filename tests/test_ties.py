"""Ties between scores: `omp` and `sparse_code` give them to the first column, whatever round-off does."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import oga_widgets as ow
from oga_widgets.greedy.rules import TIE


def in_fractions(A, y, steps):
    """OMP's picks in exact arithmetic, for columns of equal length."""
    A, residual = A.astype(int).astype(object), np.array([Fraction(int(entry)) for entry in y])
    basis, picks = [], []
    while len(picks) < steps and residual.any():
        picks.append(int(abs(residual @ A).argmax()))
        new = A[:, picks[-1]] * Fraction(1)
        for old in basis:
            new = new - old * (old @ new) / (old @ old)
        basis.append(new)
        residual = residual - new * (new @ residual) / (new @ new)
    return tuple(picks)


@pytest.mark.parametrize(("rows", "columns"), [(7, 30), (12, 64), (24, 64)])
def test_ties_fall_as_in_exact_arithmetic(rows, columns):
    random = np.random.default_rng(rows)
    A = random.choice([-1.0, 1.0], (rows, columns))
    Y = np.column_stack([A[:, random.permutation(columns)[:5]].sum(axis=1) for _ in range(12)])
    scales = random.uniform(0.1, 10, columns)  # these change nothing but the rounding
    for y, codes in zip(Y.T, ow.sparse_code(A * scales, Y / 3, 5).T, strict=True):
        trace = ow.omp(A * scales, y / 3, 5)
        assert trace.support == in_fractions(A, y, 5)
        assert_allclose(codes, trace[-1].beta, atol=1e-12)


@pytest.mark.parametrize("rows", [24, 250], ids=["plain", "screened"])
@pytest.mark.parametrize("unit", [1, np.exp(1j)], ids=["real", "complex"])
def test_near_ties_fall_alike_at_every_gap_and_depth(rows, unit):
    """Column 0 goes first. Then 7 leads 3 by a `gap`, in a residual that is `depth` times the signal."""
    random = np.random.default_rng(0)
    A = unit * np.linalg.qr(random.standard_normal((rows, rows)))[0]
    cases = [(gap, depth) for gap in (0, 1e-15, 1e-13, TIE, 1e-8, 1e-5) for depth in (0.5, 1e-3, 1e-7, 1e-11)]
    Y = np.column_stack([A[:, 0] + depth * (A[:, 3] + (1 + gap) * A[:, 7]) for gap, depth in cases])
    for (gap, depth), y, codes in zip(cases, Y.T, ow.sparse_code(A, Y, 2).T, strict=True):
        support = ow.omp(A, y, 2).support
        assert tuple(np.flatnonzero(codes)) == support
        if depth >= 1e-3 and gap != TIE:
            assert support == ((0, 3) if gap < TIE else (0, 7))


@pytest.mark.parametrize("rows", [20, 100, 208])
def test_signs_are_coded_alike_in_long_runs(rows):
    A = ow.ensemble("signs", rows, 256, seed=3)
    Y = A @ (np.random.default_rng(0).random((256, 40)) < 0.12)
    for y, codes in zip(Y.T, ow.sparse_code(A, Y, 18).T, strict=True):
        assert_allclose(codes, ow.omp(A, y, 18)[-1].beta, atol=1e-9)
