"""What every dialog does: it survives a double click, keeps Close in view, and shows a fold that is opened."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_a_double_click_neither_closes_the_dialog_that_it_opens_nor_goes_through_the_one_that_it_closes(player):
    page = player.page
    player.open("highmark-750", "gloamwood-750")
    page.dblclick("#open-menu")
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.mouse.click(5, 400)
    expect(page.locator("dialog")).to_have_count(0)

    page.click("#open-menu")
    page.evaluate("document.addEventListener('click', ({ target }) => { window.lastPressed = target.textContent })")
    page.dblclick("dialog >> text=Close")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("window.lastPressed") == "Close"


def test_a_double_click_on_a_rule_explains_it_once(player):
    page = player.page
    player.open("highmark-750", "gloamwood-750")
    page.get_by_role("tab", name="Armies").click()
    page.click("#roster summary")
    page.locator("#roster .rule:visible").first.dblclick()
    page.click("dialog >> text=Close")
    expect(page.locator("dialog")).to_have_count(0)


def test_on_a_phone_close_is_in_view_and_so_is_a_fold_that_is_opened(visitor, address):
    player = visitor(address, (390, 600))
    page = player.page
    player.open("highmark-750", "gloamwood-750")
    page.tap("#open-helpers")
    page.tap("#open-menu")
    expect(page.locator("dialog >> text=Close")).to_be_in_viewport(ratio=1)
    expect(page.locator("dialog")).not_to_contain_text("Escape")
    page.tap("dialog >> text=Close")
    page.tap("#goal button")
    page.tap("dialog summary")
    expect(page.locator("dialog details[open] svg")).to_be_in_viewport(ratio=1)
