"""The traits of heroes and characters."""

from wartable.engine.rules import STATED, Rule, always, interpreted, supplied, when
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import vocabulary as v

_TO_HIT_ONLY = interpreted("The melee roll is the roll to hit, and not the wound roll.")
_HEROES_ONLY = interpreted("The morale roll is its force's, and only a hero who is still in action changes it.")

NIMBLE = Rule(
    "Nimble", text="On foot, it moves 1 in farther.", basis=STATED, effects=[when(v.on_foot).add(v.MOVE, +INCH)]
)
WRATHFUL = Rule(
    "Wrathful",
    text="Its melee rolls are at +1. Once engaged, it never falls back or leaves, even if its force breaks.",
    basis=STATED,
    clauses=[
        _TO_HIT_ONLY,
        supplied(
            "Shocked in a melee, it stays, but still misses its move; Shocked by a shot, it falls back. It may move "
            "within its melee. If its force breaks, it fights on, and makes it a draw if the enemy breaks too."
        ),
    ],
    effects=[when(v.in_melee).add(v.TO_HIT, +1), always.grant(v.STANDS_FAST)],
)
COWARD = Rule(
    "Coward",
    text="Its melee rolls and morale rolls are at -1.",
    basis=STATED,
    clauses=[_TO_HIT_ONLY, _HEROES_ONLY],
    effects=[when(v.in_melee).add(v.TO_HIT, -1), when(v.is_hero).add(v.TO_MORALE, -1)],
)
DRUNK = Rule(
    "Drunk",
    text="Mounted, it moves 1 in less. Its morale rolls are at +1.",
    basis=STATED,
    clauses=[_HEROES_ONLY],
    effects=[when(v.mounted).add(v.MOVE, -INCH), when(v.is_hero).add(v.TO_MORALE, +1)],
)
JAMMY = Rule(
    "Jammy",
    text="When it is hit, the wound roll is at +1, so it is Wounded only on 1 to 3.",
    basis=STATED,
    effects=[when(v.being_hit).add(v.TO_WOUND_ROLL, +1)],
)
DASHING_SWORDSMAN = Rule(
    "Dashing Swordsman",
    text="Its melee rolls are at +1.",
    basis=STATED,
    clauses=[_TO_HIT_ONLY],
    effects=[when(v.in_melee).add(v.TO_HIT, +1)],
)
DEADEYE = Rule("Deadeye", text="Its shots hit on 5+.", basis=STATED, effects=[when(v.shooting).add(v.TO_HIT, +1)])
EQUESTRIAN = Rule(
    "Equestrian", text="Mounted, it moves 1 in farther.", basis=STATED, effects=[when(v.mounted).add(v.MOVE, +INCH)]
)
OLD = Rule(
    "Old",
    text="On foot, it moves 1 in less. When it is hit, the wound roll is at -1, so it is Wounded on 1 to 5.",
    basis=STATED,
    effects=[when(v.on_foot).add(v.MOVE, -INCH), when(v.being_hit).add(v.TO_WOUND_ROLL, -1)],
)
RANDOM = Rule("Random", text="Its trait is rolled on a d8 before the battle.", basis=STATED)

BY_ROLL = (
    (NIMBLE,),
    (WRATHFUL,),
    (COWARD,),
    (DRUNK,),
    (JAMMY,),
    (DASHING_SWORDSMAN, DEADEYE),
    (EQUESTRIAN,),
    (OLD,),
)
"""What each face of the d8 gives. Where there are two, the player chooses."""
