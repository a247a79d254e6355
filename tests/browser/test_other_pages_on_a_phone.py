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


def press_at_the_foot_of_the_screen(page, label):
    button = page.get_by_role("button", name=label)
    expect(button).to_be_enabled()
    button.evaluate("button => button.scrollIntoView({block: 'end'})")
    button.tap()


def test_a_warning_or_refusal_of_a_run_comes_into_view(page):
    page.goto("/simulate?rules=index-card&kind=gauntlet")
    page.fill("[name=battles]", "1")
    page.fill("[name=generated-foes]", "0")
    press_at_the_foot_of_the_screen(page, "Fight the battles")
    expect(page.locator("text=Fight them anyway")).to_be_in_viewport(ratio=1)
    page.uncheck("[name=foe][value=blue]")
    press_at_the_foot_of_the_screen(page, "Fight the battles")
    expect(page.locator("text=The field is empty")).to_be_in_viewport(ratio=1)


def test_a_house_rule_says_what_its_number_does_and_its_next_step_comes_into_view(page):
    page.goto("/packs?rules=age-of-fantasy")
    page.tap("#gallery >> text=Point Blank")
    expect(page.locator("#effects")).to_contain_text("-X to block, where X changes by +1.")
    page.tap("#keeping button")
    expect(page.locator("#keeping")).to_contain_text("and in force")
    page.locator("#giving .chips input").last.check()
    press_at_the_foot_of_the_screen(page, "Give it to those units")
    expect(page.locator("#giving .fine")).to_be_in_viewport(ratio=1)
    expect(page.locator("text=Play with it")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("path", "label", "added"),
    [("armies", "+ Add a unit", "#editor .unit"), ("packs", "+ Another effect", "[aria-label='What changes']")],
)
def test_a_double_click_adds_one_thing_and_presses_nothing_that_moves_under_it(page, path, label, added):
    page.goto(f"/{path}?rules=merlin-rouge")
    expect(page.locator(added)).to_have_count(1)
    page.get_by_role("button", name=label).dblclick(delay=60)
    expect(page.locator(added)).to_have_count(2)


def test_the_builders_buttons_take_one_row(page):
    page.goto("/armies?rules=age-of-fantasy")
    buttons = page.locator("#actions button:visible")
    expect(buttons).to_have_count(6)
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
