"""The player's half in the kernel. It answers requests; stepping, playing and keys live in static/player.js."""

import logging
from typing import Any

import anywidget

from ..plots.moment import Moment
from .assets import PLAYER_CSS, PLAYER_JS, joined
from .director import Director
from .exports import export


class Player(anywidget.AnyWidget):
    _esm = joined(*PLAYER_JS, "controls.js", "kernel.js")
    _css = joined(*PLAYER_CSS, "controls.css")

    def __init__(self, director: Director) -> None:
        super().__init__()
        self.director = director
        director.watchers.append(lambda: self.send({"progress": director.progress()}))
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        reply: dict[str, Any] = {}
        try:
            # A request about an earlier film is dropped: the progress in the reply brings the browser up to date.
            if request.get("generation", self.director.generation) == self.director.generation:
                reply = self._do(request) or {}
        except Exception as error:  # the browser waits for an answer, and a page never shows a traceback
            logging.getLogger(__name__).debug("A request failed", exc_info=True)
            reply = {"error": str(error) if isinstance(error, ValueError) else f"This could not be shown: {error}"}
        files = [reply.pop("file")] if "file" in reply else []
        self.send({**reply, "id": request.get("id"), "progress": self.director.progress()}, files)

    def _do(self, request: dict[str, Any]) -> dict[str, Any] | None:
        director, film = self.director, self.director.film
        match request:
            case {"want": "work"}:
                film.advance()
            case {"want": "frame", "step": step, "phase": phase, "width": width, "density": density}:
                image, about = film.frame(Moment(step, phase), width, density)
                return {"file": image, "about": about}
            case {"want": "export", "format": kind, "step": step, "phase": phase}:
                return export(director, kind, Moment(step, phase))._asdict()
            case {"want": "aim", "step": step}:
                return {"aim": film.aim(step, request.get("index"), request.get("point"))}
            case {"want": "pick", "step": step}:
                director.pick(step, film.aim(step, request.get("index"), request.get("point"))["index"])
            case {"want": "undo"}:
                director.undo()
            case {"want": "pin", "on": on}:
                director.pin(on)
            case {"want": "scene", "index": index}:
                director.open(director.scenes[index])
            case {"want": "restore", "state": state}:
                director.restore(state)
        return None
