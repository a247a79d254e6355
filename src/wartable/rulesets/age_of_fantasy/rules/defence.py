"""Rules that keep a unit alive and on the table. By R6, most work only if every model has them."""

from wartable.engine.rules import RATING, STATED, Rule, always, interpreted, when
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.rules.core import EVERY_MODEL

ENTRENCHED = Rule(
    "Entrenched",
    text="Shots from beyond 12 in are at -2 to hit, for as long as it does not move.",
    basis=STATED,
    clauses=[interpreted("A move counts against it until it next activates."), EVERY_MODEL],
    shared="all",
    effects=[when(v.being_shot, v.unmoved, v.from_over(12)).add(v.TO_HIT, -2)],
)
FEARLESS = Rule(
    "Fearless",
    text="After failing a morale test, it rolls one more die and holds on a 4+.",
    basis=STATED,
    clauses=[interpreted("No modifier counts for that die, and a Shaken unit gets it too."), EVERY_MODEL],
    shared="all",
    effects=[always.replace(v.SECOND_CHANCE_ON, 4)],
)
REGENERATION = Rule(
    "Regeneration",
    text="Every wound gets a die of its own, and a 5+ cancels it. Poison and Rending make that harder.",
    basis=STATED,
    clauses=[EVERY_MODEL],
    shared="all",
    effects=[when(v.being_hurt).replace(v.REGENERATES_ON, 5)],
)
STEALTH = Rule(
    "Stealth",
    text="Shots at this unit take -1 to hit.",
    basis=STATED,
    clauses=[EVERY_MODEL],
    shared="all",
    effects=[when(v.being_shot).add(v.TO_HIT, -1)],
)
TOUGH = Rule(
    "Tough",
    text="It has X wounds. In a unit, models without Tough fall first, and a wounded model is finished off "
    "before another is hurt.",
    basis=STATED,
    rated=True,
    effects=[always.replace(v.WOUNDS, RATING)],
)
