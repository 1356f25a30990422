"""Three ways to drag a handle. Each can `take` one at a fraction of its box, `move` by pixels, and `let_go`."""

import numpy as np

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844, "touch": True}
SCALE = "handle => handle.closest('.oga-screen').querySelector('svg').getScreenCTM().a"


def place(element, at=(0.5, 0.5)):
    box = element.bounding_box()
    return np.array([box["x"] + at[0] * box["width"], box["y"] + at[1] * box["height"]])


def centre_in_window(element):
    element.evaluate("element => element.scrollIntoView({ block: 'center' })")


class Mouse:
    window = LAPTOP

    def __init__(self, page):
        self.page = page

    def take(self, handle, at=(0.5, 0.5)):
        self.point = place(handle, at)
        self.page.mouse.move(*self.point)
        self.page.mouse.down()

    def move(self, by):
        self.point = self.point + by
        self.page.mouse.move(*self.point, steps=6)

    def let_go(self):
        self.page.mouse.up()


class Finger:
    """Its events enter the browser as those of a touch screen do, so they would scroll a page that let them."""

    window = PHONE

    def __init__(self, page):
        self.page = page
        self._screen = page.context.new_cdp_session(page)

    def touch(self, kind, *points, first=0):
        touches = [{"x": float(x), "y": float(y), "id": i} for i, (x, y) in enumerate(points, first)]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def take(self, handle, at=(0.5, 0.5)):
        self.point = place(handle, at)
        self.touch("touchStart", self.point)

    def move(self, by):
        for point in np.linspace(self.point, self.point + by, 5)[1:]:
            self.touch("touchMove", point)
        self.point = point
        self.page.evaluate("new Promise(requestAnimationFrame)")  # by which the page has heard of it

    def let_go(self):
        self.touch("touchEnd")

    def tap_with_another(self, point):
        self.touch("touchStart", self.point, point)
        self.touch("touchEnd", point, first=1)


class Keys:
    """On a surface they start at its own point, wherever they were asked to take it."""

    window = LAPTOP
    NUDGE = 5  # pixels of the picture

    def __init__(self, page):
        self.page = page

    def take(self, handle, at=None):
        self._handle = handle
        self._scale = handle.evaluate(SCALE)
        handle.focus()

    def move(self, by):
        right, down = np.rint(np.array(by) / self._scale / self.NUDGE).astype(int)
        self._press("ArrowRight" if right > 0 else "ArrowLeft", abs(right))
        self._press("ArrowDown" if down > 0 else "ArrowUp", abs(down))

    def let_go(self):
        self._handle.blur()

    def _press(self, key, nudges):
        large, small = divmod(nudges, 4)
        for press in [f"Shift+{key}"] * large + [key] * small:
            self.page.keyboard.press(press)
