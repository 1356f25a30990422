"""The sandbox, as its page tells a student to use it."""

import pytest
from playwright.sync_api import expect

from .driver import Driver, serious_faults
from .hands import Finger, Mouse
from .test_handles import drag, handle


@pytest.mark.parametrize("Hand", [Mouse, Finger])
def test_a_weight_is_dragged_and_the_equation_follows(app, visit, Hand):
    demo = Driver(page := visit(app.lesson("sandbox"), **Hand.window))
    statement = demo.player.locator(".oga-statement")
    expect(statement).to_contain_text("δ(x−0.2)")
    drag(Hand(page), demo, handle(demo, "The weight of −10"), (40, 0), (40, 0))
    expect(demo.box("weights")).not_to_have_value("-10 at 0.2")
    expect(statement).to_contain_text(f"δ(x−{demo.box('weights').input_value().split()[-1]})")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_rare_settings_fold_and_limits_are_found_and_linked(app, visit):
    demo = Driver(page := visit(app.lesson("sandbox")))
    demo.button("Wall").click()
    demo.generation(1)
    assert demo.player.locator(".oga-statement > span > math").count() == 4
    assert demo.root.bounding_box()["height"] <= 650
    fold = demo.root.get_by_text("More settings")
    expect(demo.setting("projection")).to_be_hidden()
    fold.press("Enter")
    demo.setting("projection").locator("select").select_option("none")
    demo.generation(2)
    assert serious_faults(page) == []
    fold.click()
    expect(demo.setting("rule")).to_be_hidden()
    expect(demo.setting("projection")).to_be_visible()

    demo.button("what limits this run?").click()
    demo.generation(3)
    demo.player.press("End")
    expect(demo.caption).to_contain_text("What helps most: Gram–Schmidt.")
    page.wait_for_function("location.hash")
    other = Driver(visit(page.url))
    expect(other.player.locator(".oga-statement")).to_contain_text("u(0.3)=0")
    expect(other.setting("projection")).to_be_visible()
