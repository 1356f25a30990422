"""A file of numbers as an array. docs/files.md states the rules."""

from os import PathLike
from pathlib import Path

from ..numerics.arrays import Array
from .formats import open_table
from .table import Choices

MOST_BYTES = 100_000_000


def read_table(
    path: str | PathLike[str],
    decimal: str | None = None,
    *,
    header_rows: int | None = None,
    row_labels: bool | None = None,
    skip_empty_rows: bool | None = None,
    column: int | str | None = None,
    rows: tuple[int, int | None] | None = None,
    part: str | None = None,
) -> Array:
    """The numbers in a text, .xlsx, .npy, .mat, .mtx or .wav file: a matrix, or a vector for one row or column.

    Titles, a header and columns of words or dates are skipped. An ambiguous file raises a ValueError that says which
    choice settles it. Rows and columns are counted as in a spreadsheet: from 1, and with those that are skipped.

    - `decimal`: the decimal mark, "." or ",".
    - `header_rows`: how many rows stand above the data.
    - `row_labels`: whether the first column only numbers the rows.
    - `skip_empty_rows`: to skip them even inside a single column, where one may be a missing sample.
    - `column`: the one column to read, by its number or heading.
    - `rows`: the first and the last row to read.
    - `part`: the sheet of a workbook, or the variable of a .mat file.
    """
    path = Path(path)
    choices = Choices(decimal, header_rows, row_labels, skip_empty_rows, column, rows, part)
    size = path.stat().st_size
    if size > MOST_BYTES:
        raise ValueError(f"The file has {size / 1e6:.0f} MB; the limit is {MOST_BYTES / 1e6:.0f} MB.")
    return open_table(path.name, path.read_bytes(), choices).numbers(choices.column, choices.rows)
