from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.missions.arena import BY_MARKERS, written
from tests.rulesets.index_card.arena import card, figure, table
from tests.staging import Run
from wartable import ArmyError, Battle, load_army
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.battles import saves
from wartable.rulesets.index_card.deployment import RollTrait
from wartable.rulesets.index_card.rules.chance import Chance
from wartable.rulesets.index_card.shooting import Missiles, targets
from wartable.rulesets.index_card.turn import DrawCard, EndTurn
from wartable.rulesets.index_card.units import kit, pace, shots
from wartable.toolkit.deck import cards_left
from wartable.toolkit.singles import side_of, standing

MAN, ARCHER, HERO = figure(), figure(missile=True), figure(type="hero", leader=True)
FAR_AWAY = [(MAN, 23, 1)]
EXAMPLE = Path(__file__).parents[3] / "benchmarks/armies/index-card.toml"


def turn(state, face, *dice, **answers):
    return Run(state, DrawCard(), dice=[card(state, face), *dice], until=DrawCard, **answers)


def line(*profiles):
    return [(profile, 1 + 1.5 * index, 20) for index, profile in enumerate(profiles)]


def test_a_number_moves_that_many_of_its_colour_and_a_face_only_heroes():
    state = table(line(HERO, figure("Nimble"), MAN), FAR_AWAY)
    [number], [face], [black] = (turn(state, drawn).prompts for drawn in ("2♥", "K♦", "9♣"))
    assert (number.most, number.figures, face.figures, black.side) == (2, [0, 1, 2], [0], "blue")


def test_the_card_and_the_cards_left_are_shown():
    shown = turn(table(line(MAN), FAR_AWAY), "7♠").lines[0].card
    assert (shown.face, shown.left) == ("7♠", 51)


def test_a_face_card_with_no_hero_moves_nobody_but_the_fighting_goes_on():
    state = table([(ARCHER, 2, 20), (MAN, 12, 12)], [(MAN, 2, 2), (MAN, 12, 11)])
    played = turn(state, "Q♥", 1, 1, 1)
    assert not played.asked("move")
    assert "shot at" in played.log
    assert "struck at" in played.log


def test_an_empty_deck_is_shuffled_and_three_decks_are_a_draw():
    state = table(line(MAN), FAR_AWAY)
    state.mark(drawn=2**52 - 1)
    state.update(turn=155)
    assert "shuffled" in Run(state, DrawCard(), dice=[2]).log
    assert (len(cards_left(state)), state.affairs.result.text) == (51, "A draw: time ran out.")


@pytest.mark.parametrize(("option", "moves"), [("next-card", [1, 1]), ("own-card", [0, 1])])
def test_how_long_shock_lasts(option, moves):
    state = table(line(MAN), FAR_AWAY, options={"shocked-lasts": option})
    state.mark_unit(0, shocked=1)
    turn(state, "2♠")
    assert [len(turn(state, face).prompts) for face in ("2♥", "3♥")] == moves


def reduced(leader, left):
    state = table(line(leader, *[MAN] * 11), FAR_AWAY)
    for number in range(left, 12):
        state.wound(number, 1)
    return state


@pytest.mark.parametrize(
    ("leader", "left", "need"),
    [
        (HERO, 7, []),
        (HERO, 6, ["4+"]),
        (HERO, 4, ["5+"]),
        (figure("Drunk", type="hero"), 6, ["3+"]),
        (figure("Coward", type="hero"), 6, ["5+"]),
        (figure("Coward"), 6, ["4+"]),
    ],
)
def test_morale_is_tested_once_at_a_half_or_a_third(leader, left, need):
    state = reduced(leader, left)
    assert Run(state, EndTurn(), dice=[6] * len(need), until=DrawCard).needs("morale") == need
    assert not Run(state, EndTurn(), until=DrawCard).lines


def test_a_fallen_leader_hinders_speeches_help_and_failure_loses():
    state = reduced(HERO, 7)
    state.wound(0, 2)
    test = Run(state, Chance("red"), Chance("red"), EndTurn(), dice=[4, 4, 2])
    assert (test.needs("morale"), state.affairs.result.winner) == (["3+"], "blue")


def test_the_wrathful_fight_on_after_their_force_has_broken():
    state = table([(figure("Wrathful"), 12, 12), *line(MAN, MAN, MAN)], [(MAN, 12, 11)])
    state.wound(2, 1)
    state.wound(3, 1)
    Run(state, EndTurn(), dice=[1], until=DrawCard)
    assert (standing(state, "red"), state.affairs.result) == ([0], None)
    turn(state, "K♥", 6, 1, 1)
    assert state.affairs.result.text == "A draw: both forces were beaten."


def test_markers_can_be_taken_from_a_broken_force_in_a_mission_that_goes_on():
    scenario = written("markers = [{}]", BY_MARKERS, rules="index-card", scenario="markers = [[12, 12]]")
    state = table(line(MAN, MAN), [(MAN, 12, 12)], scenario=scenario)
    state.wound(1, 1)
    Run(state, EndTurn(), dice=[1], until=DrawCard)
    assert (standing(state, "red"), state.affairs.result, state.affairs.markers[0].owner) == ([], None, "blue")


def test_out_of_ammo_empties_the_last_to_shoot_and_resupply_fills_it():
    state = table(line(ARCHER, ARCHER), FAR_AWAY)
    assert "Nobody lost" in Run(state, Chance("red"), dice=[1]).log
    Run(state, Missiles(), Chance("red"), dice=[1, 1], volley="pick", target=["none", "unit-2"])
    assert [shots(state, 0), shots(state, 1)] == [6, 0]
    Run(state, Chance("red"), dice=[3])
    assert shots(state, 1) == 6


@pytest.mark.parametrize(("option", "after"), [("next-ace", 6000), ("battle", 4000)])
def test_rain_shortens_shots_and_slows_horses_on_both_sides(option, after):
    state = table(line(figure(missile=True, mounted=True)), FAR_AWAY, options={"rain-lasts": option})
    Run(state, Chance("blue"), dice=[2])
    assert (targets(state, 0), pace(state, 0).value) == ([], 4000)
    Run(state, Chance("blue"), dice=[4])
    assert pace(state, 0).value == after


def test_a_mutineer_is_never_the_leader_and_is_at_once_engaged_with_old_friends():
    state = table(line(HERO, MAN, MAN), FAR_AWAY)
    played = turn(state, "A♥", 5, 2, 1, 1)
    assert [side_of(state, number) for number in range(3)] == ["red", "red", "blue"]
    assert "struck at" in played.log


def test_reinforcements_come_on_at_a_random_edge_clear_of_the_enemy():
    state = table(line(MAN), [(MAN, 23, 12)])
    Run(state, Chance("red"), dice=[6, 3, 2], reinforce=lambda prompt: prompt.plan((23_000, 12_000)))
    assert standing(state, "red") == [0, 2, 3, 4]
    assert all(state.figures[f].at[0] > 21_500 and state.gaps(f)[1] >= 995 for f in (2, 3, 4))
    assert kit(state, 2).profile.armour == "light"


@pytest.mark.parametrize(
    ("roll", "missile", "trait"),
    [(1, False, "Nimble"), (2, False, "Wrathful"), (3, False, "Coward"), (4, False, "Drunk"), (5, False, "Jammy"),
     (6, False, "Dashing Swordsman"), (6, True, "Deadeye"), (7, False, "Equestrian"), (8, False, "Old")],
)  # fmt: skip
def test_a_random_trait_is_rolled_on_a_d8(roll, missile, trait):
    state = table(line(figure("Random", missile=missile)), FAR_AWAY)
    Run(state, RollTrait(0), dice=[roll])
    assert state.ruleset.rule(trait) in kit(state, 0).rules


def test_shots_shock_and_the_deck_come_back_from_a_save():
    battle = Battle(load_army(EXAMPLE), load_army(EXAMPLE), seats=("human", "human"), seed=1)
    while battle.prompt.topic != "move":
        battle.delegate()
    save = battle.to_save()
    staged = battle.state.copy()
    staged.mark_unit(2, shots=1, shocked=1)
    staged.mark(drawn=2**26 - 1)
    battle = Battle.from_save(replace(save, checkpoint=staged.snapshot()))
    reloaded = Battle.from_save(saves.decode(saves.encode(battle.to_save()), "the save"))
    assert reloaded.state.snapshot() == battle.state.snapshot()
    assert (len(cards_left(reloaded.state)), reloaded.state.units[2].marks) == (26, {"shots": 1, "shocked": 1})


def test_the_example_force_loads_as_it_is():
    found = report(load_army(EXAMPLE), {})
    assert (found.models, found.points, found.problems) == (12, None, [])


def test_list_rules():
    text = EXAMPLE.read_text(encoding="utf-8")
    assert "a grunt has 0" in report(read_army(text.replace('type = "character"', "")), {}).problems[0]
    assert "so it is The Reeve" in read_army(text.replace("leader = true", "")).notices[0]
    with pytest.raises(ArmyError, match="did you mean heavy"):
        read_army(text.replace('"heavy"', '"hevy"'))
