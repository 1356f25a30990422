"""A setting that is a file of the student's own."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import numpy as np
import traitlets

from ..greedy.arrays import Array, frozen
from ..sparse.columns import numbers
from ..tables import read_table
from .assets import joined
from .controls import Control

MOST_BYTES = 9_000_000  # Jupyter drops a message of over 10 MiB, and says nothing


@dataclass(frozen=True)
class File:
    """As the browser sent it. Of a file that is too large it sends only the size."""

    name: str
    size: int
    content: bytes


@dataclass(frozen=True, eq=False)
class Data:
    name: str
    array: Array


class FileBox(anywidget.AnyWidget):
    _esm = joined("upload.js")
    label, shown = traitlets.Unicode().tag(sync=True), traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(MOST_BYTES).tag(sync=True)
    value = traitlets.Any()

    def __init__(self, label: str, value: Data | None) -> None:
        super().__init__(label=label, value=value)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, about: dict[str, Any], buffers: list[memoryview]) -> None:
        self.value = File(str(about["name"]), int(about["size"]), b"".join(buffers)) if about else None

    @traitlets.observe("value")
    def _name(self, _change: object) -> None:
        self.shown = self.value.name if self.value else ""


@dataclass(frozen=True)
class Upload(Control):
    """In a notebook the value may be an array as well."""

    def check(self, value: Any) -> Data | None:
        if value is None or isinstance(value, Data):
            return value
        name, array = (value.name, _read(value)) if isinstance(value, File) else ("data.npy", value)
        if np.iscomplexobj(array := numbers("This", array, min(max(np.ndim(array), 1), 2))):
            raise ValueError("These pictures need real numbers. ow.omp itself takes complex ones.")
        if (peak := abs(array).max()) > 1e100 or 0 < peak < 1e-100:
            raise ValueError("The largest entry must be from 1e-100 to 1e100 in size.")
        return Data(name, frozen(array.copy()))

    def widget(self, value: Data | None) -> FileBox:
        return FileBox(self.label, value)


def _read(file: File) -> Array:
    if file.size > MOST_BYTES:
        raise ValueError(f"The file has {file.size / 1e6:.1f} MB; the limit for an upload is {MOST_BYTES / 1e6:g} MB.")
    with TemporaryDirectory() as folder:
        suffix = Path(file.name).suffix
        (path := Path(folder, "upload" + suffix * (suffix[1:].isalnum() and len(suffix) < 9))).write_bytes(file.content)
        return read_table(path)
