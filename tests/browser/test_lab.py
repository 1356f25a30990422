from ..harness import server
from .driver import Driver


def test_the_player_works_in_jupyterlab(visit, tmp_path):
    with server(tmp_path, "lab", "course", JUPYTER_TOKEN="test") as lab:
        page = visit(f"{lab.url}lab/tree/2a_oga_poisson.ipynb?token=test")
        page.get_by_text("| Idle").wait_for(timeout=60_000)
        page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
        page.keyboard.press("Control+Enter")
        demo = Driver(page)
        cells = page.locator(".jp-Cell").count()
        start = demo.picture()
        assert demo.press("ArrowRight", 1) != start
        assert demo.press("ArrowLeft", 0) == start
        demo.player.press("x")  # JupyterLab's key for cutting a cell
        demo.enter("f", "x^2")
        assert demo.generation(1) != start
        assert page.locator(".jp-Cell").count() >= cells
        page.goto("about:blank")
