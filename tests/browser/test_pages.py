import io
import re
import unicodedata
from itertools import combinations

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from shapely import box

from tests.staging import NASTY
from tests.web.serving import running
from wartable.armies.loading import read_army
from wartable.packs import ruleset_of
from wartable.reports import cards

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)

RULES = {
    "age-of-fantasy": "Fearless",
    "age-of-sigmar": "Fly",
    "index-card": "Jammy",
    "merlin-rouge": "Agile",
    "warlord": "Shield",
}


def add_rule(page, name):
    page.locator(".unit[open] [data-key=special] .add").first.click()
    page.fill("dialog input", name)
    page.click(f"dialog [data-rule='{name}']")


@pytest.mark.parametrize(("rules", "rule"), RULES.items())
def test_an_army_is_built_survives_a_reload_and_goes_to_battle(player, rules, rule):
    page = player.page
    page.goto(f"/armies?rules={rules}")
    page.fill(".heading [data-key=name]", f"Łowcy {NASTY}")
    page.locator(".unit [data-key=name]").first.fill(NASTY)
    add_rule(page, rule)
    expect(page.locator(".unit .result")).to_contain_text(rule)
    page.click("button:text('Copy')")
    page.reload()
    expect(page.locator(".unit summary").last).to_contain_text(f"{NASTY} (2)")
    assert not player.has("img[src=x]")
    page.click("text=Fight with it")
    expect(page.locator(".red .report")).to_contain_text("Łowcy")
    page.click("text=Start the battle")
    player.awaiting()
    player.press("text=/Finish .* for me/")
    assert NASTY in page.text_content("#roster")
    assert not player.has("img[src=x]")
    for path in ("odds", "simulate"):
        page.goto(f"/{path}?rules={rules}")
        page.select_option("[name=red-army]", index=0)
        expect(page.locator("#answer, [name=unit]")).to_contain_text(NASTY)
        assert not player.has("img[src=x]")


def test_a_design_is_priced_and_its_faults_are_warnings(player):
    page = player.page
    page.goto("/armies?rules=warlord")
    page.select_option(".unit [data-key=type]", "creature")
    expect(page.locator("#totals")).to_contain_text("a creature must have a constitution")
    before = page.inner_text(".unit summary")
    page.fill(".unit [data-key=constitution]", "3")
    expect(page.locator(".unit .result")).to_contain_text(re.compile("Points: .*onstitution"))
    assert page.inner_text(".unit summary") != before
    with page.expect_download() as download:
        page.click("button:text('Download')")
    assert read_army(download.value.path().read_bytes()).units[0].constitution == 3


def test_a_picked_file_is_read_in_its_own_encoding(player):
    player.page.goto("/setup?rules=age-of-fantasy")
    player.page.select_option("[name=red-army]", "")
    content = "弓兵 [5] Q4+ D4+ | 50pts | Odd\r\n5x Bow (24”, A1)".encode("utf-16")
    player.page.set_input_files("[name=red-file]", {"name": "list.txt", "mimeType": "text/plain", "buffer": content})
    expect(player.page.locator(".red .report")).to_contain_text(re.compile("Not modelled.*Odd.*5 弓兵"))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printed_cards_hold_all_their_text_with_none_overlapping(player, paper):
    wizard = 'name = "Wizard"\nprofile = "Lord"\nspecial = ["Magical(6)"]\n'
    spells = ["Wall of Flames", "Sorcerer's Strike", "Portal", "Storm", "Control", "Hammer of the Gods"]
    levies = "".join(f'[[unit]]\nname = "Levy of shire {n}."\nprofile = "Levy"\nmodels = 8\n' for n in range(12))
    army = read_army(f'rules = "merlin-rouge"\n[[unit]]\n{wizard}spells = {spells!r}\n{levies}')
    page = player.page
    page.set_content(cards.as_html(army, {}))
    printed = "".join("".join(p.extract_text().split()) for p in PdfReader(io.BytesIO(page.pdf(format=paper))).pages)
    for text in (*(unit.name for unit in army.units), *(ruleset_of(army).rule(s).description for s in spells)):
        assert "".join(text.split()) in unicodedata.normalize("NFKC", printed)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": {"A4": 703, "Letter": 725}[paper], "height": 1000})
    boxes = [
        box(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"])
        for b in (each.bounding_box() for each in page.locator(".card, .glossary p").all())
    ]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_odds_follow_the_toggles_on_a_phone_and_a_link_asks_again(visitor, address):
    page, other = visitor(address).page, visitor(address).page
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/odds?rules=age-of-fantasy")
    page.select_option("[name=red-army]", "quick:")
    page.fill(".quick [data-key=range]", "24")
    page.select_option("[name=blue-army]", "highmark-750")
    page.select_option("[name=target]", "Spear Guard")
    expect(page.locator(".figures b").first).to_have_text("2.5")
    page.check("[name=cover]")
    expect(page.locator(".figures b").first).to_have_text("1.7")
    expect(page.locator(".working")).to_contain_text("Cover")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    other.goto(page.url)
    expect(other.locator("#answer")).to_have_text(page.text_content("#answer"))


def test_a_pack_is_uploaded_works_on_every_page_and_is_measured(visitor, tmp_path):
    with running(tmp_path) as address:
        player = visitor(address)
        page = player.page
        page.goto("/packs?rules=age-of-fantasy")
        pack = 'rules = "age-of-fantasy"\nname = "Club"\n[[rule]]\nname = "Keen"\neffects = ["too-hit +1"]'
        page.fill("[name=text]", pack)
        page.click("text=Check it")
        expect(page.locator("#failure")).to_contain_text(re.compile("line 5.*did you mean to-hit"))
        page.fill("[name=text]", pack.replace("too", "to"))
        page.click("text=Check it")
        expect(page.locator(".pack")).to_contain_text("Club is in force")
        page.goto("/rules?rules=age-of-fantasy")
        page.fill("#search", "keen")
        expect(page.locator("article:visible")).to_have_text(re.compile(r"Keen house.*\+1 to hit", re.DOTALL))
        page.goto("/armies?rules=age-of-fantasy")
        add_rule(page, "Keen")
        page.click("#actions >> text=Odds")
        page.select_option("[name=target]", "Spear Guard")
        expect(page.locator(".working")).to_contain_text("Keen +1 to hit")
        page.goto("/simulate?rules=age-of-fantasy")
        page.select_option("[name=red-army]", index=0)
        page.select_option("[name=kind]", "pack")
        page.fill("[name=battles]", "4")
        page.click("text=Fight the battles")
        expect(page.locator(".verdict")).to_contain_text("From “without Club” to “with Club”")
        page.check("[name=changed]")
        page.click("text=Watch it")
        assert player.awaiting() == "nothing"
        assert "Keen" in page.text_content("#roster")
        page.close()
