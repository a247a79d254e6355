"""Rules that make a model fiercer."""

from wartable.engine.rules import RATING, STATED, Rule, always, interpreted, when
from wartable.rulesets.age_of_fantasy import vocabulary as v

FEAR = Rule(
    "Fear",
    text="In working out who won a melee, it counts as having dealt X more wounds.",
    basis=STATED,
    clauses=[interpreted("Each living model with Fear adds its own X.")],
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
    text="On the charge it makes X more attacks, which hit on 2+.",
    basis=STATED,
    clauses=[
        interpreted("Each model that reaches the fight rolls them before its weapons, with no other rule of its own.")
    ],
    rated=True,
    effects=[when(v.charging).add(v.IMPACT_DICE, RATING)],
)
RELENTLESS = Rule(
    "Relentless",
    text="If it shoots without having moved, each natural 6 to hit scores a second hit, which is an ordinary one.",
    basis=STATED,
    effects=[when(v.shooting, v.holding_still).add(v.EXTRA_HITS_ON_SIX, 1)],
)
