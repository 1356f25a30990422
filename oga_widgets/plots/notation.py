"""Numbers as a textbook prints them. Plain Unicode draws many times faster than typeset mathematics."""

from math import isfinite

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def sub(n: int) -> str:
    return str(n).translate(LOWERED)


def raised(n: int) -> str:
    return str(n).translate(RAISED)


def number(value: float, digits: int = 3) -> str:
    """
    >>> number(-0.51234), number(2000), number(7.46e-8, 2), number(1e-5), number(-0.0)
    ('−0.512', '2000', '7.5·10⁻⁸', '10⁻⁵', '0')
    """
    if not isfinite(value):
        return "∞" if value > 0 else "−∞" if value < 0 else "undefined"
    mantissa, exponent = f"{abs(value):.{digits - 1}e}".split("e")
    if value == 0 or -3 <= int(exponent) <= 3:
        size = f"{float(f'{mantissa}e{exponent}'):g}"
    else:
        factor = "" if float(mantissa) == 1 else f"{float(mantissa):g}·"
        size = f"{factor}10{raised(int(exponent))}"
    return "−" + size if value < 0 else size


def count(n: int, thing: str) -> str:
    return f"{n} {thing}" if n == 1 else f"{n} {thing}s"
