"""The tactician uses each spell and ability, in a position that calls for it."""

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import BOW, unit
from tests.rulesets.age_of_fantasy.editions import V36
from tests.rulesets.age_of_fantasy.spellbook import knowing
from tests.staging import Run, at
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.army import Special
from wartable.engine.position import play_out
from wartable.engine.records import Marker
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import ChooseAction, Hold
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.rules.comebacks import Redeploy
from wartable.rulesets.age_of_fantasy.rules.manoeuvres import Vanguard
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import OfferSpells
from wartable.rulesets.age_of_fantasy.spells.grimoire import common_spells
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation

RULES = rules_under("age-of-fantasy", [], "3.6")
ARMS = ['12", A6', "A6"]
GIANT = unit("Caster(1), Tough(18)", name="Giant", weapon=ARMS)
POWERS = [rule for rule in RULES.rules if getattr(rule, "spell", None) and rule.kind != "spell"]
CHARGE_MAKERS = ("Quickening", "Speed Buff", "Great Musician")


def cast_by_the_tactician(state):
    """The label of what it picks."""
    [prompt] = Run(state, OfferSpells(0), spell="none").prompts
    key = tactician(state, prompt, None).answer.key
    return next(choice.label for choice in prompt.choices if choice.key == key)


@pytest.mark.parametrize("spell", common_spells(RULES), ids=lambda spell: spell.name)
def test_it_casts_each_common_spell(spell):
    gap = 14 if spell.name in CHARGE_MAKERS else 10
    witch = unit("Caster(1), Tough(30)", weapon=["A24"])
    state = knowing(spell, [(witch, 30, 11 + gap)], [(unit("Tough(18)", weapon="A24"), 30, 10)], points=spell.cost)
    assert cast_by_the_tactician(state) == f"Cast {spell.name}"


@pytest.mark.parametrize("rule", POWERS, ids=lambda rule: rule.name)
def test_it_uses_each_power(rule):
    """A hurt hero who has whatever the power boosts, near an enemy caster who stands on the objective."""
    boosted = RULES.rule(rule.spell.grants.name).needs if rule.spell.grants else ""
    hero = unit(f"{rule.name}, Caster(1), Tough(18), {boosted}", weapon=ARMS)
    state = V36.table([(hero, 30, 16)], [(GIANT, 30, 10)])
    state.update(markers=(Marker(at(30, 9), 3000),))
    state.wound(0, 2)
    marks.SPELL_POINTS.set(state, 1, to=2)
    assert cast_by_the_tactician(state) == f"Use {rule.name}"


@pytest.mark.parametrize(("weapons", "wanted"), [(["A24"], "in melee"), (['18", A24', "A1"], "when shooting")])
def test_of_two_boons_it_casts_the_one_that_the_unit_can_make_more_of(weapons, wanted):
    witch = unit("Caster(1), Tough(18)", weapon=['18", A1', *weapons])
    state = V36.facing(witch, GIANT, 10)
    spells = [
        Spell(when, cost=1, friendly=True, grants=Special(f"Enchantment(+1 to hit {when})"))
        for when in ("in melee", "when shooting")
    ]
    state.setup.armies["red"] = replace(state.setup.armies["red"], spells=tuple(spells))
    marks.SPELL_POINTS.set(state, 0, to=1)
    assert cast_by_the_tactician(state) == f"Cast {wanted}"


@pytest.mark.parametrize(("gap", "label"), [(14, "Cast Quickening"), (10, "No spell"), (17, "No spell")])
def test_in_the_last_round_it_quickens_only_a_unit_that_can_then_charge(gap, label):
    spell = RULES.rule("Quickening").spell
    state = knowing(spell, [(GIANT, 30, 11 + gap)], [(GIANT, 30, 10)])
    state.update(turn=4)
    assert cast_by_the_tactician(state) == label


def cited(state, *steps):
    """The rules that the log cites as the tactician plays some steps."""
    state.agenda = list(reversed(steps))
    events = play_out(state, SeededDice(1), {"red": tactician, "blue": tactician})
    return {reason.rule for event in events for reason in event.line().reasons if reason.applied}


LED = unit(models=5, hero=unit("Hero, Caster(3)", name="Witch"))
GUN = unit("Artillery", weapon='12", A24')
VOLLEY = '24", A24'


@pytest.mark.parametrize(
    ("rule", "own", "foe", "gap", "others"),
    [
        ("Teleport", unit("Teleport"), unit(), 17, []),
        ("Ethereal", unit("Ethereal"), unit(), 17, []),
        ("Bounding", unit("Bounding"), unit(), 17, []),
        ("Speed Feat", unit("Speed Feat, Tough(9)", weapon="A12"), unit(), 15.5, []),
        ("Piercing Feat", unit("Piercing Feat", weapon=VOLLEY), GIANT, 22, []),
        ("Versatile Attack", unit("Versatile Attack", weapon=BOW), unit(), 22, []),
        ("Piercing Target", unit("Piercing Target(1)", weapon=BOW), unit(), 10, []),
        ("Takedown", unit(weapon=f"{BOW}, Takedown"), LED, 22, []),
        ("Strafing", unit("Flying", weapon='12", A6, Strafing'), unit(), 3, []),
        ("Re-Position Artillery", unit("Re-Position Artillery"), GIANT, 19, [(GUN, 33, 30)]),
        ("Ambush Re-Deployment", unit("Ambush Re-Deployment"), unit(), 34, []),
    ],
)
def test_it_uses_an_ability_in_its_activation(rule, own, foe, gap, others):
    state = V36.table([(own, 30, 11 + gap), *others], [(foe, 30, 10)])
    state.update(turn=2, markers=(Marker(at(30, 7), 3000),))
    assert rule in cited(state, Activate(0), EndActivation(0))


@pytest.mark.parametrize(
    ("rule", "step"),
    [
        ("Hit & Run", Hold(0)),
        ("Vanguard", Vanguard(0)),
        ("Protection Feat", Shoot(1)),
        ("Re-Deployment", Redeploy("red", (1, 0))),
    ],
    ids=str,
)
def test_it_uses_an_ability_at_its_own_moment(rule, step):
    state = V36.facing(unit(rule, weapon=VOLLEY), unit("Tough(18)", weapon=['12", A1', "A24"]), 10)
    assert rule in cited(state, step)


def test_it_casts_through_a_conduit_that_is_nearer():
    conduit = unit("Spell Conduit", name="Idol")
    state = V36.table([(unit("Caster(3)"), 30, 34), (conduit, 30, 24)], [(GIANT, 30, 10)])
    marks.SPELL_POINTS.set(state, 0, to=3)
    assert cast_by_the_tactician(state).endswith("through Idol")


def test_it_boards_a_transport_when_the_objectives_are_far():
    state = V36.table([(unit(), 30, 44), (unit("Transport(6)"), 30, 40)], [(unit(), 60, 4)])
    state.update(markers=(Marker(at(30, 10), 3000),))
    Run(state, ChooseAction(0), action=lambda prompt: tactician(state, prompt, None).answer)
    assert state.status(0) == v.ABOARD
