"""Playing with real miniatures, on a phone."""

import os
import re
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import Tapper
from tests.web.miniatures import RealBattle
from wartable.reports.centimetres import in_centimetres

pytestmark = pytest.mark.long

PHONE = (390, 720)
BATTLES = int(os.environ.get("WARTABLE_TAPPED_BATTLES", "3"))
"""One battle has too few activations for a steady median."""

_SMALL_CONTROLS = """() => [...document.querySelectorAll("button:not(.rule), summary")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.textContent)"""
_COUNT_WAKE_LOCKS = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {request: async () => (window.locks++, {released: false})}})"""
_NO_WAKE_LOCK = 'Object.defineProperty(navigator, "wakeLock", {value: undefined})'


def join(player, battle):
    player.page.goto(f"/battles/{battle.key}")
    return player.awaiting()


def test_the_median_activation_takes_at_most_four_taps(player):
    player.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    battles = [Tapper(player, seed).play() for seed in range(BATTLES)]
    assert player.has("text=Read the report")
    for side in ("red", "blue"):
        taps = sorted(count for battle in battles for count in battle[side])
        print(f"{side}: a median of {median(taps)} in {len(taps)} activations: {taps}")
        assert len(taps) >= 6
        assert median(taps) <= 4


def test_from_the_home_page_to_a_corrected_battle_in_centimetres(visitor, address):
    player = visitor(address, PHONE)
    page = player.page
    page.add_init_script(_COUNT_WAKE_LOCKS)
    page.goto("/")
    page.click("text=Play with miniatures")
    expect(page.locator("#real-table")).to_be_visible()
    page.click("nav.games >> text=Warlord")
    expect(page.locator("h1")).to_contain_text("Warlord")
    expect(page.locator("[name=blue-seat] [value=strategist]")).to_be_disabled()
    page.select_option("[name=units]", "cm")
    page.fill("[name=real-width]", "120")
    page.fill("[name=real-depth]", "90")
    page.select_option("[name=blue-seat]", "human")
    page.select_option("[name=red-dice]", "faces")
    page.click("text=Start the battle")
    player.awaiting()
    assert "The table is 120 cm by 90 cm" in page.inner_text("#opening")
    assert not re.search(r"\d in\b", page.inner_text("#opening"))
    assert page.evaluate("window.locks") == 1

    page.click("#opening >> text=Name the figures")
    page.locator("#names input").first.fill("<i>Gold</i>")
    page.click("text=Use these names")
    page.wait_for_selector("#names", state="detached")
    page.click("#opening .primary")
    assert player.awaiting() == "dice"
    page.fill("#faces", "61")  # Red wins the roll-off
    player.confirm()
    assert re.search(r"Set <i>Gold</i> down within [\d.]+ cm", page.inner_text("#prompt"))
    assert page.evaluate(_SMALL_CONTROLS) == []
    player.confirm()

    page.click("[role=tab][data-tab=armies]")
    page.click(".unit-card[data-unit='0']")
    player.press("[aria-label='Wounds left: one less']")
    assert page.evaluate(_SMALL_CONTROLS) == []
    page.reload()
    player.awaiting()
    assert "Correction: <i>Gold</i> was removed." in player.log
    player.press("#prompt .head button:text('Undo')")
    assert "Correction:" not in player.log


def test_every_phone_measures_as_the_battle_does_and_a_full_stop_does_not_split_a_name(visitor, address):
    player = visitor(address, PHONE)
    battle = RealBattle(player._call, "warlord", real={"metric": True})
    battle.correct("names", names={0: "St. George"})
    join(player, battle)
    page = player.page
    if player.has("#opening"):
        page.click("#opening .primary")
    assert page.inner_text("#prompt .order") == "Set St. George down within 30.5 cm of the south edge."
    assert not player.has("#prompt .order small")

    text = "72 by 48 in; 7 in all; +2 in of range; 2D6 in; 1 to 6 in more; 0.5 in; 3 in reserve"
    on_the_page = page.evaluate("async text => (await import('/static/lengths.js')).measured(text)", text)
    assert on_the_page == in_centimetres(text)

    page.click("#open-menu")
    with page.expect_navigation():
        page.click("text=Show lengths in centimetres")
    player.awaiting()
    assert "within 12 in of" in page.inner_text("#prompt .order")


def test_an_impossible_order_gives_way_to_another_and_a_watcher_follows(visitor, address):
    player = visitor(address, PHONE)
    player.page.add_init_script(_NO_WAKE_LOCK)
    battle = RealBattle(player._call, "age-of-fantasy")
    battle.until(lambda view: view["sheet"]["phase"] and view["prompt"].get("card", {}).get("ordered_by") == "blue")
    join(player, battle)
    watcher = visitor(address)
    watcher.page.goto(f"/battles/{player._call(battle.route, None)['controls']['links']['watch']}")
    assert watcher.awaiting() == "other"

    order = player.page.inner_text("#prompt")
    assert player.page.inner_text("#prompt .hint")
    player.press("text=That is not possible")
    assert player.page.inner_text("#prompt") != order
    player.page.wait_for_function("!document.querySelector('#awake').paused")
    watcher.page.wait_for_selector(f"#battle[data-position='{player.view['position']}']")
    watcher.page.click(".unit-card")
    assert not watcher.has(".stepper")
