"""Plays through the page, as a person would: with the mouse, and by what is on the screen."""

import re


class Player:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(120_000)  # the first battle on a machine compiles the geometry
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)

    def _heard(self, message):
        """The browser also notes each refusal of bad input, which is no fault."""
        if message.type == "error" and "status of 400" not in message.text:
            self.errors.append(message.text)

    def start(self, rules, scenario, seed, *, red=None, blue=None, paste=None, blue_seat="tactician", own_dice=False):
        page = self.page
        page.goto(f"/?rules={rules}")
        for side, army in (("red", "" if paste else red), ("blue", blue)):
            if army is not None:
                page.select_option(f"[name={side}-army]", army)
            if army == "":
                page.fill(f"[name={side}-text]", paste)
        page.select_option("[name=blue-seat]", blue_seat)
        page.set_checked("[name=own-dice]", own_dice)
        page.check(f"[name=scenario][value={scenario}]")
        if not page.is_visible("[name=seed]"):
            page.click("summary:text('Options')")
        page.fill("[name=seed]", str(seed))
        page.click("text=Start the battle")
        self.awaiting()

    def awaiting(self):
        """The kind of prompt on the page, once it is ready for an answer; "nothing" when the battle is over."""
        ready = self.page.wait_for_selector("#battle[data-awaiting]:not([data-awaiting=server])")
        self.page.wait_for_selector(".verdict[aria-busy=true]", state="detached")
        return ready.get_attribute("data-awaiting")

    @property
    def title(self):
        return self.page.inner_text("#prompt h2")

    @property
    def log(self):
        return self.page.text_content("#log")

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def press(self, selector):
        self.page.locator(selector).first.click()
        return self.awaiting()

    def confirm(self):
        return self.press("#prompt .primary")

    def delegate(self):
        return self.press("text=/^(Decide|Roll) for me/")

    def type_dice(self, face):
        """Every die that is asked for shows this face."""
        self.page.fill("#faces", str(face) * int(re.search(r"Roll (\d+)", self.title)[1]))
        return self.confirm()

    def until(self, wanted):
        """Leaves every prompt to the tactician until one that is wanted."""
        while not wanted():
            assert self.delegate() != "nothing", "the battle ended first"

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def screen(self, x, y):
        """Where a point of the table, in inches, is on the screen."""
        script = "([x, y]) => { const p = new DOMPoint(x, y).matrixTransform(table.getScreenCTM()); return [p.x, p.y] }"
        return self.page.evaluate(script, [1000 * x, 1000 * y])

    def click(self, point):
        self.page.mouse.click(*point)
        return self.awaiting()

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()
        self.awaiting()
