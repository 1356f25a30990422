"""Reading a picture as a person does: tick labels give the scales, and those turn what is drawn into numbers."""

import re
from base64 import b64decode
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

from oga_widgets.plots.style import PALETTE

from .verdicts.reading import NUMBER, numbers

COLOURS = {f"var(--oga-{name})": colour.light for name, colour in PALETTE.items()}
NAMED = {"−π": -np.pi, "−π/2": -np.pi / 2, "π/2": np.pi / 2, "π": np.pi, "all off": 0, "half on": 0.5, "all on": 1}
UNLOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "a°")
DECIMAL = r"-?[\d.]+(?:e[-+]?\d+)?"


def tick_value(label):
    """
    >>> [tick_value(label) for label in ("a₁", "90°", "−2·10⁻⁹", "half on")]
    [1.0, 90.0, -2e-09, 0.5]
    """
    if label in NAMED:
        return NAMED[label]
    digits = label.translate(UNLOWERED)
    assert NUMBER.fullmatch(digits), f"“{label}” is no number"
    return numbers(digits)[0]


class Scale:
    """The map between values and pixels that some ticks give. All of them must agree with it."""

    def __init__(self, ticks, log=False):
        self.log = log
        values, pixels = np.reshape(ticks, (-1, 2)).T
        assert len(set(values)) >= 2, f"too few ticks to read by: {ticks}"
        self._first, self._last = self._straightened(values[[0, -1]])
        self._start, self._end = pixels[[0, -1]]
        assert abs(self.pixel(values) - pixels).max() < 0.2, f"the ticks disagree: {ticks}"

    def _straightened(self, values):
        values = np.asarray(values, dtype=float)
        return np.log10(values, where=values != 0, out=np.full(values.shape, -1e3)) if self.log else values

    def pixel(self, values):
        share = (self._straightened(values) - self._first) / (self._last - self._first)
        return self._start + share * (self._end - self._start)

    def value(self, pixels):
        straight = self._first + (pixels - self._start) / (self._end - self._start) * (self._last - self._first)
        return 10**straight if self.log else straight


class Shape(NamedTuple):
    """A line, whose `points` have NaN where it breaks, or a set of markers with one `outline`."""

    points: np.ndarray
    style: dict
    outline: np.ndarray | None = None

    def is_in(self, colour):
        return colour in (self.style.get("stroke"), self.style.get("fill"))

    @property
    def is_pale(self):
        return float(self.style.get("stroke-opacity", 1)) < 0.5


class Words(NamedTuple):
    """`y` is the height of their middle."""

    text: str
    x: float
    y: float
    size: float
    anchor: str


class Bitmap(NamedTuple):
    """The colours of its cells, and the pixels at their centres."""

    rgba: np.ndarray
    x: np.ndarray
    y: np.ndarray


class Panel:
    """What is drawn in the axes, which fill `box`. `log` names those of x and y that are logarithmic."""

    def __init__(self):
        self.ticks = {"x": [], "y": []}
        self.lines = []
        self.markers = []
        self.words = []
        self.bitmaps = []
        self.box = None
        self.log = ""

    def scale(self, axis):
        return Scale([(tick_value(label), pixel) for label, pixel in self.ticks[axis]], axis in self.log)

    def pixels(self, x, y):
        return np.column_stack([self.scale("x").pixel(x), self.scale("y").pixel(y)])

    def values(self, shape):
        return self.scale("x").value(shape.points[:, 0]), self.scale("y").value(shape.points[:, 1])

    @property
    def texts(self):
        return [words.text for words in self.words]

    def lines_in(self, colour, pale=False):
        return [line for line in self.lines if line.is_in(colour) and line.is_pale == pale]

    def markers_in(self, colour):
        return [markers for markers in self.markers if markers.is_in(colour)]

    def has_line(self, colour, x, y, pale=False, within=0.7):
        """One line of this colour goes through these values, and nowhere else, to so many pixels."""
        true = _dots(self.pixels(x, y), self.box)
        gaps = [_gap(true, _dots(line.points, self.box)) for line in self.lines_in(colour, pale)]
        assert not len(true) or min(gaps, default=np.inf) <= within, f"no such line in {self.texts}: off by {gaps}"

    def has_bars(self, colour, x, y, **options):
        heights = np.column_stack([np.zeros(len(y)), y, np.full(len(y), np.nan)])
        self.has_line(colour, np.repeat(x, 3), heights.ravel(), **options)

    def has_markers(self, colour, x, y):
        """One set of markers has these values. If there are none, neither are there markers of this colour."""
        true = _inside(self.pixels(x, y), self.box)
        drawn = [_inside(markers.points, self.box) for markers in self.markers_in(colour)]
        if len(x) == 0:
            assert not drawn, f"markers too many in {self.texts}"
        elif len(true):
            gaps = [_gap(true, points) for points in drawn]
            assert min(gaps, default=np.inf) <= 0.4, f"no such markers in {self.texts}: off by {gaps}"

    def shades(self, named=None):
        """The x, y and value of each cell of a map, by its colour bar; and the step from one shade to the next."""
        (bar,) = (bitmap for bitmap in self.bitmaps if bitmap.y.max() < self.box[1])
        (cells,) = (bitmap for bitmap in self.bitmaps if bitmap is not bar)
        beside = sorted((words for words in self.words if abs(words.y - bar.y.mean()) < 3), key=lambda words: words.x)
        labelled = [(named or {}).get(words.text) if named else tick_value(words.text) for words in beside]
        assert beside[0].x < bar.x.min() < bar.x.max() < beside[-1].x
        assert np.allclose(labelled, np.linspace(labelled[0], labelled[-1], len(labelled)), atol=0)
        levels = np.linspace(labelled[0], labelled[-1], 2 * bar.x.size + 1)[1::2]
        _, nearest = KDTree(_colours(bar.rgba[0])[bar.x[0].argsort()]).query(_colours(cells.rgba))
        return self.scale("x").value(cells.x), self.scale("y").value(cells.y), levels[nearest], levels[1] - levels[0]


def frame_of(frames, step, phase=None, width=1080):
    """The panels of a FrameMaker's frame, by their names."""
    frame = frames.frame(step, phase, width)
    return assembled(frames.loaded(width).backdrop, frame)


def layers_of(backdrop, frame):
    assert frame["backdrop"] == backdrop["name"]
    return [layer | {"svg": frame["layers"].get(i, layer["svg"])} for i, layer in enumerate(backdrop["layers"])]


def assembled(backdrop, frame):
    layers = layers_of(backdrop, frame)
    panels = {}
    for name, places in backdrop["panels"].items():
        panels[name] = panel_of("".join(layer["svg"] for layer in layers if layer["panel"] == name))
        left, top, width, height = places["axes"]
        panels[name].box = left, top, left + width, top + height
    return panels


def panel_of(svg):
    """What is clipped is in the axes. What is not is a ruler, or a sample in the key."""
    panel = Panel()
    root = ElementTree.fromstring(f"<g>{svg}</g>")
    labels = set()
    for axis in "xy":
        for element in root.iterfind(f".//{{*}}g[@class='oga-{axis}-ticks']/{{*}}text"):
            words = _words(element)
            panel.ticks[axis].append((words.text, getattr(words, axis)))
            labels.add(element)
    panel.words = [_words(element) for element in root.iterfind(".//{*}text") if element not in labels]
    panel.bitmaps = [_bitmap(element, element.get("href")) for element in root.iterfind(".//{*}image")]
    for window in root.iterfind(".//{*}svg[@x]"):
        if window.find("{*}g[@class]") is not None:
            continue
        left, top, width, height = map(float, window.get("viewBox").split())
        panel.box = left, top, left + width, top + height
        panel.lines += [Shape(points_of(path), _style(path)) for path in window.iterfind("{*}path")]
        for group in window.iterfind("{*}g"):
            if shown := group.findall("{*}use[@href]"):
                panel.markers.append(Shape(_places(shown), _style(group), points_of(group.find(".//{*}path"))))
    return panel


def exported(file, names):
    """The panels of an exported SVG. Matplotlib draws letters as outlines, and puts their text in a comment."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    root = ElementTree.fromstring(file, parser)
    for element in root.iter():
        element.tag = "comment" if element.tag is ElementTree.Comment else element.tag.partition("}")[2]
    return {name: _exported_panel(root, root.find(f".//g[@id='panel-{i}']")) for i, name in enumerate(names)}


def _exported_panel(root, axes):
    panel = Panel()
    for group in axes.iter("g"):
        name = group.get("id", "")
        if name.startswith(("xtick", "ytick")):
            mark = float(group.find(".//use[@x]").get(name[0]))
            panel.ticks[name[0]].append((group.find(".//comment").text.strip(), mark))
    for group in axes.findall("g"):
        panel.words += [Words(comment.text.strip(), 0, 0, 0, "") for comment in group.findall("comment")]
        if group.get("id", "").startswith("line2d"):
            panel.lines += [Shape(points_of(path), _style(path)) for path in group.findall("path[@clip-path][@d]")]
            if shown := group.findall("g[@clip-path]/use"):
                panel.markers.append(Shape(_places(shown), _style(shown[0])))
    window = axes.find(".//*[@clip-path]").get("clip-path")[len("url(#") : -1]
    box = root.find(f".//clipPath[@id='{window}']/rect")
    left, top, width, height = (float(box.get(side)) for side in ("x", "y", "width", "height"))
    panel.box = left, top, left + width, top + height
    return panel


def points_of(path):
    strokes = [np.array(re.findall(DECIMAL, stroke), dtype=float) for stroke in path.get("d").split("M")[1:]]
    return np.concatenate([[], *(np.append(stroke, [np.nan] * 2) for stroke in strokes)]).reshape(-1, 2)[:-1]


def _places(uses):
    return np.array([(use.get("x"), use.get("y")) for use in uses], dtype=float)


def _style(element):
    rules = (map(str.strip, rule.split(":")) for rule in element.get("style").split(";"))
    return {name: COLOURS.get(value, value) for name, value in rules}


def _words(element):
    x, y, dy, size = (float(element.get(name)) for name in ("x", "y", "dy", "font-size"))
    return Words(element.text or "", x, y + dy - 0.35 * size, size, element.get("text-anchor"))


def _bitmap(element, address):
    rgba = np.asarray(Image.open(BytesIO(b64decode(address.partition(",")[2]))).convert("RGBA"))
    a, b, c, d, e, f = map(float, re.findall(DECIMAL, element.get("transform")))
    down, across = np.indices(rgba.shape[:2]) + 0.5
    return Bitmap(rgba, a * across + c * down + e, b * across + d * down + f)


def _colours(rgba):
    """What is wholly transparent has no hue."""
    return rgba * (rgba[..., 3:] > 0)


def _inside(points, box):
    return points[((points >= np.subtract(box[:2], 0.2)) & (points <= np.add(box[2:], 0.2))).all(axis=1)]


def _dots(points, box):
    """Dots, a third of a pixel apart, along the parts of a line that are no higher or lower than the box."""
    whole = np.isfinite(points[:-1] + points[1:]).all(axis=1)
    starts = points[:-1][whole]
    moves = np.diff(points, axis=0)[whole]
    rises = np.where(moves[:, 1:] == 0, 1e-12, moves[:, 1:])
    enters, leaves = np.sort((np.array(box[1::2]) - starts[:, 1:]) / rises).clip(0, 1).T
    counts = np.ceil(3 * np.hypot(*moves.T) * (leaves - enters)).astype(int) + 2
    segment = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment]) / (counts - 1)[segment]
    shares = enters[segment] + along * (leaves - enters)[segment]
    return _inside(starts[segment] + shares[:, None] * moves[segment], box)


def _gap(first, second):
    """The farthest that a point of either set is from the other set, as far as 9 pixels."""
    if not (len(first) and len(second)):
        return np.inf
    pairs = (first, second), (second, first)
    return max(KDTree(one, balanced_tree=False).query(other, distance_upper_bound=9)[0].max() for one, other in pairs)
