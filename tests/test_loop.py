"""The loop does what its lines say, and nothing happens outside them."""

import inspect
import re
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import hilbert
from scipy.sparse import csr_array

import oga_widgets as ow
from oga_widgets.greedy import gram_schmidt, loop
from oga_widgets.sparse.columns import DenseColumns
from oga_widgets.sparse.screening import Screen

from .harness import ROOT

SQUARE = ((0, 1), (0, 1))
PHASES = {"scores": "score", "project": "project", "residual": "residual"}


def matrix_run(rows, columns, kind=np.asarray, **options):
    A, y, _ = ow.planted(rows, columns, 5, noise=0.3)
    return lambda rule: ow.omp(kind(A), y, 6, rule=rule, **options)


RUNS = {
    "small": matrix_run(20, 30),
    "large": matrix_run(300, 700),
    "sparse": matrix_run(20, 30, csr_array),
    "no refit": matrix_run(300, 700, refit=False),
    "interval": lambda rule: ow.oga(ow.Poisson("exp(x)"), 2, 6, rule=rule),
    "normalised": lambda rule: ow.oga(ow.Poisson("exp(x)"), 2, 6, rule=rule, normalize=True),
    "cholesky": lambda rule: ow.oga(ow.Poisson("exp(x)", reaction=1), 2, 6, rule=rule, projection="cholesky"),
    "gram": lambda rule: ow.oga(ow.Poisson("exp(x)"), 2, 6, rule=rule, projection="gram"),
    "load form": lambda rule: ow.oga(ow.Poisson("exp(x)"), 2, 6, rule=rule, form="load"),
    "rectangle": lambda rule: ow.oga(ow.Poisson("exp(x-y)", SQUARE), 2, 6, rule=rule),
    "objects": lambda rule: ow.approximate(np.arange(9.0), np.eye(9), np.dot, 6, rule=rule),
}


def watch(work, see):
    """Calls `see` with the frame of every Python function that `work` enters."""
    sys.setprofile(lambda frame, event, _: see(frame) if event == "call" else None)
    try:
        return work()
    finally:
        sys.setprofile(None)


def label_in_the_loop(frame):
    """The comment above the line of `pursue` from which this frame was reached, if any."""
    lines, first = inspect.getsourcelines(ow.pursue)
    while frame and frame.f_code is not ow.pursue.__code__:
        frame = frame.f_back
    return lines[frame.f_lineno - first - 1] if frame else ""


@pytest.mark.parametrize("name", RUNS)
def test_each_step_scores_then_calls_the_rule_once_then_projects(name):
    events, given = [], []

    def rule(scores):
        events.append("choose")
        given.append(scores.copy())
        return abs(scores).argmax()

    def see(frame):
        owner = frame.f_locals.get("self")
        if frame.f_code.co_name in PHASES and isinstance(owner, ow.greedy.Target | ow.greedy.projection.Projection):
            phase = PHASES[frame.f_code.co_name]
            events.append(phase if f"# {phase}:" in label_in_the_loop(frame) else f"{phase}, outside its line")

    trace = watch(lambda: RUNS[name](rule), see)
    assert events == ["score", "choose", "project", "residual"] * 6
    for scores, step in zip(given, trace, strict=False):
        assert scores.dtype == float
        assert_array_equal(scores, step.scores)
    assert trace.support == RUNS[name]("largest").support


@pytest.mark.parametrize(("rows", "columns"), [(3, 5), (100, 200), (300, 700), (600, 2000)])
def test_a_rule_is_given_the_true_signed_scores_at_every_size(rows, columns):
    random = np.random.default_rng(rows)
    A, y, given = random.standard_normal((rows, columns)), random.standard_normal(rows), []
    trace = ow.omp(A, y, 3, rule=lambda scores: given.append(scores) or abs(scores).argmax())
    for n, scores in enumerate(given):
        chosen = A[:, list(trace.support[:n])]
        residual = y - chosen @ np.linalg.lstsq(chosen, y)[0]
        assert_allclose(scores, A.T @ residual / np.linalg.norm(A, axis=0), atol=1e-12)
    assert len(given) == 3


def test_the_trace_has_the_scores_that_the_rule_saw_where_columns_are_nearly_dependent():
    given = []
    trace = ow.omp(hilbert(11), np.cos(np.arange(11)), rule=lambda scores: given.append(scores) or abs(scores).argmax())
    assert len(given) >= 10
    for scores, step in zip(given[:10], trace, strict=False):
        assert_array_equal(scores, step.scores)


def test_starting_a_run_scores_and_projects_nothing():
    entered = set()
    starts = lambda: (ow.start_oga(ow.Poisson()), ow.start_omp(np.eye(3), [1, 2, 3]))  # noqa: E731
    watch(starts, lambda frame: entered.add(frame.f_code.co_name))
    assert not entered & {"scores", "correlate", "project"}


@pytest.mark.parametrize("options", [{}, {"projection": "cholesky"}, {"form": "load"}], ids=str)
@pytest.mark.parametrize("f", ["sin(x)", "(x>1)"])
def test_the_trace_accounts_for_every_pick_that_is_not_the_largest(f, options):
    calls = []
    trace = ow.oga(ow.Poisson(f), 5, 200, rule=lambda s: calls.append(abs(s).argmax()) or calls[-1], **options)
    assert trace.support == ow.oga(ow.Poisson(f), 5, 200, **options).support
    assert calls == [atom for step in trace[1:] for atom in (*step.refused, step.atom)] + [*trace.last_refused]
    assert trace.stop is ow.Stop.ROUND_OFF
    assert trace.last_refused
    assert options or any(step.refused for step in trace)
    for before, step in pairwise(trace):
        sizes = abs(before.scores)
        for atom in step.refused:
            assert atom == sizes.argmax()
            sizes[sizes >= sizes[atom] / 2] = 0
        assert step.atom == sizes.argmax()


@pytest.mark.parametrize("unit", [1, np.exp(1j)], ids=["real", "complex"])
@pytest.mark.parametrize("kind", ["gaussian", "signs", "correlated", "dct"])
def test_screening_finds_the_same_atoms(kind, unit):
    A = unit * ow.ensemble(kind, 160, 400) * np.random.default_rng(0).uniform(0.1, 10, 400)
    for y in np.random.default_rng(1).standard_normal(160), A[:, :9].sum(axis=1):
        entered = set()
        screened = watch(lambda: ow.omp(A, y), lambda frame: entered.add(frame.f_code))  # noqa: B023
        plain = ow.omp(A, y, screen=False)
        assert Screen.sizes.__code__ in entered
        assert (screened.support, screened.stop) == (plain.support, plain.stop)
        assert_array_equal(screened[3].scores, plain[3].scores)


@pytest.mark.parametrize("rows", [2, 50, 5000])
def test_the_screen_is_within_its_doubt(rows):
    random = np.random.default_rng(rows)
    A, vectors = random.random((rows, 40)), random.random((30, rows))  # no signs, so no errors cancel
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    screen = Screen(DenseColumns(A))
    assert abs(screen.sizes(vectors) - vectors @ A / np.linalg.norm(A, axis=0)).max() < screen.doubt / 2


def test_omp_and_oga_run_the_one_loop(monkeypatch):
    calls = []
    monkeypatch.setattr(loop, "pursue", lambda *args: calls.append(1) or ow.pursue(*args))
    assert len(ow.omp(np.eye(2), [1, 2])) == len(ow.oga(ow.Poisson(), steps=2)) == 3
    assert len(calls) == 2


def test_gram_schmidt_makes_room_as_it_goes(monkeypatch):
    A, y, _ = ow.planted(40, 60, 30)
    whole = ow.omp(A, y)
    monkeypatch.setattr(gram_schmidt, "FIRST_ENTRIES", 1)
    assert_array_equal(ow.omp(A, y)[-1].beta, whole[-1].beta)


def reading_list(solver):
    section = (ROOT / "docs/architecture.md").read_text().split(f"### `ow.{solver}`")[1].split("\n#")[0]
    return re.findall(r"^\d+\. `(.*?)`", section, re.MULTILINE)


def files_entered(work):
    """Apart from `numerics`, and the records in `trace.py`."""
    paths = set()
    watch(work, lambda frame: paths.add(Path(frame.f_code.co_filename)))
    package = Path(ow.__file__).parent
    names = {path.relative_to(package).as_posix() for path in paths if path.is_relative_to(package)}
    return {name for name in names if not name.startswith("numerics/") and name != "greedy/trace.py"}


def test_omp_enters_the_six_files_that_the_docs_list():
    A, y, _ = ow.planted()
    assert files_entered(lambda: ow.omp(A, y)[-1].beta) == set(reading_list("omp"))
    assert len(reading_list("omp")) <= 6


def test_the_steps_of_oga_stay_within_the_ten_files_that_the_docs_list():
    problem, listed = ow.Poisson(), reading_list("oga")
    assert files_entered(ow.start_oga(problem).finish) <= set(listed) <= files_entered(lambda: ow.oga(problem))
    assert len(listed) <= 10
