"""The player's half in the kernel. It answers requests; stepping, playing and keys live in static/player.js."""

import logging
from pathlib import Path
from typing import Any

import anywidget

from ..plots.moment import Moment
from .film import Film

STATIC = Path(__file__).parent / "static"


def _joined(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


class Player(anywidget.AnyWidget):
    _esm = _joined("player.js", "kernel.js")
    _css = _joined("player.css", "controls.css")

    def __init__(self, film: Film) -> None:
        super().__init__()
        self.film, self.generation = film, 0
        self.on_msg(self._answer)

    def load(self, film: Film) -> None:
        """Play another film. Its higher generation tells the browser to drop the frames that it holds."""
        self.film, self.generation = film, self.generation + 1
        self.send({"progress": self._progress()})

    def _progress(self) -> dict[str, Any]:
        return {"generation": self.generation, **self.film.progress()}

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        reply: dict[str, Any] = {"id": request.get("id")}
        images = []
        try:
            if request.get("generation") != self.generation:
                pass  # the progress in the reply brings the browser up to date
            elif request["want"] == "work":
                self.film.advance()
            elif request["want"] == "frame":
                moment = Moment(request["step"], request["phase"])
                image, reply["about"] = self.film.frame(moment, request["width"], request["density"])
                images.append(image)
        except Exception as error:  # the browser waits for an answer, and a page never shows a traceback
            logging.getLogger(__name__).debug("A request failed", exc_info=True)
            reply["error"] = f"This could not be shown: {error}"
        self.send({**reply, "progress": self._progress()}, images)
