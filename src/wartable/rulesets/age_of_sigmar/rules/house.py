"""The house rules, in their three groups. H1, H2 and so on are their numbers in docs/age-of-sigmar.md."""

from collections.abc import Mapping
from typing import Literal

from wartable.engine.rules import INTERPRETED, STATED, Basis, Effect, Rule, when
from wartable.rulesets.age_of_sigmar import vocabulary as v

Group = Literal["charges", "initiative", "leadership"]


def in_force(options: Mapping[str, str], group: Group) -> bool:
    return options[f"house-{group}"] == "on"


def _house(name: str, text: str, *effects: Effect, basis: Basis = STATED) -> Rule:
    return Rule(name, text=text, basis=basis, kind="core", effects=effects, shared="any")


FOCUSED_CHARGE = _house(
    "Focused Charge",
    "The unit names its target before it rolls, brings every model that it can to that unit, and touches no other. A "
    "unit that shot may charge only what it shot at.",
)
DISORDERED_CHARGE = _house(
    "Disordered Charge",
    "The unit names no target. Each model goes for whatever enemy is nearest, and every unit reached is charged.",
)
LOCKED = _house(
    "Locked in combat",
    "Only charging or being charged lets a unit fight. It then stays engaged until one side retreats or is gone, or "
    "they end a combat phase over 3 in apart.",
)
SHOOTING_INTO_COMBAT = _house(
    "Shooting into combat",
    "Only those in a combat can shoot at the units in it, and at -1 to hit. They cannot shoot out of it.",
    when(v.shooting, v.into_combat).add(v.TO_HIT, -1),
    basis=INTERPRETED,
)
STRIKE_ORDER = _house(
    "Strike order",
    "Combats are fought one at a time. The worst modified save strikes first, and equals strike together. A unit is a "
    "step quicker if it charged, or was charged when it was not engaged and had neither run nor charged last turn.",
)
LEADERSHIP = _house(
    "Leadership",
    "Leadership is Bravery, with +1 for every ten models, up to 10. A unit that takes wounds in a phase must roll at "
    "or under its Leadership less those wounds, on 2D6, or rout.",
)
SACRIFICE = _house("Sacrifice", "Before a test, each model that its owner removes adds 1 to the number, up to 9.")
ROUTING = _house(
    "Routing",
    "The unit at once makes a whole move, and may run, toward its own edge. It is destroyed if it leaves the table or "
    "cannot end over 3 in from the enemy. It casts, commands, shoots and charges nothing. Wounded again, it tests on "
    "unmodified Leadership or runs on. Charged, it tests or is destroyed.",
)
RALLY = _house(
    "Rally",
    "As its movement phase starts, a routing unit may test. If it passes it acts as usual; if not, it runs again.",
)
