"""The shipped configuration, on a real JupyterHub with a made-up login."""

import pytest
from playwright.sync_api import expect

from ..harness import hub
from ..stranger import PUBLIC, leave_work, open_routes, recording, sees_the_picture
from .driver import Driver, kernel_of
from .student import answer_lesson_2a, expect_answers_to_2a


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    leave_work(folder / "student")
    with hub(folder, f"c.Spawner.cmd = {recording(folder / 'routes', 'jupyterhub.singleuser')}") as running:
        yield running


def log_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").press("Enter")
    page.locator(".oga-lessons").wait_for(timeout=60_000)
    return page


def test_only_the_student_sees_the_students_files(campus, visit):
    page = log_in(visit(campus.url), "student")
    url = f"{campus.url}user/student/"
    sees_the_picture(page, f"{url}voila/render/diary.ipynb")
    answered = open_routes(url, campus.folder / "routes", campus.folder / "student", kernel_of(page))
    assert answered <= PUBLIC


def test_the_lessons_work_under_a_hubs_prefix(campus, visit):
    page = log_in(visit(campus.url), "student")
    page.get_by_role("link", name="Solving Poisson").click(timeout=60_000)
    demo = Driver(page, "Equation")
    assert "/campus/user/student/course/2a_oga_poisson.ipynb" in page.url
    assert demo.picture() != demo.press("ArrowRight", 1)
    demo.enter("f", "x")
    demo.generation(1)
    expect(page.locator("mjx-container").first).to_be_visible()
    assert "In JupyterLab" not in page.inner_text("body")
    page.get_by_role("link", name="Greedy approximation").click()
    expect(page.locator(".oga-lessons a")).to_have_count(11)
    assert (campus.folder / "student/oga-lessons/1a_omp.ipynb").exists()  # for JupyterLab
    page.goto("about:blank")


def test_answers_survive_a_reload_and_stay_with_their_user(campus, visit):
    lesson = f"{campus.url}hub/user-redirect/course/2a_oga_poisson.ipynb"
    page = log_in(visit(campus.url), "student")
    page.goto(lesson)
    answer_lesson_2a(page)
    page.reload()
    expect_answers_to_2a(page)
    page.goto(f"{campus.url}hub/logout")
    log_in(page, "neighbour").goto(lesson)
    expect(page.get_by_label("Your number").first).to_have_value("", timeout=60_000)
    expect(page.locator(".oga-quiz :checked")).to_have_count(0)
    page.goto("about:blank")
