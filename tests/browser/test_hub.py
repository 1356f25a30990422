"""The shipped configuration, on a real JupyterHub with a made-up login."""

from playwright.sync_api import expect

from ..harness import ROOT, answers, free_port, running, until
from .driver import Driver

TEST_ONLY = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/campus/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}"
c.Spawner.args += ["--allow-root", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
"""


def test_the_lessons_work_under_a_hubs_prefix(visit, tmp_path):
    ports = [free_port() for _ in range(3)]
    shipped = (ROOT / "docs/jupyterhub_config.py").read_text()
    (tmp_path / "jupyterhub_config.py").write_text(shipped + TEST_ONLY.format(ports=ports, home=tmp_path / "home"))
    with running(tmp_path, ["jupyterhub"]) as hub:
        until(lambda: hub.printed("is now running") and answers("127.0.0.1", ports[0]), 60)
        page = visit(f"http://127.0.0.1:{ports[0]}/campus/")
        page.get_by_label("Username").fill("student")
        page.get_by_label("Password").press("Enter")
        page.get_by_role("link", name="Solving Poisson").click(timeout=60_000)
        demo = Driver(page)
        assert "/campus/user/student/course/2a_oga_poisson.ipynb" in page.url
        assert demo.picture() != demo.press("ArrowRight", 1)
        demo.enter("f", "x")
        demo.generation(1)
        expect(page.locator("mjx-container").first).to_be_visible()
        assert "Write it yourself" not in page.inner_text("body")
        page.get_by_role("link", name="Greedy approximation").click()
        expect(page.locator(".oga-lessons a")).to_have_count(8)
        assert (tmp_path / "home/oga-lessons/1a_omp.ipynb").exists()  # for JupyterLab
        page.goto("about:blank")
