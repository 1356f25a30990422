"""Things that a lesson prints between its demonstrations."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from IPython.display import HTML, Markdown

from ..plots.notation import number


def source(function: Callable[..., Any]) -> Markdown:
    """A function's source, read from the installed package."""
    return Markdown(f"```python\n{inspect.getsource(function)}```")


def table(rows: Iterable[Mapping[str, Any]], digits: int = 3) -> HTML:
    """A table with one column for each key of the rows."""
    rows = list(rows)

    def cells(tag: str, values: Iterable[Any]) -> str:
        texts = (number(value, digits) if isinstance(value, float) else str(value) for value in values)
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"

    body = "".join(cells("td", row.values()) for row in rows)
    return HTML(f"<table><thead>{cells('th', rows[0])}</thead><tbody>{body}</tbody></table>")
