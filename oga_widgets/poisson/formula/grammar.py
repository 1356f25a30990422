"""The spellings that are understood: those of books and calculators, NumPy, MATLAB, Mathematica and simple LaTeX."""

import re
from collections.abc import Iterator
from functools import cache

from lark import Lark, Token
from lark.lark import PostLex

from .tree import FUNCTIONS

FUNCTION_NAMES = {name: name for name in FUNCTIONS} | {
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "log": "ln",
    "log_2": "log2",
    "log_{2}": "log2",
    "log_{10}": "log10",
    "√": "sqrt",
    "sgn": "sign",
}
SIGNS = {"<=": "≤", r"\le": "≤", r"\leq": "≤", ">=": "≥", r"\ge": "≥", r"\geq": "≥"} | {sign: sign for sign in "<>≤≥"}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def _any_of(words: dict[str, str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(map(re.escape, longest_first))


GRAMMAR = rf"""
?start: sum | sum (COMPARISON sum)+              -> compare
?sum: product
    | sum "+" product                            -> add
    | sum _MINUS product                         -> subtract
?product: signed
    | product _TIMES signed                      -> multiply
    | product _OVER signed                       -> divide
    | product raised{{factor}}                     -> side_by_side
?signed: raised{{atom}} | "+" signed
    | _MINUS signed                              -> negative
?raised{{base}}: base
    | base _POWER signed                         -> power
    | base superscript                           -> power
?atom: factor | number
?factor: name | brackets
    | FUNCTION brackets                          -> call
    | FUNCTION function_power brackets           -> raised_call
    | _FRACTION brackets brackets                -> fraction
    | _ROOT start "]" brackets                   -> root
    | _OPEN_BAR start _CLOSE_BAR                 -> bars
?function_power: superscript | _POWER number | _POWER brackets
    | _POWER _MINUS number                       -> negative
brackets: "(" start ")" | "[" start "]" | "{{" start "}}"
name: NAME
number: NUMBER
superscript: SUPERSCRIPT

FUNCTION.2: /\\?({_any_of(FUNCTION_NAMES)})/
NAME: /\\?pi|π|e|[VARIABLES]/
COMPARISON: /{_any_of(SIGNS)}/
SUPERSCRIPT: /⁻?[{SUPERSCRIPTS}]+/
BAR: "|"
_MINUS: /[-−–—‐‑]/
_TIMES: /\.?\*|[·⋅∙×∗]|\\cdot|\\times/
_OVER: /\.?\/|÷/
_POWER.2: /\.?\^|\*\*/
_ROOT.3: /\\sqrt\s*\[|sqrt\s*\[(?=\d+\]\s*{{)/
_FRACTION: /\\[dt]?frac/
IDLE.3: /\s+|\$|\\[,;! ]|\\left|\\right|(np|numpy|math)\./
%import common.NUMBER
%declare _OPEN_BAR _CLOSE_BAR
%ignore IDLE
"""


class Bars(PostLex):
    """Tells the two ends of |…| apart, which a grammar cannot. A bar closes if one is open and an operand precedes."""

    always_accept = ("BAR",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        opened: list[str] = []  # the brackets and bars around this place
        after_operand = False
        for token in stream:
            if token.type == "BAR":
                closes = after_operand and opened[-1:] == ["|"]
                token = token.update(type="_CLOSE_BAR" if closes else "_OPEN_BAR")
            if token.type in ("_OPEN_BAR", "_ROOT", "LPAR", "LSQB", "LBRACE"):
                opened.append(str(token))
            closed = token.type in ("_CLOSE_BAR", "RPAR", "RSQB", "RBRACE")
            if closed:
                opened = opened[:-1]
            after_operand = closed or token.type in ("NAME", "NUMBER", "SUPERSCRIPT")
            yield token


@cache
def parser(variables: str) -> Lark:
    grammar = GRAMMAR.replace("VARIABLES", variables)
    return Lark(grammar, parser="lalr", lexer="basic", postlex=Bars(), propagate_positions=True)
