"""Heroes and the command group."""

from wartable.engine.rules import STATED, Rule, always, interpreted, supplied, when
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v

_WHILE_IT_LIVES = interpreted("It is one model, and the unit loses the bonus when that model dies.")

HERO = Rule(
    "Hero",
    text="With Tough(6) or less, it can deploy as part of a unit, which may test morale on its Quality. It blocks with "
    "the unit's Defense until the rest are dead, and is the last to be wounded.",
    basis=STATED,
    clauses=[
        interpreted("One weapon's hits are blocked together, so its own Defense counts from the next weapon on."),
        supplied("It stays for the whole battle. The unit must have several models, and no other hero."),
    ],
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
    text="Its unit can Advance, Rush or Charge 1 in farther.",
    basis=STATED,
    clauses=[_WHILE_IT_LIVES],
    single=True,
    shared="any",
    effects=[when(v.taking_a_move_action).add(v.MOVE, inches(1))],
    icon="horn",
)
BANNER = Rule(
    "Banner",
    text="Its unit tests morale at +1.",
    basis=STATED,
    clauses=[_WHILE_IT_LIVES],
    single=True,
    shared="any",
    effects=[always.add(v.TO_MORALE, +1)],
    icon="banner",
)
