import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import BOW, facing, table, unit
from tests.staging import Run, at, box, drawn
from wartable.engine.army import Special
from wartable.engine.records import Lasting
from wartable.rulesets.age_of_fantasy.actions import Advance, Hold, action_move, actions
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.shooting import Shoot, volleys
from wartable.rulesets.age_of_fantasy.spells.casters import points
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.spells.grimoire import common_spells
from wartable.rulesets.age_of_fantasy.spells.spell_points import GainSpellPoints
from wartable.toolkit.lasting import UNTIL_USED, bestow

WIZARD = unit("Caster(3)", name="Wizard")
TROLLS = unit("Tough(3)", models=5)


def cast(state, name, dice, **answers):
    index = [spell.name for spell in common_spells(state.ruleset)].index(name)
    return Run(state, GainSpellPoints(), Cast(0, index), dice=dice, **answers)


def castable(state):
    return [choice.label.removeprefix("Cast ") for choice in actions(state, 0) if choice.key.startswith("cast")]


def test_spell_points_build_up_to_six_even_off_the_table():
    state = table([unit("Caster(4)")], [unit()])
    Run(state, GainSpellPoints(), GainSpellPoints())
    assert points(state, 0) == 6


def test_a_failed_spell_is_paid_for_and_cannot_be_tried_again():
    state = facing(WIZARD, TROLLS, 10)
    assert "failed" in cast(state, "Ember Dart", [3]).log
    assert castable(state) == ["Quickening", "Thorn Spear", "Witchfog"]


def test_a_spell_needs_range_and_sight():
    for state in (facing(WIZARD, TROLLS, 18.1), facing(WIZARD, TROLLS, 10, terrain=[box(20, 14, 50, 16, "blocking")])):
        Run(state, GainSpellPoints())
        assert castable(state) == ["Quickening", "Oakskin"]


def test_a_caster_may_cast_after_moving():
    state = facing(WIZARD, TROLLS, 20)
    run = Run(
        state,
        GainSpellPoints(),
        Advance(0),
        move=lambda p: p.plan(at(0, -6)),
        spell=["cast-0-0", "none"],
        dice=[4, 1, 1],
    )
    assert run.wounds_lost(1) == 2


@pytest.mark.parametrize(
    ("name", "dice", "block", "wounds"),
    [("Ember Dart", [4, 3, 4], "4+", 1), ("Thorn Spear", [4, 5], "6", 3), ("Skyfire", [4, 1, 2, 3, 4, 5, 6], "5+", 4)],
)
def test_spell_hits_are_blocked_with_no_cover(name, dice, block, wounds):
    spell = cast(facing(WIZARD, TROLLS, 10, terrain=[box(20, 5, 50, 12, "cover")]), name, dice)
    assert (spell.needs("block"), spell.wounds_lost(1)) == ([block], wounds)


def test_both_sides_bid_blind_and_only_from_eighteen_inches():
    helper = unit("Caster(1)")
    state = table([(WIZARD, 30, 30), (helper, 35, 30)], [(helper, 30, 20), (helper, 60, 5)])
    spell = cast(state, "Ember Dart", [2], small_bid="give")
    assert [prompt.side for prompt in spell.asked("small-bid")] == ["red", "red", "blue"]
    assert spell.needs("cast") == ["3+"]
    assert [points(state, figure.id) for figure in state.figures] == [1, 0, 0, 1]
    assert "50%" in spell.asked("small-bid")[2].choices[0].note, "blue is not told of red's bids"


def test_quickening_lengthens_one_move():
    state = facing(WIZARD, TROLLS, 20)
    cast(state, "Quickening", [4])
    assert "advanced 9 in" in Run(state, Advance(0), move=lambda p: p.plan(at(20, 0)), spell="none").log
    assert drawn(action_move, state, 0, "advance").reach == 6000


def test_witchfog_shortens_and_spoils_one_volley_unless_it_is_locked_on():
    state = table(
        [(WIZARD, 30, 26)],
        [(unit(weapon='18", A1'), 30, 10), (unit(weapon='18", A1, Lock-On'), 33, 10), (unit(weapon=BOW), 27, 10)],
    )
    cast(state, "Witchfog", [4])
    assert not volleys(state, 1)
    assert volleys(state, 2)
    cast(state, "Witchfog", [4], spell_target=["unit-3", "none"])
    assert Run(state, Shoot(3), Shoot(3), dice=[1, 1]).needs("hit") == ["5+", "4+"]


def test_oakskin_helps_against_one_attack():
    state = facing(WIZARD, unit(weapon=BOW), 10)
    cast(state, "Oakskin", [4])
    assert Run(state, Shoot(1), Shoot(1), dice=[4, 6, 4, 6]).needs("block") == ["3+", "4+"]


def test_an_army_may_bring_its_own_spells():
    state = facing(WIZARD, unit(weapon=BOW), 10)
    veil = Spell("Veil", cost=1, friendly=True, grants=Special("Stealth"))
    state.setup.armies["red"] = replace(state.setup.armies["red"], spells=(veil,))
    assert Run(state, GainSpellPoints(), Cast(0, 0), Shoot(1), dice=[4, 1]).needs("hit") == ["5+"]


def test_an_attack_does_not_use_up_the_attackers_own_oakskin():
    state = facing(unit(weapon=BOW), unit(), 10)
    for each in (0, 1):
        bestow(state, Lasting(each, "Oakskin", "Oakskin", UNTIL_USED))
    Run(state, Shoot(0), dice=[4, 6])
    assert [effect.unit for effect in state.affairs.lasting] == [0]


@pytest.mark.parametrize(("rule", "step", "dice"), [("Immobile", Hold(0), []), ("Banner", CheckMorale(0), [3])])
def test_a_granted_rule_is_gone_once_it_has_mattered(rule, step, dice):
    state = facing(unit(), unit(), 10)
    bestow(state, Lasting(0, rule, "A spell", UNTIL_USED))
    assert rule in Run(state, step, dice=dice).log
    assert not state.affairs.lasting
