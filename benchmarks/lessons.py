"""Every demonstration in Chromium under Voila: its first picture, a step, and a change of its first setting."""

import tempfile
from pathlib import Path
from statistics import median

from oga_widgets.server.lessons import CORE, lessons
from tests.browser.driver import Driver
from tests.harness import chromium, server, write_lesson

from .player import SCREEN, STOPWATCH, lap
from .timing import heading, row

FIRST = """
window.first = {};
new MutationObserver(() => {
  for (const [name, selector] of [["picture", ".oga-poster svg, [data-frame]"], ["player", "[data-frame]"]])
    if (!(name in first) && document.querySelector(selector))
      (first[name] = 0), requestAnimationFrame(() => (first[name] = performance.now()));
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-frame"]});
"""


def change(demo):
    """Another choice, a typed number or formula, or one notch of a slider."""
    controls = demo.root.locator(".oga-controls")
    if (box := controls.locator(".oga-setting-f .oga-formula input")).count():
        box.fill(f"{box.input_value()} + x")
        return lap(demo.page, box, "Enter", rest=0)
    if (box := controls.locator("input[type=number]")).count():
        box.last.fill(str(int(box.last.input_value()) + 1))
        return lap(demo.page, box.last, "Enter", rest=0)
    if (button := controls.locator(".widget-toggle-button:not(.mod-active)")).count():
        return lap(demo.page, button.first, "Enter", rest=0)
    return lap(demo.page, controls.get_by_role("slider").first, "ArrowRight", rest=0)


def small_figures():
    """What they add to the wait for a lesson's first demonstration."""
    heading("Small figures, in milliseconds", "lesson", "player ready, median of 7")
    first = "from oga_widgets.widgets import *\nDemo(Equation())"
    pages = {"one demonstration": [first], "and eight small figures": [first, *["Demo(Neuron())", "Demo(Space())"] * 4]}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for i, sources in enumerate(pages.values()):
            write_lesson(Path(folder, f"page{i}.ipynb"), *sources)
        with server(folder, "--lessons", folder) as app:
            for i, name in enumerate(pages):
                row(name, f"{median(player_ready(browser, app, f'page{i}') for _ in range(7)):.0f}")


def player_ready(browser, app, lesson):
    app.settle(kernels=0)
    page = browser.new_page(**SCREEN)
    page.add_init_script(FIRST)
    page.goto(app.lesson(lesson))
    page.wait_for_function("first.player")
    time = page.evaluate("first.player")
    page.goto(app.url)
    page.close()
    return time


def main():
    every_lesson()
    small_figures()


def every_lesson():
    heading(
        "Every lesson, with an empty browser cache, in milliseconds",
        "lesson",
        "first picture",
        "player ready",
        "each run: step / changed setting",
        "small figures: changed setting, median / worst",
    )
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, server(folder) as app:
        for lesson in lessons():
            app.settle(kernels=len(CORE))
            page = browser.new_page(**SCREEN)
            page.add_init_script(FIRST)
            page.goto(app.lesson(lesson.name))
            Driver(page)
            app.settle(kernels=len(CORE) + 1)
            page.evaluate(STOPWATCH)
            results, changes = [], []
            for index in range(page.locator(".oga-demo").count()):
                demo = Driver(page, index)
                if demo.is_small_figure():
                    changes += [change(demo)] if demo.root.locator(".oga-controls").count() else []
                    continue
                if demo.button("Start").count():
                    demo.button("Start").click()
                    demo.picture()
                    demo.press("Home", 0)
                page.wait_for_timeout(500)
                presses = min(8, int(demo.player.get_by_role("slider").get_attribute("max")))
                step = median(lap(page, demo.player, "ArrowRight", rest=200) for _ in range(presses))
                results.append(f"{step:.0f} / {change(demo):.0f}")
                demo.picture()
            first = page.evaluate("first")
            row(
                lesson.name + " (preheated)" * (lesson.name in CORE),
                f"{first['picture']:.0f}",
                f"{first['player']:.0f}",
                ", ".join(results),
                f"{median(changes):.0f} / {max(changes):.0f}" if changes else "none",
            )
            page.goto(app.url)
            page.close()
