"""What is typed into a control, and what a link holds."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

import comm
import pytest
from ipywidgets import Widget

from oga_widgets.player.controls import Choice, Dragged, DraggedTuple, Menu, Slider, Typed, Whole
from oga_widgets.player.drawing import Drawable, Drawing
from oga_widgets.player.form import Form
from oga_widgets.player.settings import Settings
from oga_widgets.player.state import DemoState
from oga_widgets.player.upload import Data, Upload
from oga_widgets.widgets import Demo, Equation, Matrix, Square, Zigzag

TENT = Drawing(2.0, (0.0, 1.5, 0.0))


@dataclass(frozen=True, kw_only=True)
class Handled(Settings):
    turn: Annotated[float, Dragged("Turn", 0, 360)] = 0
    point: Annotated[tuple, DraggedTuple("Point", -1, 1, count=2)] = (0, 0)

    def story(self):
        return Zigzag().story()


@dataclass(frozen=True, kw_only=True)
class Sketch(Handled):
    f: Annotated[str | Drawing, Drawable("f(x)", (("a line", "x"),), hint="type, then Enter")] = "x"
    share: Annotated[float, Slider("Share", 0, 1, 0.1, ".0%")] = 0.5
    steps: Annotated[int, Whole("Steps", 1, 9, hint="up to 9")] = 3


def typed(demo, name, text):
    demo.inputs[name].value = text
    return getattr(demo.settings, name), demo.messages[name].value


def with_messages(demo):
    return {name for name, message in demo.messages.items() if message.value}


def through_json(settings):
    return type(settings).from_shared(json.loads(json.dumps(settings.shared())))


@pytest.mark.parametrize(("text", "noise"), [("20%", 0.2), ("20", 0.2), (" 2,5 %", 0.025), ("0.5%", 0.005), ("0", 0)])
def test_a_percentage_beside_a_slider_is_read_as_one(text, noise):
    demo = Demo(Matrix(noise=0.7))
    assert typed(demo, "noise", text) == (noise, "")
    assert demo.inputs["noise"].value == noise


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0.2", "Write 0.2% or 20%"), ("120%", "from 0% to 100%"), ("nan", "from 0% to"), ("<b>", "“&lt;b&gt;” is not")],
)
def test_a_bad_entry_beside_a_slider_is_not_trimmed(text, cause):
    demo = Demo(Matrix(noise=0.7))
    noise, message = typed(demo, "noise", text)
    assert noise == 0.7
    assert cause in message
    assert demo.inputs["noise"].value == text
    assert typed(demo, "noise", "70%") == (0.7, "")


def test_degrees_beside_a_slider():
    demo = Demo(Zigzag())
    assert typed(demo, "angle", "32,5°") == (32.5, "")
    assert "from 10 to 90" in typed(demo, "angle", "5")[1]


@pytest.mark.parametrize(
    ("kind", "stored", "meant"),
    [
        (Equation, "10e^-200(x-1)^2", "10e^-200*(x-1)^2"),
        (Equation, "e^2sin(x) + 2^3(x+1)", "e^2*sin(x) + 2^3*(x+1)"),
        (Square, "e^-xy", "e^-x*y"),
        (Equation, "SIN(X)", "SIN(X)"),
    ],
)
def test_a_link_of_format_1_keeps_the_meaning_of_its_formula(kind, stored, meant):
    assert kind.from_shared({"f": stored}).f == meant


@pytest.mark.parametrize(("bad", "cause"), [("1/x", "cannot be integrated"), ("sin(", "does not use this entry")])
def test_a_bad_entry_stays_and_holds_up_no_other(bad, cause):
    demo = Demo(Equation(steps=2))
    demo.inputs["f"].value = bad
    demo.inputs["k"].value = 3
    assert demo.settings == Equation(k=3, steps=2)
    assert (demo.inputs["f"].value, with_messages(demo)) == (bad, {"f"})
    assert cause in demo.messages["f"].value
    demo.inputs["f"].value = "x"
    assert (with_messages(demo), demo.settings) == (set(), Equation(f="x", k=3, steps=2))


@pytest.mark.parametrize(
    ("first", "second"), [(("sparsity", 201), ("columns", 300)), (("columns", 3), ("sparsity", 2))]
)
def test_entries_that_are_only_bad_together_take_effect_together(first, second):
    demo = Demo(Matrix())
    assert typed(demo, *first)[1]
    assert demo.settings == Matrix()
    typed(demo, *second)
    assert (with_messages(demo), demo.settings) == (set(), Matrix(**dict([first, second])))


@pytest.mark.parametrize("seed", range(4))
def test_every_control_shows_the_picture_or_a_message_and_none_is_held_up(seed):
    def is_good(rows, columns, sparsity, noise):
        return 1 <= rows <= 500 and 1 <= sparsity <= columns <= 2000 and 0 <= noise <= 1

    menus = {"rows": [0, 8, 20], "columns": [0, 3, 9, 30], "sparsity": [0, 2, 5, 12, 40], "noise": [0, 0.3, 2]}
    random, demo = Random(seed), Demo(Matrix(rows=8, columns=9))
    for _ in range(100):
        name = random.choice(list(menus))
        demo.inputs[name].value = random.choice(menus[name])
        shown = {name: getattr(demo.settings, name) for name in menus}
        unused = {name: demo.inputs[name].value for name in menus if demo.inputs[name].value != shown[name]}
        assert unused.keys() <= with_messages(demo)
        assert bool(unused) == bool(with_messages(demo))
        for name, entry in unused.items():
            assert not is_good(**shown | {name: entry})
        assert not (unused and is_good(**shown | unused))


def test_picks_survive_the_steps_box_even_beside_a_bad_entry():
    demo = Demo(Equation(steps=2, picks=(7000,)))
    demo.inputs["f"].value = "sin("
    demo.inputs["steps"].value = 3
    assert demo.settings == Equation(steps=3, picks=(7000,))
    demo.inputs["k"].value = 3
    assert demo.settings == Equation(steps=3, k=3)


def test_a_handle_sends_only_what_it_changed_and_a_link_replaces_everything(monkeypatch):
    monkeypatch.setattr(comm, "create_comm", comm.DummyComm)  # once ipykernel is imported, its comms send nothing
    state = DemoState("Sketch", Sketch(), [])
    form = Form(state)
    state.watchers.clear()
    form.inputs["steps"].value = 99
    sent = []
    monkeypatch.setattr(Widget, "_send", lambda _, message, buffers=None: sent.append(message["state"]))
    state.change(replace(state.settings, share=0.55, turn=3))
    form.follow(replaced=False)
    assert (sent, with_messages(form)) == ([{"value": 0.55}], {"steps"})
    state.change(replace(state.settings, f=TENT))
    form.follow(replaced=False)
    sent.clear()
    state.change(replace(state.settings, f=TENT._replace(reach=3)))
    form.follow(replaced=False)
    assert sent == []
    form.follow(replaced=True)
    assert (form.inputs["steps"].value, with_messages(form)) == (3, set())


def test_a_drawing_stays_until_a_good_formula_or_an_example_replaces_it():
    demo = Demo(Sketch(f=TENT))
    menu, box, reading = demo.children[0].children[0].children
    drawn = "your own", "", "drawn by hand", f"{len(TENT.heights)} points, joined by lines."
    assert (menu.label, box.value, box.placeholder, reading.value) == drawn
    demo.inputs["steps"].value = 4
    assert demo.settings == Sketch(f=TENT, steps=4) == through_json(demo.settings)
    menu.label = "a line"
    assert (demo.settings.f, box.placeholder) == ("x", "")
    box.value = ""
    demo.state.change(Sketch(f=TENT))
    assert (menu.label, box.value, box.placeholder, reading.value) == drawn
    assert typed(demo, "f", "2x") == ("2x", "")


def test_emptying_the_box_after_a_bad_formula_goes_back_to_the_drawing():
    class Checked(Sketch):
        def story(self):
            return super().story() if self.f == TENT else Equation(f=self.f).story()

    demo = Demo(Checked(f=TENT))
    assert typed(demo, "f", "sin(")[1]
    assert typed(demo, "f", "") == (TENT, "")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"f": [1, [0]]}, "2 to 129 heights, not 1"),
        ({"f": [1, [0] * 130]}, "2 to 129 heights, not 130"),
        ({"f": [0, [0, 0]]}, "The reach"),
        ({"f": [1e101, [0, 0]]}, "The reach"),
        ({"f": [1, [0, -1.5]]}, "Each height"),
        ({"f": [1, [0, float("nan")]]}, "Each height"),
        ({"f": [1, [0, "1"]]}, "Each height"),
        ({"f": [1, "00"]}, "a formula, or a drawing"),
        ({"f": None}, "a formula, or a drawing"),
        ({"turn": 361}, "Turn must be a number from 0 to 360"),
        ({"point": [0, 0, 0]}, "Point must be a list of 2 numbers"),
        ({"point": "00"}, "Point must be a list of 2 numbers"),
        ({"point": [0, 2]}, "Each number of “Point”"),
    ],
)
def test_a_link_cannot_hold_what_no_handle_could_make(values, cause):
    with pytest.raises(ValueError, match=cause):
        Sketch.from_shared(values)


def test_settings_that_only_handles_change_have_no_controls():
    demo = Demo(Handled(turn=30, point=(0.5, -1)))
    assert (demo.inputs, demo.children) == ({}, (demo.player,))
    assert through_json(demo.settings) == demo.settings


@pytest.mark.parametrize(
    ("control", "value", "phrase"),
    [
        (Choice("Power k", (2, 3)), 3, "Power k: 3"),
        (Menu("δ", (1e-5,)), 1e-5, "δ: 10⁻⁵"),
        (Slider("Noise", 0, 1, 0.01, ".0%"), 0.2, "Noise: 20%"),
        (Whole("Steps", 1, 256, hint="up to 256"), 32, "Steps: 32"),
        (Typed("f(x)", hint="type, then Enter"), "sin(x)", "f(x) = sin(x)"),
        (Drawable("f(x)"), TENT, "f(x) drawn by hand"),
        (Upload("Signal y"), Data("data.csv", [1]), "Signal y: data.csv"),
        (Upload("Signal y"), None, "Signal y: no file"),
        (DraggedTuple("y", -1, 1, 2), (0.12345, -1.0), "y: (0.123, −1)"),
    ],
)
def test_a_setting_in_the_users_words(control, value, phrase):
    assert control.phrase(value) == phrase


def test_hints_stand_after_the_labels():
    inputs = Demo(Sketch()).inputs
    assert (inputs["f"].description, inputs["steps"].description) == ("f(x): type, then Enter", "Steps, up to 9")


def test_a_control_costs_two_models(monkeypatch):
    state, made = DemoState("Matrix", Matrix(), []), []
    monkeypatch.setattr(Widget, "_widget_construction_callback", made.append)
    Form(state)
    assert len(made) == 1 + 2 * len(Matrix.controls())
