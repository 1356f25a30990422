"""A Matplotlib backend that writes one artist at a time as SVG, for a page to put together.

Matplotlib's own SVG backend writes whole documents, and measures each text in a font that the page does not have.
Here the browser sets the text, and the palette's colours become the page's CSS variables.
"""

from base64 import b64encode
from functools import lru_cache
from html import escape
from io import BytesIO
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.cbook import is_math_text
from matplotlib.colors import to_hex, to_rgba
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from ..numerics.arrays import Array
from .layout import PIXELS_PER_POINT
from .motion import MOTIONS
from .parts import INVITATION
from .style import PALETTE, SHADES

FARTHEST = 1e7  # pixels; browsers give up on larger coordinates
LINE_HEIGHT = 1.25
VISIBLE_CELL = 1.4  # pixels; an image with larger cells keeps their edges sharp
VARIABLES = {colour.light: f"var(--oga-{name})" for name, colour in PALETTE.items()}
VARIABLES["#000000"] = "var(--oga-ink)"  # Matplotlib's default for arrows and edges, which a dark page would swallow
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
BASELINES = {"top": 0.78, "center": 0.35, "center_baseline": 0.35, "baseline": 0, "bottom": -0.22}  # below, in ems
RISES = {"top": 0, "center": 0.5, "center_baseline": 0.5, "baseline": 1, "bottom": 1}  # lines, for each further one
CAPS = {"butt": "butt", "round": "round", "projecting": "square"}

# What precedes a vertex in an SVG path, by Matplotlib's code for it. A run of curves repeats its command unsaid.
COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


class SvgWriter(RendererBase):
    """Its units are CSS pixels. Matplotlib counts them upwards, and SVG downwards from `height`."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self._size = width, height
        self._flip = Affine2D().scale(1, -1).translate(0, height)
        self._artist = Artist()
        self._written: list[str] = []

    def svg_of(self, artist: Artist) -> str:
        if not artist.get_visible() or _is_empty_line(artist):
            return ""
        if type(artist) is Text and _is_plain(artist):
            label = self._label(artist)
            return f'<g class="oga-invitation">{label}</g>' if artist.get_gid() == INVITATION else label
        self._artist = artist
        self._written = []
        artist.draw(self)
        return "".join(self._written)

    def _label(self, label: Text) -> str:
        words = label.get_text()
        if not words:
            return ""
        x, y = self.on_page(label.get_transform().transform(label.get_unitless_position()))
        return text(
            words.replace(r"\$", "$") if label.get_parse_math() else words,
            (x, y),
            size=float(label.get_fontsize()),
            colour=to_hex(label.get_color()),
            anchor=label.get_horizontalalignment(),
            level=label.get_verticalalignment(),
            bold=label.get_fontweight() == "bold",
            angle=label.get_rotation(),
        )

    def on_page(self, points: Array) -> Array:
        return self._flip.transform(points).clip(-FARTHEST, FARTHEST)

    # The rest is what Matplotlib asks of a backend.

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def points_to_pixels(self, points: Any) -> Any:
        return points * PIXELS_PER_POINT

    def option_scale_image(self) -> bool:
        return True

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        outline = _outline(self.on_page(transform.transform(path.vertices)), path.codes)
        if outline:
            self._write(gc, f'<path d="{outline}" style="{_paint(gc, rgbFace)}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = _outline(marker_trans.transform(marker_path.vertices) * [1, -1], marker_path.codes)
        name = f"oga-{crc32(shape.encode()):x}"
        points, shown = self._marked_points(trans.transform(path.vertices))
        places = zip(self.on_page(points).tolist(), shown.tolist(), strict=True)
        reference = {True: f' href="#{name}"', False: ""}
        uses = "".join(f'<use{reference[is_shown]} x="{x:.1f}" y="{y:.1f}"/>' for (x, y), is_shown in places)
        if uses:
            self._write(gc, f'<g style="{_paint(gc, rgbFace)}"><defs><path id="{name}" d="{shape}"/></defs>{uses}</g>')

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        else:
            x, y = self.on_page(np.array([x, y]))
            self._write(gc, text(s, (x, y), prop.get_size_in_points(), to_hex(gc.get_rgb()), angle=angle))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        """`transform` maps the unit square to the image's place. Without it, the image has the page's pixels."""
        rows, columns = im.shape[:2]
        stretch = Affine2D() if transform is None else Affine2D().scale(1 / columns, 1 / rows) + transform
        placement = stretch + Affine2D().translate(x, y) + self._flip
        matrix = " ".join(f"{entry:.6g}" for entry in placement.get_matrix()[:2].T.flat)
        address = _webp_address(im.tobytes(), columns, rows)
        kind = "oga-shades" if self._artist.get_label() == SHADES else "oga-image"
        if np.abs(placement.get_matrix()[:2, :2]).max() > VISIBLE_CELL:
            kind += " oga-cells"
        size = f'width="{columns}" height="{rows}"'
        self._write(gc, f'<image class="{kind}" {size} transform="matrix({matrix})" href="{address}"/>')

    def _marked_points(self, shown: Array) -> tuple[Array, Array]:
        """Points, and which of them have a marker. A sliding line gives all: a marker has to come from somewhere."""
        line = self._artist
        if isinstance(line, Line2D) and line in MOTIONS and line.get_markevery() is not None:
            points = line.get_transform().transform(line.get_xydata())
            marked = np.isin(np.arange(len(points)), np.asarray(line.get_markevery()))
        else:
            points = shown
            marked = np.ones(len(points), dtype=bool)
        finite = np.isfinite(points).all(axis=1)
        return points[finite], marked[finite]

    def _write(self, gc: GraphicsContextBase, element: str) -> None:
        if box := gc.get_clip_rectangle():
            left, bottom, width, height = box.bounds
            element = clipped(element, left, self._size[1] - bottom - height, width, height)
        self._written.append(element)


def text(
    words: str,
    place: tuple[float, float],
    size: float,
    colour: str,
    anchor: str = "left",
    level: str = "baseline",
    bold: bool = False,
    angle: float = 0,
) -> str:
    """`size` is in points. Whatever the words are, they stay text."""
    x, y = place
    em = size * PIXELS_PER_POINT
    style = f'font-size="{em:.1f}" text-anchor="{ANCHORS[anchor]}" style="fill:{css(colour)}"'
    if bold:
        style += ' font-weight="bold"'
    if angle:
        style += f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"'
    lines = words.splitlines()
    first = BASELINES[level] - RISES[level] * (len(lines) - 1) * LINE_HEIGHT
    return "".join(
        f'<text x="{x:.1f}" y="{y:.1f}" dy="{em * (first + row * LINE_HEIGHT):.1f}" {style}>{escape(line)}</text>'
        for row, line in enumerate(lines)
    )


def clipped(svg: str, left: float, top: float, width: float, height: float) -> str:
    """An inner <svg> clips what it holds. Unlike a <clipPath> it needs no id, which other pictures might share."""
    return (
        f'<svg x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}">{svg}</svg>'
    )


@lru_cache(256)
def css(colour: Any) -> str:
    """A colour without its opacity."""
    code = to_hex(to_rgba(colour), keep_alpha=False)
    return VARIABLES.get(code, code)


def _is_empty_line(artist: Artist) -> bool:
    return isinstance(artist, Line2D) and np.size(artist.get_xdata()) == 0


def _is_plain(label: Text) -> bool:
    """Can the browser place it as Matplotlib would?"""
    is_aligned_after_turning = label.get_rotation() != 0 and label.get_rotation_mode() != "anchor"
    has_mathematics = label.get_parse_math() and is_math_text(label.get_text())
    return not (has_mathematics or is_aligned_after_turning) and label.get_bbox_patch() is None


def _outline(points: Array, codes: Any) -> str:
    """The `d` of a path: commands, and pairs of coordinates. A point that is not finite breaks the line."""
    finite = np.isfinite(points[:, 0] + points[:, 1])
    if codes is None:
        starts = np.append(True, ~finite[:-1])[finite]
        templates = np.where(starts, "M%.1f %.1f", " %.1f %.1f").tolist()
        return "".join(templates) % tuple(points[finite].ravel().tolist())

    parts = []
    previous = None
    for (x, y), code in zip(points[finite].tolist(), codes[finite], strict=True):
        if code == Path.CLOSEPOLY:
            parts.append("Z")
        else:
            repeats = code == previous != Path.MOVETO
            parts.append(f"{' ' if repeats else COMMANDS[code]}{x:.1f} {y:.1f}")
        previous = code
    return "".join(parts)


def _paint(gc: GraphicsContextBase, face: Any) -> str:
    """The CSS for a shape's inside and its edge."""
    rules = []
    if face is None or to_rgba(face)[3] == 0:
        rules.append("fill:none")
    else:
        rules.append(f"fill:{css(tuple(face))}")
        opacity = gc.get_alpha() if gc.get_forced_alpha() else to_rgba(face)[3]
        if opacity < 1:
            rules.append(f"fill-opacity:{opacity:.2g}")

    edge = tuple(gc.get_rgb())
    if gc.get_linewidth() and edge[3]:
        rules.append(f"stroke:{css(edge)}")
        rules.append(f"stroke-width:{gc.get_linewidth() * PIXELS_PER_POINT:.3g}")
        rules.append(f"stroke-linecap:{CAPS[gc.get_capstyle()]}")
        rules.append(f"stroke-linejoin:{gc.get_joinstyle()}")
        if edge[3] < 1:
            rules.append(f"stroke-opacity:{edge[3]:.2g}")
        dashes: Any = gc.get_dashes()[1]
        if dashes:
            rules.append("stroke-dasharray:" + " ".join(f"{dash * PIXELS_PER_POINT:.3g}" for dash in dashes))
    return ";".join(rules)


@lru_cache(maxsize=16)  # most images outlast a phase
def _webp_address(rgba: bytes, columns: int, rows: int) -> str:
    file = BytesIO()
    Image.frombytes("RGBA", (columns, rows), rgba).save(file, "webp", lossless=True, method=1, quality=0)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
