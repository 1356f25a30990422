"""One reader for each kind of file. The libraries are slow to load, so each is imported when it is needed."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import islice
from math import prod
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

import numpy as np
lazy from openpyxl import load_workbook
lazy from scipy.io import loadmat, mminfo, mmread, wavfile, whosmat

from ..numerics.arrays import Array
from .entries import NUMBER, kind
from .layout import Layout
from .table import Choices, Doubt, Table, check_size
from .text import read_text

MOST_UNPACKED_BYTES = 100_000_000
MATLAB_NUMBERS = re.compile(r"double|single|u?int\d+|logical|sparse")


def open_table(name: str, content: bytes, choices: Choices) -> Table:
    """A file that can be shown but not yet read gives a table with a `doubt`."""
    suffix = ".mtx" if content.startswith(b"%%MatrixMarket") else PurePath(name).suffix.lower()
    if suffix in (".xls", ".ods", ".npz", ".zip", ".gz"):
        raise ValueError(f"A {suffix} file cannot be read: save the numbers as CSV, .xlsx or .npy.")
    readers = {".xlsx": _workbook, ".npy": _numpy, ".mat": _matlab, ".mtx": _market, ".wav": _sound}
    table = readers.get(suffix, read_text)(content, choices)
    if choices.part is not None and not table.parts:
        raise ValueError("Only a workbook or a .mat file has parts to choose from.")
    if suffix in readers and suffix != ".xlsx":  # these hold only numbers, so nothing is skipped unless it is chosen
        table.header_rows = choices.header_rows or 0
        table.is_data_row[: table.header_rows] = False
        table.is_data_column[0] = not choices.row_labels
    return table


def _workbook(content: bytes, choices: Choices) -> Table:
    with _reading("a whole .xlsx workbook"):
        unpacked = sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())
    if unpacked > MOST_UNPACKED_BYTES:
        raise ValueError(f"Unpacked, the workbook passes the limit of {MOST_UNPACKED_BYTES / 1e6:g} MB.")
    with _reading("a whole .xlsx workbook"):
        sheets = {sheet.title: sheet for sheet in load_workbook(BytesIO(content), True, data_only=True).worksheets}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # the size that a sheet declares may be wrong
        names = [name for name, sheet in sheets.items() if _has_numbers(sheet.values)]
    sheet = sheets[_part("sheet", names, choices.part)]

    rows, entries = [], 0
    with _reading("a whole .xlsx workbook"):
        for row in sheet.values:
            rows.append([_as_text(cell, choices.decimal or ".") for cell in row])
            entries += len(row) + 1
            check_size(entries)
    width = max(1, *map(len, rows))
    check_size(width * len(rows))
    table = Layout((row + [""] * (width - len(row)) for row in rows), width, choices).table()
    return replace(table, parts=tuple(names))


def _has_numbers(rows: Iterable[Sequence[object]]) -> bool:
    return any(kind(str(cell).strip()) & NUMBER for row in islice(rows, 1000) for cell in row if cell is not None)


def _as_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).replace(".", decimal)
    return "" if cell is None else str(cell)


def _numpy(content: bytes, _choices: Choices) -> Table:
    with _reading("a whole .npy file of numbers"):
        array = np.lib.format.read_array(BytesIO(content), allow_pickle=False)
    return Table.of(array)


def _matlab(content: bytes, choices: Choices) -> Table:
    file: Any = BytesIO(content)
    expected = "a whole .mat file as MATLAB and Octave write with save -v7"
    with _reading(expected):
        shapes = {name: shape for name, shape, form in whosmat(file) if MATLAB_NUMBERS.fullmatch(form)}
    name = _part("variable", list(shapes), choices.part)
    check_size(prod(shapes[name]))
    with _reading(expected):
        array = loadmat(file, variable_names=[name])[name]
    return Table.of(_dense(array), parts=tuple(shapes))


def _market(content: bytes, _choices: Choices) -> Table:
    with _reading("a whole MatrixMarket file"):
        height, width, entries, *_ = mminfo(BytesIO(content))
        check_size(max(height * width, entries))
        array = mmread(BytesIO(content + b"\n"))
    return Table.of(_dense(array))


def _dense(matrix: Any) -> Array:
    array = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    return array.astype(np.result_type(array, float), copy=False)


def _sound(content: bytes, _choices: Choices) -> Table:
    with _reading("a whole, uncompressed .wav file"):
        warnings.filterwarnings("error", "Reached EOF prematurely")
        rate, raw = wavfile.read(BytesIO(content))
    samples = raw.astype(np.result_type(raw, np.float32))  # exact, and half the size for most recordings
    if raw.dtype.kind in "iu":  # scaled to lie from −1 to 1
        limits = np.iinfo(raw.dtype)
        samples -= (limits.min + limits.max + 1) // 2
        samples /= (limits.max - limits.min + 1) // 2
    headings = [f"channel {j + 1}" for j in range(prod(raw.shape[1:]))]
    return Table.of(samples, rate=rate, headings=headings)


def _part(what: str, names: Sequence[str], chosen: str | None) -> str:
    if not names:
        raise ValueError(f"The file has no {what} that holds a vector or a matrix of numbers.")
    if chosen is None and len(names) == 1:
        return names[0]
    if chosen is None or chosen not in names:
        problem = f"Which {what} is meant?" if chosen is None else f"There is no {what} “{chosen}” with numbers."
        raise Doubt(problem, {f"Read “{name}”": Choices(part=name) for name in names})
    return chosen


@contextmanager
def _reading(expected: str) -> Iterator[None]:
    """On a damaged file the libraries raise errors of many types, and they warn of what is not about numbers."""
    with warnings.catch_warnings(action="ignore"):
        try:
            yield
        except Doubt:
            raise
        except Exception as error:
            raise ValueError(f"This is not {expected}: {str(error)[:200]}") from None
