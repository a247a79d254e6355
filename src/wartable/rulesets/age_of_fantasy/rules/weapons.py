"""Rules that change what an attack does."""

from wartable.engine.rules import INTERPRETED, PENALTY, RATING, STATED, Rule, always, when
from wartable.rulesets.age_of_fantasy import vocabulary as v

AP = Rule(
    "AP",
    text="Its hits are blocked at -X.",
    basis=STATED,
    rated=True,
    effects=[always.add(v.ARMOUR_PIERCING, RATING)],
)
BLAST = Rule(
    "Blast",
    text="Each hit becomes X hits, but one kind of weapon never scores more hits than the target has models.",
    basis=INTERPRETED,
    rated=True,
    effects=[always.replace(v.HITS_PER_HIT, RATING)],
)
COUNTER = Rule(
    "Counter",
    text="When its unit is charged, this weapon strikes before the chargers do, and they roll one Impact die fewer.",
    basis=STATED,
    effects=[when(v.in_melee).grant(v.STRIKES_FIRST), always.grant(v.IMPACT_DENIED)],
    icon="spear",
)
DEADLY = Rule(
    "Deadly",
    text="Each wound becomes X wounds on a single model. Any more than it takes to kill that model are lost.",
    basis=STATED,
    rated=True,
    effects=[always.replace(v.WOUNDS_PER_WOUND, RATING)],
)
INDIRECT = Rule(
    "Indirect",
    text="It can shoot at what it cannot see, and screens give no cover from it. After a move it is at -1 to hit.",
    basis=STATED,
    effects=[
        when(v.shooting).grant(v.NEEDS_NO_SIGHT),
        always.cancel(v.TO_BLOCK, v.OBSTRUCTION),
        when(v.shooting, v.has_moved).add(v.TO_HIT, -1, tag="indirect"),
    ],
)
LANCE = Rule(
    "Lance",
    text="On the charge, its AP is 2 higher.",
    basis=STATED,
    effects=[when(v.charging).add(v.ARMOUR_PIERCING, +2)],
)
LOCK_ON = Rule(
    "Lock-On",
    text="Nothing lowers its roll to hit or shortens its range, and its targets have no cover.",
    basis=STATED,
    effects=[
        always.cancel(v.TO_HIT, PENALTY),
        always.cancel(v.RANGE, PENALTY),
        always.cancel(v.TO_BLOCK, v.COVER),
        always.cancel(v.TO_BLOCK, v.OBSTRUCTION),
    ],
)
POISON = Rule(
    "Poison",
    text="A 6 that blocks one of its hits is rolled again, once. Its wounds are regenerated at -1.",
    basis=STATED,
    # R10: a ceiling, not an addition, so that it does not stack with Rending.
    effects=[always.grant(v.REROLL_BLOCKED_SIXES), always.at_most(v.TO_REGENERATE, -1)],
)
RELIABLE = Rule(
    "Reliable",
    text="It attacks at Quality 2+, before modifiers.",
    basis=STATED,
    effects=[always.replace(v.QUALITY, 2)],
)
RENDING = Rule(
    "Rending",
    text="A natural 6 to hit has at least AP(4). All its wounds are regenerated at -1.",
    basis=STATED,
    effects=[always.at_least(v.PIERCING_ON_SIX, 4), always.at_most(v.TO_REGENERATE, -1)],
)
SNIPER = Rule(
    "Sniper",
    text="It fires at Quality 2+, and can single out a model that it sees, which then defends as if it stood alone.",
    basis=STATED,
    effects=[when(v.shooting).replace(v.QUALITY, 2), when(v.shooting).grant(v.PICKS_A_MODEL)],
)
