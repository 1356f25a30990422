"""What the page says of an uploaded file, as plain values for static/preview.js."""

from typing import Any

import numpy as np

from ..numerics.arrays import Array
from ..plots.notation import count
from ..tables.table import Choices, Doubt, Table

ROWS, COLUMNS = 4, 8  # of data that are shown
MOST_IN_MENU = 500
OUTLINE_POINTS = 300


def view(
    table: Table | None, used: Choices, defaults: list[str], problem: Doubt | None, longest: int | None
) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    if problem:
        answers = [{"text": text, "changes": answer.made()} for text, answer in problem.answers.items()]
        shown = {"problem": problem.problem, "answers": answers}
    if not table:
        return shown

    try:
        in_rows, in_columns = table.selection(used.column, used.rows)
        stretch = table.ends(used.rows)
    except ValueError:  # which is the problem: show the whole table, and leave the typed stretch to be corrected
        in_rows, in_columns = table.is_data_row, table.is_data_column
        first, last = used.rows or table.ends()
        stretch = first, table.ends()[1] if last is None else last
    shown |= _excerpt(table, in_rows, in_columns, problem) | {
        "headerRows": table.header_rows,
        "decimal": table.decimal,
        "parts": table.parts,
        "menu": [[j + 1, _name(table, j)] for j in np.flatnonzero(table.is_data_column)[:MOST_IN_MENU].tolist()],
        "column": used.column,
        "isOneRow": table.is_one_row,
        "stretch": stretch,
        "ends": table.ends(),
    }
    if not table.doubt:
        shown["notes"] = [_size(table), *_skipped(table), *defaults]
    if not problem:
        shown["using"] = _using(table, in_rows, in_columns, stretch)
        if not table.numbers(used.column, used.rows).any():
            shown["notes"].append("Every number that was read is zero, so there is nothing to fit.")
    if longest and max(table.shape) > longest and not table.doubt:
        shown["outline"] = _outline(table, in_columns)
    return shown


def _excerpt(table: Table, in_rows: Array, in_columns: Array, problem: Doubt | None) -> dict[str, Any]:
    """The end of the header, both ends of the data, and the row that a problem names."""
    first, last = int(in_rows.argmax()), len(in_rows) - 1 - int(in_rows[::-1].argmax())
    rows = {*range(table.header_rows - 2, table.header_rows), *range(first, first + ROWS), last}
    if problem and problem.row is not None:
        rows |= {problem.row - 1, problem.row, problem.row + 1}
    columns = {*range(min(COLUMNS, len(in_columns))), int(in_columns.argmax())}
    if problem and problem.column is not None:
        columns.add(problem.column)

    def cell(i: int, j: int) -> dict[str, Any]:
        """What is used appears as it was read; the rest, as it is written."""
        written = str(table.cells[i, j])[:60]
        is_used = bool(not problem and in_rows[i] and in_columns[j])
        text = f"{table.values[i, j].item():.7g}" if is_used else written
        return {"text": text, "written": written, "used": is_used}

    return {
        "columns": [{"number": j + 1, "name": _name(table, j)} for j in sorted(columns)],
        "width": len(in_columns),
        "rows": [
            {"number": i + 1, "cells": [cell(i, j) for j in sorted(columns)], "bad": bool(problem and problem.row == i)}
            for i in sorted(rows)
            if 0 <= i < len(in_rows)
        ],
    }


def _name(table: Table, j: int) -> str:
    heading = table.headings[j][:30] if table.headings else ""
    return f"{j + 1}: {heading}" if heading else str(j + 1)


def _size(table: Table) -> str:
    height, width = table.shape
    if table.rate:
        seconds = height / table.rate
        return f"The sound has {count(width, 'channel')} of {height:,} samples: {seconds:.3g} s at {table.rate:,} Hz."
    return f"The file has {height:,} × {width:,} numbers (rows × columns)."


def _skipped(table: Table) -> list[str]:
    skipped = []
    if table.header_rows:
        skipped.append(count(table.header_rows, "header row"))
    if empty := int((~table.is_data_row[table.header_rows :]).sum()):
        skipped.append(count(empty, "empty or comment row"))
    if labels := (np.flatnonzero(~table.is_data_column) + 1).tolist():
        named = f"column {labels[0]}" if len(labels) == 1 else f"{len(labels):,} columns"
        skipped.append(f"{named} (labels or empty)")
    return [f"Skipped: {'; '.join(skipped)}."] if skipped else []


def _using(table: Table, in_rows: Array, in_columns: Array, stretch: tuple[int, int]) -> str:
    first, last = stretch
    if table.is_one_row:
        return f"Read: entries {first:,} to {last:,} of the one row."
    width = int(in_columns.sum())
    columns = f"{width:,} columns" if width > 1 else f"column {int(in_columns.argmax()) + 1}"
    if table.rate:
        seconds = f"{(first - 1) / table.rate:.3f} s to {last / table.rate:.3f} s"
        return f"Read: {columns} of the file, rows {first:,} to {last:,} ({seconds})."
    return f"Read: {columns} of the file, rows {first:,} to {last:,}."


def _outline(table: Table, in_columns: Array) -> list[list[float]]:
    """The least and the greatest sample in each short piece of the whole recording, scaled to lie from 0 to 1."""
    first, last = table.ends()
    whole = table.values[table.is_data_row.argmax()] if table.is_one_row else table.values[:, in_columns.argmax()]
    samples = whole[first - 1 : last].real
    starts = np.linspace(0, len(samples), OUTLINE_POINTS, endpoint=False).astype(int)
    outline = np.array([np.fmin.reduceat(samples, starts), np.fmax.reduceat(samples, starts)], float)
    outline[~np.isfinite(outline)] = 0
    outline /= abs(outline).max() or 1
    return ((outline - outline.min()) / (np.ptp(outline) or 1)).round(3).tolist()
