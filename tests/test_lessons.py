"""Every notebook runs, and every number or claim in its prose holds."""

import inspect
from math import comb

import numpy as np
import pytest
from numpy.testing import assert_allclose

import oga_widgets as ow
from oga_widgets.plots.moment import Moment
from oga_widgets.server.lessons import lessons
from oga_widgets.widgets import (
    Coarse,
    Equation,
    Hypotheses,
    Limits,
    Matrix,
    Penalty,
    Plane,
    Projections,
    Puzzle,
    Rates,
    Rivals,
    Slots,
)
from oga_widgets.widgets.demos.convergence import LAYER
from oga_widgets.widgets.demos.study import observed_slope

from . import truth
from .course import answers, read, run, says, told, variables


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_notebook_is_stored_clean_and_runs(lesson):
    notebook = read(lesson.name)
    assert lesson.summary
    assert len(answers(lesson.name)) >= 2
    assert notebook.cells[0].source.startswith(f"# {lesson.title}")
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    outputs = run(notebook)
    if lesson.name in ("1a_omp", "2a_oga_poisson"):
        assert any(inspect.getsource(ow.pursue) in output.data.get("text/markdown", "") for output in outputs)


def test_1a_in_the_plane():
    says("1a_omp", "The winner is $a_2$", "1.88, against 1.73 and 1.53", "from −1.88 to −1.31")
    trace = told(Plane()).trace
    assert trace[1].atom == 2
    assert trace[0].scores.round(2).tolist() == [1.53, 1.73, -1.88]
    assert [step.beta[2].round(2) for step in trace[1:]] == [-1.88, -1.31]
    assert max(told(Plane(direction=d, atoms=n)).marks[-1] for d in range(0, 360, 5) for n in (2, 3, 4, 5)) == 2


def test_1a_on_the_matrix():
    says("1a_omp", "2.5 billion", "Five steps find the five columns", "sparsity to 60", "20% noise")
    assert round(comb(200, 5) / 1e9, 1) == 2.5
    space, story = variables("1a_omp"), told(Matrix())
    assert story.trace.support == space["trace"].support
    assert story.marks[-1] == 5
    assert_allclose(story.trace[-1].beta, ow.planted().beta, atol=1e-14)
    assert max(max(list(space["check"](step).values())[2:]) for step in story.trace[1:5]) < 5e-15

    dense, noisy = told(Matrix(sparsity=60)), told(Matrix(noise=0.2))
    dense_truth, noisy_truth = ow.planted(sparsity=60).beta, ow.planted(noise=0.2).beta
    assert dense.marks[-1] == 100
    assert dense.trace.stop is ow.Stop.EXACT
    assert np.linalg.norm(dense.trace[-1].beta - dense_truth) > 0.5 * np.linalg.norm(dense_truth)
    assert "no larger than the noise. True columns found: 5 of 5; others: 0" in noisy.ending
    assert abs(noisy.trace[-1].beta - noisy_truth).max() > 0.01


def test_2a_opening_run():
    says(
        "2a_oga_poisson",
        "within 0.2%",
        "first three picks have no kink",
        "2048 cells",
        "upside down and mirrored",
    )
    trace, x = told(Equation()).trace, np.linspace(0, np.pi, 1000)
    assert abs(trace[3].u(x) - np.sin(x)).max() < 0.002
    assert [len(step.kinks) for step in trace[3:5]] == [0, 1]
    assert trace[0].dictionary.space.quadrature.nodes.shape == (2048, 4)
    for step in trace[3:6]:
        plus, minus = step.scores.reshape(2, -1)
        assert_allclose(plus, -minus[::-1], atol=1e-13)


def test_2a_tables():
    space = variables("2a_oga_poisson")
    for step in space["trace"]:
        *_, gap, half_square = space["energies"](step).values()
        assert gap == pytest.approx(half_square, rel=1e-7)
    assert len(space["rows"]) == 9
    for _, by_oga, by_omp in map(dict.values, space["rows"]):
        assert by_oga == pytest.approx(by_omp, rel=1e-6)


def test_2a_tasks():
    says(
        "2a_oga_poisson",
        r"$6 \cdot 10^{-5}$ to $7 \cdot 10^{-8}$ to $3 \cdot 10^{-9}$",
        "after three steps",
        "more than a third",
    )
    even = told(Equation(f="1")).trace
    assert (even[-1].n, even.stop, len(even[-1].kinks)) == (3, ow.Stop.EXACT, 0)
    errors = [truth.errors(told(Equation(k=k, steps=64)).trace[64], np.sin, np.cos)[0] for k in (1, 2, 3)]
    assert errors == pytest.approx([6e-5, 7e-8, 3e-9], rel=0.1)
    kinks = told(Equation(f="10exp(-200(x-1)^2)")).trace[-1].kinks
    says("2a_oga_poisson", "within 0.3 of it")
    assert np.mean(abs(kinks - 1) < 0.3) > 1 / 3
    evenly_spaced = np.linspace(0, np.pi, len(kinks) + 2)[1:-1]
    assert np.sum(abs(kinks - 1) < 0.3) > 1.5 * np.sum(abs(evenly_spaced - 1) < 0.3)


def test_2a_refusals():
    says("2a_oga_poisson", "set $k = 5$ and 256 steps above, and look for crosses")
    story = told(Equation(k=5, steps=256))
    late = [step.n for step in story.trace if step.refused]
    assert min(late) > story.marks[-1] / 2
    assert [n for n in story.marks if "refused" in story.caption(Moment(n))] == late


def finals(story):
    return {curve.label: curve.values[-1] for curve in story.curves() if not curve.guide}


def test_2b_rates_and_hypotheses():
    says("2b_convergence", "close to $-k$", "−3 for $k = 2$, but only −1.6 for $k = 1$", "it gives about −1")
    story = told(Rates())
    slopes = {
        norm: [float(observed_slope(curve, 64).replace("−", "-")) for curve in story.measured(norm)]
        for norm in ("h1", "l2")
    }
    assert slopes["h1"] == pytest.approx([-1, -2, -3, -4], rel=0.11)
    assert slopes["l2"][:2] == [-1.6, -3]
    assert (np.diff([step.errors.l2 for step in told(Equation(f=LAYER)).trace]) > 0).any()
    says("2b_convergence", "within 6% from $n = 32$ on", "within 15%")  # held by test_published_tables
    assert observed_slope(told(Hypotheses()).curves()[0], 128) == "−1"
    assert observed_slope(told(Hypotheses(case="none")).curves()[0], 128) == "−3.3"
    for case in "kinks out of reach", "too few kinks":
        assert told(Hypotheses(case=case)).trace[-1].errors.h1 > 100 * 4e-8


def test_2b_rivals():
    says("2b_convergence", r"$2.2 \cdot 10^{-5}$, and OGA $2.5 \cdot 10^{-5}$", "five times", "over 100", "within 0.1")
    smooth, cubic, layer = finals(told(Rivals())), finals(told(Rivals(k=3))), told(Rivals(f=LAYER))
    assert [f"{smooth[name]:.1e}" for name in ("even kinks", "OGA")] == ["2.2e-05", "2.5e-05"]
    assert cubic["OGA"] > 5 * cubic["even kinks"]
    assert max(smooth, key=smooth.get) == max(finals(layer), key=finals(layer).get) == "pure greedy"
    ours, *rivals = finals(layer).values()
    assert min(rivals) > 100 * ours
    says("2b_convergence", "for $k = 2$ or $3$, and of over 4 for $k = 1$", "are level and the sine series leads")
    for k, factor in (1, 4), (3, 100):
        ours, *rivals = finals(told(Rivals(f=LAYER, k=k))).values()
        assert min(rivals) > factor * ours
    linear = finals(told(Rivals(k=1)))
    assert linear["sine series"] < linear["OGA"] == pytest.approx(linear["even kinks"], rel=0.05)
    assert np.mean(abs(layer.trace[-1].kinks - 1) < 0.1) > 0.5
    assert ow.baseline(ow.Poisson(), "sine series", 1).errors.h1 < 1e-14


def test_2c_data_and_quadrature():
    says("2c_pitfalls", "stays at 1.28", r"$1 - \cos x - 2x/\pi$", "−29 after 8 steps", "More nodes delay")
    wrong, x = told(Slots()).trace[-1], np.linspace(0, np.pi, 50)
    assert_allclose(wrong.u(x), 1 - np.cos(x) - 2 * x / np.pi, atol=1e-5)
    assert round(wrong.errors.l2, 2) == 1.28
    assert told(Slots(data="−F (right)")).trace[-1].errors.l2 < 1e-6
    coarse, exact = told(Coarse()).trace, told(Coarse(integrals="exact (right)")).trace
    assert round(coarse[8].energy) == -29
    assert (np.diff([step.energy for step in coarse]) < 0).all()
    assert coarse[8].errors.h1 > 100 * coarse[0].errors.h1
    assert told(Coarse(nodes=1024)).trace[8].errors.h1 < 0.1
    assert all(step.energy > -np.pi / 4 for step in exact)
    assert ow.oga(ow.Poisson(), 1, 32, quadrature="trapezoid", nodes=32)[-1].errors.h1 < 0.02


def test_2c_penalty_projections_and_limits():
    says("2c_pitfalls", r"$1.8 \cdot 10^{-5}$", "above $10^{-9}$", "below $10^{-11}$", "14,336", "it is the penalty")
    step, x = told(Penalty()).trace[-1], np.linspace(0, np.pi, 50)
    assert f"{step.errors.l2:.1e}" == "1.8e-05"
    assert_allclose(step.u(x), np.sin(x) + 1e-5, atol=5e-7)
    story = told(Projections())
    errors = finals(story)
    assert errors["Gram–Schmidt"] < 1e-11 < 1e-9 < min(errors["Gram solve"], errors["Cholesky"])
    assert max(errors.values()) < 1e-6
    assert len(story.trace[0].residual) == 14336
    assert told(Limits()).ending == "What helps most: the shape function."
    for change, cure in [
        ({}, "twice the steps"),
        ({"cells": 8}, "four times the cells"),
        ({"nodes": 16}, "exact integrals"),
        ({"k": 5, "steps": 128, "cells": 2048}, "Gram–Schmidt"),
    ]:
        assert told(Limits(delta="shape function", **change)).ending.endswith(f": {cure}.")


def test_1a_puzzle_exercises_and_scenes():
    says("1a_omp", "starts with column 12", "33% of the signal", "Columns 10 and 14 each score less", "6, 10 and 15")
    greedy = told(Puzzle())
    assert (greedy.trace[1].atom, round(greedy.curves()[0].values[-1], 2)) == (12, 0.33)
    for won in Puzzle(picks=[10, 14]), Puzzle(hills=3, picks=[15, 6, 10]):
        assert told(won).trace.stop is ow.Stop.EXACT
        assert told(won).ending.endswith("You beat greedy.")
    assert told(Puzzle(picks=[3, 4])).ending.endswith("not beaten yet.")
    matrix, dense = told(Matrix()), told(Matrix.scenes()[2].settings)
    assert answers("1a_omp")[:2] == [ow.omp([[1], [0]], [-3, 4])[1].residual_norm, matrix.trace[1].atom]
    assert abs(ow.planted().beta).argmax() == 114
    assert (dense.trace.stop, dense.curves()[1].values[-1] > 1) == (ow.Stop.EXACT, True)
    assert told(Plane.scenes()[2].settings).marks[-1] == 1


def test_part_two_exercises_and_scenes():
    assert answers("2a_oga_poisson")[0] == pytest.approx(np.pi**3 / 6, rel=1e-4)
    rough = told(Equation(f=LAYER)).trace
    assert (np.diff([abs(step.scores).max() for step in rough]) > 0).any()
    assert answers("2b_convergence")[0] == (128 / 32) ** 3
    assert answers("2c_pitfalls")[:2] == [pytest.approx(told(Penalty(delta=1e-3)).trace[-1].errors.l2, rel=1e-3), 12]
    assert told(Equation(k=3)).trace[-1].errors.h1 < told(Equation()).trace[-1].errors.h1 / 3
    jump = finals(told(Rates.scenes()[1].settings))
    assert jump["k = 2"] < min(jump["k = 3"], jump["k = 4"])
    assert np.ptp(np.log(list(finals(told(Projections(k=2))).values()))) < 0.05
