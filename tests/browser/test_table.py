import re
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.serving import running
from wartable.rulesets import all_rulesets


def deployed(player, **particulars):
    player.start("age-of-fantasy", "three-bridges", 1, red="highmark-750", blue="gloamwood-750", **particulars)
    player.until(lambda: "activate" in player.title)


def advancing(player):
    deployed(player)
    player.press(".choice:has-text('Kestrel Knights')")
    player.press("[data-key=advance]")
    return player.centre(".figure.active .base")


@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_one_click_starts_any_game(player, rules):
    player.page.goto("/")
    player.page.click(f"[data-quick={rules}]")
    assert player.awaiting() in ("move", "choose")
    player.page.click("text=Hint")
    expect(player.page.locator(".advice")).to_contain_text("The tactician would")


@pytest.mark.long
def test_two_browsers_play_one_battle_and_a_third_watches(visitor, address):
    red, blue, watcher = (visitor(address) for _ in range(3))
    red.start("age-of-fantasy", "open-battle", 1, blue_seat="friend")
    red.page.click("#open-menu")
    for guest, role in ((blue, "blue"), (watcher, "watch")):
        guest.page.goto(red.page.input_value(f"dialog [data-role={role}]"))
    red.page.click("dialog >> text=Close")
    first, second = (red, blue) if red.awaiting() != "other" else (blue, red)
    for position, (mover, waiter) in enumerate([(first, second), (second, first)], 1):
        assert waiter.awaiting() == watcher.awaiting() == "other"
        mover.delegate()
        for each in (waiter, watcher):
            each.page.wait_for_selector(f"#battle[data-position='{position}']")
    assert red.log == blue.log == watcher.log
    first.press("text=Ask to undo")
    second.press("button:text('Agree')")
    expect(watcher.page.locator("#log")).to_contain_text("took an answer back")
    expect(first.page.locator(".marker")).to_have_count(0)


@pytest.mark.long
def test_a_killed_server_resumes_at_the_same_prompt_with_the_same_dice(visitor, tmp_path):
    with running(tmp_path) as address:
        player = visitor(address)
        player.page.goto("/?rules=age-of-fantasy&quick")
        while player.awaiting() != "pick" and "Round 3" not in player.log:
            player.delegate()
        before = player.title, player.page.inner_html("#log")
    expect(player.page.locator("#offline")).to_be_visible()
    with running(tmp_path, urlsplit(address).port):
        expect(player.page.locator("#offline")).to_be_hidden(timeout=60_000)
        player.errors.clear()  # the browser notes each failed try at the socket
        player.page.reload()
        player.awaiting()
        assert (player.title, player.page.inner_html("#log")) == before
        assert not player.errors
        player.page.close()


def test_typed_dice_can_be_taken_back(player):
    player.start("warlord", "border-raid", 1, blue_seat="human", own_dice=True)
    player.page.fill("#faces", "7 1")
    assert player.page.is_disabled("#prompt .primary")
    player.page.fill("#faces", "61")
    player.confirm()
    assert "Red won the roll-off" in player.log
    player.press("#prompt button:text('Undo')")
    for face in "25":
        player.page.click(f".faces button:text('{face}')")
    player.confirm()
    assert "Blue won the roll-off" in player.log
    assert "Red won" not in player.log


@pytest.mark.long
def test_a_move_goes_by_way_of_a_waypoint(player):
    x, y = advancing(player)
    player.drag((x, y), (x + 45, y))
    first = float(re.search(r"[\d.]+", player.page.inner_text("#prompt .primary"))[0])
    player.page.click("button:text('Add a corner')")
    player.drag(ghost := player.centre(".ghost .base"), (ghost[0] - 45, ghost[1]))
    player.page.click("[data-aid=tape]")
    player.press("button:text('Done')")
    assert float(re.search(r"[\d.]+", player.page.inner_text("#prompt .primary"))[0]) > 1.5 * first > 3


@pytest.mark.long
def test_a_unit_is_selected_measured_sighted_and_removed(player):
    deployed(player)
    page, enemy = player.page, player.centre(".figure.blue .base")
    player.click(enemy)
    expect(page.locator("#unit .reaches")).to_contain_text("Advance")
    assert player.has(".ranges .move")
    page.click("[data-aid=tape]")
    player.drag(player.screen(30, 19), player.screen(33, 23))
    assert page.inner_text("output") == "5 in"
    page.click("[data-aid=sight]")
    player.click(enemy)
    expect(page.locator("#prompt")).to_contain_text(re.compile("Kestrel Knights, .* in: (seen by|hidden)"))
    figures = page.locator(".figures .figure").count()
    page.click("[data-aid=umpire]")
    player.click(enemy)
    player.press("button:text('Remove')")
    assert (page.locator(".figures .figure").count(), "Umpire: " in player.log) == (figures - 1, True)


@pytest.mark.long
def test_a_move_is_made_by_keyboard_in_centimetres(player):
    advancing(player)
    player.page.click("#open-menu")
    with player.page.expect_navigation():
        player.page.click("text=Show lengths in centimetres")
    player.awaiting()
    player.page.focus("#table")
    for key in ("n", *["ArrowRight"] * 7, "Space"):
        player.page.keyboard.press(key)
    expect(player.page.locator("#prompt .primary")).to_have_text(re.compile(r"Move [\d.]+ cm"))
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#log")).to_contain_text(re.compile(r"Kestrel Knights \w+ [\d.]+ cm"))


@pytest.mark.long
def test_a_battle_is_scrubbed_through_and_what_was_missed_is_acted_out(player):
    deployed(player)
    page, log = player.page, player.log
    page.fill("#timeline input", "2")
    expect(page.locator(".figures .figure")).to_have_count(0)
    player.press("text=Back to the battle")
    expect(page.locator("#log")).to_have_text(log)
    battle, position = page.url, int(page.get_attribute("#battle", "data-position"))
    page.select_option("#speed", "1")
    page.goto("/rules")
    page.request.post(f"/api{urlsplit(battle).path}/delegate", data={"position": position, "whole_phase": True})
    page.goto(battle)
    expect(page.locator("#caption")).to_be_visible()
    player.press("text=Skip ahead")
    assert player.log.startswith(log)
    assert "Round 2" in player.log


def test_terrain_is_dragged_before_the_battle(player):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    page.click("text=Table and terrain")
    page.locator(".movable").first.scroll_into_view_if_needed()
    x, y = player.centre(".movable")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(*player.screen(36, 24), steps=2)
    page.mouse.up()
    page.click("text=Start the battle")
    player.awaiting()
    outline = page.request.get(f"/api{urlsplit(page.url).path}").json()["view"]["terrain"][0]["outline"]
    assert [sum(axis) / len(axis) for axis in zip(*outline, strict=True)] == pytest.approx([36_000, 24_000], abs=1500)


def overprinted(page):
    """The pairs of names that share more than their outlines."""
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    boxes = {name.text_content(): name.bounding_box() for name in page.locator("#table .label").all()}
    assert len(boxes) > 6

    def shared(pair, start, length):
        return min(boxes[n][start] + boxes[n][length] for n in pair) - max(boxes[n][start] for n in pair)

    return [two for two in combinations(boxes, 2) if shared(two, "x", "width") > 5 and shared(two, "y", "height") > 5]


@pytest.mark.long
def test_the_names_of_crowded_units_stay_apart_when_the_table_shrinks(player):
    player.start("age-of-sigmar", "clash-of-arms", 1, red="barrow-legion", blue="dawn-crusade")
    for _ in range(8):
        player.delegate()
    assert not overprinted(player.page)
    player.page.set_viewport_size({"width": 390, "height": 800})
    assert not overprinted(player.page)
