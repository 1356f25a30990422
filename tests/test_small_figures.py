"""Small figures as a lecturer writes them: with the public names, and ordinary calls of Matplotlib."""

from dataclasses import dataclass
from typing import Annotated
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

from oga_widgets.plots.key import text_width
from oga_widgets.widgets import (
    ATOM,
    FIT,
    Choice,
    Demo,
    Formula,
    Handle,
    Layout,
    Settings,
    Slider,
    SmallFigure,
    Story,
    Typed,
)

from .course import ask
from .reader import assembled, layers_of, tick_value

X = np.linspace(1, 4, 7)


def figure_of(*drawings):
    @dataclass(frozen=True, kw_only=True)
    class Mine(SmallFigure):
        which: Annotated[int, Choice("Drawing", tuple(range(len(drawings))))] = 0

        def draw(self, ax):
            drawings[self.which](ax)

        def caption(self):
            return "Mine."

    return Mine


def reply(demo):
    return ask(demo, "frame", step=0, phase=None, width=780)


def layers(demo):
    answer = reply(demo)
    return layers_of(answer["backdrop"], answer["frame"])


def drawn(draw):
    answer = reply(Demo(figure_of(draw)()))
    return assembled(answer["backdrop"], answer["frame"])["main"]


def test_lines_points_bars_and_areas():
    drawn(lambda ax: ax.plot(X, 1e6 + X**2, color=FIT)).has_line(FIT, X, 1e6 + X**2)
    drawn(lambda ax: ax.scatter(X, -1e-9 * X, color=ATOM)).has_markers(ATOM, X, -1e-9 * X)
    bars = drawn(lambda ax: ax.bar([1, 2], [3, -4], width=0.5, color=FIT))
    bars.has_line(FIT, [1.75, 2.25, 2.25, 1.75], [0, 0, -4, -4])
    area = drawn(lambda ax: ax.fill_between([0, 1], [1, 2], [3, 5], color=FIT))
    (stamp,) = area.markers_in(FIT)  # Matplotlib draws a lone shape as a marker
    corners = area.values(stamp._replace(points=stamp.points + stamp.outline))
    assert set(zip(*np.round(corners, 1).tolist(), strict=True)) == {(0, 1), (0, 3), (1, 2), (1, 5)}


def test_named_bars_stand_over_their_names():
    panel = drawn(lambda ax: (ax.bar(["OMP", "MP"], [3, 4], color=FIT), ax.text("MP", 2, "worse")))
    assert [label for label, _ in panel.ticks["x"]] == ["OMP", "MP"]
    assert_allclose(
        [bar.points[:, 0].mean() for bar in panel.lines_in(FIT)], [x for _, x in panel.ticks["x"]], atol=0.1
    )
    assert panel.words[-1].x == panel.ticks["x"][1][1]


@pytest.mark.parametrize("y", [10.0 ** (-3 * X), 2 + X], ids=["many decades", "no whole decade"])
def test_logarithmic_axes(y):
    panel = drawn(lambda ax: ax.loglog(X**5, y, color=FIT))
    panel.log = "xy"
    panel.has_line(FIT, X**5, y)


def test_a_circle_is_round_with_and_without_axes():
    turn = np.linspace(0, 2 * np.pi, 41)

    def circle(ax):
        ax.plot(7 * np.cos(turn), 7 * np.sin(turn), color=FIT, label="the circle")
        ax.set_aspect("equal")

    drawn(circle).has_line(FIT, 7 * np.cos(turn), 7 * np.sin(turn))
    for panel in drawn(circle), drawn(lambda ax: (circle(ax), ax.set_axis_off())):
        left, top, right, bottom = panel.box
        assert_allclose(np.ptp(panel.lines_in(FIT)[0].points, axis=0), (bottom - top) / 1.1, atol=0.3)
        assert right - left == pytest.approx(bottom - top, abs=0.2)


@pytest.mark.parametrize("origin", ["upper", "lower"])
@pytest.mark.parametrize("interpolation", [None, "nearest"])
def test_an_image_is_the_right_way_up(origin, interpolation):
    greys = np.array([[0, 50, 100], [150, 200, 250]])
    style = {"cmap": "gray", "vmin": 0, "vmax": 255, "origin": origin, "interpolation": interpolation}
    panel = drawn(lambda ax: ax.imshow(greys, **style))
    ((rgba, x, y),) = panel.bitmaps
    for (row, column), grey in np.ndenumerate(greys):
        ((across, down),) = panel.pixels([column], [row])
        assert rgba[..., 0].flat[np.hypot(x - across, y - down).argmin()] == pytest.approx(grey, abs=1)


def test_an_annotation_points_at_its_point_and_lines_of_text_rise_from_their_foot():
    def draw(ax):
        ax.plot(X, X)
        ax.annotate("here", (2, 2), (3, 1), arrowprops={"arrowstyle": "-", "color": ATOM, "shrinkB": 0})
        ax.text(1, 3, "one\ntwo", va="bottom")

    demo = Demo(figure_of(draw)())
    panel = drawn(draw)
    places = {words.text: words for words in panel.words}
    assert places["here"].x == pytest.approx(panel.scale("x").pixel(3), abs=0.2)
    assert places["one"].y < places["two"].y < panel.scale("y").pixel(3)
    (arrow,) = (layer["svg"] for layer in layers(demo) if "here" in layer["svg"])
    tip = ElementTree.fromstring(f"<g>{arrow}</g>").find(".//path").get("d").split()[-2:]
    assert_allclose([np.array(tip, float)], panel.pixels([2], [2]), atol=0.2)


@pytest.mark.parametrize("own_legend", [False, True])
def test_a_labelled_line_has_one_key(own_legend):
    panel = drawn(lambda ax: (ax.plot(X, X, label="rising"), own_legend and ax.legend()))
    assert panel.texts.count("rising") == 1


def labelled(words):
    def draw(ax):
        ax.plot(X, X, label=words)
        ax.set(title=words, xlabel=words, ylabel=words)
        ax.set_xticks([2], [words])
        ax.text(2, 2, words)

    return draw


@pytest.mark.parametrize("words", ["<b>\"a\" & 'b'</b>", "it costs $5", r"from \$5 to \$6", "]]><script>"])
def test_text_stays_text(words):
    panel = drawn(labelled(words))
    assert [*panel.texts, panel.ticks["x"][0][0]] == [words.replace("\\", "")] * 6


def test_mathematics_is_typeset_wherever_it_stands():
    plain, typeset = (layers(Demo(figure_of(labelled(words))())) for words in ("x", r"$\sqrt{x}$"))
    changed = [new["svg"] for old, new in zip(plain, typeset, strict=True) if old != new]
    assert len(changed) == 5  # the title, the key, the ticks, the text, and the labels of both axes
    assert not [svg for svg in changed if "<text" in svg or "<path" not in svg]


def test_ticks_that_should_be_zero_say_so():
    panel = drawn(lambda ax: (ax.plot(X, X - 2), ax.set_yticks(np.arange(-0.3, 0.35, 0.1))))
    assert [tick_value(label) for label, _ in panel.ticks["y"]] == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]


def test_nothing_of_one_drawing_stays_in_the_next():
    def elaborate(ax):
        ax.loglog(X, X, label="first")
        ax.set(ylabel="y", xlabel="x", title="Elaborate", xticks=[1, 3], aspect=2, ylim=(9, 1))
        ax.set_prop_cycle(color=["red"])
        ax.grid()
        ax.legend()
        ax.margins(0.4)
        ax.spines["top"].set_visible(True)

    kind = figure_of(elaborate, lambda ax: ax.set_axis_off(), lambda ax: ax.plot(X, -X))
    for first in 0, 1:
        demo = Demo(kind(which=first))
        layers(demo)
        demo.inputs["which"].value = 2
        assert layers(demo) == layers(Demo(kind(which=2)))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda ax: {}["height"], "Mine.draw raised KeyError: 'height'"),
        (lambda ax: ax.plot([1, 2], [1]), "Mine.draw raised ValueError: x and y must have same first dimension"),
        (lambda ax: ax.twinx(), "Mine.draw adds axes"),
        (lambda ax: ax.figure.colorbar(ax.imshow([[1]]), cax=ax.inset_axes((1, 0, 0.1, 1))), "Mine.draw adds axes"),
    ],
)
def test_a_drawing_that_fails_says_why_and_the_next_one_is_shown(draw, message):
    demo = Demo(figure_of(draw, lambda ax: ax.plot(X, X))())
    assert reply(demo)["error"].startswith(message)
    demo.inputs["which"].value = 1
    assert reply(demo)["frame"]["caption"] == "Mine."


def text_starts(panel, words):
    """Where right-aligned words begin, in a font as wide as Matplotlib's."""
    return panel.box[0] - text_width(words) * 96 / 72 - 6


def test_the_left_margin_holds_long_tick_labels():
    def bars(ax):
        ax.barh(["Conjugate gradients", "Multigrid"], [3, 4], color=FIT)

    (ruler,) = (layer["svg"] for layer in layers(Demo(figure_of(bars)())) if "Multigrid" in layer["svg"])
    clipped_at = float(ElementTree.fromstring(ruler).get("x"))
    assert text_starts(drawn(bars), "Conjugate gradients") >= max(clipped_at, 0)
    panel = drawn(lambda ax: (ax.plot(X, 1000 + X / 1000, color=FIT), ax.set_ylabel("mass")))
    panel.has_line(FIT, X, 1000 + X / 1000)
    (label,) = (words for words in panel.words if words.text == "mass")
    assert 10 <= label.x <= min(text_starts(panel, tick) for tick, _ in panel.ticks["y"])


def test_a_long_title_is_wrapped_and_stays_in_the_picture():
    title = " ".join(["Monomials of increasing degree on the unit interval"] * 3)
    panel = drawn(lambda ax: (ax.plot(X, X), ax.set_title(title)))
    assert " ".join(panel.texts) == title
    assert len(panel.texts) > 1
    assert min(words.y for words in panel.words) > 10


def test_points_and_areas_get_a_key_too():
    panel = drawn(lambda ax: (ax.plot(X, X, label="a"), ax.scatter(X, X, label="b"), ax.fill_between(X, X, label="c")))
    assert panel.texts == ["a", "b", "c"]


def test_black_follows_the_theme():
    demo = Demo(figure_of(lambda ax: (ax.plot(X, X, "k"), ax.annotate("", (2, 2), (3, 1), arrowprops={})))())
    svg = "".join(layer["svg"] for layer in layers(demo))
    assert "#000000" not in svg
    assert svg.count("stroke:var(--oga-ink)") == 2


def run_of(panels):
    class Mine(Story):
        layout = Layout(("main",), ratios=(1,), height=300)

        def unfold(self):
            yield from range(3)

        def panels(self, axes):
            return panels(axes["main"])

        def caption(self, moment):
            return "Mine."

    class Run(Settings):
        def story(self):
            return Mine()

    return Demo(Run())


def test_a_run_shows_the_titles_and_labels_that_matplotlib_is_given():
    def panels(ax):
        ax.set(title="Bisection", xlabel="x", ylabel="f(x)")
        yield lambda moment: moment.n and ax.set_title(f"Step {moment.n}")

    demo = run_of(panels)
    for step, title in enumerate(["Bisection", "Step 1", "Step 2"]):
        answer = ask(demo, "frame", step=step, phase=None, width=780)
        assert sorted(assembled(answer["backdrop"], answer["frame"])["main"].texts) == [title, "f(x)", "x"]


def test_slips_of_an_author_are_named():
    class Undecorated(figure_of(print)):
        peak: Annotated[float, Slider("Peak", 0, 1, 0.1, ".1f")] = 0.5

    class Misplaced(figure_of(lambda ax: None)):
        def handles(self):
            return [Handle("The peak", "left", (0, 0), dict)]

    class OnePanel(figure_of(print)):
        panels = "main"

    for slip, message in (
        (Undecorated, "needs @dataclass"),
        (lambda: Demo(Misplaced), r"write Misplaced\(\)"),
        (lambda: Demo(OnePanel()), "with the comma"),
        (lambda: Layout("guess decay", (1, 1), 300), "with the comma"),
        (lambda: Layout(("guess decay",), (1,), 300), "as many names"),
    ):
        with pytest.raises(ValueError, match=message):
            slip()
    assert "the panels are main" in reply(Demo(Misplaced()))["error"]
    assert "must yield" in reply(run_of(lambda ax: print))["error"]
    assert "A step added" in reply(run_of(lambda ax: [lambda moment: ax.plot(X, X)]))["error"]


def test_a_typed_formula_is_checked_before_it_reaches_the_drawing():
    @dataclass(frozen=True, kw_only=True)
    class Density(figure_of(print)):
        p: Annotated[str, Typed("Density p(x)")] = "x"

        def draw(self, ax):
            ax.plot(X, Formula(self.p)(X), color=FIT)

    demo = Demo(Density())
    for entry in "2x", "sin(", "__import__('os')":
        demo.inputs["p"].value = entry
        answer = reply(demo)
        assembled(answer["backdrop"], answer["frame"])["main"].has_line(FIT, X, 2 * X)
        assert bool(demo.messages["p"].value) == (entry != "2x")
