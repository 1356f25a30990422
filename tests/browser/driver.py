"""A demonstration as its user meets it."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


class Driver:
    def __init__(self, page, index=0, within=".oga-demo"):
        self.page, self.root = page, page.locator(within).nth(index)
        self.player = self.root.locator(".oga-player")
        self.caption = self.player.locator(".oga-caption")
        self.notice = self.player.locator(".oga-notice")
        self.player.scroll_into_view_if_needed(timeout=60_000)
        self.picture()

    def at(self, frame):
        expect(self.player).to_have_attribute("data-frame", str(frame))
        return self.picture()

    def picture(self):
        """Once the work is done or halted: until then, the axes may still grow."""
        expect(self.player).to_have_attribute("data-settled", "true", timeout=60_000)
        return hash(self.player.locator("canvas").evaluate("canvas => canvas.toDataURL()"))

    def press(self, key, frame):
        self.player.press(key)
        return self.at(frame)

    def click(self, name, frame):
        self.root.get_by_role("button", name=name, exact=True).click()
        return self.at(frame)

    def setting(self, name):
        return self.root.locator(f".oga-setting-{name}")

    def enter(self, name, text):
        box = self.setting(name).locator("input")
        box.fill(text)
        box.press("Enter")

    def generation(self, number):
        expect(self.player).to_have_attribute("data-generation", str(number))
        return self.picture()
