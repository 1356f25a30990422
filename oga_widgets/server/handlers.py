"""The start page and the lessons, as both the app and a JupyterHub serve them."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from traitlets.config import Config
from voila.tornado.handler import TornadoVoilaHandler

from ..player.theme import THEME_CSS
from .lessons import LAB_ONLY, lessons
from .pages import page

CAUSES = {
    403: "This page needs the whole link that your lecturer handed out, with its token.",
    404: "There is no such page.",
    503: "All the places are taken just now. This page tries again by itself, and opens as soon as one is free.",
}


def lesson_config(folder: Path, home: str, token: str = "") -> Config:
    """What Voila needs to know in order to show a notebook as a lesson."""
    return Config(
        VoilaConfiguration={
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "strip_sources": False,  # the template shows only the cells tagged show-code
            # With these two unset, Voila uses the MathJax that it carries, and not one from the internet.
            "page_config_hook": lambda config, **_: config | {"fullMathjaxUrl": None, "mathjaxConfig": None},
            "resources": {"lessons": lessons(folder), "home": home, "token": token, "theme_css": THEME_CSS},
        },
        TagRemovePreprocessor={"remove_cell_tags": {LAB_ONLY}},
    )


class Polite(web.RequestHandler):
    """Errors are pages that name the cause, never tracebacks."""

    def write_error(self, status_code: int, **_details: Any) -> None:
        cause = CAUSES.get(status_code, "This page could not be opened.")
        self.finish(page("error.html", cause=cause, status=status_code, home=self.settings["oga_home"]))


class StartPage(Polite, JupyterHandler):
    def initialize(self, folder: Path, prefix: str) -> None:
        self._context = {"lessons": lessons(folder), "prefix": prefix, "suffix": ".ipynb"}

    @web.authenticated
    def get(self) -> None:
        self.finish(page("start.html", **self._context))


class LessonPage(Polite, TornadoVoilaHandler):
    async def prepare(self, **options: Any) -> None:
        await TornadoVoilaHandler.prepare(self, **options)
        self.xsrf_token  # noqa: B018  (sets the cookie without which a closing tab may not end its kernel)
