"""Building a list from an army book, as a player would."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.books.marsh import marsh_book, newer_book, saved
from tests.web.serving import running

pytestmark = pytest.mark.long
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A library of their own, since a kept book changes what other pages offer."""
    with running(tmp_path_factory.mktemp("books")) as address:
        yield address


def give(page, field, content):
    page.set_input_files(f"[name={field}]", {"name": "a.json", "mimeType": "text/plain", "buffer": content.encode()})


def shelve(page, book):
    page.goto("/books")
    page.wait_for_selector("#start")
    with page.expect_navigation():
        give(page, "book-file", json.dumps(book))


def test_two_thousand_points_are_built_edited_again_and_moved_to_a_newer_book(player):
    page = player.page
    shelve(page, marsh_book())
    page.get_by_label("New list from Marsh Folk 3.5.3").click()
    total = 0

    def pay(points, label):
        nonlocal total
        total += points
        page.get_by_label(label).click()
        expect(page.locator("#points")).to_have_text(str(total))

    for _ in range(2):
        pay(110, "Add Cutters")
        pay(20, "Pike")
        pay(130, "Combined unit")
        pay(2 * 15, "Woad")
        pay(15, "Banner")
    pay(60, "Add Reeve")
    expect(page.get_by_label("Barding")).to_be_disabled()
    pay(110, "Great Heron")
    pay(25 - 110, "Fen Pony")
    pay(35, "Lore")
    page.select_option("[name=joins]", label="Cutters (2)")
    expect(page.locator(".joined .title")).to_have_text(["Reeve", "Cutters (2) [20]"])
    for _ in range(2):
        pay(95, "Add Fowlers")
        pay(15, "Barbs")
        pay(170, "Add Bog Trolls")
        pay(10, "One more Anchor")
        pay(290, "Add Mother Toad")
    pay(60, "One more Spawn Pool")
    pay(20, "One more Spit")
    pay(30, "Regeneration")
    assert total == 2000
    expect(page.locator("#list .fine")).to_contain_text("It breaks no list rule.")
    expect(page.locator(".allowances")).to_contain_text("Heroes 1/5Units 8/13")
    pay(45, "Add Toadlings")
    expect(page.locator("#list .problem")).to_contain_text("over its limit of 2000")
    page.click("#list >> text=Undo")
    expect(page.locator("#points")).to_have_text("2000")

    page.reload()
    expect(page.get_by_label("Woad")).to_be_checked()
    page.click("[data-then=cards]")
    page.click("text=Back to the army")
    expect(page.locator("#points")).to_have_text("2000")
    page.click("text=As text")
    expect(page.locator("dialog textarea")).to_contain_text("Marsh Folk (v3.5.3) [AOF 2000pts] [8 Units]")

    shelve(page, newer_book())
    page.click("#lists >> text=My Marsh Folk")
    page.click("text=Move to it")
    expect(page.locator("dialog")).to_contain_text("Bog Trolls: it is no longer in the book")
    page.click("dialog >> text=Move it")
    expect(page.locator("#points")).to_have_text(str(2000 - 2 * 180 + 2 * (20 - 30)))
    page.click("text=Fight with it")
    expect(page.locator("[data-side=red] .report")).to_contain_text("1620 points")
    expect(page.locator("[data-side=blue] .report")).to_contain_text("points")
    expect(page.locator("#imbalance")).to_be_hidden()


def test_an_illegal_saved_list_is_put_right_on_a_phone(visitor, address):
    page = visitor(address, phone=(375, 660)).page
    shelve(page, marsh_book())
    page.wait_for_selector("#start")
    give(page, "list-file", saved(("Reeve", ["mount/Fen Pony", "mount/Great Heron"])))
    expect(page.locator("#list > .problem")).to_contain_text("allows 1 pick, and it has 2")
    page.tap("#list .line")
    expect(page.get_by_role("button", name="Remove")).to_be_in_viewport()
    page.get_by_label("Great Heron").tap()
    expect(page.locator("#spent")).to_have_text("85 / 2000")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.go_back()
    expect(page.locator("#list .fine")).to_be_visible()


def test_a_list_goes_straight_to_a_gauntlet_of_its_own_size(visitor, tmp_path):
    with running(tmp_path) as address:
        page = visitor(address, (390, 720)).page
        shelve(page, marsh_book())
        page.get_by_label("New list from Marsh Folk 3.5.3").tap()
        page.get_by_role("button", name="Your list").tap()
        page.tap("text=Generate a list to start from")
        expect(page.locator("#list .fine")).to_contain_text("It breaks no list rule.")
        page.tap("text=Run a gauntlet")
        expect(page.locator("[name=kind]")).to_have_value("gauntlet")
        expect(page.locator("[data-side=red] .report")).to_contain_text("My Marsh Folk")
        expect(page.locator("[data-side=blue] .report")).to_contain_text(re.compile(r": (19\d\d|2000) points"))


def test_a_list_that_was_changed_by_hand_says_what_opening_it_would_lose(visitor, tmp_path):
    with running(tmp_path) as address:
        page = visitor(address, (390, 720)).page
        shelve(page, marsh_book())
        page.get_by_label("New list from Marsh Folk 3.5.3").tap()
        page.get_by_label("Add Cutters").tap()
        page.wait_for_url("**army=*")
        link = page.url
        pack = 'rules = "age-of-fantasy"\nname = "Club"\n[[rule]]\nname = "Keen"\neffects = ["to-hit +1"]'
        assert page.request.post("/api/packs", data={"text": pack}).ok
        army = {"rules": "age-of-fantasy", "kept": link.rpartition("=")[2]}
        assert page.request.post("/api/house-rules/gifts", data={"army": army, "rule": "Keen", "units": ["Cutters"]}).ok
        page.goto(link)
        expect(page.locator("dialog")).to_contain_text("That would change:Cutters: loses Keen.Cancel opens it as it is")
        page.tap("dialog button:text('Cancel')")
        expect(page.locator("#editor")).to_contain_text("Keen")
