"""A Jupyter Server extension that keeps a user's files behind the login.

Installing Voila adds the route voila/files/ to every Jupyter server, and that route asks for no login. Here it is
handed to Jupyter's own files/, which does. So a notebook's images still show, to their owner alone.
"""

from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_escape
from tornado import web


class OwnFile(JupyterHandler):
    @web.authenticated
    def get(self, path: str) -> None:
        self.redirect(f"{self.base_url}files/{url_escape(path)}")

    head = get


def guard_files(server: ServerApp) -> None:
    """The first route that matches wins. Extensions load in the order of their names, so this one precedes Voila's."""
    server.web_app.add_handlers(".*$", [(f"{server.base_url}voila/files/(.*)", OwnFile)])


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]


_load_jupyter_server_extension = guard_files
