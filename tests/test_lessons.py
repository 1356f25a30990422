"""Every notebook runs, and every number or claim in its prose holds."""

import inspect
from math import comb

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose

import oga_widgets as ow
from oga_widgets.server.lessons import FOLDER, lessons
from oga_widgets.widgets import Equation, Matrix, Plane

from . import truth


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def says(name, *phrases):
    prose = " ".join(cell.source for cell in read(name).cells)
    assert [phrase for phrase in phrases if phrase not in prose] == []


def told(settings):
    story = settings.story()
    while not story.ending:
        story.work()
    return story


def variables(name):
    """What a lesson's own code leaves behind."""
    space = {}
    exec("\n".join(cell.source for cell in read(name).cells if cell.cell_type == "code"), space)
    return space


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_notebook_is_stored_clean_and_runs(lesson):
    notebook = read(lesson.name)
    assert lesson.summary
    assert notebook.cells[0].source.startswith(f"# {lesson.title}")
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type == "stream" and output.name == "stderr"]
    if lesson.name in ("1a_omp", "2a_oga_poisson"):
        assert any(inspect.getsource(ow.pursue) in output.data.get("text/markdown", "") for output in outputs)


def test_1a_in_the_plane():
    says("1a_omp", "The winner is $a_2$", "1.88, against 1.73 and 1.53", "from −1.88 to −1.31")
    trace = told(Plane()).trace
    assert trace[1].atom == 2
    assert trace[0].scores.round(2).tolist() == [1.53, 1.73, -1.88]
    assert [step.beta[2].round(2) for step in trace[1:]] == [-1.88, -1.31]
    assert max(told(Plane(direction=d, atoms=n)).steps for d in range(0, 360, 5) for n in (2, 3, 4, 5)) == 2


def test_1a_on_the_matrix():
    says("1a_omp", "2.5 billion", "Five steps find the five columns", "sparsity to 60", "20% noise")
    assert round(comb(200, 5) / 1e9, 1) == 2.5
    space, story = variables("1a_omp"), told(Matrix())
    assert story.trace.support == space["trace"].support
    assert story.steps == 5
    assert_allclose(story.trace[-1].beta, story.truth, atol=1e-14)
    assert max(max(list(space["check"](step).values())[2:]) for step in story.trace[1:5]) < 5e-15

    dense, noisy = told(Matrix(sparsity=60)), told(Matrix(noise=0.2))
    assert dense.steps >= 95
    assert dense.trace.stop is ow.Stop.EXACT
    assert np.linalg.norm(dense.trace[-1].beta - dense.truth) > 0.5 * np.linalg.norm(dense.truth)
    assert "no larger than the noise. True columns found: 5 of 5; others: 0" in noisy.ending
    assert abs(noisy.trace[-1].beta - noisy.truth).max() > 0.01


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
    assert trace[0].dictionary.quadrature.nodes.shape == (2048, 4)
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
    assert np.mean(abs(kinks - 1) < 0.3) > 1 / 3 > 1 / 5 > 0.6 / np.pi
