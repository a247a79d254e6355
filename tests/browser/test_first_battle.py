"""The goal in a battle's header, and the lessons of a guided battle."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)


@pytest.fixture
def learner(player):
    player.page.goto("/")
    player.page.click("[data-guided=age-of-fantasy]")
    player.awaiting()
    return player


def test_a_lesson_is_given_once_and_survives_a_reload(learner):
    page = learner.page
    opening = page.locator("#lesson > div [data-lesson=activate]")
    expect(opening).to_be_visible()
    page.reload()
    expect(opening).to_be_visible()
    learner.awaiting()
    learner.delegate()
    while "Round 2" not in learner.log:
        learner.delegate()
    expect(page.locator("#goal .tally b")).not_to_have_text(["0", "0"])
    page.reload()
    expect(page.locator("#lesson > *")).to_be_visible()
    expect(opening).to_have_count(0)


def test_lessons_are_skipped_for_good_until_they_are_asked_for(learner):
    page = learner.page
    page.click("text=Skip lessons")
    page.reload()
    page.click("#goal button")
    expect(page.locator("#lesson")).to_be_empty()
    page.click("text=Show the lessons again")
    expect(page.locator("[data-lesson=activate]")).to_be_visible()


def test_the_goal_and_the_score_fit_a_small_phone_and_open_to_the_full_text(learner):
    page = learner.page
    page.set_viewport_size({"width": 375, "height": 553})
    for part in ("#goal .aim", "#goal .tally"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.click("#goal button")
    expect(page.locator("dialog[open]")).to_contain_text("Hold more objectives than the enemy")


def test_the_computer_finishes_a_battle_whose_lessons_and_report_are_in_centimetres(player):
    page = player.page
    page.add_init_script("localStorage.setItem('units', 'cm')")
    page.goto("/")
    player.press("[data-guided=age-of-fantasy]")
    expect(page.locator("#lesson")).to_contain_text("up to 15.2 cm")
    page.click("text=Finish round 1 for me")
    page.click("text=Finish the whole battle")
    expect(page.locator("#battle")).to_have_attribute("data-awaiting", "nothing")
    assert player.log.count("End of round 1") == 1
    assert " cm." in page.request.get(page.get_attribute("text=Read the report", "href")).text()

    kept = page.evaluate("""async () => {
      const { keepNames, measured } = await import("/static/lengths.js");
      keepNames({ units: [{ name: "6 in heels" }] });
      return measured("6 in heels ran 6 in.");
    }""")
    assert kept == "6 in heels ran 15.2 cm."
