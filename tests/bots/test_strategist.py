from collections import Counter
from dataclasses import replace as amended
from functools import partial

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import table, unit
from tests.staging import at
from wartable import Battle, load_army
from wartable.analysis.trials import Match
from wartable.bots import strategist, tactician
from wartable.bots.search import chances, ideas, is_a_lull, is_searched, weigh
from wartable.bots.search.trials import EvenDice, Trials
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Chosen
from wartable.engine.position import Position, known_to
from wartable.engine.records import Marker
from wartable.engine.state import State
from wartable.engine.strategy import Idea
from wartable.missions.forces import is_lost
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.turn import TakeTurn

ARMIES = ["highmark-750", "barons-retinue", "kings-muster", "frost-host", "dawn-crusade"]


def first_search(name, seed=1):
    army = load_army(name)
    battle = Battle(army, army, seed=seed)
    while not is_searched(battle.state, battle.prompt):
        battle.delegate()
    return battle


def has_ideas(battle):
    """Where figures move together there are none until the enemy is within reach."""
    think = battle.state.ruleset.strategy.ideas.get(battle.prompt.topic)
    return think is not None and any(think(battle.state, battle.prompt))


def last_activation():
    """Red has one order left in the battle. It loses unless it leaves a tempting charge, and contests the marker."""
    knights = unit(name="Knights", models=5, quality=3, weapon="A4", points=300)
    state = table([(knights, 30, 30)], [(unit(name="Prey", models=5, defense=6), 30, 36), (unit(name="Guard"), 60, 5)])
    state.update(turn=4, markers=(Marker(at(32, 19), 3000, "blue"),))
    for enemy in (1, 2):
        marks.ACTIVATED.set(state, enemy)
    state.agenda = [TakeTurn("red")]
    return state


def test_it_finds_the_order_that_wins_the_battle():
    end = Position(last_activation(), SeededDice(1), {"red": strategist, "blue": tactician}).state
    assert end.affairs.result.winner == "red"


def test_orders_are_weighed_by_the_real_rules_and_named_in_a_players_words():
    position = Position(last_activation(), SeededDice(1), {})
    orders = weigh(position.state, position.prompt, lambda _: 0)
    by_label = {order.label: order.chance for order in orders}
    assert by_label["Knights: rush to take objective 1"] == orders[0].chance == 1
    assert by_label["Knights: charge Prey"] == by_label["Knights: hold"] == 0


def test_it_overrules_a_tactician_that_would_lose_and_says_why():
    state = last_activation()
    idle = {**state.ruleset.tactician, "action": lambda *_: Advice(Chosen("hold"))}
    state.ruleset = amended(state.ruleset, tactician=idle)
    position = Position(state, SeededDice(1), {})
    advice = strategist(position.state, position.prompt, lambda _: 0)
    assert advice.answer == Chosen("rush")
    assert advice.reason.startswith("Knights: rush to take objective 1. Of ")
    assert advice.reason.endswith("chance of winning: 100%.")


def test_a_rule_set_with_no_strategy_is_searched_on_the_score():
    state = last_activation()
    state.ruleset = amended(state.ruleset, strategy=None, tactician={})
    assert Position(state, SeededDice(1), {"red": tactician}).state.affairs.result.winner == "blue"
    position = Position(state, SeededDice(1), {}).answered(Chosen("rush"))
    advice = strategist(position.state, position.prompt, lambda _: 0)
    assert position.answered(advice.answer).state.affairs.result.winner == "red"


def test_the_order_that_a_player_gave_is_weighed_too():
    position = Position(last_activation(), SeededDice(1), {})
    orders = weigh(position.state, position.prompt, lambda _: 0, given=ideas.repeating([Chosen("charge-1")]))
    [given] = [order for order in orders if order.is_given]
    assert (given.label, given.chance) == ("Knights: charge Prey", 0)


def test_the_tactician_finishes_an_order_that_other_dice_have_ruled_out():
    battle = first_search("kings-muster")
    refused = []

    def tactic(_state, prompt):
        if trials.ends:
            refused.append(prompt.topic)
            return Advice(Chosen("no-such-choice"))
        return Advice(ideas.RUN) if prompt.aside(ideas.RUN) else None

    trials = Trials(battle.state, "red", Idea("Run", tactic), seed=1)
    trials.run(2)
    assert refused == ["move"]
    assert all(map(is_a_lull, trials.ends))


@pytest.mark.parametrize("name", ARMIES)
def test_a_search_changes_nothing_and_does_not_know_the_dice_to_come(name):
    battle = first_search(name)
    while not has_ideas(battle):
        battle.delegate()
    before = battle.to_save()
    found = []
    for seed in (1, 2):
        position = battle.fork(battle.prompt.side, seed)
        found.append([(o.label, o.chance) for o in weigh(position.state, position.prompt, lambda _: 7, budget=40)])
    assert found[0] == found[1]
    assert len(found[0]) > 1
    assert all(label and 0 < chance < 1 for label, chance in found[0])
    assert battle.to_save() == before


def test_it_is_not_told_the_other_sides_secret_answer():
    tape = [Advice(Chosen("cast")), Advice(Chosen("bid-2"))]
    assert known_to("red", tape, [(1, "blue")]) == tape[:1]
    assert known_to("blue", tape, [(1, "blue")]) == tape


@pytest.mark.parametrize("name", ARMIES)
def test_a_side_that_has_lost_half_its_army_is_given_less_chance(name):
    position = first_search(name).fork("red", 1)
    lulls = []
    while not lulls:
        answer = tactician(position.state, position.prompt, lambda _: 0).answer
        position = position.answered(answer, lambda _, play: is_a_lull(play.state) and lulls.append(play.state.copy()))
    even, mauled = lulls[0], lulls[0].copy()
    for figure in mauled.figures:
        if figure.owner == "red" and figure.unit % 2:
            mauled.wound(figure.id, figure.wounds)
    fair, poor = chances([even, mauled], "red")
    assert 0.25 < fair < 0.75
    assert poor < fair - 0.15
    assert chances([mauled], "blue") == pytest.approx([1 - poor], abs=1e-4)
    # A saved position is judged as the live one is.
    reloaded = State(mauled.ruleset, mauled.setup, replace(mauled.snapshot()), mauled.agenda)
    assert chances([reloaded], "red") == pytest.approx([poor], abs=1e-4)


def test_the_searchs_dice_are_fair():
    for count in (1, 2, 12):
        faces = Counter(face for seed in range(600) for face in EvenDice(seed, seed % 4).faces(count, 6, ()))
        assert all(faces[face] == pytest.approx(100 * count, rel=0.25) for face in range(1, 7))
    sums = Counter(sum(EvenDice(seed, 0).faces(2, 6, ())) for seed in range(720))
    assert sums[2] + sums[12] == pytest.approx(40, abs=18)


def test_at_a_real_table_it_plays_as_the_tactician():
    army = load_army("highmark-750")
    logs = [Battle(army, army, seats=("human", bot), table="real", seed=1).lines for bot in ("strategist", "tactician")]
    assert logs[0] == logs[1]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "scenario"),
    list(zip(ARMIES, ["relic-hunt", "siege", "force-the-pass", "the-captive-seer", "escalation"], strict=True)),
)
def test_a_simulation_fights_the_same_mission_as_a_battle(name, scenario):
    army = load_army(name)
    hasty = partial(strategist, budget=30)
    match = Match(army, army, (hasty, "tactician"), scenario, {}, 1)
    trial, battle = match.fight(1), match.battle(1)
    assert trial.turns == battle.state.affairs.turn
    assert sum(unit.survivors for unit in trial.units) == sum(
        not is_lost(battle.state, f) for f in battle.state.figures
    )
    assert any("orders that I tried" in str(line) for line in battle.lines) or scenario == "siege"
