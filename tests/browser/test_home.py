"""The home page: its ways to play, the menu, and the set-up form's refusals."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.serving import running
from wartable.rulesets import all_rulesets

expect.set_options(timeout=30_000)


def battle_view(page):
    return page.request.get(page.url.replace("/battles/", "/api/battles/")).json()["view"]


@pytest.mark.long
@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_the_first_move_is_within_two_clicks_of_the_home_page(player, rules):
    """One click starts the battle, a drag plans the move, and the second click makes it."""
    page = player.page
    page.goto("/")
    player.press(f"[data-quick={rules}]")
    expect(page.locator("#lesson")).to_contain_text("Blue is the computer (steady)")
    before = battle_view(page)
    prompt = before["prompt"]
    units = prompt.get("movable") or [before["figures"][prompt["figures"][0]]["unit"]]
    figure = before["units"][units[0]]["figures"][0]
    x, y = (length / 1000 for length in before["figures"][figure]["at"])
    forward = 2.5 if y < before["table"]["bottom"] / 2000 else -2.5
    player.drag(player.screen(x, y), player.screen(x, y + forward))
    player.press("#prompt .primary:enabled")
    assert player.actions == 3
    expect(page.locator("#battle")).not_to_have_attribute("data-position", "0")
    assert battle_view(page)["figures"][figure]["at"] != before["figures"][figure]["at"]


def test_a_double_click_starts_one_battle_against_the_chosen_opponent(player):
    page = player.page
    page.goto("/")
    page.select_option("#opponent", label="Computer, hard")
    page.reload()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.dblclick("[data-quick=index-card]")
    player.awaiting()
    assert battle_view(page)["seats"]["blue"]["seat"] == "tactician"
    assert sum(url.endswith("/quick-starts") for url in requests) == 1
    link = page.url[page.url.index("/battles/") :]
    page.go_back()
    expect(page.locator("#under-way li a").first).to_have_attribute("href", link)


def test_a_phone_shows_every_game_and_way_to_play_at_once_and_the_menu_on_request(visitor, tmp_path):
    with running(tmp_path) as address:
        page = visitor(address, (390, 720)).page
        page.goto("/")
        for way in page.locator("#own-way a").all():
            expect(way).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 390, "height": 844})
        for way in page.locator(".ways button, #own-way a").all():
            expect(way).to_be_in_viewport()
        expect(page.locator("#menu")).to_be_hidden()
        page.tap("text=Play a friend")
        expect(page.locator("[name=blue-seat]")).to_have_value("friend")
        expect(page.locator(".start")).to_be_in_viewport()
        page.tap("#open-pages")
        page.tap("#menu >> text='Rules'")
        expect(page.locator("h1")).to_have_text("Age of Fantasy")


def test_the_home_page_opens_a_save_or_says_why_not(player):
    page = player.page
    player.open("highmark-750", "gloamwood-750")
    save = page.request.get(page.url.replace("/battles/", "/api/battles/") + "/save").body()
    page.goto("/")
    page.set_input_files("#upload", {"name": "notes.json", "mimeType": "application/json", "buffer": b"{}"})
    expect(page.locator("#saved .problem")).to_be_in_viewport()
    page.set_input_files("#upload", {"name": "save.json", "mimeType": "application/json", "buffer": save})
    page.wait_for_url("**/battles/*")


def test_enter_in_the_width_box_resizes_the_table_and_starts_nothing(player):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    page.click("#layout summary")
    expect(page.locator("[name=depth]")).to_have_value("48")
    page.fill("[name=width]", "60")
    page.press("[name=width]", "Enter")
    expect(page.locator("#table")).to_have_attribute("viewBox", "-900 -900 61800 49800")
    page.click("text=Start the battle")
    player.awaiting()
    assert battle_view(page)["table"]["right"] == 60_000


@pytest.mark.parametrize(
    ("section", "name", "value", "told"),
    [("Options", "seed", "-4", "seed: .*0"), ("Table and", "width", "5", "Width: .*20")],
)
def test_an_invalid_value_in_a_folded_section_is_shown_and_explained(player, section, name, value, told):
    page = player.page
    page.goto("/setup?rules=warlord")
    page.click(f"summary:has-text('{section}')")
    page.fill(f"[name={name}]", value)
    page.click(f"summary:has-text('{section}')")
    page.click("text=Start the battle")
    expect(page.locator(f"[name={name}]")).to_be_focused()
    expect(page.locator(".invalid")).to_have_text(re.compile(told))
    expect(page.locator(".invalid")).to_be_in_viewport()
    page.fill(f"[name={name}]", "48")
    expect(page.locator(".invalid")).to_have_count(0)
