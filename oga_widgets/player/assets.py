"""The scripts and styles in static/. They are plain files that are joined, so they work from a disk too."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"

PLAYER_JS = ("frames.js", "player.js", "tools.js", "picking.js", "link.js")
PLAYER_CSS = ("player.css", "tools.css")


def joined(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)
