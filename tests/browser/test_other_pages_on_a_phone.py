"""The pages other than the battle and the home page can be used by a thumb, and without the manual."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import running
from wartable.rulesets import all_rulesets

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)

PHONE = (375, 553)

_FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("it scrolls sideways");
  // A link in a line of text is as high as the line, and a tick box is pressed by its label.
  const ticks = "[type=checkbox], [type=radio]";
  const controls = `button:not(.rule), select, summary, a[href]:not(p a), input:not(${ticks}), label:has(${ticks})`;
  for (const control of document.querySelectorAll(controls)) {
    const { width, height } = control.getBoundingClientRect();
    if (control.checkVisibility() && Math.min(width, height) < 43.5) {
      faults.push(`${control.name || control.textContent.slice(0, 30)} is ${width} by ${height}`);
    }
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A server of its own, since packs bear on every page."""
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


@pytest.fixture
def page(visitor, address):
    return visitor(address, PHONE).page


def faults(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")
    return page.evaluate(_FAULTS)


@pytest.mark.parametrize(
    ("rules", "meaning"), [("age-of-sigmar", "Bands. For a model that weakens"), ("warlord", "Fighting Value (FV)")]
)
def test_the_builder_explains_its_fields_and_its_army_is_kept_in_view_and_printed(page, rules, meaning):
    page.goto(f"/armies?rules={rules}")
    page.tap(".unit .help")
    expect(page.locator("dialog")).to_contain_text(meaning)
    expect(page.locator("dialog >> text=Close")).to_be_in_viewport()
    page.tap("dialog >> text=Close")
    page.tap("[data-then=stay]")
    expect(page.locator("#yours a")).to_be_visible()
    expect(page.locator(".unit .card")).to_be_visible()
    assert faults(page) == []
    page.tap("[data-then=cards]")
    expect(page.locator("text=Back to the army")).to_be_in_viewport()
    assert faults(page) == []


def test_house_rules_explain_their_conditions_and_need_no_hyphens(page):
    page.goto("/packs?rules=index-card")
    page.tap("summary:text('Conditions')")
    expect(page.locator(".words[open]")).to_contain_text("It holds when")
    page.fill("[name=text]", 'rules = "index-card"\nname = "Club"\n[[rule]]\nname = "Keen"\neffects = ["to hit +1"]')
    page.tap("text=Check it")
    expect(page.locator(".pack")).to_contain_text("Club is in force")
    expect(page.locator("#examples")).to_contain_text("A scenario")
    assert faults(page) == []
    page.goto("/library")
    expect(page.locator("#things")).to_contain_text("Club")
    assert faults(page) == []


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_odds_questions_fit_the_game(page, ruleset):
    questions = page.request.get(f"/odds?rules={ruleset.name}").text()
    assert "A charge" in questions
    assert ("A spell" in questions) == (ruleset.name != "index-card")


@pytest.mark.parametrize(("path", "ready"), [("odds", "#answer table"), ("simulate", "#study"), ("rules", "#search")])
def test_controls_are_big_enough(page, path, ready):
    page.goto(f"/{path}?rules=age-of-fantasy")
    expect(page.locator(ready).first).to_be_visible()
    assert faults(page) == []
