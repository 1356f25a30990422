import random
import re

import numpy as np
import pytest
from numpy import e, pi, sin

from oga_widgets.poisson.formula import Formula
from oga_widgets.poisson.formula.ranges import Range, over
from oga_widgets.poisson.formula.reading import read
from oga_widgets.poisson.formula.tree import FUNCTIONS

x = np.array([0.3, 0.9, 1.5, 2.7])


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "sin(x)": sin(x),
        "x^2": x**2,
        "x**2": x**2,
        "x²": x**2,
        "2x": 2 * x,
        "π": pi,
        "1": 1,
        "abs(x-1)": abs(x - 1),
        "|x − 1|": abs(x - 1),
        "(x>1)": x > 1,
        "(x>1)-(x>2)": [0, 0, 1, 0],
        "0.5 < x ≤ 1.5": [0, 1, 1, 0],
        "-x^2": -(x**2),
        "2^-x": 2**-x,
        "2^3^2": 512,
        "1-x-1": -x,
        "6/2/3": 1,
        "x(pi-x)": x * (pi - x),
        "(x-1)(x-2)": (x - 1) * (x - 2),
        "pi^2 sin(pi x)": pi**2 * sin(pi * x),
        "2πx": 2 * pi * x,
        "3x^2sin(x)": 3 * x**2 * sin(x),
        "e^x": e**x,
        "exp(-x)": e**-x,
        "2e-3x": 0.002 * x,
        "sin(x)^2": sin(x) ** 2,
        " SIN(X) ": sin(x),
        "sinh(.5x)·ln(x)": np.sinh(x / 2) * np.log(x),
        "sin^2(x)": sin(x) ** 2,
        "2sin²(x)cos^{3}(x)": 2 * sin(x) ** 2 * np.cos(x) ** 3,
        "2|x-1|": 2 * abs(x - 1),
        "x|x-1||x-2|": x * abs(x - 1) * abs(x - 2),
        "||x-1|-1|": abs(abs(x - 1) - 1),
        "|2(x-3|x-1|)|": abs(2 * (x - 3 * abs(x - 1))),
        "x.^2": x**2,
        "2.*x./(1+x.^2)": 2 * x / (1 + x**2),
        "np.sin(np.pi*x)": sin(pi * x),
        "numpy.exp(-x)*math.pi": pi * e**-x,
        "2⋅x": 2 * x,
        "x – 1 — 2": x - 3,
        "10⁻³x ÷ 2": x / 2000,
        "log2(x)": np.log(x) / np.log(2),
        "log(x) + log10(x)": np.log(x) * (1 + 1 / np.log(10)),
        "Sin[Pi x]": sin(pi * x),
        "E^-x ArcTan[x]": e**-x * np.arctan(x),
        r"\sin(\pi x)": sin(pi * x),
        "e^{-x}": e**-x,
        "e^{2}x": e**2 * x,
        r"$\frac{1}{2}x \cdot \sqrt{x}\,\ln\left(x\right)$": x**1.5 * np.log(x) / 2,
        r"\left|x-1\right| \log_2(x) (x \le 1.5)": abs(x - 1) * np.log2(x) * (x <= 1.5),
        "10e^(-200(x-1)^2)": 10 * e ** (-200 * (x - 1) ** 2),
        r"\sqrt[3]{x+1}": np.cbrt(x + 1),
        "Sqrt[3](x+1)": 3**0.5 * (x + 1),
        "sqrt(1-x^2)(x<1)": np.sqrt(np.maximum(1 - x**2, 0)),
        "2(x>1)ln(x-1) + (x<1)/sqrt(1-x)": np.where(x > 1, 2 * np.log(abs(x - 1)), abs(1 - x) ** -0.5),
        "e^x(1-x)": e**x * (1 - x),
        "10^4(x>1)": 1e4 * (x > 1),
        "-" * 298 + "x": x,
        "(" * 149 + "x" + ")" * 149: x,
    }.items(),
)
def test_what_people_type(text, value):
    np.testing.assert_allclose(Formula(text)(x), value + 0 * x, rtol=1e-14)


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        " ": "empty",
        "sin(t)": "Unknown name “t”",
        "sinc(x)": "Unknown name “sinc”",
        "sin x": "sin needs brackets",
        "sin(x": "1 open and 0 close",
        "x+": "ends too soon",
        "1,5": "decimals with a point",
        "x2": r"Is a \* missing",
        "1/2x": "ambiguous",
        "x/2π": "ambiguous",
        "3e^-2x": "ambiguous",
        "__import__('os')": "Unknown name",
        "10e^-200(x-1)^2": "ambiguous",
        "e^2sin(x)": "ambiguous",
        "2^-9(x-1)": "ambiguous",
        "e^-(x-1)(x-2)": "ambiguous",
        "sin^-1(x)": "ambiguous",
        "sin⁻¹(x)": "ambiguous",
        "|1-2|x|+x|": "ambiguous",
        "|x": "bars do not pair",
        "x.real": "Unexpected “.”",
        "x" * 301: "limit is 300",
    }.items(),
)
def test_messages_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Formula(text)


@pytest.mark.parametrize(
    ("text", "spellings"),
    {
        "10e^-200(x-1)^2": ["10e^(-200(x-1)^2)", "10e^-200*(x-1)^2"],
        "1+1/2x": ["1+1/(2x)", "1+1/2*x"],
        "e**2 x": ["e**(2 x)", "e**2*x"],
        "sin x": ["sin(x)"],
        "sinx + cos 2x": ["sin(x) + cos(2x)"],
        r"\sin \pi x": [r"\sin(\pi x)"],
        "sin^2 x": ["sin^2(x)"],
        "√x": ["√(x)"],
        "f(x) = 1,5 sin t": ["1.5 sin(x)"],
        "-u'' = x^2": ["x^2"],
        "exp(-(x-1)^2": ["exp(-(x-1)^2)"],
        "x2": ["x*2"],
        "u'' = x": ["-x"],
        "sin x^2": ["sin(x^2)"],
        "sin 1/x": ["sin(x^2)"],
        "exp(-1,000x)": ["1000", "1.000"],
        r"\log_{3}(x+1)": ["ln(x)/ln(3)"],
        "(x=>1)": ["(x>=1)"],
        "sin^-1(x)": ["arcsin(x)", "1/sin(x)"],
        "Heaviside(x-1)": ["(x>1)"],
        "np.where(x<1, x, 2)": ["x(x<1) + 2(x>=1)"],
        "(x>1) & (x<2)": ["(x>1)(x<2)"],
        "max(x, 1)": ["(x+1+abs(x-1))/2"],
        "sqr(x)": ["sqrt(x)"],
    }.items(),
)
def test_what_is_refused_gets_a_spelling_that_works(text, spellings):
    with pytest.raises(ValueError, match=".*".join(map(re.escape, spellings))):
        Formula(text)
    for spelling in spellings:
        assert Formula(spelling)(x).shape == x.shape


@pytest.mark.parametrize(
    ("text", "shown"),
    {
        "10e^-200*(x-1)^2": "10e^{-200}(x-1)^{2}",
        "x^1/2": r"\frac{x^{1}}{2}",
        "-x^2": "-x^{2}",
        "(-x)^2": "(-x)^{2}",
        "2*3 - (x-1)": r"2\cdot3-(x-1)",
        "2e-3x": r"2\cdot10^{-3}x",
        "log(x)": r"\ln(x)",
        "1<x<=2": r"(1\ltx\le2)",
    }.items(),
)
def test_a_formula_is_typeset_as_it_was_read(text, shown):
    assert re.sub(r"\\(left|right|,|mathopen{})| ", "", Formula(text).latex) == shown


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice(["x", "x", "2", "0.7", "3", "pi", "(x-1)", "(9x)"])
    a, b = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    signs = [f"({a}{sign}{b})" for sign in "+-*/<>"]
    return rng.choice([*signs, f"({a})^({b})", f"({a})^-3", f"(-{a})", *[f"{rng.choice([*FUNCTIONS])}({a})"] * 5])


def test_the_typeset_formula_means_what_was_typed():
    """It is read again, with the few commands that only set type turned back into words."""
    rng = random.Random(1)
    plain = {r"\\mathopen{}": "", r"\\lt": "<", r"\\gt": ">", r"\\operatorname{sign}": "sign"}
    plain |= {r"\\left\|": "abs(", r"\\left\\l(floor|ceil)": r"\1(", r"\\right(\||\\rfloor|\\rceil)": ")"}
    for _ in range(300):
        formula = Formula(random_formula(rng, 3))
        again = formula.latex
        for command, word in plain.items():
            again = re.sub(command, word, again)
        np.testing.assert_allclose(Formula(again)(x), formula(x), rtol=1e-9, err_msg=again)


def test_ranges_hold_every_value():
    rng, low = random.Random(2), np.random.default_rng(2).uniform(-3, 3, 200)
    high = low + np.logspace(-6, 0.5, 200)
    for _ in range(500):
        text = random_formula(rng, 4)
        values = Formula(text)(np.linspace(low, high, 40))
        with np.errstate(all="ignore"):
            bounds = over(read(text, "x"), {"x": Range(low, high)})
            slack = 1e-6 * (1 + abs(values))
            outside = (values < bounds.low - slack) | (values > bounds.high + slack)
        assert not (outside & np.isfinite(values).all(axis=0)).any(), text


def test_any_text_gives_numbers_or_a_value_error():
    rng, accepted = random.Random(0), 0
    pieces = [*"x12.e()|+-*/^<>=,π² ıİſ{}[]", "\\frac", "sin", "sin(", "pi", "ln", "**", "sın(", "pı", "ſin("]
    for _ in range(6000):
        try:
            formula = Formula("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        except ValueError:
            continue
        assert formula.latex
        assert (formula.hidden((x, x + 1)) >= 0).all()
        assert formula(x).shape == x.shape
        accepted += 1
    assert accepted > 100
