"""What is typed into a control, and what a link holds."""

import pytest

from oga_widgets.widgets import Demo, Equation, Matrix, Square, Zigzag


def typed(demo, name, text):
    demo.inputs[name].children[1].value = text
    return getattr(demo.settings, name), demo.messages[name].value


@pytest.mark.parametrize(("text", "noise"), [("20%", 0.2), ("20", 0.2), (" 2,5 %", 0.025), ("0.5%", 0.005), ("0", 0)])
def test_a_percentage_beside_a_slider_is_read_as_one(text, noise):
    demo = Demo(Matrix(noise=0.7))
    assert typed(demo, "noise", text) == (noise, "")
    slider, box = demo.inputs["noise"].children
    assert (slider.value, box.value) == (noise, f"{100 * noise:g}%")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0.2", "Write 0.2% or 20%"), ("120%", "from 0% to 100%"), ("nan", "from 0% to"), ("<b>", "“&lt;b&gt;” is not")],
)
def test_a_bad_entry_beside_a_slider_is_not_trimmed(text, cause):
    demo = Demo(Matrix(noise=0.7))
    noise, message = typed(demo, "noise", text)
    assert noise == 0.7
    assert cause in message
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
