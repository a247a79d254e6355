"""The switch between a game's own prices and the balanced ones."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import running
from wartable import load_army, load_pack

pytestmark = pytest.mark.long

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A server of its own, since packs bear on every page."""
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


def test_balanced_prices_are_chosen_at_set_up_and_put_off_in_the_builder(player):
    page = player.page
    listed = load_army("sky-court").points
    balanced = load_army("sky-court", packs=[load_pack("balanced", "warlord")]).points
    page.goto("/setup?rules=warlord")
    page.select_option("[name=red-army]", "sky-court")
    expect(page.locator(".army.red .report")).to_contain_text(f"{listed} points")
    page.dblclick("text=Use balanced prices")
    expect(page.locator("#prices")).to_contain_text("Balanced prices.")
    expect(page.locator("[name=red-army]")).to_have_value("sky-court")
    expect(page.locator(".army.red .report")).to_contain_text(
        f"would cost {balanced} points at these prices, so it is refitted"
    )
    expect(page.locator(".army.red .report")).not_to_contain_text("over its limit")

    page.goto("/armies?rules=warlord")
    page.click("text=Use the author's prices")
    expect(page.locator("#prices button")).to_have_text("Use balanced prices")
    expect(page.locator(".in-force")).to_have_count(0)
