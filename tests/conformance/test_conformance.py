import dataclasses
from itertools import islice

import pytest

from tests import sizes
from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.conformance import ConformanceError, check_ruleset, matches, refereeing
from wartable.conformance import dice as dice_check
from wartable.conformance.findings import Findings
from wartable.conformance.refereeing import referee
from wartable.dice.mechanic import successes
from wartable.dice.solver import solve
from wartable.engine.prompts import Choose
from wartable.engine.rules import SUPPLIED, Rule
from wartable.engine.steps import Step
from wartable.rulesets import all_rulesets, find_ruleset

ONLY_WITH_HOUSE_RULES = ("Shooting into combat", "Hero", "Monster")
EVERY_SET = pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)


@pytest.mark.long
@EVERY_SET
def test_the_rule_set_conforms(ruleset):
    assert check_ruleset(ruleset).battles >= 24


@sizes.battles(long=18, soak=200)
@EVERY_SET
def test_random_battles_end(ruleset, battles):
    findings = Findings()
    for seed, (red, blue, scenario) in enumerate(islice(matches(ruleset), battles), start=1000):
        referee(opening_state(red, blue, scenario, seed=seed), ("random", "random"), seed, findings)
    assert findings.battles == battles


class Endless(Step, frozen=True):
    def run(self, play):
        return (self,)


class Silent(Step, frozen=True):
    def run(self, play):
        return ()


class Unanswerable(Step, frozen=True):
    def run(self, play):
        play.ask(Choose(side="red", topic="", title="Well?", choices=[]))


class Misplacing(Step, frozen=True):
    points: tuple

    def run(self, play):
        play.state.place([0, 1], self.points)
        return (Silent(),)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Endless(), "has not ended"),
        (Silent(), "no result"),
        (Unanswerable(), "no candidate"),
        (Misplacing(((5000, 5000), (5100, 5000))), "overlaps"),
        (Misplacing(((100, 5000), (9000, 5000))), "off the table"),
    ],
)
def test_the_referee_catches_a_broken_step(step, message, monkeypatch):
    monkeypatch.setattr(refereeing, "MOST_STEPS", 100)
    state = opening_state(load_army("highmark-750"), load_army("highmark-750"), seed=1)
    state.agenda = [step]
    with pytest.raises(ConformanceError, match=f"seed 1.*{message}"):
        referee(state, ("random", "random"), 1, Findings())


def test_the_kit_catches_a_rule_that_does_nothing():
    ruleset = all_rulesets()[0]
    padded = dataclasses.replace(ruleset, rules=(*ruleset.rules, Rule("Ornament", text="", basis=SUPPLIED)))
    with pytest.raises(ConformanceError, match=r"never took effect.*Ornament"):
        check_ruleset(padded, battles=1)


def test_the_kit_catches_a_solver_that_disagrees(monkeypatch):
    monkeypatch.setattr(dice_check, "solve", lambda _: solve(successes("hit", 3, 5)))
    with pytest.raises(ConformanceError, match="disagree"):
        dice_check.check_agreement([successes("hit", 3, 4)])


@pytest.mark.long
def test_age_of_sigmar_conforms_with_its_house_rules_off(monkeypatch):
    # The questions about odds choose their own options, so these would be the very ones that the whole set is asked.
    monkeypatch.setattr("wartable.conformance.check_play_against_odds", lambda _: 0)
    off = dict.fromkeys(("house-charges", "house-initiative", "house-leadership"), "off")
    ruleset = find_ruleset("age-of-sigmar")
    standard = dataclasses.replace(ruleset, rules=[r for r in ruleset.rules if r.name not in ONLY_WITH_HOUSE_RULES])
    assert check_ruleset(standard, 12, off).cited["Battleshock"]
