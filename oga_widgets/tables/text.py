"""Text as a grid of cells. chardet decodes it and the csv module splits it; this names the separator."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import chain, dropwhile
from statistics import multimode

lazy import chardet  # slow to load

from .entries import COMMA, NUMBER, kind
from .layout import Layout
from .table import Choices, Doubt, Table

NONE = "\0"  # as a separator, it leaves each line whole
NOT_TWO_COLUMNS = re.compile(r"-0,\d|,0\d|^[-+]?\d+$|,\d+ +[-+]?\d+,\d", re.M)  # -0,5 or 1,05 or 7 or 1,5 2,5


def read_text(content: bytes, choices: Choices) -> Table:
    text = _decode(content)
    end = text.index("\n", len(text.rstrip(",;\t \n")))  # of the last row that is not empty
    lines = [line.strip(" ") for line in text[:end].rsplit("\n", 100)[-100:]]
    lines = [line for line in lines if re.match(r"(?!# ).*\d", line)]
    last = lines[len(lines) // 2 :]  # at the end of the file, no title or header can mislead
    separator, doubt = _separator(text, last, choices.decimal)
    sample = (next(_split(line, separator)) for line in last)
    widths = [len(row) for row in sample if any(kind(cell.strip()) & NUMBER for cell in row)]
    if separator == NONE:
        text = re.sub(r'(?m)^""$', '""""""', text)  # pandas' missing sample is an entry, and no empty row
    layout = Layout(_split(text, separator), max(multimode(widths), default=1), choices)
    if len(layout.cells) < text.count("\n"):  # a cell spans lines: it must not be a stray quote that swallows rows
        deque(_split(text, separator, strict=True), 0)
    has_quoted_labels = all(re.fullmatch(r'"\d+".*[^"]', line) for line in last)
    table = layout.table("," if separator == ";" else ".", has_quoted_labels)
    table.doubt = doubt or table.doubt
    return table


def _decode(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
    text = content.decode(encoding or "ascii", errors="replace")
    if not encoding or NONE in text:
        raise ValueError("This is not a text file. Save the numbers as CSV, .xlsx, .npy, .mat, .mtx or .wav.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"(?m) (?<!  ) *$", "", text).rstrip("\n") + "\n"  # no line ends in spaces


def _separator(text: str, last: list[str], decimal: str | None) -> tuple[str, Doubt | None]:
    """The first of tab ; | , and space that half of the last lines hold, unless the comma is a decimal mark."""
    last = [re.sub(r'"[^"]*"|(?<=[,;])\t', "x", line) for line in last]
    found = [mark for mark in "\t;|, " if 2 * sum(mark in line for line in last) >= len(last)]
    separator, otherwise = [*found, NONE, NONE][:2]
    if separator != "," or decimal == "." or not all(map(_may_have_decimal_commas, last)):
        return separator, None

    with_commas = dropwhile(lambda line: not re.search(r"\d,[-+\d]", line[0]), re.finditer(r"(?m)^(?!# ).*,.*", text))
    first = next(with_commas, None)
    if not first or not all(_may_have_decimal_commas(line[0]) for line in chain([first], with_commas)):
        return ",", None
    above = text[: first.start()].splitlines()
    headings_say_columns = bool(above) and above[-1].count(",") == first[0].count(",")
    entries_say_decimal = bool(NOT_TWO_COLUMNS.search(text, first.start()))
    if decimal or (entries_say_decimal and not headings_say_columns):
        return otherwise, None
    if headings_say_columns and not entries_say_decimal:
        return ",", None
    problem = f"Row {len(above) + 1}: “{first[0][:40]}” is ambiguous: what does the comma mean?"
    answers = {"It is the decimal mark": Choices(decimal=","), "It separates columns": Choices(decimal=".")}
    return NONE, Doubt(problem, answers, len(above))


def _may_have_decimal_commas(line: str) -> bool:
    return all(kind(word) & COMMA and word.strip(",") == word for word in line.split(" ") if "," in word)


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    file = TextIOWrapper(BytesIO(text.encode()), "utf-8")  # a StringIO would take four times the memory
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        yield from reader
    except csv.Error as error:
        raise ValueError(f"The table breaks off in row {reader.line_num}, as after a stray quote: {error}.") from None
