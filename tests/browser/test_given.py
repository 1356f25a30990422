"""A lesson that shows a trace of its own: as a table, as a figure and in the player."""

import nbformat
from playwright.sync_api import expect

from ..harness import server
from .driver import Driver

CELLS = [
    "import oga_widgets as ow\nfrom oga_widgets.widgets import Demo\n"
    "trace = ow.oga(ow.Poisson('1/sqrt(x)'), k=3, steps=6, rule='gain')\ntrace",
    "ow.plot(trace, 4)",
    "Demo(trace)",
]


def test_a_trace_is_tabulated_plotted_played_and_linked(tmp_path, visit):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "mine.ipynb")
    with server(tmp_path, "--lessons", tmp_path) as app:
        page = visit(app.lesson("mine"))
        demo = Driver(page)
        expect(page.locator("tbody tr")).to_have_count(7)
        expect(page.locator("img[src^='data:image/png']")).to_have_count(1)
        expect(demo.root.locator(".oga-controls")).to_be_hidden()
        expect(demo.button("Pin")).to_be_hidden()

        demo.press("ArrowRight", 1)
        picture = demo.press("ArrowRight", 2)
        demo.button("Link").click()
        link = demo.notice.get_by_role("textbox").input_value()
        page.goto("about:blank")
        page.goto(link)
        assert Driver(page).at(2) == picture
        page.goto(app.url)
