"""The library page, and what the set-up form and the table keep for a player."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.serving import NEW, running

pytestmark = pytest.mark.long


LIST = "Spears [5] Q4+ D4+ | 50pts | Fearless\n5x Spear (A1)"


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A library of this module's own."""
    with running(tmp_path_factory.mktemp("library")) as address:
        yield address


def test_a_battle_is_renamed_copied_deleted_and_brought_back(player):
    page = player.page
    page.request.post("/api/battles", data=NEW)
    page.goto("/")
    page.click("nav >> text=Library")
    things = page.locator("#things li")
    things.first.get_by_text("Rename").click()
    page.keyboard.type("<b>Friday</b>\n")
    expect(things.first.locator("h2")).to_have_text("<b>Friday</b>")
    page.fill("[name=words]", "friday")
    expect(page).to_have_url(re.compile("words=friday"))
    things.first.get_by_text("Copy", exact=True).dblclick(delay=60)
    expect(things.locator("h2")).to_have_text(["<b>Friday</b> (copy)", "<b>Friday</b>"])
    things.first.get_by_text("Delete").dblclick(delay=60)
    expect(things).to_have_count(1)
    page.click("#notice >> text=Undo")
    expect(things).to_have_count(2)
    with page.expect_download() as download:
        things.last.get_by_text("Download").click()
    assert "friday" in download.value.suggested_filename.lower()

    things.first.get_by_text("Delete").click()
    expect(things).to_have_count(1)
    page.check("[name=deleted]")
    page.reload()
    things.get_by_text("Restore").click()
    expect(things).to_have_count(0)
    page.go_back()
    expect(page.locator(".battles")).to_contain_text("<b>Friday</b> (copy)")


def test_a_double_click_starts_one_battle_and_back_lists_it(player):
    page = player.page
    before = page.request.get("/api/library?kind=battle").json()["total"]
    page.goto("/setup?rules=index-card")
    page.dblclick("text=Start the battle")
    player.awaiting()
    battle = urlsplit(page.url).path
    page.go_back()
    expect(page.locator(".start")).to_be_enabled()
    page.click("nav >> text=Play")
    expect(page.locator("#under-way li a").first).to_have_attribute("href", battle)
    assert page.request.get("/api/library?kind=battle").json()["total"] == before + 1


def test_terrain_edits_survive_and_a_table_is_kept_and_used_again(player, visitor, address):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    page.click("text=Table and terrain")
    pieces = page.locator(".movable")
    pieces.first.focus()
    count = pieces.count()
    page.keyboard.press("Delete")
    expect(pieces).to_have_count(count - 1)
    page.click("#undo-terrain")
    expect(pieces).to_have_count(count)
    page.select_option("[name=spare]", "Building")
    page.fill("[name=width]", "48")
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("viewBox", "-900 -900 49800 49800")
    page.get_by_label("The three bridges").check()
    expect(page.locator("[name=width]")).to_be_disabled()
    page.click("nav >> text='Rules'")
    page.go_back()
    page.reload()
    expect(pieces).to_have_count(count + 1)
    expect(page.get_by_role("radio", name="The three bridges")).to_be_checked()
    page.get_by_label("Open battle").check()
    expect(page.locator("[name=width]")).to_have_value("48")
    page.fill("[name=table-name]", "The lone tower")
    page.dblclick("#keep-table")
    expect(page.locator("#table-news")).to_contain_text("The lone tower is in your library")

    later = visitor(address)
    later.page.goto("/library?kind=table")
    expect(later.page.locator("#things li")).to_have_count(1)
    with later.page.expect_download() as download:
        later.page.click("text=Download")
    page.click("#scatter")
    expect(pieces).not_to_have_count(count + 1)
    page.set_input_files("#table-file", download.value.path())
    expect(pieces).to_have_count(count + 1)
    later.page.click("text=The lone tower")
    expect(later.page.locator(".movable")).to_have_count(count + 1)
    later.page.click("text=Start the battle")
    later.awaiting()
    view = page.request.get(f"/api{urlsplit(later.page.url).path}").json()["view"]
    added = view["terrain"][-1]
    assert (view["table"]["right"], len(view["terrain"]), added["name"]) == (48_000, count + 1, "Building")
    assert [sum(axis) / 4 for axis in zip(*added["outline"], strict=True)] == pytest.approx([24_000, 24_000], abs=5)


def test_a_pasted_list_outlives_its_tab(player):
    page = player.page
    page.goto("/setup")
    page.select_option("[name=red-army]", "")
    page.fill("[name=red-text]", LIST)
    again = page.context.new_page()
    page.close()
    again.goto("/setup?rules=age-of-fantasy")
    expect(again.locator("[name=red-text]")).to_have_value(LIST)
    expect(again.locator(".red .report")).to_contain_text("5 Spears")


def test_set_up_says_which_edition_the_battle_will_use(player):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    for side, edition in (("red", "classic"), ("blue", "3.5")):
        page.select_option(f"[name={side}-army]", "")
        army = f'rules = "age-of-fantasy"\nedition = "{edition}"\n[[unit]]\nname = "A"\nquality = 4\ndefense = 4'
        page.fill(f"[name={side}-text]", army)
    expect(page.locator("#terms")).to_contain_text("will use the 3.5 rules. Red's list is for classic")
    assert "by the classic rules" not in page.inner_text("#setup")


def test_an_undo_request_says_what_is_lost_and_its_refusal_is_heard(player, visitor, address):
    player.start("index-card", "open-field", 1, blue_seat="friend", own_dice=True)
    player.page.click("#open-menu")
    blue = visitor(address)
    blue.page.goto(player.page.input_value("dialog [data-role=blue]"))
    player.page.click("dialog >> text=Close")
    blue.awaiting()
    expect(blue.page.locator("[data-aid=umpire]")).to_be_hidden()
    blue.type_dice(3)
    blue.press("text=Ask to undo")
    expect(player.page.locator(".request")).to_contain_text("Blue asks for an undo. It would take back 1 roll.")
    player.press("button:text('Refuse')")
    expect(blue.page.locator(".request")).to_have_text("Your request for an undo was refused.")


def test_finishing_a_phase_asks_for_each_roll_and_then_goes_on(player):
    player.start("age-of-sigmar", "clash-of-arms", 1, own_dice=True)
    finish = "text=/^Finish .* for me/"
    while not (player.has(finish) and "movement" in player.page.title().lower()):
        player.press(finish if player.has(finish) else "text=Roll for me")
    phase = player.page.title()
    player.press(finish)
    rolls = 0
    while player.page.title() == phase:
        assert player.awaiting() == "dice"
        player.type_dice(3)
        rolls += 1
    assert rolls > 1
