"""Equipment, mounts, abilities and levels of wizardry, with their prices and who may have them."""

from dataclasses import dataclass
from typing import Literal

from wartable.engine.rules import INTERPRETED, RATING, STATED, SUPPLIED, Basis, Effect, Rule, always, when
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import EQUIPMENT

Takers = Literal["anyone", "creatures", "heroes", "figures and heroes"]


@dataclass(frozen=True, eq=False, slots=True)
class Ability(Rule):
    """A rated one costs `price` for each point. One that `doubles` doubles the figure's price (C7)."""

    price: int = 0
    doubles: bool = False
    takers: Takers = "anyone"
    two_handed: bool = False

    @property
    def description(self) -> str:
        cost = (
            "Doubles the price"
            if self.doubles
            else f"Costs {self.price}{' x X' * self.rated}"
            if self.price
            else "Free"
        )
        return f"{self.text} {cost}; for {self.takers}."


def _ability(
    name: str,
    text: str,
    price: int,
    *effects: Effect,
    basis: Basis = STATED,
    takers: Takers = "figures and heroes",
    doubles: bool = False,
    two_handed: bool = False,
    icon: str = "",
) -> Ability:
    rated = any(effect.value is RATING for effect in effects)
    return Ability(
        name,
        text=text,
        basis=basis,
        effects=effects,
        rated=rated,
        icon=icon,
        price=price,
        doubles=doubles,
        takers=takers,
        two_handed=two_handed,
    )


def _weapon(name: str, text: str, halves: int, *, two_handed: bool) -> Ability:
    effects = always.replace(v.MISSILE_RANGE, EQUIPMENT.ranges[name]), always.replace(v.SHOOTS_AFTER_HALVES, halves)
    return _ability(
        name,
        f"Shoots {EQUIPMENT.ranges[name]} in, {text}.",
        0,
        *effects,
        basis=SUPPLIED,
        two_handed=two_handed,
        icon="bow",
    )


_RIDES = always.grant(v.MOUNTED)

LEADER = _ability(
    "Leader",
    "Friends within 6 in are in command.",
    EQUIPMENT.costs["Leader"],
    always.grant(v.LEADS),
    basis=SUPPLIED,
    takers="anyone",
)
SHIELD = _ability(
    "Shield",
    "+1 to save against attacks from the front.",
    EQUIPMENT.costs["Shield"],
    when(v.hit_from_the_front).add(v.TO_SAVE, +1),
    basis=SUPPLIED,
)
BOW = _weapon("Bow", "after at most half a move", 1, two_handed=True)
CROSSBOW = _weapon("Crossbow", "only when still", 0, two_handed=True)
THROWN = _weapon("Thrown", "after any move but a charge", 2, two_handed=False)
LONG_REACH = _ability(
    "Long Reach",
    "Strikes first, on the first turn of contact.",
    EQUIPMENT.costs["Long Reach"],
    always.grant(v.STRIKES_FIRST),
    basis=SUPPLIED,
    two_handed=True,
    icon="spear",
)

HORSE = _ability("Horse", "Moves at a rider's speed.", EQUIPMENT.costs["Horse"], _RIDES, basis=SUPPLIED, icon="horse")
WARHORSE = _ability(
    "Warhorse",
    "A horse that gives +1 to hit on the turn of a charge.",
    EQUIPMENT.costs["Warhorse"],
    _RIDES,
    when(v.in_melee, v.charged).add(v.TO_HIT, +1),
    basis=SUPPLIED,
    icon="horse",
)
WINGED_MOUNT = _ability(
    "Winged Mount",
    "A mount that flies, at the rider's armor.",
    0,
    _RIDES,
    always.grant(v.FLIES),
    doubles=True,
    icon="wings",
)
FEROCIOUS_MOUNT = _ability(
    "Ferocious Mount",
    "A mount with a strike of its own, at FV X.",
    2,
    _RIDES,
    always.replace(v.MOUNT_STRIKES, RATING),
    takers="heroes",
    icon="horse",
)
FRIGHTENING_MOUNT = _ability(
    "Frightening Mount",
    "A mount whose touch makes an enemy check morale, once a turn.",
    10,
    _RIDES,
    always.grant(v.FRIGHTENS),
    icon="horse",
)
FRIGHTENING_ASPECT = _ability(
    "Frightening Aspect",
    "Its touch makes an enemy check morale, once a turn.",
    10,
    always.grant(v.FRIGHTENS),
    basis=INTERPRETED,
)

FLYING = _ability(
    "Flying",
    "It can take off, and then passes over everything, at 16, 14, 12 or 10 in by armor. It neither takes off nor lands "
    "within 1 in of a forest, and must land to fight those on the ground.",
    0,
    always.grant(v.FLIES),
    basis=INTERPRETED,
    takers="anyone",
    doubles=True,
    icon="wings",
)
LIGHTNING = _ability(
    "Lightning",
    "A bolt at one figure within 14 in, with MV 4, against half its armor rounded up.",
    20,
    always.replace(v.LIGHTNING, 4),
    takers="creatures",
)
MIND_CONTROL = _ability(
    "Mind Control",
    "As its side starts to move, it takes over a figure within 14 in on 1-3. The victim breaks free by passing a check "
    "in a morale phase.",
    20,
    always.replace(v.CONTROLS_MINDS_ON, 3),
    takers="creatures",
)
CRUSHER = _ability(
    "Crusher",
    "One of its strikes is against half the armor, rounded down.",
    20,
    always.grant(v.CRUSHES),
    takers="creatures",
)
JUMP = _ability("Jump", "Obstacles up to 4 in high cost it nothing.", 10, always.grant(v.JUMPS), takers="creatures")

_CONE = "A cone 6 in long, widening from 2 in to 4 in"
_SCALDS = f"{_CONE}: everyone in it checks morale at -2. Not if the creature began the turn in contact."
FIRE = _ability("Breath(Fire)", _SCALDS, 20, always.grant(v.BREATH_FRIGHTENS), takers="creatures")
ICE = _ability("Breath(Ice)", _SCALDS, 20, always.grant(v.BREATH_FRIGHTENS), takers="creatures")
GAS = _ability(
    "Breath(Gas)",
    f"{_CONE}: everyone in it saves or dies. Even in contact.",
    20,
    always.grant(v.BREATH_KILLS),
    takers="creatures",
)


def _wizard(name: str, level: int, price: int) -> Ability:
    text = f"Casts on 1-{level + 1}, and has {level}d6 fireballs in a duel. Its armor costs double."
    return _ability(f"Wizard({name})", text, price, always.replace(v.WIZARD_LEVEL, level), takers="anyone", icon="star")


NOVICE = _wizard("Novice", 1, 10)
INTERMEDIATE = _wizard("Intermediate", 2, 30)
ADVANCED = _wizard("Advanced", 3, 50)
