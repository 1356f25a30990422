"""Every panel of every run is read back through its tick labels, and compared with the run."""

from functools import cache
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player.drawing import Drawing
from oga_widgets.player.exports import export
from oga_widgets.player.frames import FrameMaker
from oga_widgets.plots import rulers
from oga_widgets.plots.layout import INDENT
from oga_widgets.plots.moment import Moment
from oga_widgets.plots.notation import tick_label
from oga_widgets.plots.stills import still
from oga_widgets.plots.style import ATOM, LEFTOVER
from oga_widgets.widgets.demos.given import Given

from . import panels
from .course import RUNS, begun
from .reader import exported, frame_of
from .test_traces import MAKERS, made

WIDE, PHONE = 1080, 334
OTHERS = [
    w.Plane(direction=250, atoms=5, length=0.6, angles=(10, 11, 190, 95, 300)),
    w.Matrix(rows=500, columns=2000, sparsity=3, noise=0.2),
    w.Equation(f="1/sqrt(x)", k=1, steps=6),
    w.Equation(f="-1e-20x", steps=3),
    w.Equation(f=Drawing(2.0, (0.0, 1.5, -2.0, 0.3)), steps=5),
    w.Square(f="100exp(-50((x-0.3)^2+(y-0.6)^2))", width=2, steps=4, turn=130, tilt=40),
    w.Sandbox(stop="0.3", at_left="300", at_right="280", a="1+9(x>0.2)", f="x", weights="9 at 0.1", steps=5),
    w.Sandbox(start="-1", left="slope u′", f=Drawing(2.0, (0.0, 1.5, -2.0)), activation="tanh", steps=4),
    w.Sandbox(start="100", stop="101", weights="1 at 100.3", steps=3),
    w.Shortcut(normalise="on", project="on", lengths="unequal"),
]


@cache
def frames_of(settings):
    story = begun(settings)
    story.view = settings.view
    return FrameMaker(story)


def stops(story):
    """The start, every phase of an early step, and the end."""
    last = len(story.marks) - 1
    early = min(2, last)
    phases = range(len(story.phases)) if early else ()
    return dict.fromkeys([(0, None), *((early, phase) for phase in phases), (last // 2, None), (last, None)])


def read_back(settings, frames):
    story = frames.story
    for width, chosen in (WIDE, stops(story)), (PHONE, [(min(3, len(story.marks) - 1), None)]):
        for step, phase in chosen:
            panels.check(frame_of(frames, step, phase, width), settings, story, Moment(story.marks[step], phase))


@pytest.mark.parametrize("settings", [*(kind() for kind in RUNS), *OTHERS], ids=lambda s: type(s).__name__)
def test_a_demonstration_shows_its_run(settings):
    read_back(settings, frames_of(settings))


@pytest.mark.parametrize("name", MAKERS)
def test_a_given_trace_is_shown(name):
    settings = Given(trace=made(name))
    read_back(settings, FrameMaker(settings.story().finish()))


def test_a_students_solver_is_shown():
    state = w.watch(lambda A, y, steps: ow.omp(A, y, steps, refit=False)[-1].beta).state
    state.frames.finish()
    read_back(state.settings, state.frames)


def test_step_4_of_the_model_problem():
    picture = frame_of(frames_of(w.Equation()), 4)
    (star,) = picture["scores"].markers_in(ATOM)
    (residual,) = picture["residual"].lines_in(LEFTOVER)
    assert picture["scores"].values(star)[1] == pytest.approx([-0.0018], abs=0.00005)
    assert abs(picture["residual"].values(residual)[1]).max() == pytest.approx(0.0009, abs=0.00005)


@pytest.mark.parametrize("settings", [w.Equation(), w.Matrix(), w.Shortcut()], ids=lambda s: type(s).__name__)
def test_a_change_of_scale_is_named_with_its_true_factor(settings):
    pictures = [frame_of(frames_of(settings), step)["residual"] for step in range(6)]
    factors = [panels.zoom_note(picture) for picture in pictures[1:]]
    units = [np.diff(picture.scale("y").pixel([0, 1]))[0] for picture in pictures]
    assert factors == pytest.approx([new / old for old, new in pairwise(units)], rel=0.005)
    assert set(factors) != {1}


@pytest.mark.parametrize("name", ["scores", "atom", "fit", "residual", "decay", "load"])
@pytest.mark.parametrize("falsified", [lambda value: 1.1 * value, lambda value: value or 0.1], ids=["all", "zero"])
def test_a_false_tick_is_noticed(name, falsified, monkeypatch):
    true_ticks = rulers.ticks_in_view

    def false_ticks(axis):
        is_false = axis.axis_name == "y"
        factor = 1.1 if axis.get_scale() == "log" else 1  # such an axis has no zero
        return [(at, tick_label(factor * falsified(at)) if is_false else label) for at, label in true_ticks(axis)]

    monkeypatch.setattr(rulers, "ticks_in_view", false_ticks)
    settings = w.Equation(steps=4)
    frames = FrameMaker(begun(settings))
    with pytest.raises(AssertionError, match=r"ticks|no such"):
        panels.check({name: frame_of(frames, 4)[name]}, settings, frames.story, Moment(4))


def test_a_map_that_is_upside_down_is_noticed():
    settings = OTHERS[5]
    frames = frames_of(settings)
    panel = frame_of(frames, 2)["residual"]
    panel.bitmaps = [bitmap._replace(rgba=bitmap.rgba[::-1]) for bitmap in panel.bitmaps]
    with pytest.raises(AssertionError, match="shades are false"):
        panels.check({"residual": panel}, settings, frames.story, Moment(2))


@pytest.mark.parametrize(
    ("settings", "step", "phase"),
    [(w.Equation(), 4, None), (w.Matrix(), 3, 2), (w.Puzzle(), 2, None), (w.Rivals(), 8, None)],
    ids=repr,
)
def test_an_exported_picture_shows_its_run(settings, step, phase):
    state = w.Demo(settings).state
    state.frames = frames_of(settings)
    story = state.frames.story
    picture = exported(export(state, "svg", step, phase).file, story.layout.cells())
    panels.check(picture, settings, story, Moment(story.marks[step], phase))


def test_each_frame_of_a_gif_has_the_ticks_of_its_own_step():
    """They are compared with the stills of all the steps, whose SVG is read back above."""
    state = w.Demo(w.Equation(steps=3)).state
    gif = Image.open(BytesIO(export(state, "gif").file))
    layout = state.frames.story.layout
    left, bottom, _, top = layout.cells(INDENT)["residual"].extents

    def ticks(image):
        strip = image.convert("L").resize(gif.size, Image.Resampling.BOX)
        return np.array(strip.crop((left, gif.height - top + 40, left + 58, gif.height - bottom - 40)).reduce(3), float)

    stills = [ticks(Image.open(BytesIO(still(layout, state.frames.draw, Moment(n), "png")))) for n in range(4)]
    nearest = [np.argmin([abs(ticks(frame) - own).sum() for own in stills]) for frame in ImageSequence.Iterator(gif)]
    assert nearest == [0, 1, 2, 3]
