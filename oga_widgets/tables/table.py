"""A file's table, the choices about how to read it, and the numbers that they select."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from ..numerics.arrays import Array
from ..numerics.checks import one_of, whole
from .entries import NUMBER, kind

MOST_ENTRIES = 10_000_000  # what a sparse, compressed or ragged file may grow to

type Stretch = tuple[int, int | None]


@dataclass(frozen=True)
class Choices:
    """The keywords of `read_table`. None leaves a choice to the reader."""

    decimal: str | None = None
    header_rows: int | None = None
    row_labels: bool | None = None
    skip_empty_rows: bool | None = None
    column: int | str | None = None
    rows: Stretch | None = None
    part: str | None = None

    def __post_init__(self) -> None:
        one_of("decimal", self.decimal, (None, ".", ","))
        one_of("row_labels", self.row_labels, (None, True, False))
        one_of("skip_empty_rows", self.skip_empty_rows, (None, True, False))
        if self.header_rows is not None:
            whole("The number of header rows", self.header_rows, 0)
        if self.rows is not None and np.array(self.rows, dtype=object).shape != (2,):
            raise ValueError(f"rows must be a pair (first, last), not {self.rows!r}.")

    def made(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


class Doubt(ValueError):
    """A problem, with the choices that settle it. Python spells them as keywords; a page makes buttons of them."""

    def __init__(
        self, problem: str, answers: dict[str, Choices] | None = None, row: int | None = None, column: int | None = None
    ) -> None:
        self.problem, self.answers = problem, answers or {}
        self.row, self.column = row, column
        spelled = [
            f"{meaning}: give {name}={value!r}."
            for meaning, answer in self.answers.items()
            for name, value in answer.made().items()
        ]
        super().__init__(" ".join([problem, *spelled]))


@dataclass(eq=False)
class Table:
    """Every row and column of a file, and which of them are data. Indices count from 0, and messages from 1."""

    values: Array  # NaN where there is no number
    cells: Array  # as the file writes them
    is_data_row: Array
    is_data_column: Array
    headings: list[str] = field(default_factory=list)
    header_rows: int = 0
    decimal: str | None = None  # None in a file that is not text
    ragged: dict[int, int] = field(default_factory=dict)  # the length of each row that does not fit the columns
    doubt: Doubt | None = None  # until it is settled there are no numbers, but there are cells to show
    parts: tuple[str, ...] = ()  # the file's sheets or variables
    rate: int | None = None  # of a sound, in samples a second

    @classmethod
    def of(cls, array: Array, **about: Any) -> Table:
        """An array that is all data."""
        if array.dtype.kind not in "biufc":
            raise ValueError(f"The file holds {array.dtype}, not numbers.")
        if array.ndim not in (1, 2) or not array.size:
            raise ValueError(f"The file must hold a vector or a matrix, but its shape is {array.shape}.")
        matrix = array.reshape(len(array), -1)
        return cls(matrix, matrix, np.ones(len(matrix), bool), np.ones(matrix.shape[1], bool), **about)

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.is_data_row.sum()), int(self.is_data_column.sum())

    @property
    def is_one_row(self) -> bool:
        """Such a table is a vector lying down, so a stretch runs along its columns."""
        height, width = self.shape
        return height == 1 and width > 1

    def ends(self, rows: Stretch | None = None) -> tuple[int, int]:
        """The numbers of the first and the last row of a stretch, or of all the data."""
        is_data = self.is_data_column if self.is_one_row else self.is_data_row
        top, bottom = int(is_data.argmax()) + 1, len(is_data) - int(is_data[::-1].argmax())
        first, last = (top, bottom) if rows is None else rows
        first = max(top, whole("The start of the stretch", first, 1, bottom))
        return first, bottom if last is None else whole("The end of the stretch", last, first, bottom)

    def selection(self, column: int | str | None, rows: Stretch | None) -> tuple[Array, Array]:
        """Which rows, and which columns, these choices leave."""
        in_rows, in_columns = self.is_data_row.copy(), self.is_data_column.copy()
        if column is not None:
            in_columns = np.arange(len(in_columns)) == self._index(column)
        first, last = self.ends(rows)
        along = in_columns if self.is_one_row else in_rows
        along[: first - 1] = False
        along[last:] = False
        return in_rows, in_columns

    def numbers(self, column: int | str | None = None, rows: Stretch | None = None) -> Array:
        if self.doubt:
            raise self.doubt
        in_rows, in_columns = self.selection(column, rows)
        is_chosen = np.outer(in_rows, in_columns)
        if not is_chosen.any():
            raise ValueError("There are no numbers in that stretch.")
        is_bad = is_chosen & ~np.isfinite(self.values)
        if is_bad.any():
            i, j = divmod(int(is_bad.argmax()), len(in_columns))
            raise Doubt(self._fault(i, j), self._ways_round(i, j, column, rows), i, j)
        array = self.values[is_chosen].reshape(in_rows.sum(), in_columns.sum())
        if self.decimal and np.iscomplexobj(array) and not array.imag.any():  # the text's complex entries lie elsewhere
            array = array.real
        return array.ravel() if 1 in array.shape else array

    def _index(self, column: int | str) -> int:
        if not isinstance(column, str):
            return whole("The column", column, 1, len(self.is_data_column)) - 1
        if self.headings.count(column) != 1:
            raise ValueError(f"No single column is headed “{column}”. The headings begin {self.headings[:12]}.")
        return self.headings.index(column)

    def _fault(self, i: int, j: int) -> str:
        cell, place = str(self.cells[i, j])[:40], f"(column {j + 1})"
        if i in self.ragged:
            return f"Row {i + 1} does not have the {self.cells.shape[1]} entries of most rows, but {self.ragged[i]}."
        if cell in ("", '""'):
            return f"Row {i + 1}: an entry is empty {place}. Is a number missing?"
        if np.isinf(self.values[i, j]) or self.decimal is None:
            return f"Row {i + 1}: “{cell}” is NaN or infinity {place}."
        if kind(cell) & NUMBER:
            return f"Row {i + 1}: “{cell}” is not a number with the decimal mark “{self.decimal}” {place}."
        return f"Row {i + 1}: “{cell}” is not a number {place}."

    def _ways_round(self, i: int, j: int, column: int | str | None, rows: Stretch | None) -> dict[str, Choices]:
        """The choices that leave out a bad entry."""
        first, last = self.ends(rows)
        bad = j + 1 if self.is_one_row else i + 1
        ways = {}
        if self.decimal and (self.cells[i] == "").all():
            ways["Nothing is missing"] = Choices(skip_empty_rows=True)
        if bad > first:
            ways["Stop before it"] = Choices(rows=(first, bad - 1))
        if bad < last:
            ways["Start after it"] = Choices(rows=(bad + 1, None))
        is_sound = self.is_data_column & np.isfinite(self.values[self.is_data_row]).all(axis=0)
        if column is None and is_sound.any() and not self.is_one_row:
            other = int(is_sound.argmax()) + 1
            ways[f"Read only column {other}"] = Choices(column=other)
        return ways


def check_size(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Doubt(f"Written out in full, this table would pass the limit of {MOST_ENTRIES:,} entries.")
