"""What a lecturer can take away: the picture, the whole run as an animation, its numbers, and a script for it."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from ..numerics.checks import one_of
from ..plots.figure import INDENT, hold_still
from ..plots.layout import arrange
from ..plots.moment import Moment
from .frames import FrameMaker
from .records import numbers, script
from .state import DemoState

MOST_GIF_FRAMES = 65  # a longer run is thinned evenly


class Download(NamedTuple):
    name: str
    file: bytes


def export(state: DemoState, kind: str, moment: Moment) -> Download:
    film, stem = state.frames, f"oga-{state.name.lower()}"
    match one_of("The format", kind, ("svg", "pdf", "png", "gif", "csv", "py")):
        case "gif":
            return Download(f"{stem}.gif", animation(film))
        case "csv":
            text = numbers(film.story, film.pinned)
            film.advance()  # the picture has to hold the steps that this added
            return Download(f"{stem}.csv", text.encode("utf-8-sig"))  # the mark tells spreadsheets the code
        case "py":
            return Download(f"{stem.replace('-', '_')}.py", script(state.settings, state.pinned).encode())
    return Download(f"{stem}-{film.at_mark(moment).n}.{kind}", picture(film, moment, kind))


def picture(film: FrameMaker, moment: Moment, kind: str) -> bytes:
    figure = Figure()
    axes = arrange(figure, film.story.layout, INDENT)
    for update in list(film.story.draw(axes, film.others())):
        update(film.at_mark(moment))
    hold_still(axes.values())
    figure.savefig(file := BytesIO(), format=kind, dpi=192, facecolor="white")
    return file.getvalue()


def animation(film: FrameMaker) -> bytes:
    steps = np.unique(np.linspace(0, len(film.story.marks) - 1, MOST_GIF_FRAMES).round().astype(int))
    frames = [film.show(Moment(n), film.story.layout.width, 1).image() for n in steps.tolist()]
    first, *rest = (frame.quantize(method=Image.Quantize.FASTOCTREE) for frame in frames)
    durations = [int(np.clip(12_000 / len(steps), 200, 1000))] * len(rest) + [2500]
    first.save(file := BytesIO(), "gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()
