"""Coming into contact and leaving it, and what a creature or a pack may have."""

import pytest

from tests.rulesets.warlord.arena import cast, creature, facing, figure, hero, send, table, warband, wizard
from tests.staging import Run, at, box
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.inspection import Barred
from wartable.engine.prompts import Refusal
from wartable.packs import read_pack
from wartable.rulesets.warlord import RULESET, marks
from wartable.rulesets.warlord.flying import TakeOff
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.morale import CheckMorale
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles
from wartable.rulesets.warlord.tactics import evaluation
from wartable.rulesets.warlord.tactics.tactician import TACTICIAN


def test_long_reach_strikes_first_in_the_first_turn_of_the_battle():
    state = facing(figure("Long Reach"), figure())
    state.update(turn=1)
    assert Run(state, Melee(), dice=[1, 6]).lines[-1].text == "Figure was killed."


def test_long_reach_in_an_old_contact_takes_a_new_target_if_its_own_falls_first():
    red = [(figure("Long Reach"), 29.25, 20), (figure("Long Reach"), 30.375, 20.649)]
    state = table(red, [(figure(), 30, 20), (figure(), 30.75, 20)])
    state.mark_unit(1, met_2=1, met_3=1)
    run = Run(state, Melee(), dice=[1, 6, 6, 6], strike="unit-2")
    assert [line.attack for line in run.lines if line.attack] == [(0, 2), (1, 3), (3, 1)]


def test_taking_off_into_contact_with_a_frightening_flyer_causes_a_check():
    state = facing(figure("Flying"), creature("Flying"))
    state.pose(1, aloft=True)
    assert "Figure routed." in Run(state, TakeOff(0), dice=[6]).log


def test_the_log_says_that_an_engaged_figure_cannot_rally():
    state = facing(figure(), figure())
    marks.ROUTED.set(state, 0, to=1)
    [line] = Run(state, CheckMorale()).lines
    assert line.text == "Figure could not rally."
    assert [reason.effect for reason in line.reasons] == ["needs to be out of contact"]


def test_the_log_says_that_an_engaged_creature_cannot_throw_lightning():
    [line] = Run(facing(creature("Lightning"), figure()), Missiles()).lines
    assert line.text == "Beast was too hard pressed for lightning."
    assert [(reason.rule, reason.applied) for reason in line.reasons] == [("Lightning", False)]


def test_the_log_says_that_a_teleport_found_no_room():
    state = facing(wizard("Teleportation"), figure(), 9, terrain=[box(0, 0, 99, 99, "impassable")])
    assert "Wizard found no room to appear, and stayed put." in cast(state, "Teleportation", [1, 1]).log


def test_a_target_behind_a_storm_is_barred_by_the_storm():
    blue = [(figure(name="Hidden"), 30, 20), (figure(), 38, 24)]
    state = table([(figure("Bow", missile=3), 30, 30)], blue, terrain=[box(29, 23, 31, 25, "storm")])
    [prompt] = Run(state, Missiles(), volley="pick", target="none").asked("target")
    [barred] = RULESET.inspector.barred(state, prompt)
    assert barred == Barred("Hidden", Refusal("A storm stops the shot.", "Evoke Storms"))


def with_a_thrall(own, enemy_at):
    """Red's figure 1, the dearest on the table, stands close before figure 0 and fights for blue's figure 2."""
    state = table([(own, 30, 30), (hero(), 30, 25)], [(figure(), *enemy_at)])
    state.hand_over(1, "blue")
    marks.MASTER.set(state, 1, to=2)
    return state


@pytest.mark.parametrize("order", ["nearest", "always-strongest"])
def test_an_order_to_shoot_passes_over_an_enthralled_friend(order):
    archer = figure("Bow", missile=3)
    run = Run(with_a_thrall(archer, (38, 22)), Missiles(), dice=[6], volley=order)
    assert [line.attack for line in run.lines] == [(0, 2)]
    assert not Run(with_a_thrall(archer, (30, 35)), Missiles(), volley=order).lines


def test_the_tactician_throws_no_lightning_at_an_enthralled_friend():
    state = with_a_thrall(creature("Lightning"), (38, 22))
    run = Run(state, Missiles(), dice=[6], power=lambda prompt: TACTICIAN["power"](state, prompt).answer)
    assert [line.attack for line in run.lines] == [(0, 2)]


def test_the_tactician_neither_hunts_an_enthralled_friend_nor_gains_by_its_fright():
    state = with_a_thrall(creature(), (50, 30))
    assert evaluation.fright(state, "red", [1]) < 0
    Run(state, MoveFigures("red"), move=lambda prompt: TACTICIAN["move"](state, prompt).answer)
    assert state.figures[0].at[0] > at(33, 30)[0]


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
