"""Heroes and the command group."""

from wartable.engine.rules import STATED, Rule, always, when
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v

HERO = Rule(
    "Hero",
    text="With Tough(6) or less, it can join a unit for the whole battle. The unit may test morale on its Quality; it "
    "blocks with the unit's Defense and is the last to be wounded.",
    basis=STATED,
    effects=[always.replace(v.JOINS_UP_TO, 6)],
    icon="crown",
)
SERGEANT = Rule(
    "Sergeant",
    text="One model of the unit has +1 to hit.",
    basis=STATED,
    single=True,
    effects=[when(v.attacking).add(v.TO_HIT, +1)],
    icon="chevron",
)
MUSICIAN = Rule(
    "Musician",
    text="While this model lives, its unit can Advance, Rush or Charge 1 in farther.",
    basis=STATED,
    single=True,
    shared="any",
    effects=[when(v.taking_a_move_action).add(v.MOVE, inches(1))],
    icon="horn",
)
BANNER = Rule(
    "Banner",
    text="While this model lives, its unit tests morale at +1.",
    basis=STATED,
    single=True,
    shared="any",
    effects=[always.add(v.TO_MORALE, +1)],
    icon="banner",
)
