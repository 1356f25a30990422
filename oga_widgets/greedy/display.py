"""A trace's table, as a notebook shows it."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import numpy as np

MOST_ROWS = 25
AT_EACH_END = 10  # rows, of a table that has more


def as_html(row: Callable[[int], dict[str, Any]], rows: int, caption: str) -> str:
    """Only the rows that are shown are worked out."""
    names = list(row(0))
    shortened = rows > MOST_ROWS
    shown = [*range(AT_EACH_END), *range(rows - AT_EACH_END, rows)] if shortened else range(rows)
    texts = [[_text(value) for value in row(n).values()] for n in shown]
    if shortened:
        texts.insert(AT_EACH_END, ["⋮"] * len(names))
    return f"<p>{escape(caption)}</p>{html_table(names, texts)}"


def html_table(names: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Every name and entry stays text."""
    body = "".join(_line("td", texts) for texts in rows)
    return f"<table><thead>{_line('th', names)}</thead><tbody>{body}</tbody></table>"


def _line(tag: str, texts: Iterable[str]) -> str:
    cells = "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
    return f"<tr>{cells}</tr>"


def _text(value: complex | None) -> str:
    if value is None or np.isnan(value):
        return ""
    return str(value) if isinstance(value, int) else f"{value:.4g}"
