"""The Armies and House rules pages lose nothing."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import running

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)

ARMIES = "/armies?rules=age-of-fantasy"
PACKS = "/packs?rules=age-of-fantasy"
NAME = ".heading [data-key=name]"
KEEP = "[data-then=stay]"


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A server of its own, since packs bear on every page."""
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


def kept(page, kind, words):
    return page.request.get(f"/api/library?kind={kind}&words={words}").json()["items"]


def test_keeping_renaming_printing_and_deleting_lose_nothing(player):
    page = player.page
    page.goto(ARMIES)
    page.fill(NAME, "Fen first")
    page.dblclick(KEEP)
    expect(page.locator("#yours a", has_text="Fen")).to_have_text(["Fen first"])

    page.fill(NAME, "Fen second")
    page.click("[data-then=cards]")
    expect(page.locator("h1")).to_have_text("Fen second")
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    page.wait_for_load_state()
    page.click("button:text('Print')")
    expect(page).to_have_title("printed")
    page.click("text=Back to the army")
    page.click("[data-then=odds]")
    expect(page.locator("[name=red-army] option:checked")).to_have_text("The army in the builder")
    page.go_back()
    assert [army["name"] for army in kept(page, "army", "Fen")] == ["Fen first"]

    page.click(KEEP)
    page.click("dialog >> text=Keep both")
    expect(page.locator("#yours a", has_text="Fen")).to_have_text(["Fen second", "Fen first"])
    page.click("[aria-label='Delete Fen first']")
    page.click("button:text('Undo')")
    expect(page.locator("#yours a", has_text="Fen first")).to_be_visible()
    page.goto(kept(page, "army", "Fen first")[0]["link"])
    expect(page.locator(NAME)).to_have_value("Fen first")


def test_a_pasted_list_survives_and_keep_stays_in_view_on_a_phone(player):
    page = player.page
    page.set_viewport_size({"width": 390, "height": 720})
    text = "Cannon [1] Q4+ D4+ | 50pts | " + ", ".join(f"Strange Ability {letter}" for letter in "ABCDEFGHIJKLMNOPQRST")
    page.goto(ARMIES)
    page.click("#shelf summary")
    page.select_option("[name=start-army]", "")
    page.fill("[name=start-text]", text)
    page.click("#open-pages")
    page.click("nav >> text=Odds")
    page.go_back()
    page.reload()
    expect(page.locator("[name=start-text]")).to_have_value(text)
    page.click("#open")
    page.click("#totals >> text=20 rules are not modelled")
    expect(page.locator(KEEP)).to_be_in_viewport(ratio=1)
    page.click(KEEP)
    expect(page.locator("#yours")).to_contain_text("Unnamed army")
    expect(page.locator("#totals")).to_contain_text("Cannon has no weapons.")
    page.click(".unit >> text=What do the fields mean?")
    expect(page.locator("dialog")).to_contain_text("Spawned by. It starts off the table")


def test_a_removed_unit_is_brought_back_with_the_hero_who_joined_it(player):
    page = player.page
    page.goto(ARMIES)
    page.click("#shelf summary")
    page.select_option("[name=start-army]", "highmark-750")
    page.click("#open")
    expect(page.locator("#totals")).to_contain_text("750 points, 30 models, 4 units")
    guard = page.locator(".unit", has=page.locator("summary", has_text="Spear Guard"))
    guard.locator("summary").click()
    guard.get_by_role("button", name="Remove", exact=True).dblclick()
    expect(page.locator("#totals")).to_contain_text("585 points")
    page.click("#editor >> text=Undo")
    expect(page.locator("#totals")).to_contain_text("750 points, 30 models, 4 units")


def test_house_rules_are_added_edited_and_deleted_and_unsent_text_survives(player):
    page = player.page
    box = page.locator("[name=text]")
    page.goto(PACKS)
    page.click("text=Check it")
    expect(page.locator("#failure")).to_contain_text("no rule in it yet")
    for count, example in enumerate(("A new rule", "A defence"), start=1):
        page.click(f"text=+ {example}")
        page.dblclick("text=Check it")
        expect(page.locator(".pack")).to_have_count(count)

    box.fill("half a thought")
    with page.expect_navigation():
        page.locator(".pack input").first.click()
    page.click("nav >> text=Odds")
    page.go_back()
    page.reload()
    expect(box).to_have_value("half a thought")

    page.goto(kept(page, "pack", "Keen")[0]["link"])
    page.click("dialog >> text=Drop that text")
    expect(page.locator("#heading")).to_contain_text("Changing Our house rules")
    box.fill(box.input_value().replace("Keen Eyed", "Hawk Eyed"))
    page.click("text=Check it")
    expect(page.locator(".pack p")).to_have_text(["Hawk Eyed", "Hard to See"])
    page.locator("[data-action=delete]").first.click()
    page.click("button:text('Undo')")
    expect(page.locator(".pack:visible")).to_have_count(2)
    assert len(kept(page, "pack", "")) == 2


def test_the_builder_goes_on_working_in_a_browser_whose_storage_is_full(player):
    page = player.page
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    page.goto("/armies?rules=warlord")
    page.fill(".heading [data-key=name]", "The Unsaved")
    expect(page.locator("#totals")).to_contain_text("The Unsaved")
    expect(page.locator("#status")).to_contain_text("This browser has no room for it")
