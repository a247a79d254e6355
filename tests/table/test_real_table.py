"""A battle with miniatures, card by card. Red's unit is 0 and blue's is 1."""

import pytest
from msgspec.structs import replace

from tests import sizes
from tests.rulesets.age_of_fantasy.arena import BOW, army, unit
from tests.staging import box
from wartable import Battle, IllegalAnswerError, SetupError, load_army
from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.conformance import ConformanceError, real_table
from wartable.conformance.hidden_table import HiddenTable
from wartable.conformance.soak import soak_battle
from wartable.dice.sources import ScriptedDice
from wartable.engine.answers import Advice, Chosen, Directed, Thrown, Told, Way
from wartable.engine.position import Position
from wartable.engine.state import State
from wartable.packs import read_pack
from wartable.rulesets import all_rulesets
from wartable.rulesets.age_of_fantasy.actions import Rush
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.table.asked import places
from wartable.table.asked.cards import NOT_POSSIBLE, Check, Direct
from wartable.table.asked.notebook import Doubt
from wartable.table.asked.play import AskedPlay
from wartable.table.asked.question import NO, YES, Question
from wartable.table.asked.relevance import Effect, plain_that_matter

EVERY_SET = pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
WOOD = box(10, 10, 16, 16, "cover", kind="wood")
ARCHERS = unit(weapon=BOW, models=3, name="Archers")


class Dice(ScriptedDice):
    """A step is run again after each answer, and looks ahead, so each roll is found by its place."""

    def __init__(self, *rolls):
        self.rolls = rolls

    def faces(self, count, sides, occasion, /):
        assert len(self.rolls[occasion[1]]) == count
        return self.rolls[occasion[1]]


def volleys(target, *rolls, terrain=(), times=1):
    fresh = opening_state(army(ARCHERS), army(target), "three-bridges", {"edition": "3.5"}, 0, real=True)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [Shoot(0)] * times)
    for record in state.units:
        state.place(record.figures, [places.of_figure(record.id + 1, figure) for figure in record.figures])
    places.ORDERS.set(state, to=2)
    return aimed(Position(state, Dice(*rolls), {}, kind=AskedPlay))


def aimed(position, watch=None):
    while position.prompt and not isinstance(position.prompt, Check):
        position = position.answered(next(position.prompt.candidates()), watch)
    return position


def headings(position):
    return [question.heading for question in position.prompt.questions]


def tell(position, **corrections):
    """A keyword is a word of a heading. The rest of the card is accepted."""
    answers = {}
    for question in position.prompt.questions:
        changed = [value for word, value in corrections.items() if word in question.heading.split()]
        answers[question.name] = changed[0] if changed else question.usual
    needs = []

    def watch(_step, play):
        needs.extend(handful.need for event in play.events for handful in event.line().dice)

    return aimed(position.answered(Told(answers), watch), watch), needs


@pytest.mark.parametrize(("answer", "dice"), [(YES, 1), (NO, 0)])
def test_unstable_ground_asks_how_far_the_unit_went(answer, dice):
    fresh = opening_state(army(unit()), army(unit()), "three-bridges", {"edition": "3.6"}, 0, real=True)
    ruins = box(10, 10, 16, 16, "treacherous", kind="ruins")
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=(ruins,)), [Rush(0)])
    for record in state.units:
        state.place(record.figures, [places.of_figure(record.id + 1, figure) for figure in record.figures])
    places.ORDERS.set(state, to=2)
    position = aimed(Position(state, Dice([6]), {}, kind=AskedPlay))
    assert "Went over 6 in" not in headings(position)
    position, _ = tell(position, ruins=(0,))
    assert "Went over 6 in" in headings(position)
    assert len(tell(position, Went=answer)[1]) == dice


def test_one_card_comes_before_the_dice_and_one_answer_accepts_it():
    position = volleys(unit("Tough(6)", name="Ogre"), (4, 4, 4), (3, 3, 3), terrain=[WOOD])
    assert [heading.split(":")[0].split(",")[0] for heading in headings(position)] == [
        "Can see Ogre",
        "In cover",
        "Behind cover",
    ]
    after, needs = tell(position)
    assert after.prompt is None
    assert needs == ["4+", "4+"]
    assert after.state.wounds_left(1) == 3


def test_a_correction_changes_the_roll():
    position = volleys(unit("Tough(6)"), (4, 4), (3, 2), terrain=[WOOD])
    after, needs = tell(position, see=(0, 1), In=YES)
    assert needs == ["4+", "3+"]
    assert after.state.wounds_left(1) == 5


def test_nobody_is_asked_about_woods_on_a_bare_table():
    assert not any("In cover" in heading for heading in headings(volleys(unit())))


def test_nine_inches_are_asked_about_only_if_a_rule_cares():
    assert not any("distance" in heading for heading in headings(volleys(unit())))
    position = volleys(unit("Stealth, Tough(6)"), (4, 4, 4), (2, 2, 2))
    assert [option.label for option in position.prompt.questions[-1].options] == ["up to 9 in", "over 9 in"]
    assert tell(position, distance=(9000,))[1][0] == "4+"
    assert tell(position)[1][0] == "5+"


def test_an_answer_is_remembered_while_nobody_moves():
    after, needs = tell(volleys(unit("Tough(9)"), (4, 4, 4), (2, 2, 2), terrain=[WOOD], times=2), In=YES)
    assert after.prompt is None
    assert needs == ["4+", "3+"] * 2


def test_a_d3_on_the_tape_is_not_taken_for_the_d6_that_a_correction_calls_for():
    before = volleys(unit())
    play = AskedPlay(before.checkpoint.copy(), Dice((5,)), {}, [Thrown(3, (2,))])
    assert play.throw(1, 6) == (5,)


def test_a_target_that_nobody_sees_is_not_shot():
    after, needs = tell(volleys(unit()), see=NO)
    assert (after.prompt, needs) == (None, [])


@pytest.mark.parametrize(
    ("answers", "message"),
    [({"elsewhere": YES}, "not on this card"), ({}, "at least one"), (None, "not one of the answers")],
)
def test_a_bad_answer_is_refused(answers, message):
    position = volleys(unit())
    with pytest.raises(IllegalAnswerError, match=message):
        position.answered(Told({position.prompt.questions[0].name: (99,)} if answers is None else answers))


@pytest.mark.parametrize(("joined", "usual"), [(all, NO), (any, YES)])
def test_a_question_is_asked_that_matters_only_together_with_the_next(joined, usual):
    """A ram at the gate needs a crew too; a caster who is clear of one enemy may touch another."""
    first, second = (Question(key=key, kind="plain", heading=key, usual=usual, measure=None) for key in "ab")

    def trial(suppose):
        result = joined(usual if (told := suppose(each, None)) is None else told for each in (first, second))
        return Effect.NONE if result == bool(usual) else Effect.CHANGED

    assert plain_that_matter([Doubt(first, None)], trial) == [first]
    assert plain_that_matter([Doubt(first, None)], lambda _: Effect.NONE) == []


def test_a_count_is_asked_where_one_model_would_win_and_all_would_not():
    pack = read_pack("""rules = "age-of-fantasy"
[[scenario]]
name = "lone-hand"
like = "three-bridges"
[scenario.mission]
markers = [{ name = "bridge", hold = "never" }]
endings = [{ needs = [{ count = "forces", by = "models", marker = "bridge", at_least = 1, at_most = 1 }] }]
""")
    red = load_army("highmark-750", packs=[pack])
    battle = Battle(red, red, scenario="lone-hand", seats=("human", "human"), table="real", seed=1)
    while not any("bridge" in each.heading and each.blind for each in getattr(battle.prompt, "questions", ())):
        assert battle.state.affairs.turn <= 1
        battle.answer(next(battle.prompt.candidates()))


# Whole battles


def test_an_unknown_kind_of_table_is_named():
    with pytest.raises(SetupError, match=r"reel.*real"):
        Battle(load_army("highmark-750"), load_army("highmark-750"), table="reel")


def accept(battle, times):
    for _ in range(times):
        if battle.prompt:
            battle.answer(battle.advice().answer)


@EVERY_SET
def test_a_saved_battle_goes_on_as_if_it_had_not_stopped(rules, tmp_path):
    smallest = min(stock_armies(rules), key=lambda each: (each.points or 0, each.models))
    battle = Battle(smallest, smallest, seed=1, table="real")
    accept(battle, 22)
    battle.save(tmp_path / "battle.json")
    resumed = Battle.load(tmp_path / "battle.json")
    for each in (battle, resumed):
        accept(each, 6)
    assert resumed.lines == battle.lines
    assert resumed.state.snapshot() == battle.state.snapshot()


def test_a_card_can_be_taken_back():
    battle = Battle(
        load_army("highmark-750"), load_army("gloamwood-750"), seats=("human", "human"), seed=1, table="real"
    )
    accept(battle, 2)
    card, lines = battle.prompt, battle.lines
    accept(battle, 1)
    battle.undo(past_rolls=True)
    assert [each.name for each in battle.prompt.questions] == [each.name for each in card.questions]
    assert [line for line in battle.lines if not line.text.startswith("Undo")] == lines


def test_the_computer_chooses_again_when_its_charge_is_not_possible(monkeypatch):
    def charger(_state, prompt, _luck):
        if isinstance(prompt, Direct):
            return Advice(next(prompt.candidates(), Directed((Way("best"),))))
        charges = [answer for answer in prompt.candidates() if getattr(answer, "key", "").startswith("charge")]
        return Advice(charges[0] if charges else next(prompt.candidates()))

    def order(battle):
        while not (isinstance(battle.prompt, Check) and "into contact" in (words := " ".join(headings(battle)))):
            battle.answer(next(battle.prompt.candidates()))
        return words

    monkeypatch.setattr("wartable.battles.battle.find_bot", lambda _: charger)
    battle = Battle(army(unit(name="Pikes"), unit(name="Bills")), army(unit(name="Ogre")), seed=1, table="real")
    assert "Pikes" in order(battle)
    battle.answer(Chosen(NOT_POSSIBLE))
    assert "Bills" in order(battle)
    assert not any("Pikes" in str(line) and "contact" in str(line) for line in battle.lines)


@sizes.battles(long=3, soak=100)
@EVERY_SET
def test_the_same_choices_and_dice_give_the_same_battle_as_on_the_screen(rules, battles):
    failures = [soak_battle(rules, number, "repeated").failure for number in range(1, battles + 1)]
    assert list(filter(None, failures)) == []


@sizes.battles(long=6, soak=500)
@EVERY_SET
def test_answers_that_contradict_each_other_never_jam_a_battle(rules, battles):
    failures = [soak_battle(rules, number, "contradicted").failure for number in range(1, battles + 1)]
    assert list(filter(None, failures)) == []


@pytest.mark.long
def test_a_player_who_never_measures_does_not_get_the_screen_s_battle(monkeypatch):
    monkeypatch.setattr(HiddenTable, "_measure", lambda _self, question, _state, _play: question.usual)
    monkeypatch.setattr(real_table, "MOST_ANSWERS", 30)
    match = real_table.Match(load_army("highmark-750"), load_army("gloamwood-750"), seed=1)
    with pytest.raises((ConformanceError, IllegalAnswerError)):  # it ends otherwise, or a choice cannot be repeated
        real_table.check_repeating(match)
