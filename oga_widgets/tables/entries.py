"""What one cell of text is: a number, a label, or neither."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ..numerics.arrays import Array

# The kinds, as bits. 1.5 is a number with a decimal POINT, 1,5 with a COMMA, and 15 and 1,500 with either.
POINT, COMMA, COMPLEX, LABEL, EMPTY, DAMAGED = 1, 2, 4, 8, 16, 32
NUMBER = POINT | COMMA
KIND_OF_MARK = {".": POINT, ",": COMMA}

# The other mark, a space or an apostrophe may group the thousands.
DIGITS = r"(?:\d++(?:\{mark}\d*+)?|\{mark}\d++|[1-9]\d?\d?(?:[{group} \xa0\u202f'’]\d{{3}})++(?:\{mark}\d*+)?)"
SIZE = r"{digits}(?:[eE][-+−]?\d++)?"
FORMS = rf"[-+−]?(?:{SIZE}|{{digits}}[ \xa0]?%)|(?P<complex>\(?[-+−]?(?:{SIZE} ?[-+−] ?)?{SIZE}[ij]\)?)"
WITH_POINT = re.compile(FORMS.format(digits=DIGITS.format(mark=".", group=",")), re.A)
WITH_COMMA = re.compile(FORMS.format(digits=DIGITS.format(mark=",", group=".")), re.A)
AS_PYTHON = {
    ".": str.maketrans("−i", "-j", ", \xa0\u202f'’()"),
    ",": str.maketrans("−i,", "-j.", ". \xa0\u202f'’()"),
}

# 2001-01, 1/2001, 31.1.2001, 1-Jan-20, 2001Q1, 2001年1月, 12:30
DATE = re.compile(r"\d{4}([-/年]|[- ]?[QWM])\d|\d\d?/\d{4}$|\d+[-/.]\d\d?[-/.]\d\d|\d+[-/. ]+[^\W\d]{3}|\d+:\d\d")
WORD = re.compile(r"\W*[^\W\d]|\D+$")
# These stand for a number, though they begin like a word: NaN, #DIV/0!, sqrt(2), pi/2, about 1.5
NO_WORD = re.compile(
    r"""[-+−]?(nan|inf|infinity|∞|na|n/a|null|none|pi|π|-+|\.|\?|""|#\S+[!?]|#n/a|\S+ -?\d+[.,]\d+)$"""
    r"|[-+−(]*(√|sqrt\d|(pi|π|e)[*/^][-\d(]|(sqrt|exp|ln|log\d*|a?(sin|cos|tan)h?)[(\[]([-+*/^.\d π]|pi)+[)\]])",
    re.I,
)


@lru_cache(256)
def kind(cell: str) -> int:
    point, comma = WITH_POINT.fullmatch(cell), WITH_COMMA.fullmatch(cell)
    number = point or comma
    if number:
        return (POINT if point else 0) | (COMMA if comma else 0) | (COMPLEX if number["complex"] else 0)
    if not cell:
        return EMPTY
    return LABEL if DATE.match(cell) or (WORD.match(cell) and not NO_WORD.match(cell)) else DAMAGED


def values(cells: Iterable[str], mark: str) -> Array:
    """Of cells that are all numbers with this decimal mark."""
    plain = "\n".join(cells).translate(AS_PYTHON[mark]).replace("%", "e-2")
    return np.array(plain.split(), complex if "j" in plain else float)
