from dataclasses import replace
from itertools import permutations

from wartable.engine.events import word
from wartable.engine.modifiers import Reckoner, bearer, reckon
from wartable.engine.rules import PENALTY, RATING, SUPPLIED, Condition, Hook, NumberedCondition, Rule, always, when

AIM = Hook("aim", "{:+} aim")
attacked = Condition("attacked", lambda _: True, defending=True)


def rule(name, effect):
    return Rule(name, text="", basis=SUPPLIED, effects=[effect])


def having(*rules):
    return bearer(tuple((each, None) for each in rules))


def test_stages_apply_in_order_however_the_rules_are_listed():
    rules = [rule("Cap", always.at_most(AIM, 6)), rule("Add", always.add(AIM, 2)), rule("Set", always.replace(AIM, 5))]
    for order in permutations(rules):
        value, reasons = reckon(AIM, 0, None, having(*order))
        assert (value, [reason.rule for reason in reasons]) == (6, ["Set", "Add", "Cap"])


def test_a_cancel_works_by_tag_and_says_what_it_ignored():
    attacker = having(rule("Steady", always.cancel(AIM, PENALTY)), rule("Keen", always.add(AIM, 1)))
    value, reasons = reckon(AIM, 0, None, attacker, having(rule("Hidden", when(attacked).add(AIM, -2))))
    assert (value, list(map(str, reasons))) == (1, ["Keen: +1 aim", "Steady: ignores Hidden"])


def test_a_defensive_rule_does_not_touch_its_bearers_own_attacks():
    assert reckon(AIM, 0, None, having(rule("Hidden", when(attacked).add(AIM, -2)))).value == 0


def test_copies_do_not_stack_but_ratings_add():
    keen, rated = rule("Keen", always.add(AIM, 1)), rule("Rated", always.add(AIM, RATING))
    assert reckon(AIM, 0, None, bearer(((keen, None), (keen, None), (rated, 2), (rated, 3)))).value == 6


def test_a_name_is_never_taken_for_a_template():
    assert word("{unit} rolled {n:die} at {gap:in}", unit="{n}", n=2, gap=7200) == "{n} rolled 2 dice at 7.2 in"


def test_of_two_ratings_that_are_rolls_to_beat_the_better_counts():
    armour = Hook("armour", "{}+", best=min)
    plated = rule("Plated", always.replace(armour, RATING))
    assert reckon(armour, 6, None, bearer(((plated, 5), (plated, 3)))).value == 3


shooting = Condition("shooting", lambda now: now["doing"] == "shooting")
far = NumberedCondition("far", lambda now, gap: now["gap"] > gap, needs="over {} in")
charging = Condition("charging", lambda now: False, needs="a charge", arises=lambda now: now["doing"] == "melee")


def told(situation, *bearers):
    ask = Reckoner(situation, *bearers)
    ask(AIM)
    return [(str(reason), reason.applied) for reason in ask.reasons]


def test_a_rule_whose_condition_failed_says_what_it_needs():
    keen = having(rule("Keen", when(shooting, far(12)).add(AIM, 1)), rule("Wild", when(charging).add(AIM, 1)))
    assert told({"doing": "shooting", "gap": 12}, keen) == [("Keen: needs over 12 in", False)]
    assert told({"doing": "shooting", "gap": 13}, keen) == [("Keen: +1 aim", True)]
    assert told({"doing": "melee", "gap": 0}, keen) == [("Wild: needs a charge", False)]


def test_a_rule_that_too_few_models_have_says_so():
    hidden = replace(rule("Hidden", when(attacked).add(AIM, -1)), shared="all")
    target = bearer((), short_of=((hidden, None),))
    assert told(None, having(), target) == [("Hidden: needs all of the models to have it", False)]
    assert told(None, target) == []
