"""Which cells are the data: below the header, beside the labels, and with one decimal mark."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ..numerics.arrays import Array
from .entries import COMMA, COMPLEX, EMPTY, KIND_OF_MARK, LABEL, NUMBER, POINT, kind, values
from .table import Choices, Doubt, Table, check_size

SUMMARY = re.compile(r"(grand )?(total|sum|mean|average)s?:?", re.I)
BLOCK = 50_000  # cells that are Python strings at one time


class Layout:
    """Each method is one rule. Where a rule cannot tell, and no choice says, it adds to `doubts`."""

    def __init__(self, rows: Iterable[list[str]], width: int, choices: Choices) -> None:
        self.choices, self.doubts = choices, list[Doubt]()
        self.cells, lengths = _grid(rows, width)
        self.kinds = np.fromiter(map(kind, self.cells.flat), np.uint8, self.cells.size).reshape(self.cells.shape)
        self.is_comment = np.strings.startswith(self.cells[:, 0], "# ") | (self.cells[:, 0] == "#")
        self.kinds[self.is_comment] = EMPTY
        self.lengths = {i: length for i, length in lengths.items() if not self.is_comment[i]}
        self.is_filled = (self.kinds != EMPTY).any(axis=1)

    def table(self, usual_mark: str = ".", has_quoted_labels: bool = False) -> Table:
        has_number = _any(self.kinds, NUMBER, axis=1)
        if not has_number.any():
            example = "".join(f" Its last row begins “{cell[:40]}”." for cell in self.cells[self.is_filled, 0][-1:])
            nothing = Doubt(f"No numbers were found in the file.{example}")
            return Table(self.cells, self.cells, has_number, np.zeros(self.cells.shape[1], bool), doubt=nothing)

        top = self._top(has_number)
        headings = self._headings(top)
        is_column = self._columns(top, headings)
        if self._has_row_labels(top, headings, has_quoted_labels) and is_column[1:].any():
            is_column[0] = False
            if self.lengths.get(top - 1) == len(headings) - 1:
                headings = ["", *self.cells[top - 1, :-1]]
        is_row = self._rows(top)

        is_data = np.outer(is_row, is_column)
        mark = self.choices.decimal or self._mark(is_data, usual_mark)
        ragged = {i: length for i, length in self._ragged(is_column).items() if is_row[i]}
        numbers = self._numbers(mark)
        numbers[list(ragged)] = np.nan
        doubt = self.doubts[0] if self.doubts else None
        return Table(numbers, self.cells, is_row, is_column, headings, top, mark, ragged, doubt)

    def _top(self, has_number: Array) -> int:
        """The data begin at the first row that has no word where the later rows have numbers."""
        if self.choices.header_rows is not None:
            if not has_number[self.choices.header_rows :].any():
                self.doubts.append(Doubt(f"There are no numbers below row {self.choices.header_rows}."))
            return min(self.choices.header_rows, len(self.cells) - 1)
        numbered = self.kinds[has_number]
        is_column = _any(numbered[len(numbered) // 2 :], NUMBER, axis=0)
        holds = np.bitwise_or.reduce(self.kinds[:, is_column], axis=1)
        is_header = (holds & LABEL > 0) | (holds == EMPTY)
        ragged = self._ragged(is_column)
        is_header[list(ragged)] = _any(self.kinds[list(ragged)], LABEL, axis=1)
        if is_column.sum() > 1:  # dashes say that there are no units, but a lone one may be a missing sample
            is_header[:100] |= (np.strings.strip(self.cells[:100, is_column], "-") == "").all(axis=1)
        words_above = np.flatnonzero(holds[: (has_number & ~is_header).argmax()] & LABEL)
        is_header[: words_above.max(initial=0)] = True
        top = int(is_header.argmin())

        is_title = top - 1 in ragged and holds[top - 1] & LABEL
        if top and holds[top - 1] & NUMBER and not is_title:  # Points,3
            self._ask_if_header(top - 1)
        elif has_number[top + 1 :].any() and self._is_header_of_numbers(top, is_column):
            top += 1
        return top

    def _is_header_of_numbers(self, i: int, is_column: Array) -> bool:
        """0,1,2 may be pandas' headings, and 400,410,420 wavelengths. Only beside labelled rows is that certain."""
        if i and i - 1 not in self.lengths and (self.kinds[i - 1, is_column] != EMPTY).all():
            return False  # the columns have their headings
        is_filled = self.kinds[i] != EMPTY
        numbers = _whole_numbers(self.cells[i, is_column & is_filled])
        is_counting = len(numbers) > 0 and np.array_equal(numbers, np.arange(len(numbers)))
        is_rising = len(numbers) > 1 and len(is_column) > 2 and (numbers[1:] > numbers[:-1]).all()
        has_corner = not is_filled[0] and is_filled[1:].all() and (self.kinds[i + 1 :, 0] != EMPTY).any()
        if has_corner and (is_counting or (is_rising and not is_column[0])):
            return True
        is_above_fractions = not np.strings.isdigit(self.cells[i + 1 : i + 100, is_column]).any()
        if is_counting or (has_corner and is_column[1:].any()) or (is_rising and is_above_fractions):
            self._ask_if_header(i)
        return False

    def _ask_if_header(self, i: int) -> None:
        begins = ", ".join(self.cells[i, : min(4, self.lengths.get(i, 4))])[:40]
        answers = {"It is a header": Choices(header_rows=i + 1), "It is data": Choices(header_rows=i)}
        self.doubts.append(Doubt(f"Row {i + 1} begins “{begins}”: is it a header?", answers, i))

    def _headings(self, top: int) -> list[str]:
        """The last of the fullest rows of the header, if it heads every column but the first."""
        filled = (self.kinds[:top] != EMPTY).sum(axis=1)
        filled[[i for i in self.lengths if i < top]] = 0
        if top and filled.max() >= max(1, self.cells.shape[1] - 1):
            return list(self.cells[top - 1 - filled[::-1].argmax()])
        return [""] * self.cells.shape[1]

    def _columns(self, top: int, headings: list[str]) -> Array:
        """A column is skipped if it has words or dates and no number, or neither entries nor a heading."""
        holds = np.bitwise_or.reduce(self.kinds[top:], axis=0)
        is_headed = np.array(list(map(bool, headings)))
        is_labels = (holds & LABEL > 0) & (holds & NUMBER == 0)
        is_index = np.array([heading.startswith("Unnamed: 0") for heading in headings])  # pandas' row numbers
        return ~is_labels & ~is_index & ((holds != EMPTY) | (is_headed & is_headed[-1]))

    def _has_row_labels(self, top: int, headings: list[str], are_quoted: bool) -> bool:
        """They stand under an empty corner, or, as R writes them, under a header that is one entry short."""
        if self.choices.row_labels is not None:
            return self.choices.row_labels
        if self.lengths.get(top - 1) != len(headings) - 1 or self.kinds[top, -1] == EMPTY:
            return not headings[0] and any(headings)
        first = _whole_numbers(self.cells[top : top + 9, 0][self.is_filled[top : top + 9]])
        if len(first) and (first[1:] == first[:-1] + 1).all() and not are_quoted:
            problem = f"Row {top + 1} begins “{first[0]:g}”, and is longer than row {top}: is that a row number?"
            answers = {"It numbers the row": Choices(row_labels=True), "It is data": Choices(row_labels=False)}
            self.doubts.append(Doubt(problem, answers, top))
        return are_quoted

    def _rows(self, top: int) -> Array:
        """Empty rows are skipped, but inside a single column one may be a missing sample. A total is no sample."""
        is_row = self.is_filled.copy()
        is_row[:top] = False
        first, end = int(is_row.argmax()), len(is_row) - int(is_row[::-1].argmax())
        if (self.kinds[top:] != EMPTY).any(axis=0).sum() == 1 and not self.choices.skip_empty_rows:
            is_row[first:end] = ~self.is_comment[first:end]
        _, chosen_end = self.choices.rows or (1, None)
        if SUMMARY.fullmatch(self.cells[end - 1, 0]) and end > first + 1 and chosen_end is None:
            answers = {"It sums up": Choices(rows=(first + 1, end - 1)), "It is data": Choices(rows=(first + 1, end))}
            self.doubts.append(Doubt(f"Row {end} begins “{self.cells[end - 1, 0]}”: is it data?", answers, end - 1))
        return is_row

    def _ragged(self, is_column: Array) -> dict[int, int]:
        """The rows that are too long, or that end before the last column of numbers."""
        width, needed = len(is_column), len(is_column) - is_column[::-1].argmax()
        return {i: length for i, length in self.lengths.items() if not needed <= length <= width}

    def _mark(self, is_data: Array, usual: str) -> str:
        """The mark that most entries need. If none needs one, 1,234 could be read in two ways."""
        fits = self.kinds[is_data] & NUMBER
        points, commas = (fits == POINT).sum(), (fits == COMMA).sum()
        if points or commas:
            return "." if points >= commas else ","
        other = "," if usual == "." else "."
        is_twofold = is_data & (self.kinds & NUMBER > 0) & (np.strings.find(self.cells, other) >= 0)
        if is_twofold.any():
            i, j = divmod(int(is_twofold.argmax()), self.cells.shape[1])
            cell = self.cells[i, j]
            answers = {f"It is {values([cell], mark)[0]:.12g}": Choices(decimal=mark) for mark in ".,"}
            self.doubts.append(Doubt(f"Row {i + 1}: “{cell}” is ambiguous: which is the decimal mark?", answers, i, j))
        return usual

    def _numbers(self, mark: str) -> Array:
        cells, fits = self.cells.ravel(), self.kinds.ravel() & KIND_OF_MARK[mark] > 0
        numbers = np.full(len(cells), np.nan, complex if (self.kinds & COMPLEX).any() else float)
        for start in range(0, len(cells), BLOCK):
            block = slice(start, start + BLOCK)
            numbers[block][fits[block]] = values(cells[block][fits[block]].tolist(), mark)
        return numbers.reshape(self.cells.shape)


def _grid(rows: Iterable[list[str]], width: int) -> tuple[Array, dict[int, int]]:
    """The cells, and the length of each row that had to be cut or padded."""
    lengths = {}

    def fitted() -> Iterator[list[str]]:
        padding = 0
        for i, row in enumerate(rows):
            if len(row) != width:
                if any(row[width:]) or (any(row) and len(row) < width):
                    lengths[i] = len(row)
                padding += max(0, width - len(row))
                check_size(padding)
                row = (row + [""] * width)[:width]
            yield row

    cells = np.fromiter(map(str.strip, chain.from_iterable(fitted())), np.dtypes.StringDType())
    return cells.reshape(-1, width), lengths


def _any(kinds: Array, wanted: int, axis: int) -> Array:
    return np.bitwise_or.reduce(kinds, axis) & wanted > 0


def _whole_numbers(cells: Array) -> Array:
    """None at all, unless every cell is written as one."""
    return cells.astype(float) if np.strings.isdecimal(cells).all() else np.zeros(0)
