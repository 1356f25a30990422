"""A file of numbers as an array. CleverCSV decodes the text and finds its separator; this finds the numbers."""

import re
from collections import Counter
from os import PathLike
from pathlib import Path

import numpy as np

from .greedy.arrays import Array
from .greedy.checks import one_of

MOST_BYTES = 100_000_000

Rows = list[tuple[int, list[str]]]  # each with its number in the file

# A number, by its decimal mark. The other mark, a space or an apostrophe may group the thousands.
NUMBER = {
    mark: re.compile(rf"[+-]?(?=\{mark}?\d)([1-9]\d{{0,2}}([{group} ']\d{{3}})+|\d*)(\{mark}\d*)?([eE][+-]?\d+)?", re.A)
    for mark, group in (".,", ",.")
}
SPACED = re.compile(r"\d,\d+ +-?\d+,\d")  # in 1,5 2,5 the commas are not the separator
PLAIN = str.maketrans("−’\u00a0\u202f", "-'  ")
# Words, a date or a time; but not one of the words for a missing number.
LABEL = re.compile(
    r"(?!([+-]?(nan|inf|infinity)|na|n/a|null|none|#\S+[!?]|#n/a)$)(\W*[^\W\d]|\d+[-/.]\d+[-/.]\d|\d+:\d)", re.I
)


def read_table(path: str | PathLike[str], decimal: str | None = None) -> Array:
    """The numbers in a CSV, TSV, text or .npy file: a matrix, or a vector if there is one row or one column.

    Titles, a header, empty rows and columns of words or dates are skipped. `decimal`, "." or ",", is needed only
    where a message says that the file is ambiguous.
    """
    path = Path(path)
    if (size := path.stat().st_size) > MOST_BYTES:
        raise ValueError(f"The file has {size / 1e6:.0f} MB; the limit is {MOST_BYTES / 1e6:.0f} MB.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".mat", ".npz", ".zip", ".gz"):
        raise ValueError(f"A {path.suffix} file cannot be read: save the numbers as CSV or .npy.")
    array = (
        _binary(path) if path.suffix.lower() == ".npy" else _text(path, one_of("decimal", decimal, (None, ".", ",")))
    )
    if array.ndim not in (1, 2) or not array.size:
        raise ValueError(f"The file must hold a vector or a matrix, but its shape is {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError(f"The file holds NaN or infinity, first in row {np.argwhere(~np.isfinite(array))[0, 0] + 1}.")
    return array.ravel() if 1 in array.shape else array


def _binary(path: Path) -> Array:
    try:
        array = np.lib.format.open_memmap(path, "r")  # never unpickles, and believes no header beyond the file's size
    except ValueError as error:
        raise ValueError(f"This is not a whole .npy file of numbers: {error}") from None
    if array.dtype.kind not in "biufc":
        raise ValueError(f"The file holds {array.dtype}, not numbers.")
    return np.array(array)


def _text(path: Path, decimal: str | None) -> Array:
    separator, rows = _cells(path)
    rows = [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]
    if separator == "," and _is_one_column_with_commas(rows, decimal):
        rows, decimal = [(line, [",".join(cells)]) for line, cells in rows], ","
    body = _body(rows)
    marks = [decimal] if decimal else _marks([cell for _, cells in body for cell in cells], separator)
    results = [np.array([[_value(cell, mark, line) for cell in cells] for line, cells in body]) for mark in marks]
    if (results[0] != results[-1]).any():
        i, j = np.argwhere(results[0] != results[-1])[0]
        raise ValueError(
            f"Row {body[i][0]}: “{body[i][1][j]}” is ambiguous: {results[0][i, j]:g} or {results[1][i, j]:g}? "
            'Save the file without thousands marks and with another number of decimals, or give decimal="." or ",".'
        )
    return results[0]


def _cells(path: Path) -> tuple[str, Rows]:
    import clevercsv  # slow to load
    from clevercsv.encoding import get_encoding

    try:
        text = path.read_text(encoding=get_encoding(path) or "utf-8")
        # The end of the file is all numbers, where titles and headers cannot mislead the detector.
        sample = "\n".join(line for line in text[-20_000:].split("\n")[len(text) > 20_000 :][-50:] if line.strip())
        dialect = clevercsv.Detector().detect(
            sample or text[:20_000], delimiters=";\t |" + "," * (not SPACED.search(sample))
        )
        separator = dialect.delimiter or "" if dialect else ","
        table = list(clevercsv.reader(text.split("\n"), delimiter=separator, quotechar='"'))
    except (UnicodeError, clevercsv.Error):
        raise ValueError("This is not a text file with a table in it: save the numbers as CSV or .npy.") from None
    cells = ([cell.translate(PLAIN).strip() for cell in row if cell or separator != " "] for row in table)
    return separator, list(enumerate(cells, start=1))


def _is_one_column_with_commas(rows: Rows, decimal: str | None) -> bool:
    """1,5 may be one number or two. Whole numbers are not written 05 or −0, and two columns have two headings."""
    start = next((i for i, (_, cells) in enumerate(rows) if _is_number(cells[0])), len(rows))
    texts = [",".join(cells) for _, cells in rows[start:]]
    if not any("," in text for text in texts) or not all(
        re.fullmatch(r"[+-]?\d+(,\d+([eE][+-]?\d+)?)?", t) for t in texts
    ):
        return False
    if decimal or (start and len(rows[start - 1][1]) == 2):
        return decimal == ","
    if any("," not in text or re.search(r"^-0,|,0\d|[eE]-", text) for text in texts):
        return True
    raise ValueError(
        f"Row {rows[start][0]}: “{texts[0]}” is ambiguous: one number with a decimal comma, or two columns? "
        'Use a decimal point, give the two columns headings, or give decimal="." or ",".'
    )


def _body(rows: Rows) -> Rows:
    """The numbers, without the rows that stand above them and the columns that label them."""
    numeric = [cells for _, cells in rows if any(map(_is_number, cells))]
    if not numeric:
        raise ValueError("No numbers were found in the file. Its columns must be separated by , ; tab or space.")
    width = Counter(len(cells) for cells in reversed(numeric)).most_common(1)[0][0]
    typical = [cells for cells in numeric if len(cells) == width]
    filled = [[cells[j] for cells in typical if cells[j]] for j in range(width)]
    columns = [j for j in range(width) if not (filled[j] and all(map(LABEL.match, filled[j])))]
    start = next((i for i, (_, cells) in enumerate(rows) if not _is_heading(cells, width, columns)), len(rows) - 1)

    if start > 1 and width == 1 and re.fullmatch(r"\S+ -?\d+[.,]\d+", " ".join(rows[start - 1][1])):
        start -= 1  # a number with a word before it, under the header: it is refused below
    counted = [str(j) for j in range(width)]
    if rows[start][1] == ["", *counted[:-1]]:  # as pandas heads columns that have no names
        start += 1
    elif rows[start][1] == counted and width > 2 and not "".join(rows[-1][1]).isdigit():
        raise ValueError(f"Row {rows[start][0]} counts 0, 1, 2 …: is it a header? Remove it, or write 0.0, 1.0, 2.0 ….")
    header = rows[start - 1][1] if start and len(rows[start - 1][1]) == width else [""] * width
    if not header[0] and any(header) and all(header[1:]):  # an empty corner stands above the rows' labels
        columns = [j for j in columns if j]

    for line, cells in rows[start:]:
        if any(cells[width:]) or (len(cells) < width and any(typical[-1][len(cells) :])):
            raise ValueError(f"Row {line} does not have the {width} entries of most rows, but {len(cells)}.")
    body = [(line, cells + [""] * (width - len(cells))) for line, cells in rows[start:]]
    columns = [j for j in columns if (header[j] and header[-1]) or any(cells[j] for _, cells in body)]
    return [(line, [cells[j] for j in columns]) for line, cells in body]


def _is_heading(cells: list[str], width: int, columns: list[int]) -> bool:
    """A title or a header. A damaged first row of numbers is neither, and must not be skipped."""
    if len(cells) != width:
        return any(LABEL.match(cell) for cell in cells)
    entries = [cells[j] for j in columns if cells[j]]
    return all(LABEL.match(cell) or cell == "-" for cell in entries) or (
        len(entries) < len(columns) and not any(map(_is_number, entries))
    )


def _marks(cells: list[str], separator: str) -> list[str]:
    """The decimal marks that may be meant. If none suits every cell, the one that suits most."""
    fits = {mark: sum(bool(pattern.fullmatch(cell)) for cell in cells) for mark, pattern in NUMBER.items()}
    if fits["."] != fits[","] or fits["."] < len(cells):
        return [max(fits, key=fits.__getitem__)]
    usual, other = ",." if separator == ";" else ".,"
    return [usual, other] if any(other in cell for cell in cells) else [usual]


def _value(cell: str, mark: str, line: int) -> float:
    if not NUMBER[mark].fullmatch(cell):
        what = "an entry is empty" if not cell else f"“{cell[:40]}” is not a number with the decimal mark “{mark}”"
        raise ValueError(f"Row {line}: {what}.")
    return float(re.sub(r"[. ']", "", cell).replace(",", ".") if mark == "," else re.sub(r"[, ']", "", cell))


def _is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())
