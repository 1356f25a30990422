"""The CSV of a run, and the script that prints it again."""

import csv
import subprocess
import sys
from io import BytesIO, StringIO

import numpy as np
import pytest
from PIL import Image

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player import frames
from oga_widgets.player.drawing import Drawing
from oga_widgets.player.exports import export
from oga_widgets.player.records import as_csv, numbers, script
from oga_widgets.player.upload import Data
from oga_widgets.widgets.demos import race
from oga_widgets.widgets.demos.given import Given
from oga_widgets.widgets.demos.learning import PhotographStory
from oga_widgets.widgets.demos.orthogonal import Zigzag
from oga_widgets.widgets.demos.yours import Yours

from .course import KINDS

RUNS = [  # the settings that are shown, and those that are pinned
    (w.Plane(picks=[1]), w.Plane(direction=200, atoms=5, length=1, angles=(5, 50, 100, 150, 300))),
    (w.Matrix(noise=0.3, seed=4, picks=[9]), w.Matrix()),
    (w.Matrix(rows=200, columns=400, sparsity=30), None),
    (w.Puzzle(picks=[10]), w.Puzzle(hills=3)),
    (w.OmpLoop(seed=3), w.OmpLoop()),
    (w.OgaLoop(k=2), None),
    (w.Zigzag(angle=45), w.Zigzag(angle=90)),
    (w.Shortcut(), w.Shortcut(project="on")),
    (w.RecoveryMap(), None),
    (w.Trial(), w.Trial(kind="hadamard")),
    (w.Noisy(), w.Noisy(noise=1)),
    (w.Own(), w.Own(atoms="cosines")),
    (w.Cloud(), w.Cloud(atoms=2)),
    (w.Hidden(), None),
    (w.Photograph(), None),
    (w.Chord(), w.Chord(spacing="even")),
    (w.Tune(window="none"), None),
    (w.MissingPixels(percent=10), None),
    (w.Equation(f="x² + (x>1)", k=3, steps=6, picks=[7000]), w.Equation(f="0")),
    (w.Equation(f=Drawing(2.0, (0.0, 1.5, -2.0, 0.25) * 2)), w.Equation(steps=3)),
    (w.Rates(f="1", steps=32), None),
    (w.Rivals(f="1"), w.Rivals(f="0")),
    (w.Hypotheses(case="too few kinks"), None),
    (w.Slots(), None),
    (w.Coarse(), w.Coarse(nodes=4)),
    (w.Penalty(), None),
    (w.Projections(k=2), None),
    (w.Limits(steps=8), w.Limits(steps=8, nodes=16)),
    (w.Square(steps=9, boundary="Neumann, c = 1", width=2), w.Square(steps=5, k=1)),
    (w.Race(width=4), w.Race(width=4, method="L-BFGS")),
    (w.Widths(seed=2), None),
    (w.Cube(), None),
    (
        w.Sandbox(stop="pi/2", right="slope u′", at_right="1", a="1+(x>1)", c="x", steps=5, picks=[3000]),
        w.Sandbox(start="-1", f=Drawing(2.0, (0.0, 1.5, -2.0)), activation="tanh", quadrature="Gauss", steps=3),
    ),
]
SOLVERS = {w.Matrix: "ow.omp(", w.Equation: "ow.oga(", w.Square: "ow.oga(", w.Sandbox: "ow.oga("}


def rows_of(text):
    return list(csv.DictReader(StringIO(text)))


def test_every_kind_of_run_is_tried():
    assert {type(settings) for settings, _ in RUNS} == {kind for kind in KINDS if not issubclass(kind, w.SmallFigure)}


@pytest.mark.parametrize(("settings", "pinned"), RUNS, ids=[type(settings).__name__ for settings, _ in RUNS])
def test_the_script_prints_the_csv(settings, pinned, capsys, monkeypatch):
    monkeypatch.setattr(PhotographStory, "sweeps", 1)
    monkeypatch.setattr(race, "WIDTHS", (4, 16))
    text = numbers(settings.story(), pinned and pinned.story())
    source = script(settings, pinned)
    exec(source, {})
    printed = capsys.readouterr().out
    assert printed.splitlines()[0] == text.splitlines()[0]
    assert len(rows_of(text)) > 1
    assert {row.get("run") for row in rows_of(text)} == ({"shown", "pinned"} if pinned else {None})
    for ours, theirs in zip(rows_of(text), rows_of(printed), strict=True):
        for name in (name for name in ours if ours[name] != theirs[name]):
            assert float(theirs[name]) == pytest.approx(float(ours[name]), rel=1e-12, abs=0)
    assert (".story()" not in source) == (type(settings) in SOLVERS)
    assert SOLVERS.get(type(settings), ".story()") in source


def test_a_csv_that_is_exported_during_a_run_holds_both_runs_whole():
    state = w.Demo(w.Equation(steps=200, k=1)).state
    state.pin(True)
    state.change(w.Equation(steps=256))
    rows = rows_of(export(state, "csv").file.decode("utf-8-sig"))
    for run, k, steps in ("shown", 2, 256), ("pinned", 1, 200):
        errors = [float(row["Errors of uₙ: H¹"]) for row in rows if row["run"] == run]
        assert errors == pytest.approx([step.errors.h1 for step in ow.oga(ow.Poisson("sin(x)"), k, steps)], rel=1e-9)
    assert b"k=1, steps=200" in export(state, "py").file


def test_a_gif_that_is_exported_during_a_run_holds_all_of_it(monkeypatch):
    monkeypatch.setattr(frames, "SLICE", 0)
    state = w.Demo(w.Matrix()).state
    assert state.frames.story.marks == [0]
    assert Image.open(BytesIO(export(state, "gif").file)).n_frames == 6


def test_runs_with_other_columns_share_one_header():
    assert as_csv([{"n": 0, "a": 1}], [{"n": 0, "b": 2}]).split() == ["run,n,a,b", "shown,0,1,", "pinned,0,,2"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@A1", "\t=1", "\r=1"])
def test_text_starts_no_formula(text):
    assert rows_of(as_csv([{text: text, "number": -1.5}])) == [{f"'{text}": f"'{text}", "number": "-1.5"}]


def test_a_script_runs_alone_and_keeps_a_files_name_as_text(tmp_path):
    name = 'it\'s {y}\n""" + .csv'
    A, y, _ = ow.planted(30, 50, 3)
    np.savetxt(tmp_path / name, y)
    np.save(tmp_path / "A.npy", A)
    settings = w.Own(signal=Data(name, y), matrix=Data("A.npy", A))
    (tmp_path / "run.py").write_bytes(script(settings, w.Own()).encode())
    printed = subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path).decode()
    assert printed == numbers(settings.story(), w.Own().story())


@pytest.mark.parametrize("with_a_matrix", [False, True])
def test_a_script_holds_the_arrays_of_a_notebook(with_a_matrix, capsys, monkeypatch, tmp_path):
    A, y, _ = ow.planted(30, 50, 3, noise=0.1)
    settings = w.Own(signal=y, matrix=A if with_a_matrix else None)
    monkeypatch.chdir(tmp_path)
    exec(script(settings), {})
    assert capsys.readouterr().out == numbers(settings.story())


def test_a_script_prints_greek_letters_to_any_output(monkeypatch, tmp_path):
    with (tmp_path / "out.csv").open("w", encoding="cp1252") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        exec(script(w.Matrix()), {})
    assert "in β" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_code_of_ones_own_has_a_csv_but_no_script():
    in_a_notebook = type("Mine", (w.Plane,), {"__module__": "__main__"})
    for settings in Given(trace=ow.omp(np.eye(2), [3, 4])), Yours(solver=lambda A, y, steps: A.T @ y), in_a_notebook():
        assert len(rows_of(numbers(settings.story()))) == len(settings.story().finish().marks)
        with pytest.raises(ValueError, match="code of your own"):
            script(settings)


def test_scripts_that_the_first_release_exported_still_run():
    rows = Zigzag(picks=(), angle=90.0).story().finish().table()
    assert [(row["step"], row["atom"]) for row in rows] == [(0, None), (1, 1), (2, 0)]
    trace = w.Own(signal=[1.0, 1.0], atoms="cosines", steps=2, picks=()).story().finish().trace
    assert [step.residual_norm for step in trace] == pytest.approx([2**0.5, 0])
