"""The static site, from a disk and from a web host."""

import subprocess
import sys
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from oga_widgets.server.lessons import lessons
from oga_widgets.site.folder import deliver

from ..harness import COMMAND, answers, free_port, running, until
from .driver import Driver, serious_faults
from .student import answer_lesson_2a, expect_answers_to_2a


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "my courses" / "greedy"
    subprocess.run([*COMMAND, "export", folder], check=True)
    assert sum(path.stat().st_size for path in folder.rglob("*.*")) < 60e6
    return folder


@pytest.mark.parametrize("lesson", [lesson.name for lesson in lessons()])
def test_every_scene_can_be_stepped_from_a_disk(site, visit, lesson):
    page, loaded = visit((site / "index.html").as_uri()), []
    page.on("request", lambda request: loaded.append(request.url))
    page.locator(f"a[href='{lesson}.html']").click()
    Driver(page)
    assert sum((site / url2pathname(url.removeprefix("file://"))).stat().st_size for url in loaded) < 3e6
    for index in range(page.locator(".oga-demo").count()):
        demo = Driver(page, index)
        for generation, scene in enumerate(demo.player.locator(".oga-scenes button").all(), start=1):
            scene.click()
            demo.generation(generation)
            if demo.button("Start").count():
                demo.button("Start").click()
            demo.player.press("End")
            expect(demo.player.locator(".oga-ending")).not_to_be_empty()
            assert demo.picture() != demo.press("Home", 0)
        expect(demo.root).to_contain_text("run the app")
        expect(demo.button("Pin")).to_be_hidden()
    assert page.locator("math").count() > 5
    assert not {"$", "\\"} & set(page.inner_text("main"))
    assert page.locator("a[href$='.ipynb']").count() == 0
    assert serious_faults(page) == []


def test_phases_and_links_under_a_sub_path(site, visit):
    port = free_port()
    with running(site.parents[1], [sys.executable, "-m", "http.server", port, "--bind", "127.0.0.1"]):
        until(lambda: answers("127.0.0.1", port))
        demo = Driver(visit(f"http://127.0.0.1:{port}/my courses/greedy/2a_oga_poisson.html"))
        demo.click("Narrow load", 32)
        demo.press("Home", 0)
        demo.press("p", 0)
        pictures = [demo.press("ArrowRight", n) for n in range(1, 15)]
        assert len(set(pictures)) == 14
        expect(demo.player.locator(".oga-count")).to_have_text("Step 5 of 32")  # three steps had phases
        demo.button("Link").click()
        assert Driver(visit(demo.root.get_by_role("textbox", name="Link").input_value())).at(14) == pictures[-1]


def test_answers_survive_a_reload_from_a_disk(site, visit):
    page = visit((site / "2a_oga_poisson.html").as_uri())
    answer_lesson_2a(page)
    page.reload()
    expect_answers_to_2a(page)


def test_an_export_replaces_only_its_own_files(tmp_path):
    (new := tmp_path / "new").mkdir()
    (target := tmp_path / "target").mkdir()
    for name in "index.html", "old.html":
        (new / name).write_text("first")
    (target / "mine.html").write_text("mine")
    deliver(new, target)
    (new / "old.html").unlink()
    (new / "index.html").write_text("second")
    deliver(new, target)
    assert {path.name: path.read_text() for path in target.glob("*.html")} == {
        "index.html": "second",
        "mine.html": "mine",
    }

    (target / "index.html").write_text("edited")
    refusal = subprocess.run([*COMMAND, "export", target], capture_output=True, text=True)
    assert "index.html was not written by an export, or has been changed" in refusal.stderr
    assert (refusal.returncode, (target / "index.html").read_text()) == (2, "edited")
