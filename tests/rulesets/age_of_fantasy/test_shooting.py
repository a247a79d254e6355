import pytest

from tests.rulesets.age_of_fantasy.arena import BOW, facing, shoot, table, unit
from tests.staging import Run, box
from wartable.engine.answers import Picked
from wartable.rulesets.age_of_fantasy.actions import Advance, Hold
from wartable.rulesets.age_of_fantasy.attack_odds import losses
from wartable.rulesets.age_of_fantasy.shooting import Shoot, volleys
from wartable.rulesets.age_of_fantasy.units import troop

ARCHER = unit(weapon=BOW)
FIVE = unit(models=5)


def advance(shift):
    return lambda prompt: prompt.plan(shift)


def test_a_hit_that_is_not_blocked_removes_a_model():
    volley = shoot(unit(weapon='24", A3'), FIVE, dice=[3, 4, 6, 3, 4])
    assert volley.models(1) == 4
    assert "3 attacks, 1 wound. [hit 4+: 3 4 6] [block 4+: 3 4]" in volley.log


@pytest.mark.parametrize(
    ("attacker", "target", "gap", "hit", "block", "explained"),
    [
        (unit(weapon=f"{BOW}, AP(1)"), FIVE, 10, "4+", "5+", "AP(1): -1 to block"),
        (unit(weapon=f"{BOW}, Reliable"), FIVE, 10, "2+", "4+", "Reliable: Quality 2+"),
        (unit(weapon=f"{BOW}, Reliable"), unit("Stealth"), 3, "3+", "4+", "Stealth: -1 to hit"),
        (unit("Sergeant", weapon=BOW), FIVE, 10, "3+", "4+", "Sergeant: +1 to hit"),
        (ARCHER, unit("Entrenched"), 12.1, "6", "4+", "Entrenched: -2 to hit"),
        (ARCHER, unit("Entrenched"), 12, "4+", "4+", ""),
        (unit(weapon=f"{BOW}, Lock-On"), unit("Entrenched, Stealth"), 18, "4+", "4+", "Lock-On: ignores Stealth"),
        (unit(weapon=f"{BOW}, Rending, AP(1)"), unit(defense=2), 10, "4+", "6", "Rending: 6s to hit have AP(4)"),
        (ARCHER, unit("Stealth", models=2, hero=unit("Hero", name="Chief")), 10, "4+", "4+", ""),
    ],
)
def test_rules_change_what_the_dice_need(attacker, target, gap, hit, block, explained):
    volley = shoot(attacker, target, dice=[6, 6], gap=gap)
    assert (volley.needs("hit"), volley.needs("block")) == ([hit], [block])
    assert explained in volley.log


def test_entrenched_is_lost_by_moving():
    state = facing(ARCHER, unit("Entrenched"), 18)
    volley = Run(state, Advance(1), Shoot(0), dice=[1], move=advance((1000, 0)))
    assert volley.needs("hit") == ["4+"]


def test_relentless_works_only_when_still():
    archer = unit("Relentless", weapon=BOW)
    assert Run(facing(archer, FIVE, 10), Hold(0), dice=[6, 1, 1]).models(1) == 3
    assert Run(facing(archer, FIVE, 10), Advance(0), dice=[6, 1], move=advance((0, -1000))).models(1) == 4


def test_poison_rolls_a_six_to_block_again_only_once():
    volley = shoot(unit(weapon='24", A2, Poison'), FIVE, dice=[4, 4, 6, 6, 6, 3])
    assert volley.models(1) == 4


@pytest.mark.parametrize(
    ("rules", "need"), [("", "5+"), (", Poison", "6"), (", Rending", "6"), (", Poison, Rending", "6")]
)
def test_regeneration(rules, need):
    volley = shoot(unit(weapon=BOW + rules), unit("Regeneration"), dice=[4, 1, 5])
    assert volley.needs("regenerate") == [need]
    assert volley.models(1) == (need == "5+")


def test_the_log_shows_blast_hits_being_cut():
    volley = shoot(unit(weapon='24", A2, Blast(3)'), FIVE, dice=[4, 5, 6, 6, 6, 6, 1])
    assert "6 hits cut to 5, one for each model" in volley.log


def test_deadly_goes_first_and_does_not_spill():
    volley = shoot(unit(weapon=[BOW, f"{BOW}, Deadly(6)"]), unit("Tough(3)", models=3), dice=[4, 1, 4, 1])
    assert (volley.models(1), volley.wounds_lost(1)) == (2, 4)


def test_the_wounded_tough_model_is_finished_first_in_play_and_in_the_odds():
    state = facing(unit(weapon='24", A2'), unit("Tough(3)", models=3), 10)
    state.wound(2, 2)
    [[volley]] = volleys(state, 0).values()
    assert troop(state, 1).track.kill_chances(losses(troop(state, 1), volley.attacks(state)))[1] == pytest.approx(
        7 / 16
    )
    Run(state, Shoot(0), dice=[4, 4, 1, 1])
    assert state.figures[2].wounds == 0
    assert sorted(state.figures[figure].wounds for figure in state.units[1].figures) == [2, 3]


def test_a_hero_blocks_with_the_unit_and_falls_last():
    led = unit(models=2, defense=6, hero=unit("Hero, Tough(3)", name="Chief", defense=2))
    state = facing(unit(weapon='24", A3'), led, 10)
    volley = Run(state, Shoot(0), Shoot(0), dice=[4, 4, 4, 5, 5, 5, 4, 1, 1, 2])
    assert volley.needs("block") == ["6", "2+"]
    assert [(state.figures[f].name, state.figures[f].wounds) for f in state.units[1].figures] == [("Chief", 2)]


def test_a_sniper_singles_out_a_model_which_defends_alone():
    led = unit(models=4, defense=2, hero=unit("Hero", name="Chief", defense=5))
    volley = Run(facing(unit(weapon=f"{BOW}, Sniper", quality=6), led, 10), Shoot(0), dice=[2, 4], victim="figure-1")
    assert (volley.needs("hit"), volley.needs("block")) == (["2+"], ["5+"])
    assert volley.state.figures[1].status == "gone"


def test_each_model_needs_its_own_range():
    volley = Run(table([(unit(weapon='6", A1', models=5), 30, 17)], [(unit(), 30, 10)]), Shoot(0), dice=[1])
    assert "1 attack," in volley.log


@pytest.mark.parametrize(
    ("between", "seen"),
    [
        (box(25, 14, 35, 16, "blocking"), False),
        (box(25, 14, 35, 16, "dense"), False),
        (box(25, 8, 35, 16, "dense"), True),
    ],
)
def test_terrain_blocks_sight_but_woods_are_seen_into(between, seen):
    assert bool(volleys(facing(ARCHER, unit(), 10, terrain=[between]), 0)) == seen


def test_a_friend_blocks_sight_unless_the_shooter_is_on_a_hill():
    units = [(ARCHER, 30, 30), (unit(models=5), 28, 20)], [(unit(), 30, 10)]
    assert not volleys(table(*units), 0)
    assert volleys(table(*units, terrain=[box(28, 28, 32, 32, "vantage")]), 0)


@pytest.mark.parametrize(
    ("piece", "rule", "block"),
    [
        (box(25, 5, 40, 12, "cover"), "", "3+"),
        (box(25, 5, 31.7, 12, "cover"), "", "4+"),
        (box(25, 12, 40, 12.5, "cover"), "", "3+"),
        (box(25, 19.5, 40, 20, "cover"), "", "4+"),
        (box(25, 5, 40, 12, "cover"), ", Lock-On", "4+"),
        (box(25, 5, 40, 12, "cover"), ", Indirect", "3+"),
        (box(20, 14, 40, 16, "blocking"), ", Indirect", "4+"),
    ],
    ids=[
        "inside",
        "too few inside",
        "behind a wall",
        "the shooter's wall",
        "lock-on",
        "indirect inside",
        "indirect behind",
    ],
)
def test_cover(piece, rule, block):
    assert shoot(unit(weapon=BOW + rule), FIVE, dice=[4, 6], terrain=[piece]).needs("block") == [block]


def test_indirect_is_at_minus_one_after_moving():
    state = facing(unit(weapon=f"{BOW}, Indirect"), FIVE, 10)
    assert Run(state, Advance(0), dice=[1], move=advance((1000, 0))).needs("hit") == ["5+"]


def test_a_unit_splits_its_fire_between_at_most_two_targets():
    state = table([(unit(weapon=[BOW] * 3), 30, 20)], [(unit(), 20, 10), (unit(), 30, 10), (unit(), 40, 10)])
    volley = Run(state, Shoot(0), dice=[1, 1, 1], target=["unit-1", "unit-2", "unit-1"])
    assert volley.offered("target", 2) == ["unit-1", "unit-2", "none"]


def test_the_defender_picks_casualties_but_may_not_split_the_unit():
    refusals = []

    def pick(prompt):
        refusals.append(prompt.check(Picked((3,))))
        return Picked((1,))

    volley = Run(facing(ARCHER, FIVE, 10), Shoot(0), dice=[4, 1], casualties=pick)
    assert volley.asked("casualties")[0].side == "blue"
    assert refusals[0].rule == "Coherency"
    assert volley.state.units[1].figures == (2, 3, 4, 5)


def test_a_sniped_model_in_the_open_does_not_share_its_units_cover():
    led = unit(models=4, hero=unit("Hero", name="Chief"))
    state = facing(unit(weapon=f"{BOW}, Sniper"), led, 10, terrain=[box(30.55, 5, 40, 10.6, "cover")])
    volleys = Run(state, Shoot(0), Shoot(0), dice=[2, 6, 2, 6], victim=["unit", "figure-1"])
    assert volleys.needs("block") == ["3+", "4+"]
