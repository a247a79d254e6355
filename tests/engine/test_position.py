import pytest

from tests.rulesets.age_of_fantasy.arena import table, unit
from wartable import Battle, load_army
from wartable.bots import find_bot
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Chosen
from wartable.engine.play import Play
from wartable.engine.position import Position
from wartable.engine.prompts import Roll
from wartable.errors import IllegalAnswerError
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.spells.spell_points import GainSpellPoints

DRILL = find_bot("drill")
BOTH = {"red": DRILL, "blue": DRILL}


def opening():
    battle = Battle(load_army("highmark-750"), load_army("gloamwood-750"), seats=("human", "human"), seed=3)
    return battle, battle.look_ahead("red").fork("red", SeededDice(3), {})


def test_an_answer_gives_a_new_position_and_leaves_the_old_one():
    battle, position = opening()
    for _ in range(12):
        before, answer = position.state.snapshot(), battle.advice().answer
        later = position.answered(answer)
        battle.answer(answer)
        assert position.state.snapshot() == before
        assert later.state.snapshot() == battle.state.snapshot()
        assert later.prompt.title == battle.prompt.title
        position = later


def test_a_wrong_answer_is_refused():
    _, position = opening()
    with pytest.raises(IllegalAnswerError):
        position.answered(Chosen("no such choice"))


def test_forks_with_the_same_dice_end_alike_and_with_other_dice_do_not():
    _, position = opening()
    one, same, another = (position.fork("red", SeededDice(seed), BOTH) for seed in (1, 1, 2))
    assert one.prompt is None
    assert one.state.snapshot() == same.state.snapshot() != another.state.snapshot()
    assert position.state.affairs.result is None
    with pytest.raises(IllegalAnswerError, match="over"):
        one.answered(Chosen("on"))


def test_looking_ahead_stops_before_a_die_is_rolled():
    battle, _ = opening()
    rolls = sum(bool(line.dice) for line in battle.lines)
    while not isinstance(battle.look_ahead("red").answered(answer := battle.advice().answer).prompt, Roll):
        battle.answer(answer)
        assert sum(bool(line.dice) for line in battle.lines) == rolls
    battle.answer(answer)
    assert sum(bool(line.dice) for line in battle.lines) > rolls


def test_a_fork_forgets_the_other_sides_blind_bid():
    helper = unit("Caster(1)")
    state = table([(unit("Caster(3)"), 30, 30), (helper, 35, 30)], [(helper, 30, 20)])
    state.agenda[:] = [Cast(0, 0), GainSpellPoints()]
    position = Position(state, SeededDice(0), {})
    while position.prompt.side == "red":
        position = position.answered(Chosen("give") if position.prompt.secret else position.prompt.candidates()[0])
    assert position.fork("red", SeededDice(1), {}).prompt.side == "blue"
    forgotten = position.fork("blue", SeededDice(1), {}).prompt
    assert (forgotten.side, forgotten.secret) == ("red", True)


def test_luck_is_new_with_each_draw_and_the_same_for_the_same_decision():
    play = Play(table([unit()], [unit()]), SeededDice(0), {})
    first, again = ([luck(1000) for _ in range(5)] for luck in (play.luck_of_decision(), play.luck_of_decision()))
    assert first == again
    assert len(set(first)) == 5
    assert len({play.luck(1000) for _ in range(5)}) == 5
