import pytest

from tests.browser.layout import layout_faults

pytestmark = pytest.mark.long


ARCHERS = """rules = "age-of-fantasy"
[[unit]]
name = "Archers"
models = 5
quality = 4
defense = 5
weapons = [{ name = "Bows", range = 72, attacks = 1, special = ["Rending", "Indirect"] }]
"""


@pytest.fixture(params=[None, (375, 553)], ids=["desk", "phone"])
def shooter(request, visitor, address):
    player = visitor(address, phone=request.param)
    player.open(ARCHERS, ARCHERS, seats=["human", "human"], own_dice=True)
    player.skip_until(lambda prompt: "dice: hit" in prompt["title"])
    return player


def count(player, *numbers):
    for number in numbers:
        player.page.mouse.move(0, 0)
        player.press(f"#counting [data-key=count-{number}]")


def test_a_roll_is_given_as_a_count_and_its_sixes(shooter):
    assert "rolls 5 dice: hit on" in shooter.title
    if shooter.page.viewport_size["width"] < 500:
        assert not layout_faults(shooter.page)
    count(shooter, 3)
    assert shooter.page.inner_text("#counting p") == "How many of those 3 show 6?"
    count(shooter, 1)
    assert "rolls 1 die: block on 6" in shooter.title
    assert "3 of 5" in shooter.page.text_content("#prompt")
    count(shooter, 0)
    assert "rolls 2 dice: block on 5+" in shooter.title
    count(shooter, 2)
    assert "5 attacks, 1 wound" in shooter.log
    assert "3 of 5" in shooter.log


def test_the_choice_of_faces_is_remembered_and_a_side_can_leave_its_dice_to_wartable(shooter):
    side = shooter.view["prompt"]["roller"].title()
    shooter.page.click("text=Give the faces instead")
    shooter.page.reload()
    shooter.awaiting()
    assert shooter.page.is_visible("#faces")
    if shooter.page.is_hidden("#open-menu"):
        shooter.page.click("#open-helpers")
    shooter.page.click("#open-menu")
    with shooter.page.expect_response("**/habits*"):
        shooter.page.check(f"text=Wartable rolls {side}'s dice")
    shooter.page.reload()
    shooter.awaiting()
    assert not shooter.title.startswith(f"{side} rolls")
