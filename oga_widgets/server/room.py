"""Who is in the room. Each open lesson has a kernel of its own, which only the browser that opened it may reach."""

import asyncio
import os
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from .handlers import LessonPage, Polite

COOKIE = "oga-visitor"


class Room:
    def __init__(self, kernels: Any, places: int) -> None:
        self._kernels, self._places = kernels, places
        self._owners: dict[str, str] = {}
        self._arriving: set[object] = set()
        self._door = asyncio.Semaphore(os.cpu_count() or 1)  # a crowd is served in turn, not all at a crawl

    @asynccontextmanager
    async def place(self, visit: object) -> AsyncIterator[None]:
        """Hold a place while the visit's page is made."""
        self._owners = {kernel: owner for kernel, owner in self._owners.items() if kernel in self._kernels}
        if len(self._owners) + len(self._arriving) >= self._places:
            raise web.HTTPError(503)
        self._arriving.add(visit)
        try:
            async with self._door:
                yield
        finally:
            self._arriving.discard(visit)

    def hand_over(self, visit: object, kernel: str, visitor: str) -> None:
        self._arriving.discard(visit)
        self._owners[kernel] = visitor
        self._kernels.get_kernel(kernel).last_activity = datetime.now(UTC)  # a preheated one has been idle for long

    def owns(self, visitor: str | None, kernel: str) -> bool:
        return visitor is not None and secrets.compare_digest(self._owners.get(kernel, "").encode(), visitor.encode())


class Invited(Polite):
    """The token is in the link, so there is no page for logging in."""

    def get_login_url(self) -> str:
        raise web.HTTPError(403)


class Missing(Invited, JupyterHandler):
    """Only those with the token learn which lessons there are not, and so which there are."""

    @web.authenticated
    def get(self) -> None:
        raise web.HTTPError(404)


class RoomLesson(Invited, LessonPage):
    _visitor: str | None = None
    _left = False

    @web.authenticated
    async def get(self, path: str) -> None:
        self._visitor = self.get_cookie(COOKIE) or secrets.token_urlsafe()
        self.set_cookie(COOKIE, self._visitor, httponly=True, samesite="Lax")
        async with self.settings["oga_room"].place(self):
            if not self._left:
                await super().get(path)  # type: ignore[misc]

    def write(self, chunk: Any) -> None:
        """Preheated or not, a page names its kernel once."""
        if self._visitor and (kernel := re.search(r'"kernelId": "([\w-]+)"', chunk)):
            self.settings["oga_room"].hand_over(self, kernel[1], self._visitor)
        super().write(chunk)

    def on_connection_close(self) -> None:
        self._left = True


class OwnKernel(Polite, JupyterHandler):
    """For the handlers whose address holds a kernel."""

    async def prepare(self, *arguments: Any, **options: Any) -> None:
        await super().prepare(*arguments, **options)  # type: ignore[misc]
        kernel = self.path_kwargs.get("kernel_id") or self.path_args[0]
        if not self.settings["oga_room"].owns(self.get_cookie(COOKIE) or None, kernel):
            raise web.HTTPError(403)
