"""The dark theme: served pages and the static site follow the system, and widgets in JupyterLab follow its theme."""

import subprocess

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from oga_widgets.plots.style import PALETTE

from ..harness import COMMAND, server
from .driver import Driver

COLOURED = "scores", "atom", "fit", "leftover"
FORMULAS = " ".join(rf"${{\color{{{PALETTE[name].light}}} x_1}}$" for name in COLOURED)
PROSE = f"""# Colours

Four formulas: {FORMULAS}, a [link](colours.ipynb), `code` and a <kbd>key</kbd>.

> A quotation.

<details open><summary>More</summary>Details.</details>

| a | b |
|---|---|
| 1 | 2 |
"""
CODE = """from oga_widgets import textbook
from oga_widgets.widgets import *

Demo(Own(steps=2))  # with files, buttons and a number"""
QUIZ = 'Quiz(*(Question(ask=ask, answer=2, hint="Count.", solution="Two.") for ask in ("1 + 1?", "3 - 1?")))'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colours")
    cells = [
        nbformat.v4.new_markdown_cell(PROSE),
        nbformat.v4.new_code_cell(CODE, metadata={"tags": ["show-code"]}),
        nbformat.v4.new_code_cell(QUIZ),
        nbformat.v4.new_code_cell("source(textbook.omp)"),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "colours.ipynb")
    return folder


def rgb(name, scheme):
    return "rgb({}, {}, {})".format(*bytes.fromhex(getattr(PALETTE[name], scheme)[1:]))


def expect_theme(page, scheme, formulas, within=None):
    for index, name in enumerate(COLOURED):
        expect(page.locator(formulas).nth(index)).to_have_css("color", rgb(name, scheme))
    for card in ".oga-demo", ".oga-quiz form":
        expect(page.locator(card).first).to_have_css("background-color", rgb("paper", scheme))
    assert hard_to_read(page, within) == []


def hard_to_read(page, within=None):
    page.evaluate("scrollTo(0, 0)")  # axe passes over what has been scrolled past
    faults = Axe().run(page, context=within, options={"runOnly": ["color-contrast"]}).response["violations"]
    return [node["html"] for fault in faults for node in fault["nodes"]]


def answer_right_and_wrong(page):
    for box, answer in zip(page.get_by_label("Your number").all(), "23", strict=True):
        box.fill(answer)
        box.press("Enter")
    expect(page.locator("[data-verdict=wrong]")).to_be_visible()


def test_served_pages_follow_the_system(course, visit, tmp_path):
    with server(tmp_path, "--lessons", course) as app:
        demo = Driver(page := visit(app.lesson("colours")))
        demo.enter("steps", "0")
        refused = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"1\n2\nthree\n4\n"}
        demo.setting("signal").locator("input").set_input_files(refused)
        expect(demo.root.get_by_role("alert")).to_have_count(2)
        expect(demo.setting("signal")).to_contain_text("Not used: a.csv")
        answer_right_and_wrong(page)
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            expect_theme(page, scheme, "mjx-msub")
        demo.button("Discard").click()
        expect(demo.root.get_by_role("alert")).to_have_count(1)
        for address in app.url, f"{app.url}nothing":
            page.goto(address)
            expect(page.locator("h1")).to_have_css("color", rgb("ink", "dark"))
            assert hard_to_read(page) == []


def test_the_static_site_follows_the_system(course, visit, tmp_path):
    subprocess.run([*COMMAND, "--lessons", course, "export", tmp_path / "site"], check=True)
    Driver(page := visit((tmp_path / "site/colours.html").as_uri()))
    answer_right_and_wrong(page)
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        expect_theme(page, scheme, "msub")
        expect(page.locator(".highlight .kn").first).to_have_css("color", rgb("scores", scheme))


def test_widgets_in_jupyterlab_follow_its_theme_and_not_the_system(course, visit, tmp_path):
    with server(tmp_path, "lab", course, JUPYTER_TOKEN="test") as lab:
        page = visit(f"{lab.url}lab/tree/colours.ipynb?token=test", width=1366, height=2000)
        page.get_by_text("| Idle").wait_for(timeout=60_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        Driver(page)
        page.emulate_media(color_scheme="dark")
        expect_theme(page, "light", "mjx-msub", ".oga-demo, .oga-quiz")
        page.emulate_media(color_scheme="light")
        for item in "Settings", "Theme", "JupyterLab Dark":
            page.locator(".lm-MenuBar, .lm-Menu").get_by_text(item, exact=True).click()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        expect_theme(page, "dark", "mjx-msub", ".oga-demo, .oga-quiz")
        page.goto("about:blank")
