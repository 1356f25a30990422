"""Films, frames and settings, without a browser."""

import json
from io import BytesIO

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from oga_widgets import widgets as w
from oga_widgets.player import frames as film
from oga_widgets.plots.layout import Sheet
from oga_widgets.plots.moment import CHOOSE, PROJECT, SCORE, Moment
from oga_widgets.widgets import Demo, Equation, Matrix, Plane
from oga_widgets.widgets.demos.poisson import EXAMPLES


def finished(settings):
    made = film.FrameMaker(settings.story())
    while not made.story.ending:
        made.advance()
    return made


@pytest.mark.parametrize(
    "settings",
    [
        Plane(),
        Plane(direction=0),
        Plane(direction=260, atoms=5),
        Matrix(),
        Matrix(rows=1, columns=1, sparsity=1),
        Matrix(rows=30, columns=8, sparsity=3, noise=1),
        Matrix(sparsity=60),
        Matrix(picks=[3]),
        Equation(f="0"),
        Equation(f="-1e-20x", k=1, steps=1),
        w.Rates(steps=32),
        w.Rates(f="1", steps=32),
        w.Rivals(f="(x>1)", k=1),
        w.Hypotheses(case="too few kinks"),
        w.Slots(),
        w.Coarse(rule="gauss", nodes=4, k=2),
        w.Coarse(integrals="exact (right)"),
        w.Penalty(boundary="shape function"),
        w.Projections(projection="Cholesky", k=3),
        w.Limits(steps=8, nodes=16),
        w.Limits(f="0"),
        w.Rates(f="0"),
        w.Rivals(f="0"),
        w.Zigzag(angle=90),
        w.Shortcut(),
        w.Shortcut(project="on", picks=[3]),
        w.RecoveryMap(kind="correlated"),
        w.Trial(rows=2, sparsity=9, kind="dct"),
        w.Noisy(),
        w.Cloud(atoms=4, seed=3),
        w.Puzzle(picks=[10]),
        w.Own(),
        w.Square(steps=10, width=3, k=1),
        w.Square(f="0"),
        *(Equation(f=f, steps=8) for _, f in EXAMPLES),
    ],
    ids=repr,
)
def test_frames_have_fixed_axes_and_repeat_exactly(settings):
    assert type(settings).from_shared(json.loads(json.dumps(settings.shared()))) == settings
    made = finished(settings)
    last = len(made.story.marks) - 1
    ends = {n for n in (1, last) if 0 < n <= last}
    moments = [
        Moment(0),
        *(Moment(n, phase) for n in ends for phase in (None, *range(len(made.story.phases)))),
    ]
    frames = [made.frame(moment, 1080, 1) for moment in moments]
    assert len({frame.image for frame in frames}) == len(frames)
    assert all(frame.about["panels"] == frames[0].about["panels"] for frame in frames)
    assert not any("nan" in frame.about["caption"] + frame.about["description"] for frame in frames)
    assert made.frame(moments[0], 1080, 1) == frames[0]


@pytest.mark.parametrize(("width", "density"), [(1080, 1), (1500, 1), (800, 2), (600, 1.5), (340, 3)])
def test_a_frame_has_one_pixel_for_each_of_the_screens(width, density):
    frame = finished(Matrix()).frame(Moment(2), width, density)
    assert Image.open(BytesIO(frame.image)).width == width * density
    assert all(0 < edge < 1 for panel in frame.about["panels"] for edge in panel["rectangle"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Plane(), Plane(direction=200, atoms=5)),
        (Matrix(sparsity=40), Matrix(rows=9)),
        (Equation(), Equation(f="x", k=1)),
        (w.Square(steps=2), w.Square(steps=3, width=2)),
        (w.Cloud(atoms=4), w.Cloud()),
    ],
)
def test_a_reused_sheet_keeps_nothing_of_its_last_film(first, second):
    old, fresh, reused = finished(first), finished(second), finished(second)
    old.frame(Moment(2, PROJECT if old.story.phases else None), 1080, 1)
    reused.sheet = old.sheet
    assert reused.frame(Moment(1), 1080, 1) == fresh.frame(Moment(1), 1080, 1)
    assert reused.sheet is old.sheet


def sheet_at(settings, moment):
    story = finished(settings).story
    sheet = Sheet(story.layout, 1080)
    sheet.load(story.draw)
    sheet.show(moment)
    return sheet, story.trace


def test_the_residual_drawn_is_the_true_one_times_the_printed_factor():
    sheet, trace = sheet_at(Equation(), Moment(3))
    x, drawn = sheet.axes["residual"].lines[-1].get_data()
    assert "Residual r₃ = u − u₃; magnified ×1000" in sheet.describe()
    assert_allclose(drawn, 1000 * (np.sin(x) - trace[3].u(x)), atol=1e-10)


@pytest.mark.parametrize(("phase", "chosen", "fitted"), [(SCORE, 0, 2), (CHOOSE, 1, 2), (PROJECT, 1, 3)])
def test_a_phase_shows_nothing_of_later_phases(phase, chosen, fitted):
    sheet, trace = sheet_at(Matrix(), Moment(3, phase))
    lines = {line.get_label(): line for ax in sheet.axes.values() for line in ax.lines}
    assert list(lines["chosen"].get_xdata()) == [trace[3].atom] * chosen
    assert list(lines["earlier picks"].get_ydata()) == [0, 0]
    assert_allclose(lines["found"].get_ydata(), trace[fitted].beta[list(trace[fitted].support)])
    assert "Residual r₂" in sheet.describe()


def test_work_is_done_in_slices_on_request(monkeypatch):
    clock = iter(np.arange(0, 100, 0.03))
    monkeypatch.setattr(film, "perf_counter", lambda: next(clock))
    player, replies = Demo(Equation(steps=5)).player, []
    player.send = lambda reply, images=(): replies.append((reply, images))
    frame = {"want": "frame", "step": 3, "phase": None, "width": 1080, "density": 1}
    for request in frame, {"want": "work"}, frame | {"generation": 7}, frame | {"step": 99}:
        player._answer(player, {"generation": 0} | request, [])
    early, worked, stale, impossible = replies
    assert (early[0]["progress"]["marks"][-1], early[0]["progress"]["ending"], len(early[1])) == (3, None, 1)
    assert worked[0]["progress"]["ending"].startswith("Stopped after 5 steps")
    assert not stale[1]
    assert impossible[0]["error"].startswith("This could not be shown")
