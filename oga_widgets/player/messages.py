"""All that the browser and the kernel say to each other.

The browser sends a request, such as {"want": "pin", "on": true, "id": "x7"}, and gets one `Reply` with that id.
Progress also comes unasked, whenever the settings change. A `step` counts the player's stops from 0.
Places are pixels of the picture, from its top left corner.
"""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from ..plots.layered import Backdrop

type Point = list[float]


@dataclass(frozen=True)
class WantProgress:
    pass


@dataclass(frozen=True)
class WantWork:
    """One more slice of it."""


@dataclass(frozen=True)
class WantFrame:
    """For a place `width` pixels wide. A step past the end means the last. `backdrop` names the one that is held."""

    step: int
    phase: int | None
    width: float
    backdrop: int | None = None


@dataclass(frozen=True)
class WantDrag(WantFrame):
    """A handle has gone along `path`. The drags of one `gesture` are undone together. The reply has the new frame."""

    handle: int = 0
    path: tuple[Point, ...] = ()
    gesture: str = ""


@dataclass(frozen=True)
class AboutAStep:
    """Such a request is dropped if the settings have changed since that `generation`."""

    generation: int
    step: int
    width: float


@dataclass(frozen=True)
class WantTargets(AboutAStep):
    pass


@dataclass(frozen=True)
class WantAim(AboutAStep):
    """Without an index, at the thing where the keys start."""

    index: int | None


@dataclass(frozen=True)
class WantPick(AboutAStep):
    index: int


@dataclass(frozen=True)
class WantSound(AboutAStep):
    name: str


@dataclass(frozen=True)
class WantUndo:
    pass


@dataclass(frozen=True)
class WantPin:
    on: bool


@dataclass(frozen=True)
class WantScene:
    index: int


@dataclass(frozen=True)
class WantRestore:
    """`state` is what a link holds of this demonstration."""

    state: dict[str, Any]


@dataclass(frozen=True)
class WantExport:
    """The file comes as the reply's buffer."""

    format: str
    step: int
    phase: int | None


REQUESTS: dict[str, type] = {
    "progress": WantProgress,
    "work": WantWork,
    "frame": WantFrame,
    "drag": WantDrag,
    "targets": WantTargets,
    "aim": WantAim,
    "pick": WantPick,
    "sound": WantSound,
    "undo": WantUndo,
    "pin": WantPin,
    "scene": WantScene,
    "restore": WantRestore,
    "export": WantExport,
}


def read(message: dict[str, Any]) -> object:
    arguments = {name: value for name, value in message.items() if name not in ("want", "id")}
    return REQUESTS[message["want"]](**arguments)


class Goto(TypedDict, total=False):
    """What the player is to do about new settings. With no `step`, it keeps its place, or follows the end."""

    step: int
    phase: int | None
    stay: bool  # the run is the same, so long work need not start again
    picking: bool  # a pick was made or taken back, so aiming by keys goes on
    reveal: bool  # another demonstration has opened this one
    notice: str


class Pointable(TypedDict):
    """See `Picking`."""

    panel: str
    strides: tuple[int, int]
    noun: str
    pickable: bool


class Work(TypedDict):
    """While `ending` is None, more work gives more `marks`. See `Story`."""

    marks: list[int]
    ending: str | None
    unit: str
    waits: bool
    phases: list[dict[str, str]]
    statement: str
    listing: str
    sounds: list[str]
    pinnable: bool  # it has a panel for the curves of a pinned run
    picking: Pointable | None
    size: tuple[int, int]  # of the picture, where there is room for it


class Shared(TypedDict):
    """What a link holds, beside the frame."""

    settings: dict[str, Any]
    pinned: dict[str, Any] | None
    private: bool


class Progress(Work):
    """All that the browser knows, apart from the frames. Each change of the settings starts a new `generation`."""

    name: str
    generation: int
    goto: Goto
    state: Shared
    changed: bool  # from how it opened
    scenes: list[str]
    scene: int | None  # the one that is showing
    look: str  # what to look for
    pinned: bool
    undoable: bool
    live: bool  # there is a kernel
    fixed: bool  # there are no settings to change
    small: bool  # a small figure, with no toolbar


class Grip(TypedDict):
    """A handle. It is held at its `point`, or anywhere in its panel if that is its `surface`."""

    label: str
    panel: str
    point: Point
    surface: bool


class Frame(TypedDict):
    """`layers` replace those of the `backdrop` with that name. For `scales`, see `LayeredFigure`."""

    step: int
    phase: int | None
    backdrop: int
    layers: dict[int, str]
    scales: dict[str, list[float]]
    caption: str
    description: str
    handles: list[Grip]


class Targets(TypedDict):
    """The things that a pointer can tell apart. If they are bars, those rise from the height `floor`."""

    indices: list[int]
    points: list[Point]
    floor: float | None


class Aim(TypedDict):
    """One of those things. It has no `point` if it is not drawn. `portrait` is a picture of it, as SVG."""

    index: int
    label: str
    point: Point | None
    portrait: str | None


class Answer(TypedDict, total=False):
    frame: Frame
    backdrop: Backdrop  # unless the browser holds it
    targets: Targets
    aim: Aim
    sound: str  # a WAV file, in base64
    name: str  # of an exported file
    error: str


class Reply(Answer):
    id: NotRequired[str | None]
    progress: Progress
