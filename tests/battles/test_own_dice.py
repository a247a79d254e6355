"""What people who roll their own dice are asked, and what they may answer."""

import pytest

from tests.rulesets.age_of_fantasy.arena import table, unit
from tests.rulesets.age_of_sigmar import arena as sigmar
from wartable import Battle, load_army
from wartable.battles import saves
from wartable.battles.opening import opening_state
from wartable.conformance import matches
from wartable.dice.mechanic import Mechanic, Stage, at_least, total
from wartable.dice.roller import Faces, roll_together
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Chosen, Thrown
from wartable.engine.play import Play, PlayOptions
from wartable.engine.position import Position
from wartable.engine.prompts import LikeFaces, Roll
from wartable.errors import IllegalAnswerError
from wartable.rulesets import all_rulesets
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_sigmar.morale import Battleshock

BOTH = PlayOptions(throwers=("red", "blue"))


def volley(weapon='24", A1', options=BOTH):
    archers = unit(name="Archers", models=5, weapon=weapon)
    state = table([(archers, 30, 20)], [(unit(name="Orcs", models=10, defense=5), 30, 10)])
    state.agenda[:] = [Shoot(0)]
    return Position(state, SeededDice(1), {}, options=options).answered(Chosen("unit-1"))


def test_a_request_says_whose_roll_it_is_at_whom_for_what_and_what_is_needed():
    hitting = volley()
    assert (hitting.prompt.side, hitting.prompt.title) == ("red", "Red rolls 5 dice: hit on 4+")
    assert hitting.prompt.hint.startswith("For Archers, at Orcs, with ")
    blocking = hitting.answered(Thrown(6, (1, 4, 5, 6, 2))).prompt
    assert (blocking.side, blocking.title) == ("blue", "Blue rolls 3 dice: block on 5+")
    assert blocking.hint.startswith("For Orcs, against ")
    assert blocking.hint.endswith("from Archers. So far: hit on 4+, 3 of 5.")


def test_a_roll_for_a_total_says_what_it_needs():
    battle = Battle(load_army("dawn-crusade"), load_army("mire-horde"), seed=1, table="real", own_dice=True)
    while "cast" not in battle.prompt.title or battle.prompt.topic != "dice":
        battle.answer(next(battle.prompt.candidates()))
    assert "Arcane Bolt" in battle.prompt.hint
    assert battle.prompt.title.endswith("rolls 2 dice: cast, needing 5 or more in all")


def test_battleshock_says_what_it_needs():
    state = sigmar.facing(sigmar.unit(models=9), sigmar.unit(), 6, options={"house-leadership": "off"})
    state.mark_unit(0, hurt=4, slain=4)
    state.agenda[:] = [Battleshock("red")]
    title = Position(state, SeededDice(1), {}, options=BOTH).prompt.title
    assert title == "Red rolls 1 die: battleshock, needing 3 or less"


def test_a_tied_roll_off_says_why_it_is_asked_for_again():
    battle = Battle(load_army("dawn-crusade"), load_army("mire-horde"), seed=1, table="real", own_dice=True)
    first = battle.prompt.title
    battle.answer(Thrown(6, (4, 4)))
    assert battle.prompt.title == f"{first}. Both rolled 4, so roll again"


def test_sixes_are_counted_apart_only_where_a_rule_cares():
    misses = LikeFaces((1, 2, 3), good=False)
    assert volley().prompt.outcomes == [LikeFaces((4, 5, 6), good=True), misses]
    rending = volley('24", A1, Rending').prompt
    assert rending.outcomes == [LikeFaces((4, 5), good=True), LikeFaces((6,), good=True), misses]


def test_counted_dice_are_logged_as_a_count_and_not_as_faces_that_nobody_saw():
    position = volley().answered(Thrown(6, (4, 4, 1, 1, 1), counted=True)).answered(Thrown(6, (5, 2)))
    assert "[hit 4+: 2 of 5] [block 5+: 5 2]" in str(position.play.events[0].line())


def test_a_d3_is_asked_for_and_logged_as_a_d3():
    state = opening_state(load_army("highmark-750"), load_army("gloamwood-750"), seed=1)
    position = Position(state, SeededDice(1), {}, options=BOTH)
    assert (position.prompt.title, position.prompt.sides) == ("Roll 1D3: objectives", 3)
    with pytest.raises(IllegalAnswerError, match="faces that matter"):
        position.answered(Thrown(3, (3,), counted=True))
    line = position.answered(Thrown(3, (3,))).play.events[0].line()
    assert "5 objectives" in line.text
    assert (line.dice[0].faces, line.dice[0].sides) == ((3,), 3)


def test_a_d3_that_an_old_save_holds_as_a_d6_is_halved():
    play = Play(table([unit()], [unit()]), SeededDice(1), {}, [Thrown(6, (1, 4, 5))])
    assert play.roll(total("damage", 3, sides=3)).handfuls[0].faces == (1, 2, 3)


def test_the_table_can_roll_for_one_side_only():
    position = volley(options=PlayOptions(throwers=("red", "blue"), table_rolls_for=("red",)))
    assert position.prompt.title.startswith("Blue rolls")


def test_like_rolls_are_thrown_as_one_handful_and_dealt_out_in_order():
    hit, save = at_least(4, "die", passes=("hit",)), at_least(5, "hit", fails=("wound",))
    mechanic = Mechanic((("die", 2),), (Stage("hit", (hit,)), Stage("save", (save,))), "wound")
    script = iter([(6, 6, 1, 1, 4, 1), (1, 2, 6)])
    asked = []

    def throw(stage, _die, count):
        asked.append((stage.name, count))
        return Faces(next(script))

    assert [rolled.result for rolled in roll_together(mechanic, 3, throw)] == [2, 0, 0]
    assert asked == [("hit", 6), ("save", 3)]


def test_only_a_d6_that_is_halved_is_a_d3():
    assert total("D3", divided_by=2).stages[0].dice[0].is_d3
    assert not total("D6").stages[0].dice[0].is_d3
    assert not at_least(3, "die", passes=("hit",)).is_d3


def test_a_sides_choice_of_dice_is_saved():
    battle = Battle(load_army("highmark-750"), load_army("gloamwood-750"), seed=1, own_dice=True)
    battle.set_own_dice(True, ["blue"])
    assert Battle.from_save(saves.decode(saves.encode(battle.to_save()), "")).table_rolls_for == ("blue",)


@pytest.mark.long
@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_counting_gives_the_same_battle_as_the_faces_and_every_attack_names_its_roller(ruleset):
    red, blue, scenario = next(iter(matches(ruleset)))
    battles = [Battle(red, blue, scenario=scenario, seats=("human", "drill"), seed=2, own_dice=own) for own in (0, 1)]
    counted = 0
    for battle in battles:
        while prompt := battle.prompt:
            if isinstance(prompt, Roll) and prompt.outcomes:
                assert prompt.roller, prompt.title
                alike = {face: outcome.faces[0] for outcome in prompt.outcomes for face in outcome.faces}
                battle.answer(Thrown(prompt.sides, tuple(alike[face] for face in prompt.fair), counted=True))
                counted += 1
            else:
                battle.answer(battle.advice("drill").answer)
    assert counted
    assert battles[0].state.snapshot() == battles[1].state.snapshot()
