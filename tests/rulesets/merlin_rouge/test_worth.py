"""The tactician values a unit by what it can do."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rulesets.merlin_rouge.arena import facing, resolve, unit
from wartable.armies.loading import bundled_army
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.rulesets.merlin_rouge.tactics.evaluation import strength

LEVY = unit("Levy", models=4)


@pytest.mark.parametrize(
    ("plain", "better"),
    [
        (LEVY, unit("Levy", models=5)),
        (LEVY, unit("Levy", "Master Combatant", 4)),
        (LEVY, unit("Levy", "Heavily Armoured", 4)),
        (LEVY, unit("Levy", "Agile", 4)),
        (LEVY, unit("Levy", "Breathe Fire", 4)),
        (unit("Solo"), unit("Solo", weapon="Bow")),
        (unit("Solo", "Magical(2)", spells=["Blind"]), unit("Solo", "Magical(6)", spells=["Blind"])),
    ],
    ids=["numbers", "blows", "armour", "speed", "fire", "range", "magic"],
)
def test_a_unit_that_can_do_more_is_worth_more(plain, better):
    state = facing(plain, better, 10)
    assert 0 < strength(state, 0) < strength(state, 1)


def test_a_rule_that_a_unit_cannot_use_adds_nothing_to_its_worth():
    state = facing(LEVY, unit("Levy", "Master Archer", 4), 10)
    assert strength(state, 0) == strength(state, 1)


def test_a_passing_spell_adds_nothing_to_a_units_worth():
    state = facing(LEVY, LEVY, 10)
    resolve(state, "Protect", 3, 0)
    assert strength(state, 0) == strength(state, 1)


def test_strength_falls_with_each_wound_to_nothing():
    state = facing(unit("Lord"), LEVY, 10)
    found = [strength(state, 0)]
    for _ in range(3):
        state.wound(0, 1)
        found.append(strength(state, 0))
    assert found[0] > found[1] > found[2] > found[3] == 0


def test_prices_do_not_sway_a_battle_that_is_not_for_points():
    """It may end sooner, since an army still breaks when it has lost two thirds of its points."""

    def story(seed):
        random = Random(seed)
        armies = []
        for army in map(bundled_army, ("kings-muster", "wildwood-circle")):
            units = [replace(each, points=random.randint(1, 300)) for each in army.units]
            armies.append(replace(army, units=tuple(units)))
        state = opening_state(*armies, "force-the-pass", seed=1)
        events = play_out(state, SeededDice(1), {"red": tactician, "blue": tactician})
        return [army.points for army in state.setup.armies.values()], [str(event.line()) for event in events]

    (prices, log), (other_prices, other_log) = story(1), story(2)
    assert prices != other_prices
    shared = min(len(log), len(other_log)) - 2
    assert shared > 200
    assert log[:shared] == other_log[:shared]
