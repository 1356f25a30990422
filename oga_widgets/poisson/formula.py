"""Typed formulas. Lark parses the text by the grammar below, which can express arithmetic and nothing else."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from lark import Lark, Token, Tree, UnexpectedInput

from ..greedy.arrays import Array

LONGEST = 300

CONSTANTS = {"pi": np.pi, "π": np.pi, "e": np.e}
FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    name: getattr(np, name)
    for name in "sin cos tan sinh cosh tanh asin acos atan arcsin arccos arctan".split()  # noqa: SIM905
    + "exp log log10 sqrt abs sign floor ceil".split()  # noqa: SIM905
} | {"ln": np.log, "√": np.sqrt}
COMPARISONS = {
    "<": np.less,
    ">": np.greater,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "≤": np.less_equal,
    "≥": np.greater_equal,
}
OPERATIONS: dict[str, Callable[..., Array]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "side_by_side": np.multiply,
    "divide": np.divide,
    "negative": np.negative,
    "power": np.power,
    "bars": np.abs,
    "brackets": np.positive,
}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

GRAMMAR = rf"""
?start: sum | sum (COMPARISON sum)+      -> compare
?sum: product
    | sum "+" product                    -> add
    | sum _MINUS product                 -> subtract
?product: signed
    | product _TIMES signed              -> multiply
    | product "/" signed                 -> divide
    | product raised{{named}}              -> side_by_side
?signed: raised{{atom}} | "+" signed
    | _MINUS signed                      -> negative
?raised{{base}}: base
    | base _POWER signed                 -> power
    | base SUPERSCRIPT                   -> power
?atom: named | NUMBER
    | "|" sum "|"                        -> bars
?named: NAME
    | FUNCTION "(" start ")"             -> call
    | "(" start ")"                      -> brackets

FUNCTION.2: /{"|".join(sorted(FUNCTIONS, key=len, reverse=True))}/
NAME: /{"|".join(CONSTANTS)}|[VARIABLES]/
COMPARISON: /[<>]=?|[≤≥]/
SUPERSCRIPT: /[{SUPERSCRIPTS}]+/
_MINUS: "-" | "−"
_TIMES: "*" | "·" | "×"
_POWER.2: "^" | "**"
%import common.NUMBER
%ignore /\s+/
"""


class Formula:
    """A function of x, or of other `variables` with one letter each, from text.

    >>> Formula("2x^2 + (x > 1)")(np.array([1.0, 2.0])).tolist()
    [2.0, 9.0]
    """

    def __init__(self, text: str, variables: str = "x") -> None:
        text, self._variables = text.lower(), variables
        if not text.strip():
            raise ValueError("The formula is empty. Try sin(x).")
        if len(text) > LONGEST:
            raise ValueError(f"The formula has {len(text)} characters; the limit is {LONGEST}.")
        try:
            self._tree = _parser(variables).parse(text)
        except UnexpectedInput as error:
            raise ValueError(_diagnose(text, error, variables)) from None
        if isinstance(self._tree, Tree):
            for product in self._tree.find_data("side_by_side"):
                _refuse_if_ambiguous(*product.children)

    def __call__(self, *points: Array) -> Array:
        with np.errstate(all="ignore"):
            return _evaluate(self._tree, CONSTANTS | dict(zip(self._variables, points, strict=True))) + np.zeros_like(
                points[0]
            )


@cache
def _parser(variables: str) -> Lark:
    return Lark(GRAMMAR.replace("VARIABLES", variables), parser="lalr", lexer="basic")


def _evaluate(node: Any, names: dict[str, Any]) -> Any:
    match node:
        case Token(type="NAME"):
            return names[str(node)]
        case Token(type="NUMBER"):
            return float(node)
        case Token(type="SUPERSCRIPT"):
            return float(node.translate(str.maketrans(SUPERSCRIPTS, "0123456789")))
        case Tree(data="call", children=[name, argument]):
            return FUNCTIONS[str(name)](_evaluate(argument, names))
        case Tree(data="compare", children=parts):  # 1 < x < 2 is 1 where both hold, else 0
            sides = [_evaluate(side, names) for side in parts[::2]]
            holds: Any = 1.0
            for left, sign, right in zip(sides, parts[1::2], sides[1:], strict=False):
                holds = holds * COMPARISONS[str(sign)](left, right) * np.where(np.isnan(left + right), np.nan, 1)
            return holds
    return OPERATIONS[node.data](*(_evaluate(child, names) for child in node.children))


def _refuse_if_ambiguous(left: Any, right: Any) -> None:
    """People mean different things by 1/2x and by e^2x, so neither is guessed at."""
    match left:
        case Tree(data="divide"):
            raise ValueError("A product after / is ambiguous: for 1/2x, write 1/(2x) or (1/2)x.")
        case Tree(data="power", children=[Token() as base, exponent]) if (
            base not in ("x", "y", "pi", "π") and _is_constant(exponent) and _is_name(right)
        ):
            raise ValueError("A product after ^ is ambiguous: for e^2x, write e^(2x) or e^2*x.")
        case Tree(data="negative" | "multiply" | "side_by_side", children=[*_, last]):
            _refuse_if_ambiguous(last, right)


def _is_name(node: Any) -> bool:
    return isinstance(node, Token) or (node.data == "power" and isinstance(node.children[0], Token))


def _is_constant(node: Any) -> bool:
    return node not in ("x", "y") if isinstance(node, Token) else all(map(_is_constant, node.children))


def _diagnose(text: str, error: UnexpectedInput, variables: str) -> str:
    """What is wrong with a text that did not parse, in a student's terms."""
    token = getattr(error, "token", None)
    at = len(text) if token is not None and token.type == "$END" else error.pos_in_stream or 0
    for word in re.finditer(r"[^\W\d]+", text):
        if token is None and word.start() <= at < word.end():
            known = ", ".join(variables)
            return f"Unknown name “{word[0]}”. Use {known}, pi, e, and functions such as sin, exp, sqrt and abs."
    if bare := re.search(rf"({'|'.join(FUNCTIONS)})\s*$", text[:at]):
        return f"{bare[1]} needs brackets around its argument, as in {bare[1]}(x)."
    if text.count("(") != text.count(")"):
        return f"The brackets do not match: {text.count('(')} open and {text.count(')')} close."
    if at == len(text):
        return "The formula ends too soon."
    hints = {",": " Write decimals with a point.", "=": " Type the right-hand side alone."}
    hint = " Is a * missing?" if text[at].isdigit() else hints.get(text[at], "")
    return f"Unexpected “{text[at]}” at character {at + 1}.{hint}"
