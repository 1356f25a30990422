import random

import numpy as np
import pytest
from numpy import e, pi, sin

from oga_widgets.poisson.formula import Formula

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
        "x.real": "Unexpected “.”",
        "x" * 301: "limit is 300",
    }.items(),
)
def test_messages_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Formula(text)


def test_any_text_gives_numbers_or_a_value_error():
    rng, accepted = random.Random(0), 0
    pieces = [*"x12.e()|+-*/^<>=,π² ıİſ", "sin(", "pi", "ln", "**", "sın(", "pı", "ſin("]
    for _ in range(4000):
        try:
            formula = Formula("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        except ValueError:
            continue
        assert formula(x).shape == x.shape
        accepted += 1
    assert accepted > 100
