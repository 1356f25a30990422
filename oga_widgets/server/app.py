"""Voila, set up to serve the lessons and nothing else, to one person or to a class, with no need of the internet."""

import logging
import os
import re
import secrets
import shutil
import signal
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

from jupyter_client.localinterfaces import public_ips
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from . import forking
from .handlers import Polite, StartPage, lesson_config
from .lessons import CORE, lessons
from .pages import TEMPLATES
from .room import Invited, Missing, OwnKernel, Room, RoomLesson

LOCAL = "127.0.0.1"
SPARE = 2  # places beyond the students': the lecturer's, and one for a page that is being reloaded
KERNEL_MB = 70 if sys.platform == "linux" else 120
ASSETS = "/voila/templates/", "/voila/static/", "/voila/api/themes/", "/voila/labextensions/"
KERNELS = "/api/kernels/", "/voila/api/shutdown/"


class KernelSocket(KernelWebsocketHandler):
    """In place of Voila's own, which can hang the server if a client falls back to the older wire format."""

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # a frame should not wait for the acknowledgement of the message before it
        await super().open(kernel_id)


class Course(Voila):
    template_paths: list[str]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(TEMPLATES), *self.template_paths]

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        room = Room(self.kernel_manager, self.config.Room.places)
        return settings | {
            "oga_room": room,
            "oga_home": "/",
            "allow_remote_access": bool(self.token),
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        """Of Voila's routes only the scripts, the lessons and the visitor's own kernel are kept: no other file."""
        folder = Path(self.root_dir)
        start = type("StartPage", (Invited, StartPage), {})
        routes: list[tuple[Any, ...]] = [("/", start, {"folder": folder, "prefix": "voila/render/"})]
        for path, handler, *options in super().init_handlers():
            if handler is TornadoVoilaHandler:
                names = "|".join(re.escape(lesson.name).replace("\\ ", "%20") for lesson in lessons(folder))
                routes.append((rf"/voila/render/((?:{names})\.ipynb)", RoomLesson, *options))
            elif path.startswith(KERNELS):
                base = KernelSocket if path.endswith("/channels") else handler
                routes.append((path, type(base.__name__, (OwnKernel, base), {}), *options))
            elif path.startswith(ASSETS):
                routes.append((path, type(handler.__name__, (Polite, handler), {}), *options))
        return [*routes, (".*", Missing)]

    def stop(self) -> None:
        """The kernels hold nothing to save. Voila would wait for each, and finish preheating new ones first."""
        for kernel in self.kernel_manager.list_kernel_ids():
            if process := self.kernel_manager.get_kernel(kernel).provisioner.process:
                process.kill()
                process.wait()
        shutil.rmtree(self.connection_dir, ignore_errors=True)
        print("Stopped.", flush=True)
        os._exit(0)  # without the complaints of the tasks that are left waiting

    def launch_browser(self) -> None:
        """Voila calls this once it has a port."""
        query = f"?token={self.token}" * bool(self.token)
        hosts = (public_ips() or [LOCAL]) if self.ip == "0.0.0.0" else [f"[{self.ip}]" if ":" in self.ip else self.ip]
        links = [f"http://{host}:{self.port}/{query}" for host in hosts]
        places, waiting = self.config.Room.places, self.config.Room.preheated
        print("The link to hand out:" if self.token else "The lessons are at:", *links, sep="\n    ")
        print(f"There is room for {places} open lessons, and {waiting} more are kept preheated.", end=" ")
        print(
            f"When full, that takes about {(places + waiting) * KERNEL_MB / 1000:.1f} GB. Ctrl-C stops it.", flush=True
        )
        if self.config.Room.browse:
            Thread(target=webbrowser.open, args=links[:1], daemon=True).start()


def serve(folder: Path, host: str, port: int, students: int | None, open_browser: bool) -> None:
    """Run until interrupted. A busy port gives way to a free one nearby."""
    token = "" if host == LOCAL else secrets.token_hex(16)
    students = students or (30 if token else 6)  # one person may well have a few tabs open
    pool = min(-(-students // 8), 4)
    pools = {f"{lesson.name}.ipynb": {"pool_size": pool} for lesson in lessons(folder) if lesson.name in CORE}
    config = lesson_config(folder, home="/", token=token)
    config.merge(
        Config(
            Room={"places": students + SPARE, "preheated": pool * len(pools), "browse": open_browser},
            Voila={
                "ip": host,
                "port": port,
                "token": token,
                "open_browser": True,
                "log_level": "ERROR",
                "root_dir": str(folder),
                "config_file_paths": [],  # a voila.json that happens to lie around is not meant for this app
            },
            VoilaConfiguration={"preheat_kernel": True},
            # A refill waits until the page that took the last kernel has loaded.
            VoilaKernelManager={"kernel_pools_config": {"default": {"pool_size": 0}, **pools}, "fill_delay": 3},
            # A tab that closes without a word frees its kernel too. An open page keeps it, however idle.
            MappingKernelManager={"cull_idle_timeout": 45, "cull_interval": 15},
            KernelManager={"autorestart": False},  # a new kernel would not know the page's widgets
        )
    )
    if sys.platform == "linux":
        config.KernelManager.transport = "ipc"  # sockets in a private folder, which other accounts cannot reach
        config.KernelProvisionerFactory.default_provisioner_name = forking.NAME
    logging.getLogger("tornado").setLevel(logging.ERROR)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a script may have started this with Ctrl-C ignored
    Course.launch_instance(argv=[], config=config)
