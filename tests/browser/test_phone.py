"""The battle page by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import PHONES, layout_faults
from tests.web import skirmishes

pytestmark = pytest.mark.long


def width_in_view(player):
    return player.page.evaluate("table.viewBox.baseVal.width")


def left_in_view(player):
    return player.page.evaluate("table.viewBox.baseVal.x")


@pytest.mark.parametrize("phone", PHONES)
def test_every_choice_is_in_view_or_one_swipe_away(visitor, address, phone):
    player = visitor(address, phone)
    player.open("highmark-1500", "gloamwood-1500", scenario="three-bridges")
    player.skip_until(lambda prompt: prompt["topic"] == "activate")
    page = player.page
    assert not layout_faults(page)
    assert "more" in page.inner_text("#lift")
    x, y = player.centre("#prompt h2")
    if phone[1] > phone[0]:
        player.drag((x, y), (x, y - 90))
        assert page.is_visible("#tabs")
        assert not layout_faults(page)
    player.press(".choices .choice:last-of-type")
    assert not layout_faults(page)
    page.tap("#open-helpers")
    expect(page.locator("text=Decide for me")).to_be_in_viewport(ratio=1)
    assert not layout_faults(page)


def test_the_raised_sheet_shows_the_log_and_every_other_tab(visitor, address):
    player = visitor(address, (390, 720))
    player.open("highmark-750", "gloamwood-750")
    page = player.page
    expect(page.locator("#log")).to_be_hidden()
    page.tap("#lift")
    expect(page.locator("#log > :last-child")).to_be_in_viewport()
    for tab in page.get_by_role("tab").all():
        tab.tap()
        expect(page.locator("[role=tabpanel]:visible")).to_have_id(tab.get_attribute("aria-controls"))


def test_small_figures_are_tapped_and_the_table_pinches_and_pans(visitor, address):
    player = visitor(address, (390, 720))
    battle = player.stage(skirmishes.WARLORD).until("move")
    archer = battle.put("red", "Archer", 20, 18)
    player.join(battle)
    player.press("#whole")
    x, y = player.unit(archer)
    player.click((x + 14, y))
    assert player.has(f".selected[data-unit='{archer}']")
    whole = width_in_view(player)
    player.touch("Start", (170, 250), (220, 250))
    player.touch("Move", (120, 250), (270, 250))
    player.touch("End")
    assert width_in_view(player) == pytest.approx(whole / 3, rel=0.05)
    left = left_in_view(player)
    player.drag((300, 150), (200, 150))
    assert left_in_view(player) - left == pytest.approx(width_in_view(player) * 100 / 390, rel=0.05)


def test_a_long_press_explains_terrain_and_markers_and_plans_nothing(visitor, address):
    player = visitor(address, (390, 720))
    player.join(player.stage(skirmishes.INDEX_CARD, scenario="siege", layout=None).until("move"))
    assert player.page.locator(".marker text").all_text_contents() == ["Ram", "Banner"]
    for spot, text in (((19, 11.5), "Ladder"), ((12, 2), "Banner")):
        player.touch("Start", player.screen(*spot))
        expect(player.page.locator("#tip:visible h3")).to_have_text(text)
        player.touch("End")
    assert not player.has(".ghost")


def test_a_lasting_effect_is_noted_beside_the_card_and_not_over_the_figures_under_it(visitor, address):
    player = visitor(address, (390, 720))
    army = 'rules = "index-card"\n[[unit]]\nname = "Stranger"\ntype = "character"\nspecial = ["Random"]'
    player.join(player.stage(army).until("move"))
    card, notes = (player.page.locator(part).bounding_box() for part in ("#card", "#notes"))
    assert notes["height"] > 0
    assert notes["y"] == card["y"]


def test_the_camera_follows_the_computers_move(visitor, address):
    player = visitor(address, (390, 720))
    battle = player.stage(skirmishes.AGE_OF_FANTASY, seats=["human", "drill"]).until("activate")
    own = battle.put("red", "Archers", 3, 33)
    for name, y in (("Archers", 14), ("Axemen", 17)):
        battle.put("blue", name, 66, y)
    player.join(battle)
    player.click(player.unit(own))
    player.page.evaluate("speed.value = '1'")
    enemy = player.page.locator(f".figures [data-unit='{battle.unit('blue', 'Axemen')}']").first
    expect(enemy).not_to_be_in_viewport()
    player.page.tap("#prompt .idle")
    expect(enemy).to_be_in_viewport(timeout=60_000)
