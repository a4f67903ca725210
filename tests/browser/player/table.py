"""Plays on the public page the way a person does: by mouse, fingers and keys."""

import json

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
MARKS = {"unknown": "?", "filled": "#", "crossed": "."}


def filled_cells(picture):
    return [(r, c) for r, row in enumerate(picture) for c, mark in enumerate(row) if mark == "#"]


class Table:
    def __init__(self, page, width):
        self.page, self.width = page, width
        self.devtools = page.context.new_cdp_session(page)

    def cell(self, row, column):
        return self.page.locator("[role=gridcell]").nth(row * self.width + column)

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def numbers(self, axis, index):
        return self.page.locator(f".clue[role={axis}header]").nth(index).locator("span")

    def struck(self, axis, index):
        return self.numbers(axis, index).evaluate_all("all => all.map(n => n.matches('.done'))")

    @property
    def marks(self):
        cells = self.page.locator("[role=gridcell]")
        text = "".join(map(MARKS.get, cells.evaluate_all("all => all.map(c => c.dataset.state)")))
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]

    @property
    def stored(self):
        records = self.page.evaluate("({...localStorage})")
        return {key.removeprefix("inkgrid."): json.loads(text) for key, text in records.items()}

    def drag(self, first, *others, button="left"):
        self.page.mouse.move(*self.centre(*first))
        self.page.mouse.down(button=button)
        for place in others:
            self.page.mouse.move(*self.centre(*place))
        self.page.mouse.up(button=button)

    def touch(self, phase, *points):
        """`points` are all the fingers that are now on the screen."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": fingers}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def swipe(self, first, *others):
        start, *rest = (self.centre(*place) for place in (first, *others))
        self.touch("Start", start)
        for point in rest:
            self.touch("Move", point)
        self.touch("End")

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)

    def fill(self, picture):
        for place in filled_cells(picture):
            if self.cell(*place).get_attribute("data-state") != "filled":
                self.drag(place)

    def set_hidden(self, hidden):
        """Headless tabs are always in view, so this stands in for switching away and back."""
        self.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def expect_title(self, title):
        expect(self.page.locator("#finish-title")).to_have_text(title)
