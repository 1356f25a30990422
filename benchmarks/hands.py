"""The core lessons in Chromium under Voila at pixel density 2: frames, motion, drags and changed settings."""

import tempfile
from time import perf_counter

import numpy as np

from oga_widgets import widgets as w
from oga_widgets.player.frames import FrameMaker
from oga_widgets.server.lessons import CORE
from tests.browser.driver import Driver
from tests.harness import chromium, server

from .player import SCREEN, STOPWATCH, lap
from .timing import heading, row

MOVES = 120  # of the pointer in one drag, one for each frame of the screen

# Each move of the pointer is answered by the first request that leaves after it, once that request's frame is painted.
DRAG_CLOCK = """() => {
  window.waits = [];
  let unsent = [], sent = [];
  addEventListener("pointerrawupdate", (event) => event.buttons && unsent.push(event.timeStamp), true);
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (text.includes('"want":"drag"')) sent.push(...unsent.splice(0));
    return send.call(this, data);
  };
  addEventListener("oga-paint", () => {
    const answered = sent.splice(0);
    requestAnimationFrame(() => waits.push(...answered.map((time) => performance.now() - time)));
  }, true);
}"""

# The times between the screen's frames while a picture moves.
MOTION_CLOCK = """() => {
  window.gaps = [];
  let last = null;
  requestAnimationFrame(function tick(now) {
    const isMoving = document.querySelector('[data-moving="true"]');
    if (isMoving && last) gaps.push(now - last);
    last = isMoving ? now : null;
    requestAnimationFrame(tick);
  });
}"""


def spread(times):
    return f"{np.median(times):.0f} / {np.percentile(times, 95):.0f}"


def frame_times(settings):
    """Milliseconds in the kernel for every frame of a run, phases included."""
    frames = FrameMaker(settings.story(), settings.handles())
    frames.finish()
    frames.frame(0, None, 1080)
    times = []
    for phases in (None,), range(4):
        for step in range(1, len(frames.story.marks)):
            for phase in phases:
                start = perf_counter()
                frames.frame(step, phase, 1080)
                times.append(1000 * (perf_counter() - start))
    return times


def motion(demo, steps):
    """Frames a second, and the share of them that came late."""
    demo.press("Home", 0)
    demo.page.evaluate("gaps.length = 0")
    for step in [*range(1, steps + 1), *range(steps - 1, -1, -1)]:
        demo.press("ArrowRight" if step > int(demo.player.get_attribute("data-frame")) else "ArrowLeft", step)
    gaps = np.array(demo.page.evaluate("gaps"))
    return f"{1000 / gaps.mean():.1f} a second; {np.mean(gaps > 25):.1%} late"


def drag(demo, path):
    """`path(t)` is the pointer's way from the middle of the first handle, in pixels, for t from 0 to 1."""
    demo.player.scroll_into_view_if_needed()
    box = demo.player.locator(".oga-handle").first.bounding_box()
    middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    mouse = demo.page.mouse
    mouse.move(*middle + path(0))
    demo.page.evaluate("waits.length = 0")
    mouse.down()
    for t in np.linspace(0, 1, MOVES):
        mouse.move(*middle + path(t))
    mouse.up()
    demo.picture()
    return spread(demo.page.evaluate("waits"))


def circle(t):
    return 60 * np.array([np.cos(7 * t) - 1, np.sin(7 * t)])


def wave(t):
    return np.array([200 * t - 100, 50 * np.sin(9 * t)])


def changes(demo, name, values):
    box = demo.box(name)
    times = []
    for value in values:
        box.fill(str(value))
        times.append(lap(demo.page, box, "Enter", rest=700))
    return spread(times)


def lesson(browser, app, name, *kinds):
    app.settle(kernels=len(CORE))
    page = browser.new_page(**SCREEN)
    page.goto(app.lesson(name))
    demos = [Driver(page, kind) for kind in kinds]
    app.settle(kernels=len(CORE) + 1)
    for clock in STOPWATCH, DRAG_CLOCK, MOTION_CLOCK:
        page.evaluate(clock)
    return page, demos


def leave(page):
    """That ends its kernel. The start page will not do, since its pictures would keep moving."""
    page.goto("about:blank")


def main():
    heading("The core lessons at pixel density 2", "measure", "milliseconds, median / p95")
    for settings in w.Plane(), w.Matrix(), w.Puzzle(), w.Equation(), w.Equation(k=3, steps=256):
        times = frame_times(settings)
        name = f"{type(settings).__name__}, {len(times) // 5} steps"
        row(f"a frame in the kernel: {name}", f"{np.median(times):.1f} / {np.percentile(times, 95):.1f}")

    with tempfile.TemporaryDirectory() as folder, chromium() as browser, server(folder) as app:
        page, (plane, matrix, space) = lesson(browser, app, "1a_omp", "Plane", "Matrix", "Space")
        row("motion: Matrix", motion(matrix, 5))
        plane.press("End", 2)
        row("dragging y in the plane", drag(plane, circle))
        row("turning the space", drag(space, circle))
        plane.player.scroll_into_view_if_needed()
        row("a changed setting: Plane", changes(plane, "direction", range(15, 360, 23)))
        matrix.press("End", 5)
        row("a changed setting: Matrix", changes(matrix, "seed", range(1, 16)))
        leave(page)

        page, (equation, neuron) = lesson(browser, app, "2a_oga_poisson", "Equation", "Neuron")
        equation.click("One arch", 0)
        row("motion: Equation", motion(equation, 12))
        equation.press("End", 32)
        row("a changed setting: Equation", changes(equation, "f", [f"sin({n}x)+abs(x-{n}/9)" for n in range(2, 17)]))
        row("drawing a load", drag(equation, wave))
        row("sliding a kink", drag(neuron, circle))
        leave(page)

        page, (square,) = lesson(browser, app, "2d_poisson_2d", "Square")
        square.press("End", 49)
        row("turning the membrane", drag(square, circle))
        leave(page)

        page, (sandbox,) = lesson(browser, app, "sandbox", "Sandbox")
        sandbox.press("End", 16)
        row("dragging a weight, in the sandbox", drag(sandbox, circle))
        row("a changed setting: Sandbox", changes(sandbox, "a", [f"1+{n}(x>{n}/17)" for n in range(2, 17)]))
        leave(page)
