import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.staging import NASTY
from tests.web.serving import running

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)

PHONE = {"width": 375, "height": 740}
CLIPPED = "cells => cells.filter(cell => cell.getBoundingClientRect().right > innerWidth - 10).length"
HARPY = (
    'rules = "warlord"\n[[unit]]\nname = "Harpy"\nfighting = 2\narmor = 1\nmorale = 3\nspecial = ["Flying", "Shield"]'
)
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
        "In even-numbered battles the armies change colours: the army named first plays in blue."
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
    page.select_option("[name=red-army]", "")
    page.fill("[name=red-text]", HARPY)  # nothing can be added to it or taken away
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
    before = page.request.get("/api/library?kind=battle").json()["total"]
    page.dblclick("text=Watch it")
    page.wait_for_url("**/battles/*")
    assert page.request.get("/api/library?kind=battle").json()["total"] == before + 1


def test_a_range_is_typed_and_trial_battles_find_that_nobody_shoots(player):
    page = player.page
    page.goto("/simulate?rules=index-card")
    for side in ("red", "blue"):
        page.select_option(f"[name={side}-army]", "")
        page.fill(f"[name={side}-text]", 'rules = "index-card"\n[[unit]]\nname = "Men"\nmodels = 2')
    page.select_option("[name=kind]", "option")
    page.select_option("[name=vary]", "missile-range")
    page.fill("[name=second-typed]", "12")
    earlier = {run["id"] for run in page.request.get("/api/runs?rules=index-card").json()}
    page.dblclick("text=Fight the battles")
    expect(page.locator("#cautions p")).to_contain_text("may show nothing")
    assert {run["id"] for run in page.request.get("/api/runs?rules=index-card").json()} == earlier


def test_the_page_follows_a_run_through_a_restart(visitor, tmp_path):
    band = {"text": "Band [2] Q4+ D4+ | 20pts |\n2x Club (A1)", "rules": "age-of-fantasy"}
    with running(tmp_path) as address:
        watcher = visitor(address)
        page = watcher.page
        run = page.request.post("/api/runs", data={"red": band, "blue": band, "battles": 100_000}).json()["id"]
        page.goto(f"/runs/{run}")
        expect(page.locator("#runs li")).to_contain_text("Running")
    expect(page.locator("#state")).to_contain_text("not answering")
    with running(tmp_path, urlsplit(address).port):
        expect(page.locator("#state")).to_contain_text("of 100000")
        page.click("#stop")
        expect(page.locator("#afterwards")).to_be_visible()
        page.goto("about:blank")
    watcher.errors[:] = [error for error in watcher.errors if "net::" not in error]  # each try that went unanswered


def test_an_army_that_house_rules_make_too_dear_is_refitted_once_that_is_ticked(visitor, tmp_path):
    with running(tmp_path) as address:
        page = visitor(address).page
        for rules, pack in (("index-card", "[numbers]\nshots = 10"), ("warlord", "[numbers.point-costs]\narmor = 4")):
            assert page.request.post("/api/packs", data={"text": f'rules = "{rules}"\n{pack}'}).ok
            page.goto(f"/simulate?rules={rules}")
            expect(page.locator("[name=refit]")).to_have_count(int(rules == "warlord"))
        page.fill("[name=battles]", "1")
        page.click("text=Fight the battles")
        expect(page.locator("#findings .warning").first).to_contain_text("tick “Refit armies”")
        expect(page.locator("#going")).to_be_hidden()
        page.check("[name=refit]")
        page.click("text=Fight the battles")
        expect(page.locator("#findings h3").first).to_contain_text("so it is refitted to")
        expect(page.locator("#findings .warning")).to_have_count(0)
