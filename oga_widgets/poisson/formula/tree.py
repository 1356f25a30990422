"""What a formula means: a tree of operations, and its value."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...numerics.arrays import Array


class Node(NamedTuple):
    """`kind` is "number", "name", "compare", "brackets", or a key of OPERATIONS or FUNCTIONS.

    `text` spells a number or a name. For a chain of comparisons it holds one sign between each two `parts`.
    """

    kind: str
    parts: tuple[Node, ...] = ()
    text: str = ""


CONSTANTS = {"pi": np.pi, "e": np.e}
COMPARISONS = {"<": np.less, ">": np.greater, "≤": np.less_equal, "≥": np.greater_equal}
OPERATIONS: dict[str, Callable[..., Array]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "negative": np.negative,
    "power": np.power,
}
FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "exp": np.exp,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
}


def evaluate(node: Node, variables: dict[str, Array]) -> Any:
    parts = [evaluate(part, variables) for part in node.parts]
    match node.kind:
        case "number":
            return float(node.text)
        case "name":
            return (CONSTANTS | variables)[node.text]
        case "brackets":
            return parts[0]
        case "compare":
            return _all_hold(parts, node.text)
    operation = OPERATIONS.get(node.kind) or FUNCTIONS[node.kind]
    value = operation(*parts)
    if node.kind in ("multiply", "divide"):  # sqrt(1-x)(x<1) is 0 beyond 1, though the root is no number there
        factors = node.parts if node.kind == "multiply" else node.parts[:1]
        for factor, factors_value in zip(factors, parts, strict=False):
            if _is_switched(factor):
                value = np.where(factors_value == 0, 0, value)
    return value


def is_constant(node: Node) -> bool:
    if node.kind == "name":
        return node.text in CONSTANTS
    return all(map(is_constant, node.parts))


def _is_switched(node: Node) -> bool:
    """Is it a comparison, or made of one by arithmetic?"""
    if node.kind in ("brackets", "negative", "add", "subtract", "multiply", "divide"):
        return any(map(_is_switched, node.parts))
    return node.kind == "compare"


def _all_hold(sides: list[Any], signs: str) -> Any:
    """1 < x < 2 is 1 where both hold, else 0. Where a side is no number, nor is the result."""
    holds: Any = 1.0
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        undefined = np.isnan(left) | np.isnan(right)
        holds = holds * np.where(undefined, np.nan, COMPARISONS[sign](left, right))
    return holds
