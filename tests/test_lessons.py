"""Every lesson has all its parts, and every number or claim in its prose holds. browser/test_voila.py runs them."""

import inspect
import re
from itertools import combinations
from math import comb
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from numpy.testing import assert_allclose

import oga_widgets as ow
from oga_widgets.player.frames import FrameMaker
from oga_widgets.plots.moment import Moment
from oga_widgets.poisson.interval.elements import adaptive_elements
from oga_widgets.server import sketches
from oga_widgets.server.lessons import FOLDER, lessons
from oga_widgets.widgets import (
    END,
    Camera,
    Coarse,
    Equation,
    Hypotheses,
    Limits,
    Matrix,
    OgaLoop,
    OmpLoop,
    Penalty,
    PlainSum,
    Plane,
    Projections,
    Proof,
    Puzzle,
    Rates,
    Rivals,
    Slots,
    Square,
    String,
    source,
)
from oga_widgets.widgets.demos.convergence import LAYER
from oga_widgets.widgets.demos.study import observed_slope
from oga_widgets.widgets.figures import camera, columns, dictionary, network

from . import truth
from .course import NUMBERED, answers, exercises, predicted, read, says, told, variables
from .reader import frame_of


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_page_is_stored_clean_and_its_links_lead_somewhere(lesson):
    cells = read(lesson.name).cells
    assert lesson.summary
    assert "<animate" in sketches.svg(lesson.picture)
    assert "“model not found”" in cells[1].source
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    for path in re.findall(r"[\w/]+\.ipynb", " ".join(cell.source for cell in cells)):
        assert (FOLDER / path).exists()


@pytest.mark.parametrize("lesson", NUMBERED, ids=lambda lesson: lesson.name)
def test_a_lesson_has_all_its_parts(lesson):
    cells = read(lesson.name).cells
    assert cells[0].source.startswith(f"# {lesson.title}\n\n**You will learn**")
    says(lesson.name, "## What to remember")
    assert "**Further reading.**" in cells[-1].source
    following = [other for other in NUMBERED if other.name > lesson.name]
    for other in following[:1]:
        assert f"[{other.number}, {other.title}]({other.name}.ipynb)" in cells[-1].source.partition("**Next:**")[2]

    assert any(isinstance(exercise, Proof) for exercise in exercises(lesson.name))
    assert any("by hand" in exercise.ask for exercise in exercises(lesson.name))
    order = re.findall(r'Predict\(|class="oga-answer"', " ".join(cell.source for cell in cells))
    assert order == ["Predict(", 'class="oga-answer"'] * len(predicted(lesson.name)) != []


@pytest.mark.parametrize(
    ("name", "terms"),
    {
        "1a_omp": "round-off, sparse, compressed sensing, atoms, dictionary, inner product, residual, span, "
        "orthogonal complement, normal equations, projector",
        "2a_oga_poisson": "Dirichlet, ReLU, kink, hidden layer, weak form, Hilbert space, energy norm, Gram matrix, "
        "Ritz–Galerkin, $H^1$ norm, quadrature, cells, Gauss nodes",
        "1b_why_orthogonal": "normalised, Gaussian",
        "1c_recovery": "cross-talk, Basis pursuit, coherence, Hadamard",
        "1e_sound": "relative error, tone, frequency, harmonics, spectrum, aliasing, spectrogram, window, Gabor atom",
        "2e_why_greedy": "gradient descent, local minimum, width, epoch, Adam, learning rate, L-BFGS, slices",
        "1d_ksvd": "singular value decomposition, decibels, patches",
        "2b_convergence": "symmetric, convex hull, variation norm, Barron, entropy number, gain rule, Neumann",
        "2c_pitfalls": "evaluation vector, data vector, discrete energy, Cholesky update, condition number",
    }.items(),
)
def test_a_term_is_defined_where_the_prose_first_uses_it(name, terms):
    prose = " ".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    without_headings = re.sub(r"#+ .*|\*\*You will learn.*", "", prose)
    for term in terms.split(", "):
        assert without_headings.find(term) == without_headings.find(f"**{term}**") + 2, term


def test_the_lessons_print_the_source_that_runs():
    says("2c_pitfalls", "source(ow.pursue)")
    assert inspect.getsource(ow.pursue) in source(ow.pursue).data
    says("2a_oga_poisson", "source(textbook.oga, 0)", "source(textbook.oga, 1)", "source(textbook.oga, 3, 4)")
    first, second, last = (source(ow.textbook.oga, *numbers).data[10:-4] for numbers in ([0], [1], [3, 4]))
    assert f"{first}\n\n{second}\n\n{listed(OgaLoop())}\n\n{last}\n" == inspect.getsource(ow.textbook.oga)
    assert f"{listed(OmpLoop())}\n" == inspect.getsource(ow.textbook.omp)


def listed(settings):
    return "\n".join("".join(line.itertext()) for line in fromstring(f"<pre>{settings.story().listing}</pre>"))


def test_1a_opening():
    says("1a_omp", "$m = 40$ equations for $p = 256$", "21 pairs", "8.8 billion", "$y = 2a_2 - a_5$", "24 columns")
    assert camera.MASKS[: Camera().readings].shape == (40, 256)
    assert round(comb(256, np.count_nonzero(camera.sky())) / 1e9, 1) == 8.8
    pairs = list(combinations(range(columns.COLUMNS), 2))
    exact = [pair for pair in pairs if np.linalg.matrix_rank(np.column_stack([columns.A[:, pair], columns.Y])) == 2]
    assert (len(pairs), exact) == (21, [(2, 5)])
    assert (columns.Y == columns.A @ [0, 0, 2, 0, 0, -1, 0]).all()
    success, failure = (told(scene.settings).trace for scene in OmpLoop.scenes())
    assert (len(success[0].beta), success.stop, failure.stop) == (24, ow.Stop.EXACT, ow.Stop.STEPS)
    assert predicted("1a_omp") == ["It can change", "0", "No"]


def test_1a_in_the_plane():
    says("1a_omp", "the winner is $a_2$", "1.88, against 1.73 and 1.53", "from −1.88 to −1.31")
    trace = told(Plane()).trace
    assert trace[1].atom == 2
    assert trace[0].scores.round(2).tolist() == [1.53, 1.73, -1.88]
    assert [step.beta[2].round(2) for step in trace[1:]] == [-1.88, -1.31]
    assert max(told(Plane(direction=d, atoms=n)).marks[-1] for d in range(0, 360, 5) for n in (2, 3, 4, 5)) == 2


def test_1a_on_the_matrix():
    says("1a_omp", "five steps find the five columns", "sparsity raised to 60", "20% noise")
    story = told(Matrix())
    assert story.marks[-1] == 5
    assert_allclose(story.trace[-1].beta, ow.planted().beta, atol=1e-14)
    A, y, _ = ow.planted()
    for step in story.trace[1:]:
        AS = A[:, step.support]
        assert_allclose(step.residual, y - AS @ np.linalg.inv(AS.T @ AS) @ AS.T @ y, atol=5e-15)
        assert abs(AS.T @ step.residual).max() < 5e-15

    dense, noisy = told(Matrix(sparsity=60)), told(Matrix(noise=0.2))
    dense_truth, noisy_truth = ow.planted(sparsity=60).beta, ow.planted(noise=0.2).beta
    assert dense.marks[-1] == 100
    assert dense.trace.stop is ow.Stop.EXACT
    assert np.linalg.norm(dense.trace[-1].beta - dense_truth) > 0.5 * np.linalg.norm(dense_truth)
    assert "no larger than the noise. True columns found: 5 of 5; others: 0" in noisy.ending
    assert abs(noisy.trace[-1].beta - noisy_truth).max() > 0.01


def test_2a_four_blocks():
    says("2a_oga_poisson", r"$\omega = -1$ and $b = 2.18$, which scores −10.7", "None lies within 0.5 of an end")
    blocks = variables("2a_oga_poisson")["blocks"]
    assert (blocks.f, blocks.k, blocks.steps) == (String().f, 1, 16)
    trace = told(blocks).trace
    assert (np.round(trace[1].parameters, 2).tolist(), trace[0].scores.min().round(1)) == ([[-1, 2.18]], -10.7)
    assert_allclose(network.NEURONS, trace[3].parameters, atol=0.005)
    says("2a_oga_poisson", "a gap below 1 is good")
    x = np.linspace(0, np.pi, 500)
    assert 0.7 < abs(trace[3].u(x) - trace[3].problem.u(x)).max() < 1
    assert len(trace[1].kinks) == 1
    assert trace[3].errors.h1 > 0.5 * trace[0].errors.h1
    kinks = trace[16].kinks
    assert 0.5 < kinks.min() < kinks.max() < np.pi - 0.5
    assert np.mean(abs(kinks[:, None] - [*truth.JUMPS]).min(axis=1) > 0.1) > 0.5
    assert predicted("2a_oga_poisson") == ["Spread out, away from the ends"]


def test_2a_in_numpy():
    says(
        "2a_oga_poisson",
        r"$\sin 1 = 0.84147$",
        "degree $2k + 2$",
        "8 cells",
        "17 biases",
        r"$\pm 0.577$",
        "from 1 step to 8",
    )
    assert f"{ow.textbook.oga(np.sin)(1.0):.5f}" == f"{np.sin(1):.5f}" == "0.84147"
    x = np.polynomial.Polynomial([0, 1])
    assert [((x * (np.pi - x) * x**k).deriv() ** 2).degree() for k in (1, 2, 3)] == [4, 6, 8]
    step = ow.oga(ow.Poisson(), 1, PlainSum().n, quadrature="midpoint", nodes=18, form="load")[-1]
    kinks, gap = np.sort(step.kinks), np.pi / 18
    assert_allclose(np.diff(kinks)[[0, 2]], gap, rtol=0.02)
    assert_allclose(kinks[:4] % gap, gap / 2, rtol=0.02)
    assert abs(step.du(step.quadrature.nodes)).max() < abs(step.du(kinks[0] + gap / 2)) / 5
    says("2a_oga_poisson", "it even gives the smaller error")
    raw, scaled = (ow.oga(ow.Poisson(), 2, 32, normalize=scale)[32].errors.h1 for scale in (False, True))
    assert raw < scaled
    assert (dictionary.CELLS, len(dictionary.BIASES) / 2, PlainSum.controls()["n"].high) == (8, 17, 8)
    assert np.polynomial.legendre.leggauss(2)[0].round(3).tolist() == [-0.577, 0.577]


def test_2a_model_problem():
    says(
        "2a_oga_poisson",
        "within 0.2%",
        "first three picks have no kink",
    )
    trace, x = told(Equation()).trace, np.linspace(0, np.pi, 1000)
    assert abs(trace[3].u(x) - np.sin(x)).max() < 0.002
    assert [len(step.kinks) for step in trace[3:5]] == [0, 1]


def test_2c_oga_is_omp_and_the_energy_is_a_distance():
    rows = variables("2c_pitfalls")["rows"]
    assert len(rows) == 5
    for _, by_oga, by_omp in map(dict.values, rows):
        assert by_oga == pytest.approx(by_omp, rel=1e-6)
    for step in told(Equation()).trace[:6]:
        assert step.energy + np.pi / 4 == pytest.approx(truth.errors(step, np.sin, np.cos)[1] ** 2 / 2, rel=1e-6)


def test_2a_tasks():
    says(
        "2a_oga_poisson",
        r"$6 \cdot 10^{-5}$ to $7 \cdot 10^{-8}$ to $3 \cdot 10^{-9}$",
        "after three steps",
    )
    even = told(Equation(f="1")).trace
    assert (even[-1].n, even.stop, len(even[-1].kinks)) == (3, ow.Stop.EXACT, 0)
    errors = [truth.errors(told(Equation(k=k, steps=64)).trace[64], np.sin, np.cos)[0] for k in (1, 2, 3)]
    assert errors == pytest.approx([6e-5, 7e-8, 3e-9], rel=0.1)
    kinks = told(Equation(f="10exp(-200(x-1)^2)")).trace[-1].kinks
    assert np.mean(abs(kinks - 1) < 0.3) > 1 / 3
    evenly_spaced = np.linspace(0, np.pi, len(kinks) + 2)[1:-1]
    assert np.sum(abs(kinks - 1) < 0.3) > 1.5 * np.sum(abs(evenly_spaced - 1) < 0.3)


def test_2c_refusals():
    says("2c_pitfalls", "set $k = 5$ and 256 steps in the scene **One arch**", "look for crosses")
    story = told(Equation(k=5, steps=256))
    late = [step.n for step in story.trace if step.refused]
    says("2c_pitfalls", "steps from 120 on")
    assert max(late) >= 120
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


def test_2b_the_gain_rule():
    says("2b_convergence", "over 40 times smaller", r"near $4 \cdot 10^{-5}$")
    by_score, by_gain = (told(Hypotheses(rule=rule)).curves()[0].values for rule in ("score", "gain"))
    assert by_score[32] > 40 * by_gain[32]
    assert [f"{error:.0e}" for error in by_gain[64::64]] == ["4e-05", "4e-05"]
    with_finer_cells = ow.oga(ow.Poisson("1/sqrt(x)"), 3, 64, rule="gain", cells=8192)
    assert with_finer_cells[64].errors.h1 < by_gain[128] / 2


def test_what_answers_a_prediction_is_not_drawn_beforehand():
    errors = told(Rates()).curves()[1].values
    assert predicted("2b_convergence") == [str(round(errors[32] / errors[64])), "About −1", "Even kinks, narrowly"]
    for settings, words in (Rates(), "theorem"), (Penalty(), "√π"), (Square(), "theorem"):
        frames = FrameMaker(told(settings))
        first, last = (frame_of(frames, step)["decay"] for step in (0, END))
        assert [any(words in text for text in panel.texts) for panel in (first, last)] == [False, True]
        assert not [line for line in first.lines if "stroke-dasharray" in line.style]


def test_2b_rivals():
    says("2b_convergence", r"$2.2 \cdot 10^{-5}$, and OGA $2.5 \cdot 10^{-5}$", "five times", "over 100", "within 0.1")
    smooth, cubic, layer = finals(told(Rivals())), finals(told(Rivals(k=3))), told(Rivals(f=LAYER))
    assert [f"{smooth[name]:.1e}" for name in ("even kinks", "OGA")] == ["2.2e-05", "2.5e-05"]
    assert cubic["OGA"] > 5 * cubic["even kinks"]
    assert max(smooth, key=smooth.get) == max(finals(layer), key=finals(layer).get) == "pure greedy"
    ours, *rivals, adaptive = finals(layer).values()
    says("2b_convergence", "is $0.0047$, against OGA's $0.0053$", "also lead for $k = 1$ and $3$")
    assert (round(adaptive, 4), round(ours, 4)) == (0.0047, 0.0053)
    assert min(rivals) > 100 * ours
    says("2b_convergence", "for $k = 2$ or $3$, and of over 4 for $k = 1$", "are level and the sine series leads")
    for k, factor in (1, 4), (3, 100):
        ours, *rivals, adaptive = finals(told(Rivals(f=LAYER, k=k))).values()
        assert min(rivals) > factor * ours > factor * adaptive
    says("2b_convergence", "“a narrow load” both lose to the sine series")
    narrow = ow.Poisson("10exp(-200(x-1)^2)")
    adapted = ow.oga(narrow, 2, 128)[-1].errors.h1, adaptive_elements(narrow, 128, 2).errors().h1
    assert ow.baseline(narrow, "sine series", 128).errors.h1 < min(adapted) / 1000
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
    assert predicted("2c_pitfalls")[1:4] == ["Below −10", "About $10^{-5}$", "8"]
    assert round(-np.log10(errors["Gram solve"])) in (7, 8, 9)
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
    dense = told(Matrix.scenes()[2].settings)
    by_hand = ow.omp([[1, 0.6, 0], [0, 0.8, 0.6], [0, 0, 0.8]], [4, 4, 1], 2)
    says("1a_omp", "4, 5.6 and 3.2", "(0.64, -0.48, 1)", "0.64, 0 and 0.512", "a_0 + 5 a_1")
    assert_allclose([step.scores for step in by_hand[:2]], [[4, 5.6, 3.2], [0.64, 0, 0.512]], atol=1e-14)
    assert_allclose([by_hand[1].residual, by_hand[2].beta], [[0.64, -0.48, 1], [1, 5, 0]])
    assert answers("1a_omp")[:2] == [5, ow.omp([[1], [0]], [-3, 4])[1].residual_norm]
    assert (dense.trace.stop, dense.curves()[1].values[-1] > 1) == (ow.Stop.EXACT, True)
    assert told(Plane.scenes()[2].settings).marks[-1] == 1


def test_part_two_exercises_and_scenes():
    assert answers("2a_oga_poisson")[0] == pytest.approx(np.pi**3 / 6, rel=1e-4)
    tents = ow.baseline(ow.Poisson("x", (0, 3)), "finite elements", 2, k=1)
    assert_allclose(tents.u([1, 2]), [4 / 3, answers("2a_oga_poisson")[-1]])
    by_gain = ow.omp([[10, 0], [0, 0.1]], [1, 3], 1, normalize=False, rule="gain")
    assert answers("2b_convergence")[1] == pytest.approx(by_gain[1].residual_norm)
    assert answers("2c_pitfalls")[2] == np.linalg.cholesky([[4, 2], [2, 10]])[1, 1]
    rough = told(Equation(f=LAYER)).trace
    assert (np.diff([abs(step.scores).max() for step in rough]) > 0).any()
    assert answers("2b_convergence")[0] == (128 / 32) ** 3
    assert answers("2c_pitfalls")[:2] == [pytest.approx(told(Penalty(delta=1e-3)).trace[-1].errors.l2, rel=1e-3), 12]
    assert told(Equation(k=3)).trace[-1].errors.h1 < told(Equation()).trace[-1].errors.h1 / 3
    jump = finals(told(Rates.scenes()[1].settings))
    assert jump["k = 2"] < min(jump["k = 3"], jump["k = 4"])
    assert np.ptp(np.log(list(finals(told(Projections(k=2))).values()))) < 0.05
