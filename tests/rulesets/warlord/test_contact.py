"""Coming into contact and leaving it, and what a creature or a pack may have."""

import pytest

from tests.rulesets.warlord.arena import cast, creature, facing, figure, send, table, warband, wizard
from tests.staging import Run, at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.packs import read_pack
from wartable.rulesets.warlord import RULESET
from wartable.rulesets.warlord.melee import Melee


def test_long_reach_strikes_first_in_the_first_turn_of_the_battle():
    state = facing(figure("Long Reach"), figure())
    state.update(turn=1)
    assert Run(state, Melee(), dice=[1, 6]).lines[-1].text == "Figure was killed."


def test_two_who_frighten_each_other_both_check():
    terror = figure("Frightening Aspect")
    state = facing(terror, terror, gap=2)
    send(state, {0: (30, 27.25)}, dice=[6, 6])
    assert all("routed" in unit.marks for unit in state.units)


def test_friends_take_no_free_strike_at_an_enthralled_figure():
    state = table([(wizard("Mind Control"), 30, 30)], [(figure(), 30, 20), (figure(), 30, 19.25)])
    cast(state, "Mind Control", [1, 6], mind="unit-1")
    assert [line.text for line in send(state, {1: (30, 24)}).lines] == ["Red moved 1 figure."]


@pytest.mark.parametrize(("missile", "problems"), [(4, []), (0, ["Beast: Thrown needs a missile value."])])
def test_a_creature_may_have_a_thrown_weapon(missile, problems):
    assert RULESET.problems(RULESET, warband(creature("Thrown", missile=missile)), {}) == problems


def under_a_pack(effect, heading="rule"):
    pack = read_pack(f'rules = "warlord"\n[[{heading}]]\nname = "Stoic"\neffects = ["{effect}"]\n')
    bearer = figure("Stoic") if heading == "rule" else wizard("Stoic")
    return read_army(f'rules = "warlord"\n{bearer}', packs=[pack])


@pytest.mark.parametrize("heading", ["rule", "spell"])
@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("being-hit", "never-checks"),
        ("hit-from-the-front", "never-checks"),
        ("charged", "never-checks"),
        ("charged", "strikes-first"),
        ("charged", "crushes"),
        ("shooting", "missile-range +6"),
    ],
)
def test_an_effect_that_can_never_apply_loads_with_a_notice(heading, condition, change):
    [notice] = under_a_pack(f"if {condition}: {change}", heading).notices
    assert notice.startswith(f"Stoic never changes {change.split()[0]}, because {condition} does not hold then.")


@pytest.mark.parametrize("effect", ["never-checks", "if not charged: never-checks", "if being-hit: to-hit -1"])
def test_an_effect_that_can_apply_gets_no_notice(effect):
    assert not under_a_pack(effect).notices


@pytest.mark.parametrize("condition", ["being-hit", "hit-from-the-front", "charged"])
def test_a_figure_that_never_checks_only_in_an_attack_still_checks(condition):
    state = opening_state(under_a_pack(f"if {condition}: never-checks"), warband(creature()), seed=0)
    state.update(turn=2)
    state.place([0, 1], [at(30, 30), at(30, 27)])
    assert "Figure routed." in send(state, {0: (30, 27)}, dice=[6]).log
