"""Rules at their edges: in and out of transports, on a Shaken unit, and on one that has lost its first model."""

import pytest

from tests.rulesets.age_of_fantasy.arena import BOW, charge, facing, table, travelled, unit
from tests.staging import Run, at, box
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.answers import Picked
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import Charge, ChooseAction
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.objectives import counts_for_markers
from wartable.rulesets.age_of_fantasy.rules.transport import ChargeOut, DeployAboard
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.turn import Activate

TODAY = {"edition": "3.5"}


def riding(riders, **particulars):
    state = table([(unit("Transport(6)"), 30, 30), riders], [(unit(weapon=BOW), 30, 26)], **particulars)
    Run(state, DeployAboard(1, 0))
    return state


def test_ruins_are_dangerous_to_riders_who_charge_into_them():
    state = riding(unit(), terrain=[box(25, 22, 35, 28.5, "treacherous")])
    assert Run(state, ChargeOut(1, 2), dice=[1], until=JudgeMelee).models(1) == 0


def test_riders_from_a_wreck_that_has_just_ambushed_count_for_no_marker_even_once_they_rally():
    state = riding(unit())
    marks.ARRIVED.set(state, 0)
    Run(state, Shoot(2), Activate(1), dice=[4, 1, 6])
    assert not marks.SHAKEN.is_on(state, 1)
    assert not counts_for_markers(state, 1)


def test_the_steadfast_may_rally_aboard_a_transport():
    state = riding(unit("Steadfast"), options=TODAY)
    marks.SHAKEN.set(state, 1)
    assert "rallied" in Run(state, *v.ROUND_STARTS.responses(state), dice=[4]).log


def test_a_unit_that_a_melee_has_shaken_does_not_hit_and_run():
    run = charge(unit("Fear(1)"), unit("Hit & Run Fighter"), [1, 1], until=())
    assert marks.SHAKEN.is_on(run.state, 1)
    assert not run.asked("reposition")


def test_a_shaken_unit_cannot_delay():
    state = table([(unit("Delayed Action"), 30, 30)], [(unit(), 30, 10), (unit(), 40, 10)], options=TODAY)
    assert v.CHOOSING.responses(state, 0)
    marks.SHAKEN.set(state, 0)
    assert not v.CHOOSING.responses(state, 0)


def test_the_log_tells_when_a_unit_with_counter_does_not_strike():
    state = facing(unit(), unit(weapon="A1, Counter"), 3)
    assert "did not strike back" in Run(state, Charge(0, 1), reply="decline", dice=[1]).log


@pytest.mark.parametrize(("edition", "rolls_off"), [("classic", True), ("3.4", False), ("3.5", False)])
def test_ambush_promises_a_roll_off_only_where_there_is_one(edition, rolls_off):
    rules = rules_under("age-of-fantasy", [], edition)
    assert ("roll-off" in rules.rule("Ambush").text) == rules.numbers.reserves_roll_off == rolls_off


OOZES = """
rules = "age-of-fantasy"
edition = "3.5"

[[unit]]
name = "Oozes"
models = 2
quality = 4
defense = 4
special = ["{}"]
weapons = [{{ name = "Spit", range = 24, count = 1 }}]

[[unit]]
name = "Oozeling"
quality = 5
defense = 6
spawned_by = "Oozes"
"""


@pytest.mark.parametrize(("rule", "step", "dice"), [("Split", Shoot(2), [4, 1]), ("Spawn", ChooseAction(0), [])])
def test_a_brood_comes_from_the_last_model_and_not_from_where_the_first_fell(rule, step, dice):
    army = read_army(OOZES.format(rule))
    state = opening_state(army, army, "three-bridges", seed=0)
    state.set_terrain([])
    state.update(zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    state.place([0, 1, 3, 4], [at(20, 30), at(21.1, 30), at(30, 15), at(31.1, 15)])
    Run(state, Shoot(2), dice=[4, 1], casualties=Picked((0,)))
    state.place([1], [at(40, 30)])
    run = Run(state, step, dice=dice, action=["spawn-1"])
    assert "Oozeling came forth" in run.log
    assert travelled(state, 2, 40, 30) < 7
