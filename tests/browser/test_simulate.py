import re

import pytest
from playwright.sync_api import expect

from tests.staging import NASTY

expect.set_options(timeout=30_000)

PHONE = {"width": 375, "height": 740}
CLIPPED = "cells => cells.filter(cell => cell.getBoundingClientRect().right > innerWidth - 10).length"
TALLEST = "cells => Math.max(...cells.map(cell => cell.offsetHeight))"


def fight(page, kind):
    page.goto("/simulate?rules=age-of-fantasy")
    page.select_option("[name=kind]", kind)
    for side in ("red", "blue"):
        page.select_option(f"[name={side}-bot]", "drill")
    page.fill("[name=battles]", "2")
    if kind == "option":
        page.select_option("[name=vary]", "edition")
    page.click("text=Fight the battles")
    expect(page.locator("#afterwards")).to_be_visible()


@pytest.mark.parametrize("kind", ["match", "option"])
def test_the_findings_and_their_report_fit_a_phone(player, kind):
    page = player.page
    page.set_viewport_size(PHONE)
    fight(page, kind)
    report = page.context.new_page()
    report.set_viewport_size(PHONE)
    report.set_content(page.request.get(page.get_attribute("[data-file=report]", "href")).text())
    for shown in (page, report):
        cells = shown.locator(".panels td")
        assert cells.evaluate_all(CLIPPED) == 0
        assert 0 < cells.evaluate_all(TALLEST) < 60


def test_the_change_of_colours_is_noted_where_a_battle_is_opened(player):
    fight(player.page, "match")
    expect(player.page.locator("[name=number]")).to_have_accessible_description(
        "In even-numbered battles the armies change colours: the Red army above plays in blue."
    )


def test_the_form_keeps_its_settings_on_a_reload(player):
    page = player.page
    page.goto("/simulate?rules=age-of-fantasy")
    page.click("summary:text('Options')")
    choices = {"red-army": "highmark-750", "blue-army": "", "blue-bot": "random", "kind": "option"}
    choices |= {"vary": "blast-cap", "first": "per-hit", "second": "by-edition"}
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    page.select_option("[name=kind]", "price")
    page.select_option("[name=unit]", "Kestrel Knights")
    page.select_option("[data-option=force-org]", "off")
    typed = {"battles": "12", "seed": "5", "blue-text": NASTY}
    for name, value in typed.items():
        page.fill(f"[name={name}]", value)
    page.reload()
    for name, value in (choices | typed | {"kind": "price", "unit": "Kestrel Knights"}).items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)
    expect(page.locator("[data-option=force-org]")).to_have_value("off")
    expect(page.locator("[name=seed]")).to_be_visible()


def test_a_comparison_that_cannot_show_anything_waits_and_a_double_click_starts_one_run(player):
    page = player.page
    page.goto("/simulate?rules=warlord")
    page.select_option("[name=kind]", "option")
    page.select_option("[name=vary]", "flying-doubles")
    for side in ("red", "blue"):
        page.select_option(f"[name={side}-bot]", "drill")
    page.fill("[name=battles]", "1")
    page.click("text=Fight the battles")
    expect(page.locator("#cautions")).to_contain_text(re.compile("cannot show anything|Only prices change"))
    assert page.request.get("/api/runs?rules=warlord").json() == []
    page.select_option("[name=kind]", "match")
    page.fill("[name=battles]", "1")
    page.dblclick("text=Fight the battles")
    expect(page.locator("#afterwards")).to_be_visible()
    terms = page.text_content("#findings .terms")
    page.goto("/simulate?rules=warlord")
    expect(page.locator("#runs li")).to_have_count(1)
    page.click("#runs li a")
    expect(page.locator("#findings .terms")).to_have_text(terms)
    assert "seed" in terms
