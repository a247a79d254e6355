"""A player writes a mission, keeps it and plays it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_other_pages_on_a_phone import PHONE, faults
from tests.web import skirmishes
from wartable import Battle, load_army
from wartable.packs.scenarios import terrain_kinds
from wartable.reports.battle import as_html
from wartable.rulesets import all_rulesets

pytestmark = pytest.mark.long

expect.set_options(timeout=30_000)

_ON_THE_SCREEN = """([x, y]) => {
  const picture = document.querySelector("#drawing svg");
  picture.scrollIntoView({ block: "center" });
  const point = new DOMPoint(1000 * x, 1000 * y).matrixTransform(picture.getScreenCTM());
  return [point.x, point.y];
}"""


def open_editor(player, rules):
    player.page.goto(f"/missions?rules={rules}")
    expect(player.page.locator("#status")).to_contain_text("It can be played")
    return player.page


def spot(page, x, y):
    return page.evaluate(_ON_THE_SCREEN, [x, y])


def test_a_mission_is_drawn_survives_a_reload_and_is_played(player):
    page = open_editor(player, "age-of-fantasy")
    page.fill("[name=title]", "The <i>mill</i>")
    page.click("#tools label:has([value=marker])")
    page.mouse.click(*spot(page, 12, 24))
    page.click("#tools label:has([value=box])")
    page.mouse.move(*spot(page, 60, 30))
    page.mouse.down()
    page.mouse.move(*spot(page, 70, 40))
    page.mouse.up()
    page.select_option("[data-key=exits]", "By the enemy's edge")
    page.select_option("[data-key=scores]", "For killing the enemy's leader")
    page.click("summary[data-path='scores.1.needs.0']")
    expect(page.locator("[data-field='scores.1.needs.0.this_round']")).to_be_visible()
    expect(page.locator("[data-field='scores.1.needs.0.exited']")).to_be_hidden()
    page.reload()
    expect(page.locator("#told")).to_contain_text("3 points if you have destroyed the enemy's leader")
    expect(page.locator("#drawing .marker")).to_have_count(2)
    assert "[2, 8, 12, 18]" in page.input_value("[name=pack]"), "the second zone mirrors the box"

    page.dblclick("#play")
    expect(page.locator("#brief h3")).to_have_text("The <i>mill</i>")
    expect(page.locator("#chosen")).to_have_text("The <i>mill</i>")
    expect(page.locator("#chosen")).to_be_in_viewport()
    expect(page.locator("[name=scenario][value^='kept:']")).to_have_count(1)
    scenario = page.input_value("[name=scenario]:checked")
    skirmish = player.stage(skirmishes.AGE_OF_FANTASY, scenario=scenario).until("activate")
    skirmish.put("red", "Axemen", 11, 24)
    skirmish.put("red", "Archers", 60, 1)
    player.join(skirmish.until("exit"))
    expect(page.locator("#table .exit")).to_have_text(["Red's exit", "Blue's exit"], ignore_case=True)
    player.press("[data-key=leave]")
    page.click("[aria-controls=standing]")
    expect(page.locator("#standing .ledger")).to_contain_text("+1")
    page.click("[aria-controls=roster]")
    expect(page.locator("#roster .red")).to_contain_text("Got away")


def test_on_a_phone_a_mistake_is_pointed_to_and_undone(visitor, address):
    page = open_editor(visitor(address, PHONE), "warlord")
    page.select_option("[data-key=exits]", "By the enemy's edge")
    expect(page.locator("#drawing .exit")).to_have_count(2)
    page.wait_for_timeout(800)  # or Undo would take both changes for one
    page.select_option("[data-field='exits.0.side']", "attacker")
    expect(page.locator("#status")).to_contain_text("The mission has no attacker")
    expect(page.locator("[data-path='scores.0']")).to_contain_text("1 point for each objective")
    page.tap("#keep")
    page.tap("text=Show me")
    expect(page.locator("select.mistaken")).to_be_focused()
    page.tap("#undo")
    expect(page.locator("#status")).to_contain_text("It is not kept yet")
    page.tap("#tools label:has([value=polygon])")
    for corner in ((10, 26), (20, 26), (15, 36), (10, 26)):
        page.touchscreen.tap(*spot(page, *corner))
    expect(page.locator("#measures")).to_contain_text("First zone: polygon")
    assert faults(page) == []
    assert page.locator(".masthead").bounding_box()["height"] < 100, "the menu is folded"


def test_a_mission_is_printed_as_its_table_and_its_rules_alone(player):
    page = open_editor(player, "merlin-rouge")
    page.select_option("[data-key=attacker]", "red")
    expect(page.locator("#drawing .area-name")).to_have_text(["Attacker", "Defender"])
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    page.fill("[name=title]", "The <i>mill</i>")
    page.click("#print")
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    expect(page.locator("#handout svg")).to_be_visible()
    assert page.inner_text("body").split() == page.inner_text("#handout").split()
    expect(page.locator("#handout h3")).to_have_text("The <i>mill</i>")


def test_is_it_fair_keeps_its_findings_and_knows_when_they_are_outdated(player):
    page = open_editor(player, "index-card")
    page.fill("[name=length]", "1")
    page.fill("[name=battles]", "2")
    page.click("#fight")
    expect(page.locator("#findings")).to_contain_text("2 battles", timeout=120_000)
    page.reload()
    expect(page.locator("#findings")).to_contain_text("So few battles")
    expect(page.locator("#outdated")).to_be_hidden()
    page.fill("[name=length]", "2")
    expect(page.locator("#outdated")).to_be_visible()


def test_the_report_of_a_scored_mission_fits_a_phone(visitor, address):
    army = load_army("highmark-750")
    battle = Battle(army, army, scenario="capture-and-hold", seats=("drill", "drill"), seed=2)
    page = visitor(address, PHONE).page
    page.set_content(as_html(battle.to_save()))
    expect(page.locator(".course th")).to_have_count(4)
    assert "it scrolls sideways" not in faults(page)


def test_a_ready_made_mission_has_a_brief_and_offers_its_armies(player):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    page.check("[name=scenario][value=the-raid]")
    page.select_option("[name=deployment]", "spearhead")
    expect(page.locator("#brief")).to_contain_text("The table: Spearhead")
    expect(page.locator("#brief .area-name")).to_have_text(["Attacker", "Defender"])
    page.click("text=Use these armies")
    expect(page.locator("[name=red-army]")).to_have_value("kilnreach-2000")


def test_terrain_of_every_kind_is_drawn_with_only_two_or_three_corners(player):
    kinds = [kind for ruleset in all_rulesets() for kind in terrain_kinds(ruleset)]
    page = open_editor(player, "age-of-fantasy")
    page.click("#source summary")
    triangle = '{ kind = "building", outline = [[30, 20], [36, 20], [33, 25]] }'
    page.fill("[name=pack]", f'rules = "age-of-fantasy"\n[[scenario]]\nname = "Folly"\npieces = [{triangle}]')
    expect(page.locator("#drawing [data-list=pieces]")).to_have_count(1)

    draw = """async (kinds) => {
      const { drawPiece } = await import("/static/table/terrain.js");
      const outlines = [[[0, 0], [6000, 0]], [[0, 0], [6000, 0], [3000, 5000]]];
      return kinds.flatMap((kind) => outlines.map((outline) => drawPiece({ kind, name: kind, outline }).outerHTML));
    }"""
    drawings = page.evaluate(draw, kinds)
    assert [each for each in drawings if "<path" not in each or "NaN" in each or "undefined" in each] == []
