"""A Jupyter Server extension for a JupyterHub: each user gets a copy of the lessons, and their pages under course/."""

from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from voila.configuration import VoilaConfiguration
from voila.paths import collect_template_paths

from .files import guard_files
from .handlers import LessonPage, StartPage, lesson_config
from .lessons import COPIES, copy_lessons
from .pages import TEMPLATES


class OwnCopy(LessonPage):
    async def get(self, path: str) -> None:
        await super().get(f"{COPIES}/{path}")  # type: ignore[misc]


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Voila's own extension serves the scripts and the kernels, and the hub sees to logging in."""
    guard_files(server)  # first, so that it holds even if the lessons cannot be read
    copy_lessons(folder := Path(server.root_dir, COPIES))
    server.web_app.settings["oga_home"] = home = f"{server.base_url}course/"
    config = lesson_config(folder, home)
    voila = {
        "config": config,
        "voila_configuration": VoilaConfiguration(config=config),
        "template_paths": [str(TEMPLATES), *collect_template_paths(["voila", "nbconvert"], "lab")],
    }
    routes = [(f"{home}?", StartPage, {"folder": folder, "prefix": home}), (rf"{home}([^/]+\.ipynb)", OwnCopy, voila)]
    server.web_app.add_handlers(".*$", routes)
