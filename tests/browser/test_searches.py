"""Improving a list and finding fair prices, on the Simulate page."""

import re

import pytest
from playwright.sync_api import expect

from tests.analysis.test_improving import BAND
from tests.browser.test_simulate import CLIPPED, PHONE
from tests.web.serving import running

pytestmark = pytest.mark.long

RUN_ENDS = 120_000


@pytest.fixture
def page(tmp_path, visitor):
    """With a server of its own, since house rules that are kept bear on every later test."""
    with running(tmp_path) as address:
        page = visitor(address).page
        page.set_viewport_size(PHONE)
        yield page


def choose_seed(page, seed):
    page.click("summary >> text=Options")
    page.fill("[name=seed]", str(seed))


def test_a_list_is_improved_and_saved_and_then_prices_are_found_and_kept(page):
    page.goto("/simulate?rules=warlord")
    page.select_option("[name=kind]", "improve")
    for side in ("red", "blue"):
        page.select_option(f"[name={side}-army]", "")
        page.fill(f"[name={side}-text]", BAND)
        page.select_option(f"[name={side}-bot]", "drill")
    page.fill("[name=generated-foes]", "0")
    for mission in page.locator("[name=mission]:checked").all()[:0:-1]:
        mission.uncheck()
    page.fill("[name=battles]", "36")
    choose_seed(page, 2)
    page.dblclick("text=Fight the battles")
    expect(page.locator("#afterwards")).to_be_visible(timeout=RUN_ENDS)
    expect(page.locator("#findings")).to_contain_text("What changed")
    expect(page.locator("#findings .bar")).to_contain_text(["Before", "After"])
    assert page.locator("#findings :is(td, li, .bar)").evaluate_all(CLIPPED) == 0
    page.reload()
    page.dblclick("text=Save the new list")
    expect(page.locator("#result-kept a")).to_have_text("Band, improved")
    assert page.request.get("/api/library?kind=army").json()["total"] == 1

    page.select_option("[name=kind]", "balance")
    expect(page.locator("[name=red-army]")).to_be_hidden()
    page.select_option("[name=balance-bot]", "drill")
    page.fill("[name=points]", "5")
    page.fill("[name=battles]", "24")
    page.click("text=Fight the battles")
    expect(page.locator("#failure")).to_contain_text("from 150 to")
    page.fill("[name=points]", "150")
    page.click("text=Fight the battles")
    expect(page.locator("#title")).to_have_text("Fair prices for Warlord")
    page.click("#stop")
    page.click("text=Go on with the run", timeout=RUN_ENDS)
    expect(page.locator("#findings")).to_contain_text(re.compile(r"24 battles; drill"), timeout=RUN_ENDS)
    expect(page.locator("#findings")).to_contain_text("Not priced")
    assert page.locator("#findings :is(td, li, .bar)").evaluate_all(CLIPPED) == 0
    page.click("text=Keep as house rules")
    page.click("#result-kept a")
    expect(page.locator("main")).to_contain_text("Fair prices for Warlord")
