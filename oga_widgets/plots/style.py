"""One colour for each quantity, in every panel and formula. A line style or a marker always goes with it."""

from typing import Any

TARGET = "#30343b"
SCORES = "#7b3fa0"
ATOM = "#bf4a00"
FIT = "#0068b0"
LEFTOVER = "#00775a"

INK, MUTED, FAINT, GRID = "#1d2229", "#5b6470", "#b4bcc6", "#e6e9ed"
SPOTLIGHT = "#d9a400"

TITLE_SIZE, TEXT_SIZE = 11.5, 10

Style = dict[str, Any]

WINNER: Style = {"ls": "", "marker": "*", "ms": 15, "color": ATOM, "mec": "white", "mew": 0.6, "zorder": 6}
EARLIER: Style = {"ls": "", "marker": "o", "ms": 6, "mfc": "white", "mec": FIT, "mew": 1.5, "zorder": 5}
