"""Plays through the page, as a person would: with a mouse or a finger, and by what is on the screen."""

import json
import math
import time
from urllib.parse import urlsplit

from tests.web.skirmishes import Skirmish

KEEP_THE_VIEW = "document.addEventListener('wartable:view', (event) => { window.shownView = event.detail.view })"


class Player:
    """`actions` counts the clicks and the drags."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.actions = 0
        page.add_init_script(KEEP_THE_VIEW)
        page.set_default_timeout(120_000)  # the first battle on a machine compiles the geometry
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)

    def _heard(self, message):
        """The browser also notes each refusal of bad input, which is no fault."""
        if message.type == "error" and "status of 400" not in message.text:
            self.errors.append(message.text)

    def start(self, rules, scenario, seed, *, red=None, blue=None, paste=None, blue_seat="tactician", own_dice=False):
        page = self.page
        page.goto(f"/setup?rules={rules}")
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

    def open(self, red, blue, **terms):
        """Goes straight to a new battle. An army is a bundled one's name, or the text of a list."""
        armies = {
            side: {"text": army} if "\n" in army else {"bundled": army} for side, army in (("red", red), ("blue", blue))
        }
        reply = self.page.request.post("/api/battles", data=armies | {"seats": ["human", "drill"], "seed": 1} | terms)
        assert reply.ok, reply.text()
        self.page.goto(f"/battles/{reply.json()['key']}")
        return self.awaiting()

    def _call(self, route, body):
        return (self.page.request.get(route) if body is None else self.page.request.post(route, data=body)).json()

    def stage(self, *armies, **terms):
        return Skirmish(self._call, *armies, **terms)

    def join(self, skirmish):
        self.page.goto(f"/battles/{skirmish.key}")
        return self.awaiting()

    def skip_until(self, wanted):
        """The tactician answers until a prompt that is wanted. The page is left meanwhile, or it would chase him."""
        path = urlsplit(self.page.url).path
        route = f"/api{path}"
        self.page.goto("about:blank")
        view = self._call(route, None)["view"]
        while not wanted(view["prompt"]):
            view = self._call(f"{route}/delegate", {"position": view["position"]})["view"]
        self.page.goto(path)
        return self.awaiting()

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

    @property
    def view(self):
        """What the page last drew."""
        return json.loads(self.page.evaluate("JSON.stringify(window.shownView)"))

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def press(self, selector):
        self.actions += 1
        self._press(self.page.locator(selector).first)
        if self.has("#finishing[open]"):
            return self.press("#finishing .primary")
        return self.awaiting()

    def _press(self, control):
        self.page.mouse.move(0, 0)  # a second click on the same spot would be taken for a slip
        control.click()

    def confirm(self):
        """Presses the gold button or, if nothing is planned, the quiet one."""
        return self.press(
            "#prompt .primary:enabled" if self.has("#prompt .primary:enabled") else "#prompt .idle:visible"
        )

    def delegate(self):
        return self.press("text=/^(Decide|Roll) for me/")

    def type_dice(self, face):
        """Every die that is asked for shows this face."""
        if self.page.is_hidden("#faces"):
            self._press(self.page.locator("text=Give the faces instead"))
        self.page.fill("#faces", str(face) * self.view["prompt"]["count"])
        return self.confirm()

    def until(self, wanted):
        """Leaves every prompt to the tactician until one that is wanted."""
        while not wanted():
            assert self.delegate() != "nothing", "the battle ended first"

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def unit(self, number):
        """Where a unit's first figure is on the screen."""
        return self.centre(f".figures [data-unit='{number}'] .base")

    def screen(self, x, y):
        """Where a point of the table, in inches, is on the screen."""
        script = "([x, y]) => { const p = new DOMPoint(x, y).matrixTransform(table.getScreenCTM()); return [p.x, p.y] }"
        return self.page.evaluate(script, [1000 * x, 1000 * y])

    def click(self, point):
        self.actions += 1
        self.page.mouse.click(*point)
        return self.awaiting()

    def drag(self, start, end):
        self.actions += 1
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()
        self.awaiting()


class Toucher(Player):
    """Someone at a phone."""

    def __init__(self, page):
        super().__init__(page)
        self._screen = page.context.new_cdp_session(page)
        self._last_tap = (0, 0), 0.0

    def touch(self, kind, *points, **details):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers, **details})

    def _press(self, control):
        """A second tap on the same spot, too soon, would be taken for a slip."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        before, when = self._last_tap
        if math.dist(spot, before) < 30:
            time.sleep(max(0, when + 0.5 - time.monotonic()))
        control.tap()
        self._last_tap = spot, time.monotonic()

    def delegate(self):
        self.page.tap("#open-helpers")
        return super().delegate()

    def click(self, point):
        self.actions += 1
        self.page.touchscreen.tap(*point)
        return self.awaiting()

    def drag(self, start, end):
        """A flick, which is as quick on a slow machine as on a fast one."""
        self.actions += 1
        now = time.time()
        self.touch("Start", start, timestamp=now)
        self.touch("Move", [(a + b) / 2 for a, b in zip(start, end, strict=True)], timestamp=now + 0.008)
        self.touch("Move", end, timestamp=now + 0.016)
        self.touch("End", timestamp=now + 0.024)
        self.awaiting()
