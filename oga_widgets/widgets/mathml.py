"""LaTeX as MathML, which a browser sets by itself."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

PRIME = r"\text{′}"  # as a superscript it would be a mere speck, where the reader has no font for mathematics
FORMULA = re.compile(r"\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)")  # as in Pandoc, “$5 or $6” is none


def mathml(latex: str, display: str = "inline") -> str:
    formula = convert_to_element(latex.replace("'", PRIME), display=display)
    for part in formula.iter():  # the converter leaves entities in the text, which would be escaped twice
        part.text = unescape(part.text or "")
    return tostring(formula, encoding="unicode", short_empty_elements=False)  # HTML leaves <mrow /> open inside <mo>


def typeset(text: str) -> str:
    """As HTML. What stands between dollars is a formula, and the rest stays text."""
    pieces = FORMULA.split(text)
    return "".join(_formula(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))


def plain(text: str) -> str:
    """As an attribute, for a screen reader that takes no name from a formula."""
    return re.sub("<[^>]*>", "", typeset(text)).replace('"', "&quot;")


def _formula(latex: str) -> str:
    try:
        return mathml(latex)
    except Exception as error:  # the converter's errors have no common class
        raise ValueError(f"The formula ${latex}$ is not valid LaTeX ({type(error).__name__}).") from None
