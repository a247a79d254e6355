"""Rules that are granted for one use."""

from contextlib import suppress
from itertools import product

import pytest

from tests.rulesets.age_of_fantasy import arena
from tests.rulesets.age_of_fantasy.arena import BOW, unit
from tests.staging import Run, at, box
from wartable import ArmyError
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice
from wartable.engine.army import Special
from wartable.engine.position import play_out
from wartable.engine.records import Lasting
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy.actions import Advance, Charge, Hold, Rush
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.rules.gains import NoteGround
from wartable.rulesets.age_of_fantasy.rules.manoeuvres import Recover
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.spells.limits import check_spell
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation
from wartable.toolkit.lasting import UNTIL_USED, bestow

RULES = rules_under("age-of-fantasy", [], "3.5")
TWO_BOWS = unit("Tough(9)", weapon=[BOW, BOW, "A1"])


def granted(rule, to, red=TWO_BOWS, blue=TWO_BOWS, gap=10, until=UNTIL_USED, **particulars):
    state = arena.facing(red, blue, gap, options={"edition": "3.5"}, **particulars)
    bestow(state, Lasting(to, rule, "A spell", until, 2 if RULES.rule(rule).rated else None))
    return state


def test_granted_counter_attack_strikes_first_and_only_once():
    run = Run(granted("Counter-Attack", 1), Charge(0, 1), dice=[1, 1])
    assert [line.attack for line in run.lines if line.attack] == [(1, 0), (0, 1)]
    assert not run.state.affairs.lasting


@pytest.mark.parametrize("until", [UNTIL_USED, "until it is attacked"])
def test_a_grant_is_whole_for_the_volley_and_then_gone(until):
    state = granted("Guided", 0 if until == UNTIL_USED else 1, until=until)
    assert Run(state, Shoot(0), Shoot(0), dice=[1] * 4).needs("hit") == ["3+", "3+", "4+", "4+"]


def test_a_defensive_grant_is_whole_for_the_melee():
    state = granted("Steeled", 0, blue=unit("Tough(9)", weapon=["A1, Counter", "A1"]))
    assert Run(state, Charge(0, 1), dice=[6, 6, 1, 6, 6]).needs("block") == ["3+", "3+"]
    assert not state.affairs.lasting


@pytest.mark.parametrize(
    ("rule", "idle", "used"), [("Steeled", [1, 1], [6, 6, 1]), ("Regeneration", [6, 6, 1], [6, 1, 1, 1])]
)
def test_a_defensive_grant_is_kept_until_its_dice_are_rolled(rule, idle, used):
    state = granted(rule, 1)
    assert Run(state, Shoot(0), dice=idle).state.affairs.lasting
    assert not Run(state, Shoot(0), dice=used).state.affairs.lasting


def test_a_grant_that_is_ignored_or_unmet_or_the_other_sides_is_kept():
    ignored = granted("Stealth", 1, red=unit(weapon=f"{BOW}, Lock-On"))
    unmet = granted("Stealth", 1, red=unit(weapon=BOW), gap=5)
    shooters = granted("Stealth", 0, red=unit(weapon=BOW), blue=unit("Stealth"))
    for state in (ignored, unmet, shooters):
        assert "Stealth" in Run(state, Shoot(0), dice=[1]).log
        assert state.affairs.lasting


def grantable():
    for rule in (rule for rule in RULES.listed_rules if rule.kind != "core" and (rule.effects or not rule.includes)):
        with suppress(ArmyError):
            check_spell(RULES, Spell("A spell", 1, friendly=True, grants=Special(rule.name)))
            yield rule


ONLY_IN_DEPLOYMENT = ("Vanguard", "Drakesworn", "Infiltrate")
ALSO_NEEDS = {
    "Swift": "Slow",
    "Quick Readjustment": "Indirect",
    "Crossing Attack": "Flying",
    "Retreating Strike": "Fear(30)",  # or it may lose the melee, and be too Shaken to strike
}
ROUGH = [box(20, 19, 40, 20, "difficult", "dangerous", "cover"), box(20, 9, 40, 11, "cover")]
TRIALS = [
    (Charge(0, 1),),
    (Charge(1, 0),),
    (Shoot(1),),
    (Hold(0),),
    (Advance(0),),
    (Rush(0),),
    (CheckMorale(0, attacked=True),) * 9,
    (Activate(0),),
    (Recover(0),),
    (Activate(0), Shoot(1)),
    (Shoot(1), Activate(0)),
    (NoteGround(0), Advance(0)),
    (NoteGround(0), Shoot(1)),
    (Cast(1, 5),) * 5,
]


def onward(state, prompt, luck):
    if prompt.topic in ("move", "reposition"):
        return Advice(prompt.plan(at(0, -3 if prompt.reach < 12_000 else -14)))
    picks = [answer for answer in prompt.candidates() if getattr(answer, "key", "").startswith(("figure", "blink"))]
    return Advice(picks[0] if picks else next(prompt.candidates()))


@pytest.mark.parametrize("rule", [r for r in grantable() if r.name not in ONLY_IN_DEPLOYMENT], ids=lambda r: r.name)
def test_every_rule_that_can_be_granted_is_spent_by_something(rule):
    own = ALSO_NEEDS.get(rule.name, rule.needs or "Strider")
    red = unit(f"Tough(30), {own}", weapon=['24", A12', "A12"], quality=5)
    blue = unit(
        "Tough(30), Stealth, Regeneration, Impact(1), Caster(1)", weapon=['24", A12, AP(1)', "A12"], models=2, defense=3
    )
    for seed, (gap, steps) in enumerate(product((9.5, 5), TRIALS)):
        state = granted(
            rule.name, 0, red, blue, gap, terrain=ROUGH if steps[0] in (Hold(0), Advance(0), NoteGround(0)) else ()
        )
        state.mark_figure(1, spell_points=15)
        state.agenda = [EndActivation(0), *reversed(steps)]
        play_out(state, SeededDice(seed), {"red": onward, "blue": onward})
        kept = [effect for effect in state.affairs.lasting if effect.source == "A spell"]
        if not kept:
            return
        assert kept[0].until == UNTIL_USED
    pytest.fail("nothing spent it")
