import pytest

from tests.missions.arena import CENTRE, Stage

LAST_STANDING = 'endings = [{ needs = [{ count = "enemy-beaten" }] }]'
THREE = [(5, 44), (9, 44), (13, 44)]


def reserves(*waves, **more):
    listed = ", ".join(f'{{ side = "attacker", {wave} }}' for wave in waves)
    return Stage('attacker = "red"', f"reserves = [{listed}]", LAST_STANDING, red=THREE, **more)


def present(stage):
    return [unit.id for unit in stage.state.units_of("red")]


def test_waves_come_on_in_their_rounds_and_in_their_zone():
    stage = reserves("share = 33, round = 2", "share = 33, round = 3", hold_back=["unit-2", "unit-0"])
    assert [stage.start(number) and present(stage) for number in (1, 2, 3)] == [[1], [1, 2], [0, 1, 2]]
    assert stage.state.affairs.zones["red"].holds(stage.state.centre(0))


def test_a_reserve_rolls_each_round_until_it_comes():
    stage = reserves("share = 33, roll = 4")
    assert "did not come yet" in stage.start(2, dice=[3]).log
    assert "came on from reserve" in stage.start(3, dice=[4]).log


def test_a_side_with_reserves_to_come_is_not_beaten():
    stage = reserves("share = 66")
    stage.kill(*present(stage))
    stage.end()
    assert stage.result is None


def test_a_fallen_unit_comes_back_only_once():
    stage = reserves("fallen = true, roll = 6")
    stage.kill(0)
    assert [stage.start(number, dice=[die]) and present(stage) for number, die in ((2, 5), (3, 6))] == [
        [1, 2],
        [0, 1, 2],
    ]
    stage.kill(0)
    stage.start(4)
    assert present(stage) == [1, 2]


def breaking_out(blue):
    return Stage(
        'attacker = "red"',
        'exits = [{ side = "attacker" }]',
        'endings = [{ needs = [{ count = "forces", exited = true, by = "share", at_least = 50 }] }]',
        'shown = { count = "losses" }',
        red=[(30, 2), (30, 9)],
        blue=[blue],
    )


def test_a_unit_that_leaves_is_safe_and_may_win_the_battle():
    stage = breaking_out(blue=(5, 47))
    assert [prompt.unit for prompt in stage.end(exit="leave").prompts] == [0]
    assert (stage.result.winner, stage.score) == ("red", (0, 0))


@pytest.mark.parametrize(("blue", "answer"), [((31.5, 2), "leave"), ((5, 4), "stay")])
def test_a_unit_stays_by_choice_or_with_an_enemy_at_hand(blue, answer):
    stage = breaking_out(blue)
    stage.end(exit=answer)
    assert (present(stage), stage.result) == ([0, 1], None)


def test_only_a_carrier_leaves_by_an_exit_for_loot():
    stage = Stage(
        'markers = [{ name = "chest", carried_by = "both" }]',
        'exits = [{ where = "own-edge", carrying = true }]',
        'endings = [{ needs = [{ count = "markers", state = "carried-off" }] }]',
        red=[CENTRE, (5, 47)],
        markers=[CENTRE],
    )
    assert not stage.end().prompts
    stage.put(0, 36, 47)
    assert "carried the chest off" in stage.end(exit="leave").log
    assert stage.result.winner == "red"
