"""From text to a tree. What people mean different things by is refused, with a spelling for each meaning."""

from typing import Any

from lark import Token, Transformer_NonRecursive, Tree, UnexpectedInput, v_args

from .grammar import FUNCTION_NAMES, SIGNS, SUPERSCRIPTS, parser
from .mistakes import diagnose
from .tree import Node

LONGEST = 300


class AmbiguousProduct(ValueError):
    """As in 1/2x. `as_product` is the whole text with a * put in: 1/2*x."""

    def __init__(self, text: str, start: int, gap: int, end: int) -> None:
        self.as_product = f"{text[:gap]}*{text[gap:].lstrip()}"
        together = f"{text[:start]}({text[start:end]}){text[end:]}"
        super().__init__(f"This is ambiguous. Write {together} or {self.as_product}, whichever you mean.")


def read(text: str, variables: str) -> Node:
    if not text.strip():
        raise ValueError("The formula is empty. Try sin(x).")
    if len(text) > LONGEST:
        raise ValueError(f"The formula has {len(text)} characters; the limit is {LONGEST}.")
    text = text.lower()
    try:
        parsed = parser(variables).parse(text)
    except UnexpectedInput as error:
        raise ValueError(diagnose(text, error, variables)) from None
    for product in parsed.find_data("side_by_side"):
        _refuse_if_ambiguous(text, *product.children)
    for call in parsed.find_data("raised_call"):
        _refuse_if_inverse(*call.children)
    return _Meaning().transform(parsed)


def _refuse_if_ambiguous(text: str, left: Any, right: Any) -> None:
    """Does `right` belong to the divisor or the exponent with which `left` ends?"""
    while left.data in ("negative", "multiply", "side_by_side"):
        left = left.children[-1]
    if left.data == "divide" or (left.data == "power" and _exponent_may_go_on(left, right)):
        operator = max(text.rfind(sign, 0, left.children[1].meta.start_pos) for sign in "^*/÷")
        raise AmbiguousProduct(text, operator + 1, left.meta.end_pos, right.meta.end_pos)
    if right.data == "bars" and left.data == "name" and _may_close_bars(text, right.meta.start_pos):
        raise ValueError("These bars are ambiguous. Write abs(…) for each pair, as in abs(1 - 2abs(x) + x).")


def _exponent_may_go_on(power: Tree, following: Tree) -> bool:
    """e^2x and e^-9(x-1)^2 are ambiguous. x^2y, pi^2 sin(x), e^x(1-x) and 10^4(x>1) have one usual meaning."""
    base, exponent = power.children
    if exponent.data in ("brackets", "superscript") or _names(base) - {"e"}:
        return False
    if following.data == "power":
        following = following.children[0]
    if following.data == "name":
        return True
    if _names(exponent) & {"x", "y"}:
        return following.data == "brackets" and any(exponent.find_data("brackets"))
    return base.children != ["10"]


def _may_close_bars(text: str, bar: int) -> bool:
    """|1-2|x|+x| is one pair inside another, or two pairs with x between them."""
    return "|" in text[:bar] and text[bar + 1 :].lstrip().startswith(("+", "-", "−"))


def _refuse_if_inverse(function: Any, exponent: Any, _argument: Any) -> None:
    power = _Meaning().transform(exponent)
    if _bare(power).kind == "negative":
        name = function.lstrip("\\")
        raise ValueError(f"A negative power on {name} is ambiguous. Write an inverse as in arcsin(x), or 1/{name}(x).")


def _names(tree: Tree) -> set[str]:
    return {str(name.children[0]) for name in tree.find_data("name")}


def _bare(node: Node) -> Node:
    return node.parts[0] if node.kind == "brackets" else node


@v_args(inline=True)
class _Meaning(Transformer_NonRecursive):
    """One method for each rule of the grammar that is only another spelling of an operation."""

    def __default__(self, data: str, children: list[Node], meta: Any) -> Node:
        return Node(str(data), tuple(children))

    def number(self, token: Token) -> Node:
        return Node("number", text=str(token))

    def name(self, token: Token) -> Node:
        return Node("name", text="pi" if token in ("π", r"\pi") else str(token))

    def superscript(self, token: Token) -> Node:
        digits = token.lstrip("⁻").translate(str.maketrans(SUPERSCRIPTS, "0123456789"))
        number = Node("number", text=digits)
        return Node("negative", (number,)) if token.startswith("⁻") else number

    def compare(self, *sides_and_signs: Any) -> Node:
        signs = "".join(SIGNS[sign] for sign in sides_and_signs[1::2])
        return Node("compare", sides_and_signs[::2], signs)

    def side_by_side(self, left: Node, right: Node) -> Node:
        return Node("multiply", (left, right))

    def fraction(self, above: Node, below: Node) -> Node:
        return Node("divide", (above, below))

    def root(self, order: Node, inside: Node) -> Node:
        return Node("power", (inside, Node("divide", (Node("number", text="1"), order))))

    def bars(self, inside: Node) -> Node:
        return Node("abs", (inside,))

    def call(self, function: Token, argument: Node) -> Node:
        return Node(FUNCTION_NAMES[function.lstrip("\\")], (_bare(argument),))

    def raised_call(self, function: Token, exponent: Node, argument: Node) -> Node:
        return Node("power", (self.call(function, argument), exponent))
