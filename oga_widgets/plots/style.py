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
REFUSED: Style = {"ls": "", "marker": "x", "ms": 7, "color": TARGET, "mew": 1.8, "zorder": 5.5}

# For the curves of other runs: a pinned one takes a pale, broad stroke of its own colour.
PINNED: Style = {"lw": 5, "alpha": 0.3, "ls": "-", "marker": "", "zorder": 1.5}
GREEDY: Style = {"color": TARGET, "lw": 1.4, "ls": ":", "marker": "x", "ms": 4, "zorder": 1.8}

# For methods that are compared in one panel. The colours stay apart for colour-blind readers.
SERIES: tuple[Style, ...] = (
    {"color": FIT, "marker": "o"},
    {"color": ATOM, "marker": "s", "ls": "--"},
    {"color": TARGET, "marker": "^", "ls": "-."},
    {"color": "#b0559a", "marker": "D", "ls": (0, (5, 1))},
    {"color": "#3d9bd1", "marker": "v", "ls": (0, (1.2, 1))},
    {"color": LEFTOVER, "marker": "P", "ls": (0, (4, 1, 1, 1, 1, 1))},
)
