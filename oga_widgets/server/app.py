"""Voila, set up to serve the lessons on this machine alone, with pages that need no network."""

from pathlib import Path
from typing import Any

from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from .lessons import LAB_ONLY, lessons

TEMPLATES = Path(__file__).parent / "templates"


class LessonPage(TornadoVoilaHandler):
    async def prepare(self) -> None:
        await super().prepare()
        self.xsrf_token  # noqa: B018  (sets the cookie without which a closing tab may not end its kernel)


class Course(Voila):
    template_paths: list[str]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (path, LessonPage if handler is TornadoVoilaHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(TEMPLATES), *self.template_paths]

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        settings["voila_jinja2_env"].globals["lessons"] = lessons(Path(self.root_dir))
        return settings


def serve(port: int, open_browser: bool, folder: Path) -> None:
    """Run until interrupted. A busy port gives way to a free one nearby."""
    config = Config(
        Voila={
            "ip": "127.0.0.1",
            "port": port,
            "open_browser": open_browser,
            "root_dir": str(folder),
            "config_file_paths": [],  # a voila.json that happens to lie around is not meant for this app
            "tornado_settings": {"allow_remote_access": False},
        },
        VoilaConfiguration={
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "strip_sources": False,  # the template shows only the cells tagged show-code
            "file_allowlist": [],
            "resources": {"lessons": lessons(folder)},
        },
        TagRemovePreprocessor={"remove_cell_tags": {LAB_ONLY}},
        MappingKernelManager={"cull_idle_timeout": 600, "cull_interval": 60},  # only those with no open page
    )
    Course.launch_instance(argv=[], config=config)
