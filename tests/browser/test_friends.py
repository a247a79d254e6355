"""A battle between a host at a desk and a friend on a phone."""

import pytest
from playwright.sync_api import expect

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
