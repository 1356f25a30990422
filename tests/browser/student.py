"""Exercises as a student answers them."""

from playwright.sync_api import expect


def answer(form, text):
    """Type or choose, and check. Gives the kind of verdict."""
    form.wait_for(timeout=60_000)
    if form.get_by_role("textbox").count():
        form.get_by_role("textbox").fill(text)
        form.get_by_role("textbox").press("Enter")
    else:
        form.get_by_label(text, exact=True).check()
        form.get_by_role("button", name="Check").click()
    return form.get_attribute("data-verdict")


def answer_lesson_2a(page):
    forms = page.locator(".oga-quiz form")
    assert answer(forms.first, "π³/6") == "right"
    assert answer(forms.last, "The largest score") == "wrong"


def expect_answers_to_2a(page):
    forms = page.locator(".oga-quiz form")
    expect(forms.first.get_by_role("textbox")).to_have_value("π³/6", timeout=60_000)
    expect(forms.first.locator("output")).to_have_text("✓ Right. Read as about 5.16771278.")
    expect(forms.last.get_by_label("The largest score")).to_be_checked()
    expect(forms.last.locator("output")).to_contain_text("Not yet")
