"""What is wrong with a text that did not parse, in a student's terms, and a spelling that works."""

import re
from difflib import get_close_matches

from lark import UnexpectedInput

from .grammar import FUNCTION_NAMES, parser
from .tree import FUNCTIONS

FUNCTION = "|".join(sorted(filter(str.isalnum, FUNCTION_NAMES), key=len, reverse=True)) + "|√"

LOAD = r"\s*(f|f\s*\([xy, ]+\)|[-−]\s*(u''|u″|δu)(\(x\))?)\s*="  # the left-hand sides that mean f
SIMPLE_ARGUMENT = r"(?:[\d.]+\s*)?(?:\\?pi\s*|π)?[xy]|[\d.]+"

# A pattern, its repair, and the cause. A repair is offered only if it cannot change what was meant.
REPAIRS = [
    (rf"^{LOAD}\s*", "", "Type the right-hand side alone."),
    (r"(?<![a-z\\])t(?![a-z])", "x", "Unknown name “t”."),
    (r"(?<=\d),(?=\d)", ".", "Write decimals with a point."),
    (r"=([<>])", r"\1=", "The = comes second."),
    (r"\\frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}", "A fraction needs braces."),
    (
        rf"({FUNCTION})(?![a-w\d(])((?:\^\d|[²³])?)\s*({SIMPLE_ARGUMENT})(?=\s*($|[-+−)]|\\?(?:{FUNCTION})))",
        r"\1\2(\3)",
        r"\1 needs brackets around its argument.",
    ),
    (r"(?<=[xyπ)\]])\s*(?=\d)|(?<=pi)\s*(?=\d)", "*", "Is a * missing, or a ^?"),
]

# A pattern, and what to say about it, where no repair is safe.
UNCLEAR = {
    rf"^(?!{LOAD})[^=<>!]*=(?![=<>])": "Type only the load f. Mind the minus in −u″ = f: for u″ = x type -x.",
    r"(?<![\d.])([1-9]\d?\d?),(\d{3})(?!\d)": r"\g<0> is ambiguous. Write \1\2 or \1.\2, whichever you mean.",
    r"log_?\{?(?!2\b|10\b)(\d+)\b": r"Write the logarithm to base \1 as ln(x)/ln(\1).",
}

# Words and signs of other languages, and what to write for them.
INSTEAD = {
    "heaviside heavisidetheta unitstep step h theta": "Write a step as a comparison, such as (x>1).",
    "u": "A formula cannot hold the solution u. Write a step as a comparison, such as (x>1).",
    "if where piecewise boole ?": "Multiply each case by its comparison, as in x(x<1) + 2(x>=1).",
    "delta dirac diracdelta δ": "Give it under point loads, or write a narrow load, such as 1000(0.5<x<0.501).",
    "max maximum relu": "Write the larger of x and 1 as (x+1+abs(x-1))/2.",
    "min minimum": "Write the smaller of x and 1 as (x+1-abs(x-1))/2.",
    "and & ∧": "Multiply the comparisons, as in (x>1)(x<2).",
    "or ∨": "Add comparisons that exclude each other, as in (x<1)+(x>2).",
    "= !": "Compare with <, >, <= or >=, as in (1<x<2).",
    "mod %": "Write x modulo 2 as x-2floor(x/2).",
    "pow power square cbrt": "Write a power with ^, as in x^2 or x^(1/3).",
    "sinc": "Write sin(x)/x.",
    "sec csc cot": "Write 1/cos(x), 1/sin(x) or 1/tan(x).",
    "sech csch coth": "Write 1/cosh(x), 1/sinh(x) or 1/tanh(x).",
    ",": "Functions take one argument, and decimals have a point, as in sin(1.5x).",
}


def diagnose(text: str, error: UnexpectedInput, variables: str) -> str:
    for pattern, advice in UNCLEAR.items():
        if found := re.search(pattern, text):
            return found.expand(advice)

    repaired, causes = text, []
    for pattern, repair, cause in REPAIRS:
        if found := re.search(pattern, repaired):
            causes.append(found.expand(cause))
            repaired = re.sub(pattern, repair, repaired)
            if _parses(repaired, variables):
                return f"{' '.join(causes)} Try {repaired}"

    opening, closing = text.count("("), text.count(")")
    if opening != closing:
        cause = f"The brackets do not match: {opening} open and {closing} close."
        balanced = "(" * (closing - opening) + text + ")" * (opening - closing)
        return f"{cause} Try {balanced}" if _parses(balanced, variables) else cause

    token = getattr(error, "token", None)
    if token is None:
        return _unknown(text, error.pos_in_stream or 0, variables)
    at = len(text) if token.type == "$END" else token.start_pos
    if bare := re.search(rf"({FUNCTION})\s*$", text[:at]):
        return f"{bare[1]} needs brackets around its whole argument, as in {bare[1]}(x^2)."
    if "|" in text and (text.count("|") % 2 or token == "|"):
        return "The bars do not pair up. Write abs(x-1) for |x-1|, and (x<1)+(x>2) for “or”."
    if at == len(text):
        return "The formula ends too soon. Finish it, as in x+1."
    return f"Unexpected “{token}” at character {at + 1}. A formula looks like 2x^2 + sin(pi x)."


def _unknown(text: str, at: int, variables: str) -> str:
    """The character at this place starts nothing that the grammar knows."""
    words = re.finditer(r"\\?([^\W\d]+)", text)
    word = next((word[1] for word in words if word.start() <= at < word.end()), None)
    cause = f"Unknown name “{word}”." if word else f"Unexpected “{text[at]}” at character {at + 1}."
    for known, advice in INSTEAD.items():
        if (word or text[at]) in known.split():
            return f"{cause} {advice}"
    if near := get_close_matches(word or "", FUNCTIONS, n=1):
        return f"{cause} Did you mean {near[0]}(x)?"
    return f"{cause} Use {', '.join(variables)}, pi, e, and functions such as sin, exp, sqrt and abs."


def _parses(text: str, variables: str) -> bool:
    try:
        parser(variables).parse(text)
    except UnexpectedInput:
        return False
    return True
