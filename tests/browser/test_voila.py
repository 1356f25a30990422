import re
from functools import partial
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from oga_widgets.server.lessons import CORE, lessons

from ..harness import until
from .driver import Driver, kernel_of, serious_faults
from .student import check_predictions

STRETCHES_WITHOUT_A_FIGURE = """() => {
  const figures = [...document.querySelectorAll(".oga-demo")].map((figure) => figure.getBoundingClientRect());
  const page = document.documentElement.getBoundingClientRect();
  const ends = [page.top, ...figures.map((figure) => figure.bottom)];
  const starts = [...figures.map((figure) => figure.top), page.top + document.documentElement.scrollHeight];
  return starts.map((start, i) => start - ends[i]);
}"""


def test_the_start_page_links_to_every_lesson(app, visit):
    page = visit(app.url)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Greedy approximation")
    links = page.locator(".oga-lessons a").evaluate_all("links => links.map(link => link.href)")
    assert links == [app.lesson(lesson.name) for lesson in lessons()]
    assert serious_faults(page) == []
    assert page.locator(".oga-sketch").count() == 1 + len(links)
    assert page.locator("animate").count() == 0  # this page prefers reduced motion
    page.get_by_role("button", name="Pause").click()
    network = page.locator(".oga-hero path").last
    outline = network.evaluate("path => getComputedStyle(path).d")
    until(lambda: network.evaluate("path => getComputedStyle(path).d") != outline)


@pytest.mark.parametrize("lesson", [lesson.name for lesson in lessons()])
def test_every_demonstration_steps_fits_the_screen_and_is_accessible(app, visit, lesson):
    page = visit(app.lesson(lesson))
    first = Driver(page)
    page.evaluate("scrollTo(0, 0)")
    assert first.svg.bounding_box()["y"] < 480  # after the first words, and perhaps a prediction
    for index in range(page.locator(".oga-demo").count()):
        demo = Driver(page, index)
        start = demo.picture()
        if demo.is_small_figure():
            expect(demo.button("Forward")).to_be_hidden()
            touch(demo, start)
        elif demo.button("Start").count():  # long work waits, shows its progress, and can be stopped
            demo.button("Start").click()
            expect(demo.player).not_to_have_attribute("data-frame", "0")
            demo.player.evaluate("player => player.querySelector('.oga-work:not([hidden])')?.click()")
            assert demo.picture() != start
        else:
            assert demo.press("ArrowRight", 1) != start
            assert demo.press("ArrowLeft", 0) == start
        assert len(demo.svg.get_attribute("aria-label")) > 30
        box = demo.root.bounding_box()
        assert box["width"] <= 1366
        assert box["height"] <= 650  # what a browser's own bars leave of 768
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if lesson in CORE:
        assert max(page.evaluate(STRETCHES_WITHOUT_A_FIGURE)) < 700
    assert page.locator("mjx-container").count() > 5
    if lesson != "sandbox":
        assert page.locator(".oga-quiz math").count() > 5
        assert page.locator(".oga-quiz form").count() >= 2
        assert page.locator(".oga-predict").count() == page.locator(".oga-answer").count() > 0
    assert page.locator(".jp-OutputArea pre").filter(has_text="Traceback").count() == 0
    assert page.locator("mjx-merror, [data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert not re.search(r"\$|In JupyterLab|error when executing", page.inner_text("body"))
    assert serious_faults(page) == []


def touch(figure, start):
    """Use the first thing that a small figure offers, if it offers any."""
    dragged = figure.root.locator(".oga-handle, .oga-slider [type=range]")
    pressed = figure.root.locator(".widget-toggle-button:not(.mod-active)")
    if dragged.count():
        dragged.first.press("Shift+ArrowRight")
    elif pressed.count():
        pressed.first.click()
    else:
        return
    assert figure.generation(1) != start


def test_an_answer_stays_folded_until_its_own_prediction_is_made(app, visit):
    check_predictions(visit(app.lesson("1a_omp")))


def test_transport_by_mouse_and_keys(released, visit):
    page = visit(released.lesson("1a_omp"))
    plane = Driver(page)
    page.keyboard.press("ArrowRight")  # nothing has the focus, so the player in view takes the key
    plane.at(1)

    demo = Driver(page, 1)
    pictures = [demo.picture()] + [demo.click("Forward", n) for n in range(1, 6)]
    assert len(set(pictures)) == 6
    expect(demo.caption).to_contain_text("Stopped after 5 steps: the residual is zero")
    assert demo.press("ArrowRight", 5) == pictures[5]
    assert demo.click("Back", 4) == pictures[4]
    expect(demo.caption).not_to_contain_text("Stopped")
    demo.player.get_by_role("slider").fill("2")
    assert demo.at(2) == pictures[2]
    assert demo.click("Reset", 0) == pictures[0]
    assert demo.press("End", 5) == pictures[5]

    demo.player.get_by_role("slider").fill("3")
    demo.click("Play", 5)
    expect(demo.player.get_by_role("button", name="Play")).to_be_visible()

    demo.press("Home", 0)
    demo.press("p", 0)
    phases = []
    for frame, name in enumerate(["score", "choose", "project", "residual", "score"], start=1):
        phases.append(demo.press("ArrowRight", frame))
        expect(demo.player.locator(".oga-phases [aria-pressed=true]")).to_contain_text(name)
    assert len(set(phases)) == 5
    expect(demo.caption).to_contain_text("Atoms chosen earlier score 0.")
    assert demo.click("Whole steps", 2) == pictures[2]
    plane.at(1)  # the other demonstration has not moved

    demo.enter("sparsity", "201")
    expect(demo.setting("sparsity").get_by_role("alert")).to_contain_text("from 1 to 200")
    demo.enter("columns", "300")
    assert demo.generation(1) != pictures[2]
    expect(demo.root.get_by_role("alert")).to_have_count(0)


def test_typed_formulas_good_and_bad(released, visit):
    demo = Driver(visit(released.lesson("2a_oga_poisson")))
    sine = demo.press("End", 32)
    demo.enter("f", "2x + (x>1)")
    good = demo.generation(1)
    assert good != sine
    expect(demo.setting("f").locator("option:checked")).to_have_text("your own")

    for name, text, cause in [
        ("f", "sin(x", "brackets do not match"),
        ("f", "log(x-1)", "not a finite number"),
        ("f", "<img src=x>", "Unexpected “<”"),
        ("steps", "1000000", "from 1 to 256"),
        ("steps", "2.5", "not 2.5"),
    ]:
        demo.enter(name, text)
        expect(demo.setting(name).get_by_role("alert")).to_contain_text(cause)
        assert demo.generation(1) == good
    demo.enter("steps", "32")
    demo.setting("f").locator("select").select_option("one arch")
    assert demo.generation(2) == sine

    demo.setting("k").get_by_role("button", name="5").click()
    demo.generation(3)
    demo.enter("steps", "256")  # more than one slice of work; the player stays at the end as the run grows
    expect(demo.caption).to_contain_text(re.compile(r"Stopped after 1\d\d steps: .*round-off"))


def test_leaving_a_page_ends_its_kernel(released, visit):
    page = visit(released.lesson("1a_omp"))
    Driver(page)
    kernel = kernel_of(page)
    assert kernel in released.kernels()
    page.goto(released.url)
    assert until(lambda: kernel not in released.kernels(), 10)


def test_a_missing_page_leads_back_to_the_lessons(app, visit):
    page = visit(app.lesson("no_such_lesson"))
    expect(page.get_by_role("link", name="list of lessons")).to_have_attribute("href", "/")
    assert "Traceback" not in page.content()


def test_only_local_names_are_answered(app):
    with pytest.raises(HTTPError, match="403"):
        urlopen(Request(app.url, headers={"Host": "elsewhere.example"}))


def test_widgets_appear_if_their_models_arrive_just_as_the_wait_for_them_ends(released, visit):
    page = visit("about:blank")
    held = []

    def hold_back_the_models(socket):
        def pass_on(message):
            if isinstance(message, bytes) and b'"update_states"' in message:
                held.append(partial(socket.send, message))
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/channels*", hold_back_the_models)
    page.clock.set_fixed_time(1000)  # in seconds; timers still run
    page.goto(released.lesson("1a_omp"))
    page.wait_for_function("window.jupyterapp")
    page.clock.pause_at(1001)
    send_the_models, *_ = until(lambda: page.title() and held)  # asking the page lets the socket's messages through
    send_the_models()
    until(lambda: page.evaluate("jupyterapp.widgetManager._restoredStatus"))
    page.clock.set_system_time(1003)
    page.clock.resume()
    expect(page.locator(".oga-demo")).to_have_count(3)
    Driver(page).click("Forward", 1)
