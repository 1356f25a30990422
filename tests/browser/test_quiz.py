"""Exercises on a page with no kernel: how answers are read, judged and kept."""

import json
import math
import random
from decimal import Decimal

import numpy as np
import pytest
from playwright.sync_api import expect

from oga_widgets.player.assets import joined
from oga_widgets.widgets import Question, Quiz
from oga_widgets.widgets.quiz import QUIZ_JS

from ..course import NUMBERED, exercises
from .driver import serious_faults
from .student import answer

# Faster than typing, for many answers to one question.
SUBMIT_EACH = """(form, texts) => texts.map((text) => {
  form.elements.answer.value = text;
  form.requestSubmit();
  return form.dataset.verdict;
})"""


def question(**rules):
    return Question(**{"ask": "How much?", "hint": "Think.", "solution": "So much."} | rules)


@pytest.fixture
def show(visit, tmp_path):
    """Opens some questions, always at the same address, and gives their forms.

    That is no file: address. There Chromium at times loses the storage of a page that reads it this early.
    """
    address = "http://127.0.0.1/quiz.html"
    page = visit("about:blank")
    page.route(address, lambda route: route.fulfill(path=tmp_path / "quiz.html"))

    def forms(*questions, before=""):
        start = f"createQuiz(document.querySelector('main'), {json.dumps(Quiz(*questions).html)})"
        (tmp_path / "quiz.html").write_text(
            f"""<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Quiz</title>
            <style>{joined("quiz.css")}</style><main></main><script>{before};{joined(*QUIZ_JS)};{start}</script>""",
            encoding="utf-8",
        )
        page.goto(address)
        return page.locator("form").all()

    return forms


def expect_verdicts(form, **texts_by_kind):
    """Each kind of verdict comes with the answers that should get it, between semicolons."""
    expected = {text: kind for kind, texts in texts_by_kind.items() for text in texts.split("; ")}
    assert dict(zip(expected, form.evaluate(SUBMIT_EACH, list(expected)), strict=True)) == expected


SPELLINGS = {
    1.75: "7/4; 1,75; 1¾; 1 ¾; ½ + (3 − ½)/2; +1.750; 175e-2; 7÷4; p = 1.75; ≈1.75; 175 %; １.７５; 1.75 ",
    0.0018: "1.8·10⁻³; 1,8×10^-3; 1.8 x 10^(-3); 1.8*10**-3; 1.8E-3; 1.8 e–3; .0018; ,0018; 1.8⋅10^{−3}; 0.18 percent",
    0.125: "0,125; ⅛; 2^-3; 1/2/4; ½³; 1/2^3",
    1234567.5: "1,234,567.5; 1.234.567,5; 1 234 567,5; 1'234'567.5; 1\u202f234\u202f567.5; 1234567,500",
    -4: "−4; -2^2; -2²; -√16; -sqrt(25 − 9); 2(1-3); 1-2-3; 2*-2; -4.; -log2(16); -[1+3]",
    512: "2^3^2; (1+1)(2^8)",
    math.pi**3 / 6: "pi^3/6; π³/6; Pi**3 / 6; np.pi**3/6; (1/6)π^3; π²π/6",
    math.sqrt(math.pi) / 1000: "√π/1000; √π·10⁻³; 0.001√π; sqrt(pi)*1e-3; pi^0.5/1 000",
    2 * math.e: "2e; 2 exp(1); 2e^1; e ln(e²)",
    10 * math.log10(2): "10 log10(2); 10 log₁₀ 2; 10ln(2)/ln(10)",
}


def test_arithmetic_is_read_as_students_write_it(show):
    forms = show(*(question(answer=value, tolerance=0) for value in SPELLINGS))
    for form, spellings in zip(forms, SPELLINGS.values(), strict=True):
        expect_verdicts(form, right=spellings)


def test_what_cannot_be_read_gets_its_cause_and_no_verdict(show):
    (form,) = show(question(answer=1))
    for text, cause in {
        " ": "Give an answer first",
        "1,000": "could be 1.000 or 1000",
        "5,168": "could be 5.168 or 5168",
        "1,2,3": "not one number",
        "1.000.5": "not one number",
        "1 3/4": "“3” was not expected",
        "1/2pi": "two ways",
        "√2π": "two ways",
        "e^-2pi": "two ways",
        "log(10)": "ln, log10 or log2",
        "log25": "ln, log10 or log2",
        "(1": "missing at the end",
        "%": "missing at the end",
        "1 cm": "“cm” was not expected",
        "one": "“one” was not expected",
        "constructor": "“constructor” was not expected",
        "<b>1": "“<” was not expected",
        "1/0": "finite real",
        "√-1": "finite real",
        "9^9^9^9": "finite real",
        "(" * 5000: "at most 200 characters",
    }.items():
        assert answer(form, text) == "unjudged", text
        expect(form.locator("output")).to_contain_text(cause)


def test_units_and_percentages(show):
    pure, percent, angle, speed, unsaid = show(
        question(answer=0.05, unit=""),
        question(answer=5, unit="%"),
        question(answer=30, unit="°"),
        question(answer=2, unit="m/s"),
        question(answer=3.01),
    )
    expect_verdicts(pure, right="5%; 5 per cent; 0.05", wrong="0.05%; 5; 0.05 dB; 0.05°")
    expect_verdicts(percent, right="5; 5%; 5,0 %", wrong="0.05; 500%; 5°")
    expect_verdicts(angle, right="30; 30°; 30º; 30 Degrees; 30deg", wrong="30 rad; 30 dB; 3000%; 30%")
    expect_verdicts(speed, right="2; 2 m/s", wrong="2°", unjudged="2 km/s; 2 m")
    for form, text, words in (
        (pure, "0.05%", "✗ Not yet. Try the hint. Read as 0.0005."),
        (percent, "0.05", "✗ Not yet. Try the hint. Read as 0.05%."),
        (angle, "30 rad", "✗ The unit should be “°”. Read as 30 rad."),
        (speed, "√2", "✗ Not yet. Try the hint. Read as about 1.41421356 m/s."),
        (unsaid, "3 dB", "✓ The number is right. Its unit is not checked. Read as 3 dB."),
    ):
        answer(form, text)
        expect(form.locator("output")).to_have_text(words)
    assert serious_faults(pure.page) == []


def test_digits_and_tolerances(show):
    three, unsaid, whole, exact, loose, near_ten = show(
        question(answer=math.pi**3 / 6, digits=3),
        question(answer=5.168),
        question(answer=np.int64(114)),
        question(answer=1.75, tolerance=0),
        question(answer=1.772e-3, tolerance=0.03),
        question(answer=10.04),
    )
    expect_verdicts(three, right="5.17; 5.168; 3.1416^3/6", wrong="5.12; 5.16; 5.20; 5.171; -5.17", unjudged="5.2; 5")
    expect_verdicts(unsaid, right="5.2; 5.17; 5.16771; pi^3/6", wrong="5.12; 5.18; 5.169; 0", unjudged="5")
    expect_verdicts(whole, right="114; 114.0", wrong="115; 110; 114.2; 114.001")
    expect_verdicts(exact, right="1.75", wrong="1.751; 1.80", unjudged="1.8")
    expect_verdicts(loose, right="1.8·10⁻³; 0.00173", wrong="0.0017", unjudged="0.002")
    expect_verdicts(near_ten, right="10; 10.0", wrong="9; 9.9; 10.00")


def test_every_rounding_is_right_and_its_neighbours_are_wrong(show):
    rng = random.Random(0)
    values = [rng.choice([-1, 1]) * 10 ** rng.uniform(-9, 9) for _ in range(40)]
    for form, value in zip(show(*(question(answer=value) for value in values)), values, strict=True):
        rounded = Decimal(f"{value:.{rng.randrange(1, 8)}e}")
        last_place = Decimal(1).scaleb(rounded.as_tuple().exponent)
        expect_verdicts(form, right=f"{rounded:e}", wrong=f"{rounded + last_place:e}; {rounded - last_place:e}")


# For each lesson's numerical questions in turn: right answers, and wrong ones.
COURSE = {
    "1a_omp": [("5; β = 5", "5.6; 1"), ("4; 4,0; √(25 − 9)", "4.03; -4; 2; 4°")],
    "1b_why_orthogonal": [
        ("0.1; 1/10; 0.8 × ½ × ½ × ½; 10%", "0.1004; 0.1%"),
        ("8; 8x; 8 times; 3²-1", "8.05; 9; 8 dB"),
    ],
    "1c_recovery": [
        ("1.4; 7/5", "1.2; 2"),
        ("1.5; 3/2", "2.0; 1.25"),
        ("8; T = 8", "8.5"),
        ("0.05; 5%; 0.5/10; tol=5e-2", "0.05%; 5; 0.5; 0.05004"),
    ],
    "1d_ksvd": [("0; 0°; 0 degrees", "90°; 0.1°; 0 dB"), ("3 dB; 3.0; 3,01dB; 3.0103; 10 log10(2)", "3.03; 3.014; 3°")],
    "1e_sound": [("1.5; 3/2", "0.5; 3"), ("123; 123 Hz; 523-400", "523; 277; 123 dB")],
    "2a_oga_poisson": [
        ("5.17; 5,17; 5.168; 5.1677; pi^3/6", "5.12; 5.16; 5.1682; 5.17 dB"),
        ("5/3; 1.67; 1.7", "1; 4/3; 1.66"),
    ],
    "2b_convergence": [("64; 4³; 64-fold", "64.5; 1/64"), ("1", "3")],
    "2c_pitfalls": [
        ("1.8·10⁻³; 0.00177; √π/1000", "0.001; 0.00173"),
        ("12; 12 digits", "6; 12.1"),
        ("3; √9", "9; 3.16"),
    ],
    "2d_poisson_2d": [("7/4; 1,75; p = 1¾", "1.754; -1.75"), ("8; 2³", "4; 8.05"), ("1.25; 45/36", "0.8; 1/36")],
    "2e_why_greedy": [("0.4; 2/5", "-0.4; 1"), ("6; d = 6", "5; 7")],
}


def questions_of(name):
    return [exercise for exercise in exercises(name) if isinstance(exercise, Question)]


@pytest.mark.parametrize("name", [lesson.name for lesson in NUMBERED])
def test_every_question_of_the_course(show, name):
    questions = questions_of(name)
    forms = dict(zip(questions, show(*questions), strict=True))
    numerical = [form for asked, form in forms.items() if not asked.options]
    for form, (right, wrong) in zip(numerical, COURSE[name], strict=True):
        expect_verdicts(form, right=right, wrong=wrong)
    for asked, form in forms.items():
        assert asked.options or asked.unit is not None, "Without a unit, a wrong one would pass"
        verdicts = form.evaluate(SUBMIT_EACH, [str(i) for i in range(len(asked.options))])
        assert verdicts == ["right" if option == asked.answer else "wrong" for option in asked.options]


def test_three_digits_are_needed_where_lesson_2a_asks_for_them(show):
    expect_verdicts(show(*questions_of("2a_oga_poisson"))[0], unjudged="5; 5.2")


def test_an_answer_is_kept_for_its_own_question_until_it_is_cleared(show):
    first, second = question(answer=4), question(answer=4, ask="And now?")
    checked, unchecked = show(first, second)
    answer(checked, "2+2")
    unchecked.get_by_role("textbox").fill("3")

    forms = show(second, question(answer=5), first)
    assert [form.get_by_role("textbox").input_value() for form in forms] == ["3", "", "2+2"]
    assert [form.locator("output").inner_text().strip() for form in forms] == ["", "", "✓ Right. Read as 4."]

    forms[0].page.get_by_role("button", name="Clear my answers").click()
    expect(forms[2].locator("output")).to_have_text("")
    assert [form.get_by_role("textbox").input_value() for form in show(first, second)] == ["", ""]


def test_a_blocked_storage_does_not_stop_the_quiz(show):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
    (form,) = show(question(answer=4), before=block)
    assert answer(form, "4") == "right"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"answer": math.nan}, "or a number"),
        ({"answer": 1.5, "digits": 0}, "from 1 to 12"),
        ({"answer": 1.5, "tolerance": -1}, "from 0 up"),
        ({"answer": 1.5, "digits": 2, "tolerance": 0.1}, "not both"),
    ],
)
def test_a_question_that_nobody_could_answer_is_refused(rules, cause):
    with pytest.raises(ValueError, match=cause):
        question(**rules)
