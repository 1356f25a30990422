"""The player's half in the kernel. It answers requests; stepping, playing and keys live in static/player.js."""

import logging
from typing import Any

import anywidget

from ..plots.moment import Moment
from .assets import PLAYER_CSS, PLAYER_JS, joined
from .exports import export
from .state import DemoState
from .theme import THEME_CSS


class Player(anywidget.AnyWidget):
    _esm = joined(*PLAYER_JS, "controls.js", "kernel.js")
    _css = THEME_CSS + joined(*PLAYER_CSS, "controls.css")

    def __init__(self, state: DemoState) -> None:
        super().__init__()
        self.state = state
        state.watchers.append(lambda: self.send({"progress": state.progress()}))
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        reply: dict[str, Any] = {}
        try:
            # A request about an earlier film is dropped: the progress in the reply brings the browser up to date.
            if request.get("generation", self.state.generation) == self.state.generation:
                reply = self._do(request) or {}
        except Exception as error:  # the browser waits for an answer, and a page never shows a traceback
            logging.getLogger(__name__).debug("A request failed", exc_info=True)
            reply = {"error": str(error) if isinstance(error, ValueError) else f"This could not be shown: {error}"}
        files = [reply.pop("file")] if "file" in reply else []
        self.send({**reply, "id": request.get("id"), "progress": self.state.progress()}, files)

    def _do(self, request: dict[str, Any]) -> dict[str, Any] | None:
        state, film = self.state, self.state.frames
        match request:
            case {"want": "work"}:
                film.advance()
            case {"want": "frame", "step": step, "phase": phase, "width": width, "density": density}:
                image, about = film.frame(Moment(step, phase), width, density)
                return {"file": image, "about": about}
            case {"want": "export", "format": kind, "step": step, "phase": phase}:
                return export(state, kind, Moment(step, phase))._asdict()
            case {"want": "aim", "step": step}:
                return {"aim": film.aim(step, request.get("index"), request.get("point"))}
            case {"want": "pick", "step": step}:
                state.pick(step, film.aim(step, request.get("index"), request.get("point"))["index"])
            case {"want": "undo"}:
                state.undo()
            case {"want": "pin", "on": on}:
                state.pin(on)
            case {"want": "scene", "index": index}:
                state.open(state.scenes[index])
            case {"want": "restore", "state": link}:
                state.restore(link)
        return None
