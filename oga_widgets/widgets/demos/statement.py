"""A boundary value problem as a book would print it. Formulas are written from their trees, and not as typed."""

from collections.abc import Sequence
from typing import NamedTuple

from ...player.drawing import Drawing
from ...poisson.formula import Formula
from ..mathml import mathml
from .weights import Weight


class End(NamedTuple):
    """At this `place`, u or its slope is `given`. Both are formulas."""

    place: str
    is_slope: bool
    given: str


def statement(a: str, c: str, f: str | Drawing, weights: Sequence[Weight], left: End, right: End) -> str:
    """As HTML, in parts that may each go to a new line."""
    left_side = _sum([_flux_term(Formula(a)), _times(Formula(c), "u")])
    load = r"f_{\text{drawn}}" if isinstance(f, Drawing) else _times(Formula(f), "")
    right_side = _sum([load, *map(_point_load, weights)])
    domain = rf"{Formula(left.place).latex} < x < {Formula(right.place).latex}"
    parts = f"{left_side} = {right_side}", domain, _condition(left), _condition(right)
    return "".join(f"<span>{mathml(part)}</span>" for part in parts)


def _flux_term(a: Formula) -> str:
    if a.constant is None:
        return rf"-\left({_times(a, "u'")}\right)'"
    return f"-{_times(a, "u''")}"


def _times(factor: Formula, rest: str) -> str:
    """Nothing for a factor of 0, and no factor of 1."""
    if factor.constant == 0:
        return ""
    if not rest:
        return factor.latex
    if factor.latex in ("1", "-1"):
        return factor.latex.removesuffix("1") + rest
    return rf"{factor.latex_as_a_factor}\,{rest}"


def _point_load(weight: Weight) -> str:
    place = Formula(weight.place)
    shifted = "x" if place.constant == 0 else Formula(f"x-({weight.place})").latex
    return _times(Formula(weight.size), rf"\delta({shifted})")


def _sum(terms: Sequence[str]) -> str:
    first, *others = [term for term in terms if term] or ["0"]
    return first + "".join(f" {term}" if term.startswith("-") else f" + {term}" for term in others)


def _condition(end: End) -> str:
    function = "u'" if end.is_slope else "u"
    return f"{function}({Formula(end.place).latex}) = {Formula(end.given).latex}"
