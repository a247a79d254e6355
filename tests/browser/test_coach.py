"""A battle against the strategist, with the coach during it and after it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import layout_faults
from tests.web import skirmishes

pytestmark = pytest.mark.long


def test_the_coach_advises_reviews_and_starts_a_battle_from_a_mistake(visitor, address):
    player = visitor(address, (390, 720))
    page = player.page
    battle = player.stage(skirmishes.AGE_OF_FANTASY, seats=["human", "strategist"]).until("activate")
    player.join(battle)
    figures = player.view["figures"]
    page.tap("#open-helpers")
    player.press("#prompt .aids >> text=Coach")
    page.wait_for_selector("#counsel .order")
    expect(page.locator(".outlook")).to_contain_text("%")
    player.press(".order:has(:text-matches('rush|advance'))")
    assert player.has(".ghost")
    assert not player.has("#prompt .primary")
    assert not layout_faults(page)

    held = []
    page.route("**/order", lambda route: held.append(route))
    page.tap(".order[aria-pressed=true] + button")
    page.wait_for_selector("text=The strategist is thinking")
    held[0].continue_()
    player.awaiting()
    assert player.view["figures"] != figures
    player.press("#prompt .head >> text=Undo")
    assert player.view["figures"] == figures

    page.goto("about:blank")
    while prompt := battle.view["prompt"]:
        battle.idle(prompt)
    ended = battle.view
    player.join(battle)
    player.press("text=Review it with the coach")
    page.wait_for_selector("#review .chart")
    start, *causes, end = [
        int(cell.replace("−", "-").rstrip("%")) for cell in page.locator(".sum td:not(.bar)").all_inner_texts()
    ]
    assert start + sum(causes) == end
    expect(page.locator("#review .headline")).to_have_text(re.compile("won|drawn"))
    assert not layout_faults(page)
    story = page.inner_text(".turns button span")
    player.press(".turns button")
    expect(page.locator("#looking-back")).to_have_text(story)
    page.tap("text=The review")
    expect(page.locator(".mistakes strong").first).to_have_text(re.compile(r"Red, round \d: −\d+%"))
    heading = "async mistake => (await import('/static/coach/review.js')).moment(mistake)"
    mistake = {"side": "red", "phase": "Round 5: Red's movement phase"}
    assert page.evaluate(heading, mistake) == "Red, round 5, movement phase"
    player.press(".mistakes button")
    page.wait_for_selector("#mistake .order")
    assert not layout_faults(page)
    page.tap("text=Play on from here")
    page.wait_for_selector("#counsel .order")
    assert battle.key not in page.url
    assert battle.view == ended
