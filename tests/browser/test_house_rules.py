"""The form that builds a house rule from menus."""

import pytest
from playwright.sync_api import expect

from tests.staging import NASTY
from tests.web.serving import running

pytestmark = pytest.mark.long

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A server of its own, since packs bear on every page."""
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


def test_a_rule_is_built_tried_kept_and_given_to_a_unit(player):
    page = player.page
    page.goto("/packs?rules=merlin-rouge")
    page.click("#gallery >> text=High Ground")
    expect(page.locator(".wording")).to_contain_text("When in combat and on a hill: +1 to hit.")
    name = NASTY.replace("(1)", "")
    page.fill("[name=rule-name]", name)
    page.get_by_label("Which").select_option("wood")
    expect(page.locator(".wording")).to_contain_text(f"{name}. When in combat and in a wood")
    expect(page.locator(".figure").first).to_contain_text("Without")
    page.get_by_label("What changes").select_option("wounds")
    expect(page.locator("#preview .problem")).to_contain_text("cannot depend on in(wood)")
    expect(page.locator("#keeping button")).to_be_disabled()
    page.get_by_label("What changes").select_option("combat-dice")
    page.reload()
    expect(page.locator(".wording")).to_contain_text("+1 Combat dice")

    page.dblclick("#keeping button")
    expect(page.locator(".pack")).to_have_count(1)
    page.locator("#giving .chips input").last.check()
    page.dblclick("#giving button")
    expect(page.locator("#giving .fine")).to_contain_text("It now costs")
    expect(page.locator("#giving .chips input").last).to_be_disabled()
    assert len(page.request.get("/api/library?kind=army").json()["items"]) == 1

    page.click("text=Find what it should cost")
    expect(page.locator("[name=rule]")).to_have_value(name)
    page.fill("[name=battles]", "1")
    page.click("text=Fight the battles")
    expect(page.locator("#findings")).to_contain_text(f"{name} is on", timeout=120_000)

    page.evaluate("sessionStorage.clear()")
    page.goto("/packs?rules=merlin-rouge")
    page.click("#own-rules button")
    expect(page.locator("#keeping [role=status]")).to_contain_text("and in force")
    page.get_by_label("Price alone").fill("9")
    page.click("#keeping button")
    expect(page.locator("[data-text*='price_alone = 9']")).to_have_count(1)
    expect(page.locator("#own-rules button")).to_have_count(1)

    page.goto("/odds?rules=merlin-rouge")
    with page.expect_request(lambda request: '"attacker_in":"wood"' in (request.post_data or "")):
        page.select_option("[name=attacker_in]", label="in a wood")
