"""Matplotlib's settings while the player draws: its defaults, whatever the user has set for their own figures."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import matplotlib
from cycler import cycler

from .style import INK, SERIES

NOT_OF_STYLE = "backend", "backend_fallback", "interactive"
OWN: dict[Any, Any] = {
    name: matplotlib.rcParamsDefault[name] for name in matplotlib.rcParamsDefault if name not in NOT_OF_STYLE
} | {
    "axes.prop_cycle": cycler(color=[style["color"] for style in SERIES]),
    "text.color": INK,
    "image.interpolation": "none",  # an image keeps its own pixels
    "path.simplify": False,  # and a line its own points
}


def own_style() -> AbstractContextManager[None]:
    """Only what differs is set, since Matplotlib takes milliseconds to check all of its settings."""
    differences = {name: value for name, value in OWN.items() if matplotlib.rcParams[name] != value}
    return matplotlib.rc_context(differences) if differences else nullcontext()
