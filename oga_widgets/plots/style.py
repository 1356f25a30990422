"""One colour for each quantity, in every panel and formula. A line style or a marker always goes with it."""

from typing import Any, NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str


# Pictures and formulas are drawn in the light colours. A page turns each into the CSS variable --oga-NAME.
PALETTE = {
    "target": Colour("#30343b", "#d5d9e0"),
    "scores": Colour("#7b3fa0", "#c79bf0"),
    "atom": Colour("#bf4a00", "#ff9550"),
    "fit": Colour("#0068b0", "#5cb2f5"),
    "leftover": Colour("#00775a", "#3fcf9f"),
    "pink": Colour("#b0559a", "#f08fd0"),
    "sky": Colour("#3d9bd1", "#a5dcf7"),
    "ink": Colour("#1d2229", "#e8ebf0"),
    "muted": Colour("#5b6470", "#a6afbb"),
    "faint": Colour("#b4bcc6", "#5b6572"),
    "grid": Colour("#e6e9ed", "#2d343d"),
    "paper": Colour("#ffffff", "#191d23"),
    "spotlight": Colour("#d9a400", "#e0b52e"),
}

TARGET = PALETTE["target"].light
SCORES = PALETTE["scores"].light
ATOM = PALETTE["atom"].light
FIT = PALETTE["fit"].light
LEFTOVER = PALETTE["leftover"].light
RIVAL = PALETTE["pink"].light  # a result that is not greedy's, or not ours
MATERIAL = PALETTE["spotlight"].light

INK = PALETTE["ink"].light
MUTED = PALETTE["muted"].light
FAINT = PALETTE["faint"].light
GRID = PALETTE["grid"].light
PAPER = PALETTE["paper"].light

TITLE_SIZE, TEXT_SIZE = 11.5, 10  # in points, as are the lengths below
TICK_LENGTH, TICK_PAD = 3, 2

SHADES = "_shades"  # the label of an image whose colours are a quantity's, so that a dark page may lighten them

type Style = dict[str, Any]

WINNER: Style = {"ls": "", "marker": "*", "ms": 15, "color": ATOM, "mec": PAPER, "mew": 0.6, "zorder": 6}
EARLIER: Style = {"ls": "", "marker": "o", "ms": 6, "mfc": PAPER, "mec": FIT, "mew": 1.5, "zorder": 5}
TRUTH: Style = {"ls": "", "marker": "D", "ms": 8, "mfc": "none", "mec": TARGET, "mew": 1.1}
REFUSED: Style = {"ls": "", "marker": "x", "ms": 7, "color": TARGET, "mew": 1.8, "zorder": 5.5}

PREVIOUS: Style = {"color": LEFTOVER, "alpha": 0.28, "zorder": 1.5, "solid_capstyle": "butt"}  # the residual before

# For the curves of other runs: a pinned one takes a pale, broad stroke of its own colour.
PINNED: Style = {"lw": 3.5, "alpha": 0.35, "mew": 0, "ms": 7, "zorder": 1.5}
GREEDY: Style = {"color": TARGET, "lw": 1.4, "ls": ":", "marker": "x", "ms": 4, "zorder": 1.8}

PUBLISHED: Style = {"color": RIVAL, "ls": "", "marker": "D", "ms": 8, "mfc": "none", "mew": 1.6}

# For methods that are compared in one panel. The colours stay apart for colour-blind readers.
SERIES: tuple[Style, ...] = (
    {"color": FIT, "marker": "o"},
    {"color": ATOM, "marker": "s", "ls": "--"},
    {"color": TARGET, "marker": "^", "ls": "-."},
    {"color": PALETTE["pink"].light, "marker": "D", "ls": (0, (5, 1))},
    {"color": PALETTE["sky"].light, "marker": "v", "ls": (0, (1.2, 1))},
    {"color": LEFTOVER, "marker": "P", "ls": (0, (4, 1, 1, 1, 1, 1))},
)
