"""The house rules, in their three groups. H1, H2 and so on are their numbers in docs/age-of-sigmar.md."""

from collections.abc import Mapping, Sequence
from typing import Literal

from wartable.engine.rules import STATED, Clause, Effect, Rule, interpreted, supplied, when
from wartable.rulesets.age_of_sigmar import vocabulary as v

Group = Literal["charges", "initiative", "leadership"]


def in_force(options: Mapping[str, str], group: Group) -> bool:
    return options[f"house-{group}"] == "on"


def _house(name: str, text: str, *clauses: Clause, effects: Sequence[Effect] = ()) -> Rule:
    return Rule(name, text=text, basis=STATED, clauses=clauses, kind="core", effects=effects, shared="any")


FOCUSED_CHARGE = _house(
    "Focused Charge",
    "The unit names its target. Each model goes to the nearest model of that unit which is not yet based, for as long "
    "as one can be. A unit that shot must name what it shot at.",
    interpreted("It names the target before it rolls, and touches no other unit."),
    supplied("Half an inch counts as based. The unit keeps its coherency, and the models left over close up."),
)
DISORDERED_CHARGE = _house(
    "Disordered Charge",
    "The models go in any direction, each trying to base whatever enemy is nearest.",
    interpreted("The unit names no target, and every unit reached is charged. A unit that shot cannot make one."),
)
LOCKED = _house(
    "Locked in combat",
    "A unit piles in and attacks only in a combat that it joined by charging or being charged. It is then locked there "
    "unless it retreats, by choice or not.",
    interpreted("It may strike any enemy in reach that is in the same combat."),
    supplied("Two units also part when one is gone or retreats, or when they end a combat phase over 3 in apart."),
)
SHOOTING_INTO_COMBAT = _house(
    "Shooting into combat",
    "Only those in a combat can shoot at the units in it, and at -1 to hit.",
    interpreted("Other shots take no penalty, and spells are not shots."),
    supplied("Those in a combat cannot shoot out of it."),
    effects=[when(v.shooting, v.into_combat).add(v.TO_HIT, -1)],
)
STRIKE_ORDER = _house(
    "Strike order",
    "Combats are fought one at a time, and the worst modified save strikes first. In the first round a unit is a step "
    "quicker if it charged, or was charged when it was not engaged and had neither run nor charged last turn.",
    interpreted(
        "Those conditions bind only the unit that is charged. Cover counts toward the save, and Rend does not."
    ),
    supplied("The active player picks each combat, and equals strike together. A routing unit gains no step."),
)
LEADERSHIP = _house(
    "Leadership",
    "Leadership is modified Bravery, up to 10. A unit that takes wounds in a phase must roll at or under its "
    "Leadership less those wounds, on 2D6, or rout.",
    interpreted("It tests once, as the phase ends, and this replaces battleshock."),
    supplied("Every ten models give +1 Bravery."),
)
SACRIFICE = _house(
    "Sacrifice",
    "A unit's owner may remove models to raise the number for a test, up to 9.",
    interpreted("Each model adds 1, and they are removed before the roll."),
    supplied("The last model cannot go."),
)
ROUTING = _house(
    "Routing",
    "The unit at once retreats toward its own edge, and may run. It is destroyed if it cannot complete that move, or "
    "leaves the table. It uses no ability in its hero phase. Wounded in a hero or shooting phase, it tests on "
    "unmodified Leadership or retreats again, and a pass does not rally it. Charged, it tests: it fights as usual, or "
    "is destroyed.",
    interpreted(
        "The move is a whole one, at most 45 degrees off the way to its edge, and never away from it. It casts no "
        "spell and gives no command. Wounds in other phases bring the same test, and a pass when charged rallies it."
    ),
    supplied(
        "It passes through friends, must end over 3 in from the enemy, and neither shoots, charges nor holds an "
        "objective."
    ),
)
RALLY = _house(
    "Rally",
    "As its movement phase starts, a routing unit may test. If it passes it acts as usual; if not, it retreats again.",
    interpreted("Nothing comes off for wounds, and it may sacrifice. One that does not test retreats again."),
)
