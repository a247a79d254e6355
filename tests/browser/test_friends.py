"""A battle between a host at a desk and a friend on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.skirmishes import AGE_OF_FANTASY

pytestmark = pytest.mark.long
expect.set_options(timeout=30_000)


def test_a_friend_is_invited_and_the_computer_finishes_a_phase_between_their_answers(player, visitor, address):
    host = player.page
    player.open("highmark-750", "gloamwood-750", seats=["human", "friend"])
    while player.awaiting() != "other":
        player.delegate()
    expect(host.locator("#whereabouts")).to_contain_text("Send them this link")
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.click("#prompt >> text=Copy")
    expect(host.locator("#prompt .link button")).to_have_text("Copied")

    friend = visitor(address, phone=(390, 844))
    friend.page.goto(host.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.locator("#lesson")).to_contain_text("You are Blue: Gloamwood Raiders. Red is your friend")
    expect(host.locator("#whereabouts")).to_have_text("Your friend has the battle open.")
    expect(host.locator("#prompt .link")).to_have_count(0)

    def friend_answers():
        """Until the host's page has seen it."""
        friend.page.wait_for_selector("#battle:not([data-awaiting=other], [data-awaiting=server])")
        friend.delegate()
        host.wait_for_function("position => window.shownView.position >= position", arg=friend.view["position"])

    while player.view["phase"] != "Deployment" or player.awaiting() == "other":
        if player.awaiting() == "other":
            friend_answers()
        else:
            player.delegate()
    player.press("text=Finish deployment for me")
    deployed = player.log.count("deployed")
    while player.log.count("deployed") < deployed + 2:
        friend_answers()
        host.wait_for_selector("#battle[data-awaiting=other]")
    player.press("text=Take over again")
    while player.awaiting() == "other":
        friend_answers()
    assert player.view["phase"] == "Deployment"


def test_a_friend_plays_the_list_that_they_sent_and_is_invited_before_the_first_move(player, visitor, address):
    host = player.page
    host.goto("/setup?rules=age-of-fantasy&with=friend")
    expect(host.locator("#friend-link")).to_contain_text("cannot reach Wartable yet")
    expect(host.locator("[data-side=red] .bring")).to_be_hidden()
    host.click("[data-side=blue] >> text=Use their list")
    host.keyboard.insert_text(AGE_OF_FANTASY)
    host.click("summary:text('Options')")
    host.fill("[name=seed]", "1")
    host.click("text=Start the battle")
    assert player.awaiting() == "place"
    host.click("text=Invite your friend")

    friend = visitor(address, phone=(390, 844))
    friend.page.goto(host.input_value("dialog [data-role=blue]"))
    expect(friend.page.locator("#lesson")).to_contain_text("You are Blue: Patrol.")
