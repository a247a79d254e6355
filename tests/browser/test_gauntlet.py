import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_simulate import CLIPPED, PHONE
from tests.web.serving import running
from wartable.armies.generating import generate_army

pytestmark = pytest.mark.long


def test_a_generated_opponent_follows_the_size_of_the_other_army_and_takes_the_field(player):
    page = player.page
    page.goto("/setup?rules=age-of-fantasy")
    report = page.locator("[data-side=blue] .report")
    page.select_option("[name=blue-army]", "generated:")
    page.select_option("[name=red-army]", "highmark-1500")
    expect(report).to_contain_text(re.compile(r": 1[45]\d\d points"))
    page.fill("[name=blue-size]", "1,000")
    expect(report).to_contain_text(re.compile(r": (9\d\d|1000) points"))
    before = report.inner_text()
    page.click("[data-side=blue] >> text=Another")
    expect(report).not_to_have_text(before, use_inner_text=True)
    name = report.locator("strong").first.inner_text()
    page.reload()
    expect(report).to_contain_text(name)
    page.fill("[name=blue-seed]", "8")
    page.press("[name=blue-seed]", "Enter")  # before the army that is shown has changed
    page.wait_for_url("**/battles/*")
    expect(page.locator("body")).to_contain_text(generate_army("age-of-fantasy", 1000, 8).name)


@pytest.fixture
def own_address(tmp_path):
    with running(tmp_path) as address:
        yield address


def test_two_versions_run_a_gauntlet_on_a_phone(own_address, visitor):
    page = visitor(own_address).page
    page.set_viewport_size(PHONE)
    page.goto("/simulate?rules=index-card")
    page.select_option("[name=kind]", "versions")
    page.select_option("[name=other-army]", "castle-watch")
    page.fill("[name=generated-foes]", "1")
    for mission in page.locator("[name=mission]:checked").all()[:0:-1]:
        mission.uncheck()
    page.fill("[name=battles]", "2")
    page.dblclick("text=Fight the battles")
    expect(page.locator("#afterwards")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("No difference shown between the versions")
    expect(page.locator(".reasons section")).to_have_count(2)
    expect(page.locator("#runs li", has_text="Gauntlet")).to_have_count(1)
    assert page.locator(".panels td").evaluate_all(CLIPPED) == 0
