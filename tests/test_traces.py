"""What a script does with a trace: pickle it, tabulate it, plot it and play it."""

import csv
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from multiprocessing import get_context

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from scipy.sparse.linalg import aslinearoperator

import oga_widgets as ow
from oga_widgets.player.exports import export
from oga_widgets.plots.moment import CHOOSE, PROJECT, Moment
from oga_widgets.plots.notation import number
from oga_widgets.widgets import Demo

SQUARE = ((0, 1), (0, 1))
A, Y, _ = ow.planted(20, 30, 3, noise=0.1)


def sine(j, x):
    return np.sin(j * x), j * np.cos(j * x)


MAKERS = {
    "omp": lambda: ow.omp(3 * A, Y, 4),
    "exact": lambda: ow.omp(A, A[:, 2]),
    "no steps": lambda: ow.omp(A, 0 * Y),
    "complex": lambda: ow.omp(A + 1j * A[::-1], Y, 4),
    "no refit": lambda: ow.omp(A[:, :3], Y, 6, refit=False),
    "sparse": lambda: ow.omp(csr_array(A), Y, 4, tol=1e-3, rule=lambda scores: scores.argmin()),
    "operator": lambda: ow.omp(aslinearoperator(A), Y, 4),
    "formula": lambda: ow.oga(ow.Poisson("(x>1)"), 2, 5, rule="gain"),
    "function": lambda: ow.oga(ow.Poisson(np.exp, (1, 2), "penalty"), 1, 4, normalize=True),
    "constant": lambda: ow.oga(ow.Poisson("x", (0, 1), "neumann", 0.01), 2, 4, form="load"),
    "family": lambda: ow.oga(ow.Poisson("1"), steps=4, atoms=ow.Family(range(1, 12), sine)),
    "no load": lambda: ow.oga(ow.Poisson("0")),
    "under way": lambda: ow.start_oga(ow.Poisson()).trace,
    "rectangle": lambda: ow.oga(ow.Poisson("x*y", SQUARE), 2, 4),
    "constant in 2D": lambda: ow.oga(ow.Poisson(np.hypot, SQUARE, "neumann", 0.1), 2, 3),
    "objects": lambda: ow.approximate(Y, A.T, np.dot, 4),
    "loads": lambda: ow.approximate(None, A.T, np.dot, 4, loads=A.T @ Y),
}


@cache
def made(name):
    return MAKERS[name]()


@pytest.mark.parametrize("name", MAKERS)
def test_a_pickled_trace_is_the_same(name):
    trace = MAKERS[name]()
    fresh = pickle.loads(pickle.dumps(trace))
    table = trace.table()
    for copy in fresh, pickle.loads(pickle.dumps(trace)):  # before and after its errors were measured
        np.testing.assert_equal(copy.table(), table)
        assert copy.stop is trace.stop
        assert_array_equal(copy[-1].scores, trace[-1].scores)
        assert_array_equal(copy.gram, trace.gram)
        assert not copy[-1].coefficients.flags.writeable


def test_a_process_pool_takes_problems_and_returns_traces():
    problems = [ow.Poisson("sin(x)"), ow.Poisson(np.sin)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for trace in pool.map(ow.oga, problems):
            assert trace[64].u(1) == pytest.approx(np.sin(1), abs=1e-6)
        for problem in problems[0], ow.Poisson("1", SQUARE):
            elements = pool.submit(ow.baseline, problem, "finite elements", 9).result()
            assert elements.errors == pytest.approx(ow.baseline(problem, "finite elements", 9).errors)


def test_the_table_of_a_run_by_hand():
    table = ow.omp(np.eye(3), [3, -4, 0]).table()
    nan = np.nan
    expected = {"n": [0, 1, 2], "atom": [None, 1, 0], "score": [nan, -4, 3], "gain": [nan, 4, 3]}
    np.testing.assert_equal(table, expected | {"residual_norm": [5, 3, 0], "refused": [0, 0, 0]})
    assert "residual_norm" not in made("loads").table()
    errors = made("rectangle").table()
    assert [errors[f"{norm}_error"][-1] for norm in ("l2", "energy", "h1")] == list(made("rectangle")[-1].errors)


def test_a_notebook_shows_the_table_and_measures_only_the_rows_shown():
    def cells(trace):
        return [re.findall("<t[hd]>(.*?)</t[hd]>", row) for row in trace._repr_html_().split("<tr>")[1:]]

    assert cells(ow.omp(np.eye(2), [3, -4]))[1:3] == [["0", "", "", "", "5", "0"], ["1", "1", "-4", "4", "3", "0"]]
    long = ow.oga(ow.Poisson(), steps=40)
    assert [row[0] for row in cells(long)] == ["n", *map(str, range(10)), "⋮", *map(str, range(31, 41))]
    assert "errors" not in vars(long[20])
    assert "Trace of 40 steps" in long._repr_html_()


@pytest.mark.parametrize("name", MAKERS)
def test_every_kind_of_trace_is_plotted_and_played(name):
    trace = made(name)
    assert ow.plot(trace)._repr_png_()[0].startswith(b"\x89PNG")
    demo = Demo(trace)
    frames = demo.state.frames
    story = frames.story.finish()
    assert list(story.marks) == list(range(len(trace)))
    last = len(trace) - 1
    for moment in Moment(0), Moment(min(1, last)), *(Moment(last, phase) for phase in range(4) if last):
        frame = frames.frame(*moment, 1080)
        assert not re.search(r"nan|None|undefined", frame["caption"] + frame["description"])
    for before, step in pairwise(trace):
        sizes = abs(before.scores)
        choice = story.caption(Moment(step.n, CHOOSE))
        assert number(sizes[step.atom]) in choice
        assert ("is larger" not in choice) == (sizes[step.atom] > sizes.max() * (1 - 1e-10))
        unchanged = story.caption(Moment(step.n, PROJECT)).endswith("No other changes.")
        assert unchanged == (before.n > 0 and (step.coefficients[:-1] == before.coefficients).all())
    rows = list(csv.DictReader(export(demo.state, "csv").file.decode("utf-8-sig").splitlines()))
    assert [row["atom"] for row in rows] == ["", *map(str, trace.support)]


def read(label):
    """A tick label as a number."""
    text = label.get_text().translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    return float(re.sub(r"^(-?)10(?=-)", r"\g<1>1e", text).replace("·10", "e"))


def test_the_ticks_of_a_plot_give_the_true_values():
    trace = ow.oga(ow.Poisson(), 2, 12)
    x = np.linspace(0, np.pi, 2001)
    for panel, largest in ("residual", abs(np.sin(x) - trace[9].u(x)).max()), ("scores", abs(trace[8].scores).max()):
        figure = Figure()
        ax = figure.add_subplot(2, 1, 1)
        assert ow.plot(trace, 9, panel, ax) is figure
        figure.draw_without_rendering()
        solid = [line.get_ydata() for line in ax.lines if line.get_alpha() is None]
        drawn = max(abs(heights).max() for heights in solid if len(heights) > 99)
        slope, offset = np.polyfit(ax.get_yticks(), [read(label) for label in ax.get_yticklabels()], 1)
        assert_allclose(slope * drawn + offset, largest, rtol=0.01)
        assert not any(artist.get_animated() for artist in ax.get_children())
        assert not any("magnified" in text.get_text() for text in ax.texts if text.get_visible())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"trace": [1, 2]}, "not a list"),
        ({"n": 5}, "from -5 to 4"),
        ({"panel": "atoms"}, "must be one of 'scores', 'fit', 'atom', 'residual', 'decay'"),
        ({"ax": Figure().add_subplot()}, "given with a panel"),
        ({"ax": Figure().subplots(2), "panel": "fit"}, "one Matplotlib Axes"),
    ],
)
def test_bad_plots_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ow.plot(**{"trace": made("omp")} | arguments)


def test_the_callers_axes_keep_their_title_and_take_one_panel():
    first, second = Figure().subplots(2)
    second.set_title("Mine")
    for ax in first, second:
        ow.plot(made("complex"), panel="fit", ax=ax)
    assert (first.get_title(), second.get_title()) == ("Coefficients |β| after step 4", "Mine")
    (found,) = (line for line in first.lines if line.get_label() == "found")
    assert_array_equal(found.get_ydata(), abs(made("complex")[4].beta[found.get_xdata()]))
    with pytest.raises(ValueError, match="hold a panel already"):
        ow.plot(made("omp"), panel="fit", ax=first)
    first.clear()
    ow.plot(made("omp"), panel="fit", ax=first)


def test_demo_names_what_it_takes():
    with pytest.raises(ValueError, match="takes a trace, or settings"):
        Demo(made("omp")[-1])
