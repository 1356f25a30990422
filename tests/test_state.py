"""Scenes, picks, pins, links, uploads and exports, without a browser."""

import json
from io import BytesIO

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.player.exports import export
from oga_widgets.player.upload import File
from oga_widgets.plots.figure import INDENT
from oga_widgets.plots.moment import SCORE, Moment
from oga_widgets.plots.notation import number

KINDS = [kind for kind in map(vars(w).get, w.__all__) if hasattr(kind, "scenes")]


def finished(state):
    while state.frames.unfinished:
        state.frames.advance()
    return state


def described(state, n):
    return finished(state).frames.frame(Moment(n), 1080, 1).about["description"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_demonstration_opens_on_a_scene(kind):
    scenes = kind.scenes()
    assert scenes[0].settings == kind()
    assert all(0 < len(scene.look) < 100 and type(scene.settings) is kind for scene in scenes)


def test_picking_undoing_and_greedys_curve():
    state = w.Demo(w.Matrix()).state
    greedy = state.frames.story.trace
    state.pick(2, 7)
    assert state.settings.picks == (greedy[1].atom, 7)
    assert state.progress()["goto"] == {"step": 3, "phase": SCORE, "picked": True}
    assert f"greedy, in y: {greedy[2].residual_norm / greedy[0].residual_norm:.2f}" in described(state, 2)
    assert state.frames.story.caption(Moment(2)).startswith("g₂ is your pick, column 7")
    with pytest.raises(ValueError, match="scores zero"):
        state.pick(3, 7)
    state.undo()
    assert state.frames.story.trace.support == greedy.support


def test_a_pinned_run_stays_and_a_link_restores_everything():
    demo, other = w.Demo(w.Equation(steps=8)), w.Demo(w.Equation())
    demo.state.pin(True)
    demo.inputs["k"].value = 3
    demo.state.pick(1, 5000 + 2000)
    assert f"pinned, H¹: {number(ow.oga(ow.Poisson(), 2, 8)[8].errors.h1, 2)}" in described(demo.state, 8)
    assert other.settings == w.Equation()
    other.state.restore(json.loads(json.dumps(demo.state.progress()["state"])))
    assert (other.inputs["k"].value, other.settings) == (3, demo.settings)
    assert described(other.state, 8) == described(demo.state, 8)
    assert other.state.name != demo.state.name


@pytest.mark.parametrize(
    "values", [None, [], {"rows": 10**6}, {"nothing": 1}, {"picks": [3, 3]}, {"picks": "a"}, {"picks": [999]}]
)
def test_a_link_that_does_not_fit_changes_nothing(values):
    state = w.Demo(w.Matrix()).state
    with pytest.raises(ValueError, match=r"settings|whole number|adds nothing"):
        state.restore({"settings": values})
    assert (state.settings, state.generation) == (w.Matrix(), 0)


def test_own_data_is_used_and_stays_out_of_links(tmp_path):
    demo, (A, y, beta) = w.Demo(w.Own()), ow.planted(30, 50, 3)
    for name, array in ("matrix", A), ("signal", y):
        np.savetxt(tmp_path / f"{name}.csv", array, delimiter=";")
        content = (tmp_path / f"{name}.csv").read_bytes()
        demo.inputs[name].take(File(f"{name}.csv", len(content), content))
        assert ("no signal yet" in demo.messages["matrix"].value) == (name == "matrix")
    assert_allclose(demo.state.frames.story.finish().trace[-1].beta, beta, atol=1e-12)
    demo.state.pick(1, 0)
    demo.state.pin(True)
    settings = {"picks": [], "atoms": "cosines + spikes", "steps": 12}
    assert demo.state.progress()["state"] == {"settings": settings, "pinned": None, "private": True}
    with pytest.raises(ValueError, match="not settings"):
        demo.state.restore({"settings": {"signal": [1, 2]}})


def test_pictures_and_animations():
    state = finished(w.Demo(w.Matrix()).state)
    svg, pdf, png, gif = (export(state, kind, Moment(3)).file for kind in ("svg", "pdf", "png", "gif"))
    assert "Residual r₃".encode() in svg
    assert pdf.startswith(b"%PDF")
    assert Image.open(BytesIO(gif)).n_frames == 6
    exported, shown = Image.open(BytesIO(png)).convert("L"), state.frames.show(Moment(3), 1080, 2).image().convert("L")
    layout = state.frames.story.layout

    def without_indents(image, indent):
        extents = (2 * cell.extents for cell in layout.cells(indent).values())
        panels = (image.crop((x0, image.height - y1, x1, image.height - y0)) for x0, y0, x1, y1 in extents)
        return np.concatenate([np.array(panel.reduce(8), float).ravel() for panel in panels])

    assert abs(without_indents(exported, INDENT) - without_indents(shown, 0)).mean() < 1
    assert (
        Image.open(BytesIO(export(finished(w.Demo(w.Matrix(sparsity=60)).state), "gif", Moment(0)).file)).n_frames == 65
    )
