"""The sandbox's statement, weights, folded controls and prose. verdicts/sandbox.py checks its captions."""

import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest

import oga_widgets as ow
from oga_widgets.player.drawing import Drawing
from oga_widgets.widgets import Demo, Sandbox
from oga_widgets.widgets.demos.weights import point_loads

from .course import says, told, variables
from .reader import frame_of
from .verdicts.reading import said

WEIGHT, WALL, FIN, ROD = (scene.settings for scene in Sandbox.scenes())
LIMITS = "what limits this run?"


@pytest.mark.parametrize(
    ("settings", "reading"),
    [
        (WEIGHT, "−u′′=−1−10δ(x−0.2) 0<x<1 u(0)=0 u(1)=0"),
        (FIN, "−u′′+9u=0 0<x<1 u(0)=80 u′(1)=0"),
        (ROD, "−u′′=30(x<1) 0<x<2 u′(0)=0 u(2)=20"),
        (
            Sandbox(start="-1", stop="pi", a="2+x", c="1+x^2", f="0", weights="1 at -0.5; 2-3 at 0; -1 at 1+1"),
            "−((2+x)u′)′+(1+x2)u=δ(x−(−0.5))+(2−3)δ(x)−δ(x−(1+1)) −1<x<π u(−1)=0 u(π)=0",
        ),
        (Sandbox(a="1+1", c="1", f=Drawing(1.0, (0.0, 1.0)), weights=""), "−(1+1)u′′+u=fdrawn 0<x<1 u(0)=0 u(1)=0"),
    ],
)
def test_the_equation_is_typeset_as_it_stands(settings, reading):
    statement = replace(settings, steps=1).story().statement
    parts = [re.sub(r"<.*?>|\s", "", part) for part in statement.split("</span>")[:-1]]
    assert unescape(" ".join(parts)) == reading


@pytest.mark.parametrize(
    ("text", "loads"),
    [
        (" ", {}),
        ("−2 at x = pi/4", {np.pi / 4: -2}),
        ("1 AT 0.5, 2 at 1/2 and 1e-3 at .1;", {0.5: 3, 0.1: 1e-3}),
        ("atan(1) at 0.5", {0.5: np.pi / 4}),
    ],
)
def test_weights_are_read(text, loads):
    assert point_loads(text) == loads


@pytest.mark.parametrize(
    ("name", "entry", "cause"),
    [
        ("weights", "3", "a size and a place"),
        ("weights", "1 at x", "with no x in it"),
        ("weights", "1 at 1", "give that end a slope"),
        ("weights", "1 at 2", "outside the domain"),
        ("weights", "1 at 0.1;" * 9, "the limit is 8"),
        ("a", "x - 0.5", "diffusion must be positive"),
        ("c", "-1", "reaction must be a number of at least 0"),
        ("stop", "-1", "reversed or empty"),
        ("at_left", "", "needs a number"),
    ],
)
def test_a_bad_entry_gets_its_cause_and_changes_nothing(name, entry, cause):
    demo = Demo(Sandbox(steps=1))
    demo.inputs[name].value = entry
    assert cause in demo.messages[name].value
    assert demo.settings == Sandbox(steps=1)


def test_a_weight_slides_along_the_solution_and_leaves_the_others():
    settings = Sandbox(stop="pi", weights="-10 at 0.2; pi at 1/2")
    first, second, _ = settings.handles()
    assert second.point == (0.5, settings.problem.u(0.5))
    moves = [first.move(np.array([[0, 0], [x, 7]]))["weights"] for x in (1.23456, -1, 9)]
    assert moves == [f"-10 at {place}; pi at 1/2" for place in ("1.23", "0.01", "3.13")]


@pytest.mark.parametrize(
    ("probe", "reading"),
    [("0.2", "At x = 0.2: u = −1.68, u₀ = 0"), ("1", "At x = 1: u = 0, u₀ = 0"), ("2", "x = 2 is outside the domain.")],
)
def test_u_is_read_off_without_a_new_run(probe, reading):
    demo = Demo(Sandbox(steps=1))
    story = demo.state.frames.story
    demo.inputs["probe"].value = probe
    assert demo.state.frames.story is story
    assert reading in frame_of(demo.state.frames, 0)["fit"].texts


def test_places_far_from_zero_keep_their_digits():
    story = told(Sandbox(start="100", stop="101", weights="-10 at 100.14", steps=8))
    assert any("kink at x = 100.14." in said(story, n) for n in story.marks)


def test_each_scene_says_what_to_look_for():
    state = Demo(Sandbox()).state
    for index, scene in enumerate(Sandbox.scenes()):
        state.open(scene)
        assert (state.progress()["scene"], state.progress()["look"]) == (index, scene.look)


def test_a_pinned_run_is_shown_in_the_same_way_as_the_other():
    demo = Demo(Sandbox(steps=2))
    demo.state.pin(True)
    demo.inputs["k"].value = 1
    demo.inputs["show"].value = LIMITS
    assert demo.state.pinned == Sandbox(steps=2, show=LIMITS)
    assert demo.state.progress()["look"] == "Pinned, in pale: Power k: 2."


def test_the_constant_cannot_be_displaced_by_a_pick():
    state = Demo(Sandbox(left="slope u′", right="slope u′", c="0.1", steps=3)).state
    with pytest.raises(ValueError, match="must be the constant"):
        state.pick(1, 3000)
    state.pick(2, 3000)
    assert state.frames.story.trace[2].atom == 3000


def test_the_scenes_and_the_things_to_try():
    says("sandbox", "“power 1”", "more than ten times", "18.2 °C", "19.8 °C", "7.9 °C", "less than 4 °C", "$-30$")
    relu, tanh = (told(replace(WEIGHT, activation=name)).trace[16] for name in ("ReLU", "tanh"))
    assert 1 in relu.powers
    assert tanh.errors.h1 > 10 * relu.errors.h1
    assert (np.diff([step.errors.h1 for step in told(WALL).trace]) > 0).any()
    for brick, joint in (0.8, 18.2), (8, 19.8):
        wall = told(replace(WALL, a=WALL.a.replace("0.8", str(brick)))).trace[16]
        assert round(float(wall.u(0.2)), 1) == round(20 * 2.5 / (2.5 + 0.2 / brick), 1) == joint
    tips = told(FIN).trace[16].u(1), variables("sandbox")["trace"][16].u(1), 80 / np.cosh(3)
    assert np.round(tips, 1).tolist() == [7.9] * 3
    assert replace(FIN, stop="2").problem.u(1) == pytest.approx(80 * np.cosh(3) / np.cosh(6))
    assert 80 * np.cosh(3) / np.cosh(6) < 4
    assert ROD.problem.u([0, 1]) == pytest.approx([65, 50])

    demo = Demo(ROD)
    demo.inputs["right"].value = "slope u′"
    assert "do not balance" in demo.messages["right"].value
    demo.inputs["at_right"].value = "-30"
    assert (demo.settings.right, demo.messages["right"].value) == ("slope u′", "")

    for fault, cure in ({"projection": "none"}, "Gram–Schmidt"), ({"quadrature": "midpoint", "nodes": 16}, "by cell"):
        assert cure in told(replace(WEIGHT, show=LIMITS, **fault)).ending


def test_the_smooth_neurons_are_as_the_page_and_the_docs_say():
    says("sandbox", "six widths", "$e^{-z^2}$")
    x = np.linspace(0, 2, 9)
    for name, sigma in ("tanh", np.tanh), ("gaussian", lambda z: np.exp(-(z**2))):
        step = ow.oga(ow.Poisson("x", (0, 2)), steps=3, activation=name)[-1]
        omegas = {step.dictionary.parameters(atom).omega for atom in range(259)}
        assert (len(step.scores), len(omegas - {0})) == (259, 6)
        neurons = [
            sigma(omega * x + b) / (omega * 2 / np.pi) ** 3 if omega else b + 0 * x for omega, b in step.parameters
        ]
        assert step.u(x) == pytest.approx((np.pi / 2) ** 2 * x * (2 - x) * (step.coefficients @ neurons))
