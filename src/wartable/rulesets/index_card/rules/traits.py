"""The traits of heroes and characters."""

from wartable.engine.rules import INTERPRETED, STATED, Rule, always, when
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import vocabulary as v

NIMBLE = Rule(
    "Nimble", text="On foot, it moves 1 in farther.", basis=STATED, effects=[when(v.on_foot).add(v.MOVE, +INCH)]
)
WRATHFUL = Rule(
    "Wrathful",
    text="+1 to hit in melee. Once engaged it stays there, even if it is Shocked or its force breaks.",
    basis=STATED,
    effects=[when(v.in_melee).add(v.TO_HIT, +1), always.grant(v.STANDS_FAST)],
)
COWARD = Rule(
    "Coward",
    text="-1 to hit in melee. While a cowardly hero stands, its force tests morale at -1.",
    basis=STATED,
    effects=[when(v.in_melee).add(v.TO_HIT, -1), when(v.is_hero).add(v.TO_MORALE, -1)],
)
DRUNK = Rule(
    "Drunk",
    text="Mounted, it moves 1 in less. While a drunken hero stands, its force tests morale at +1.",
    basis=STATED,
    effects=[when(v.mounted).add(v.MOVE, -INCH), when(v.is_hero).add(v.TO_MORALE, +1)],
)
JAMMY = Rule(
    "Jammy",
    text="Its wound rolls are at +1, so a hit wounds it only on 1 to 3.",
    basis=INTERPRETED,
    effects=[when(v.being_hit).add(v.TO_WOUND_ROLL, +1)],
)
DASHING_SWORDSMAN = Rule(
    "Dashing Swordsman", text="+1 to hit in melee.", basis=STATED, effects=[when(v.in_melee).add(v.TO_HIT, +1)]
)
DEADEYE = Rule("Deadeye", text="Its shots hit on 5+.", basis=STATED, effects=[when(v.shooting).add(v.TO_HIT, +1)])
EQUESTRIAN = Rule(
    "Equestrian", text="Mounted, it moves 1 in farther.", basis=STATED, effects=[when(v.mounted).add(v.MOVE, +INCH)]
)
OLD = Rule(
    "Old",
    text="On foot, it moves 1 in less. Its wound rolls are at -1, so a hit wounds it on 1 to 5.",
    basis=INTERPRETED,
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
