"""Rules that make a model fiercer."""

from wartable.engine.rules import RATING, STATED, Rule, always, when
from wartable.rulesets.age_of_fantasy import vocabulary as v

FEAR = Rule(
    "Fear",
    text="In working out who won a melee, each model with Fear adds X to the wounds that its unit dealt.",
    basis=STATED,
    rated=True,
    effects=[always.add(v.MELEE_SCORE, RATING)],
)
FURIOUS = Rule(
    "Furious",
    text="On the charge, each natural 6 to hit scores a second hit, which is an ordinary one.",
    basis=STATED,
    effects=[when(v.charging).add(v.EXTRA_HITS_ON_SIX, 1)],
)
IMPACT = Rule(
    "Impact",
    text="A charging model that reaches the fight first rolls X dice that hit on 2+, with no weapon's rules.",
    basis=STATED,
    rated=True,
    effects=[when(v.charging).add(v.IMPACT_DICE, RATING)],
)
RELENTLESS = Rule(
    "Relentless",
    text="If it shoots without having moved, each natural 6 to hit scores a second hit, which is an ordinary one.",
    basis=STATED,
    effects=[when(v.shooting, v.holding_still).add(v.EXTRA_HITS_ON_SIX, 1)],
)
