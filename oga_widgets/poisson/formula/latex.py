"""A formula in LaTeX, written from its tree. So it shows what was understood, and holds no typed text but digits."""

import re

from .tree import FUNCTIONS, Node

SIGNS = {"<": r"\lt", ">": r"\gt", "≤": r"\le", "≥": r"\ge"}
FENCES = {
    "abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor "),
    "ceil": (r"\left\lceil ", r"\right\rceil "),
    "sqrt": (r"\sqrt{", "}"),
}
NAMES = {"log2": r"\log_{2}", "log10": r"\log_{10}", "sign": r"\operatorname{sign}"}

SUMS = ("add", "subtract", "negative")
NO_BASES = (*SUMS, "multiply", "divide", "power", "scientific", *(FUNCTIONS.keys() - FENCES.keys()))


def latex(node: Node) -> str:
    node = _without_brackets(node)
    parts = [latex(part) for part in node.parts]

    def part(i: int, bracketed: tuple[str, ...]) -> str:
        return _in_brackets(parts[i]) if _kind(node.parts[i]) in bracketed else parts[i]

    match node.kind:
        case "number":
            return re.sub(r"e\+?(.+)", r" \\cdot 10^{\1}", node.text)
        case "name":
            return r"\pi " if node.text == "pi" else node.text
        case "compare":
            chain = "".join(f" {SIGNS[sign]} {side}" for sign, side in zip(node.text, parts[1:], strict=True))
            return _in_brackets(parts[0] + chain)
        case "add":
            return f"{parts[0]} + {part(1, ('negative',))}"
        case "subtract":
            return f"{parts[0]} - {part(1, SUMS)}"
        case "negative":
            return f"-{part(0, SUMS)}"
        case "multiply":
            left, right = part(0, ("add", "subtract")), part(1, SUMS)
            needs_dot = re.match(r"[\d.-]|\\frac", right)
            return rf"{left} \cdot {right}" if needs_dot else rf"{left}\,{right}"
        case "divide":
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "power":
            return f"{part(0, NO_BASES)}^{{{parts[1]}}}"
    if node.kind in FENCES:
        before, after = FENCES[node.kind]
        return before + parts[0] + after
    name = NAMES.get(node.kind, "\\" + node.kind)
    return name + _in_brackets(parts[0])


def as_a_factor(node: Node) -> str:
    return _in_brackets(latex(node)) if _kind(node) in ("add", "subtract") else latex(node)


def _in_brackets(text: str) -> str:
    return rf"\mathopen{{}}\left({text}\right)"


def _without_brackets(node: Node) -> Node:
    while node.kind == "brackets":
        node = node.parts[0]
    return node


def _kind(node: Node) -> str:
    node = _without_brackets(node)
    return "scientific" if node.kind == "number" and "e" in node.text else node.kind
