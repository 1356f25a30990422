"""Where a formula has narrow features, which samples could miss.

Interval arithmetic gives the range of every part of the formula over a whole box. A feature can hide only where an
operation is abrupt on the range of its argument: a comparison or `abs` whose argument may have a root, an `exp` whose
argument sweeps a long way, a divisor that comes near zero. A true pole needs no search, since it shows from afar.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from .tree import COMPARISONS, FUNCTIONS, Node, evaluate, is_constant

SWEEP = 8  # samples follow exp or tanh across a box in which the argument moves no further than this


class Range(NamedTuple):
    """Over a box the value stays between `low` and `high`. Of that spread, `hidden` may be due to abrupt changes."""

    low: Any
    high: Any
    hidden: Any = 0.0

    @property
    def width(self) -> Any:
        """0 if both ends are the same infinity, or no number."""
        return np.fmax(self.high - self.low, 0)

    @property
    def nearest(self) -> Any:
        """The least size of the value."""
        return np.maximum(np.maximum(self.low, -self.high), 0)

    @property
    def farthest(self) -> Any:
        """The greatest size of the value."""
        return np.maximum(-self.low, self.high)

    @property
    def grazes_zero(self) -> Any:
        """Near 0 but not at it. To close in on a root would only find round-off, as in x/(exp(x) − 1)."""
        return (self.nearest > 0) & (self.width > self.nearest)


def over(node: Node, box: dict[str, Range]) -> Range:
    """The formula's range while each variable runs through its own."""
    if is_constant(node):
        value = np.float64(evaluate(node, {}))
        return Range(value, value)
    parts = [over(part, box) for part in node.parts]
    match node.kind:
        case "name":
            return box[node.text]
        case "brackets":
            return parts[0]
        case "compare":
            return reduce(_product, map(_comparison, parts, node.text, parts[1:], strict=False))
        case "add":
            return _sum(*parts)
        case "subtract":
            return _sum(parts[0], _negative(parts[1]))
        case "negative":
            return _negative(*parts)
        case "multiply":
            return _product(*parts)
        case "divide":
            return _product(parts[0], _reciprocal(parts[1]))
        case "power":
            return _fixed_power(parts[0], parts[1].low) if is_constant(node.parts[1]) else _power(*parts)
    return _function(node.kind, *parts)


def _sum(a: Range, b: Range) -> Range:
    return Range(a.low + b.low, a.high + b.high, a.hidden + b.hidden)


def _negative(a: Range) -> Range:
    return Range(-a.high, -a.low, a.hidden)


def _product(a: Range, b: Range) -> Range:
    corners = [_times(p, q) for p in (a.low, a.high) for q in (b.low, b.high)]
    hidden = _times(a.hidden, b.farthest) + _times(b.hidden, a.farthest)
    return Range(reduce(np.minimum, corners), reduce(np.maximum, corners), hidden)


def _times(p: Any, q: Any) -> Any:
    """With 0·∞ = 0, since ∞ only stands for a bound that is not known."""
    product = p * q
    return np.where(np.isnan(product), 0, product)


def _reciprocal(a: Range) -> Range:
    low = np.where((a.low < 0) & (a.high >= 0), -np.inf, 1 / a.high)
    high = np.where((a.low <= 0) & (a.high > 0), np.inf, 1 / a.low)
    return _result(a, low, high, abrupt=a.grazes_zero)


def _comparison(left: Range, sign: str, right: Range) -> Range:
    """It is decided if it comes out the same in the two extreme cases."""
    gap = _sum(left, _negative(right))
    cases = COMPARISONS[sign](gap.low, 0), COMPARISONS[sign](gap.high, 0)
    return _jumping(np.minimum(*cases) * 1.0, np.maximum(*cases) * 1.0)


def _fixed_power(base: Range, exponent: float) -> Range:
    if exponent < 0:
        return _reciprocal(_fixed_power(base, -exponent))
    if exponent % 1:
        base = _clipped(base, 0, np.inf)
    steep = exponent * base.width > SWEEP * base.farthest
    if exponent % 2 == 0:
        return _result(base, base.nearest**exponent, base.farthest**exponent, steep)
    return _result(base, base.low**exponent, base.high**exponent, steep)


def _power(base: Range, exponent: Range) -> Range:
    return _function("exp", _product(exponent, _function("ln", base)))


def _function(name: str, a: Range) -> Range:
    function = FUNCTIONS[name]
    match name:
        case "sin":
            return _wave(function, a, crest=np.pi / 2)
        case "cos":
            return _wave(function, a, crest=0)
        case "tan":
            return _product(_function("sin", a), _reciprocal(_function("cos", a)))
        case "abs":
            return _result(a, a.nearest, a.farthest, abrupt=(a.low < 0) & (a.high > 0))
        case "cosh":
            return _result(a, function(a.nearest), function(a.farthest), abrupt=a.width > SWEEP)
        case "exp" | "sinh" | "tanh":
            return _monotone(function, a, abrupt=a.width > SWEEP)
        case "arctan":
            return _monotone(function, a, abrupt=a.width > 1 + a.nearest)
        case "arcsin" | "arccos":
            return _monotone(function, _clipped(a, -1, 1), abrupt=False)
        case "sqrt" | "ln" | "log2" | "log10":
            return _monotone(function, _clipped(a, 0, np.inf), abrupt=a.grazes_zero)
    return _jumping(function(a.low), function(a.high))  # sign, floor and ceil


def _jumping(low: Any, high: Any) -> Range:
    """The range of something that changes only by jumps."""
    return Range(low, high, hidden=Range(low, high).width)


def _monotone(function: Callable[[Any], Any], a: Range, abrupt: Any) -> Range:
    ends = function(a.low), function(a.high)
    return _result(a, np.minimum(*ends), np.maximum(*ends), abrupt)


def _wave(function: Callable[[Any], Any], a: Range, crest: float) -> Range:
    """Fast waves are not counted as hidden, since every sample shows them."""

    def passes(angle: float) -> Any:
        turns = np.ceil((a.low - angle) / (2 * np.pi))
        return angle + 2 * np.pi * turns <= a.high

    ends = function(a.low), function(a.high)
    low = np.where(passes(crest + np.pi), -1, np.minimum(*ends))
    high = np.where(passes(crest), 1, np.maximum(*ends))
    return _result(a, low, high, abrupt=False)


def _clipped(a: Range, low: float, high: float) -> Range:
    return Range(np.clip(a.low, low, high), np.clip(a.high, low, high), a.hidden)


def _result(argument: Range, low: Any, high: Any, abrupt: Any) -> Range:
    """The whole spread may be hidden if this operation is abrupt, or if something hides in its argument.

    Beside a pole the argument has no bounds, which is no sign of anything abrupt.
    """
    spread = Range(low, high).width
    abrupt = abrupt & np.isfinite(argument.width)
    return Range(low, high, np.where(abrupt | (argument.hidden > 0), spread, 0))
