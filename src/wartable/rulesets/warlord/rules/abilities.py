"""Equipment, mounts, abilities and levels of wizardry, with their prices and who may have them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wartable.engine.rules import (
    INTERPRETED,
    RATING,
    STATED,
    SUPPLIED,
    Basis,
    Clause,
    Effect,
    Rule,
    always,
    interpreted,
    supplied,
    when,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import EQUIPMENT

Takers = Literal["anyone", "creatures", "heroes", "figures and heroes"]


@dataclass(frozen=True, eq=False, slots=True)
class Ability(Rule):
    """A rated one costs `price` for each point. One that `doubles` adds `percent` to the figure's price (C7)."""

    price: int = 0
    doubles: bool = False
    percent: int = 100
    takers: Takers = "anyone"
    two_handed: bool = False

    @property
    def description(self) -> str:
        if self.doubles:
            cost = "Doubles the price" if self.percent == 100 else f"Adds {self.percent}% to the price"
        elif self.price:
            cost = f"Costs {self.price} x X" if self.rated else f"Costs {self.price}"
        else:
            cost = "Free"
        return f"{self.text} {cost}; for {self.takers}."


def _ability(
    name: str,
    text: str,
    price: int,
    *effects: Effect,
    basis: Basis = STATED,
    clauses: Sequence[Clause] = (),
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
        clauses=clauses,
        effects=effects,
        rated=rated,
        icon=icon,
        price=price,
        doubles=doubles,
        takers=takers,
        two_handed=two_handed,
    )


def _weapon(name: str, text: str, halves: int, *, two_handed: bool, takers: Takers = "figures and heroes") -> Ability:
    effects = always.replace(v.MISSILE_RANGE, EQUIPMENT.ranges[name]), always.replace(v.SHOOTS_AFTER_HALVES, halves)
    return _ability(
        name,
        f"Shoots {EQUIPMENT.ranges[name]} in, {text}.",
        0,
        *effects,
        basis=SUPPLIED,
        takers=takers,
        two_handed=two_handed,
        icon="bow",
    )


_RIDES = always.grant(v.MOUNTED)
_IN_PLACE_OF_A_SHOT = supplied("It takes the place of a shot, and a creature uses one such power a turn.")
ONE_THRALL = (
    "A controller holds one mind at a time, and loses it on leaving the table or changing sides. A friend whose mind "
    "has been taken can be won back. A routed enemy stops running when it is taken."
)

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
THROWN = _weapon("Thrown", "after any move but a charge", 2, two_handed=False, takers="anyone")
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
    "A mount that flies as a creature does.",
    0,
    _RIDES,
    always.grant(v.FLIES),
    clauses=[supplied("Its speed goes by the rider's armor. It is priced as a horse and wings.")],
    doubles=True,
    icon="wings",
)
FEROCIOUS_MOUNT = _ability(
    "Ferocious Mount",
    "A mount with a strike of its own, at Fighting Value X.",
    2,
    _RIDES,
    always.replace(v.MOUNT_STRIKES, RATING),
    clauses=[supplied("Its price is ours, and comes on top of a horse's.")],
    takers="heroes",
    icon="horse",
)
FRIGHTENING_MOUNT = _ability(
    "Frightening Mount",
    "A mount whose touch makes an enemy check morale, once a turn.",
    10,
    _RIDES,
    always.grant(v.FRIGHTENS),
    clauses=[interpreted("It is priced as Frightening Aspect, on top of a horse. Only a new contact frightens.")],
    icon="horse",
)
FRIGHTENING_ASPECT = _ability(
    "Frightening Aspect",
    "Its touch makes an enemy check morale, once a turn, even if the enemy is a creature.",
    10,
    always.grant(v.FRIGHTENS),
    basis=INTERPRETED,
    takers="anyone",
)

FLYING = _ability(
    "Flying",
    "It flies 16, 14, 12 or 10 in, by armor. It neither takes off nor lands within 1 in of a forest. The air and the "
    "ground do not fight: it lands 1 in from a figure on the ground, and then advances.",
    0,
    always.grant(v.FLIES),
    clauses=[
        interpreted("Of the two lists of speeds, this is the fuller. The inch is kept from friends too."),
        supplied("In the air it passes over everything. Taking off counts as a whole move for shooting."),
        supplied("It neither takes off nor lands indoors."),
    ],
    takers="anyone",
    doubles=True,
    icon="wings",
)
LIGHTNING = _ability(
    "Lightning",
    "A bolt at one figure within 14 in, with Missile Value 4, against half its armor rounded up.",
    20,
    always.replace(v.LIGHTNING, 4),
    clauses=[_IN_PLACE_OF_A_SHOT, supplied("It is aimed as a shot is. A shield is added after the halving.")],
    takers="creatures",
)
MIND_CONTROL = _ability(
    "Mind Control",
    "On 1-3 it takes over a figure within 14 in, which then does whatever it wishes. The victim breaks free by rolling "
    "its morale in a morale phase.",
    20,
    always.replace(v.CONTROLS_MINDS_ON, 3),
    clauses=[
        interpreted("It is used on an enemy, as its side starts to move."),
        supplied(f"{ONE_THRALL} It rules out breath and lightning that turn."),
    ],
    takers="creatures",
)
CRUSHER = _ability(
    "Crusher",
    "One of its strikes is against half the armor, rounded down.",
    20,
    always.grant(v.CRUSHES),
    clauses=[supplied("A shield is added after the halving.")],
    takers="creatures",
)
JUMP = _ability(
    "Jump",
    "Obstacles of up to 4 in cost it nothing.",
    10,
    always.grant(v.JUMPS),
    clauses=[interpreted("The 4 in are the obstacle's height.")],
    takers="creatures",
)

_CONE = "A cone 6 in long, widening from 2 in to 4 in"
_SCALDS = f"{_CONE}: everyone in it checks morale at -2. Not if the creature began the turn in contact."
_BREATH = (
    interpreted("It does not pass between the air and the ground."),
    supplied("It goes to the front, and walls stop it."),
    _IN_PLACE_OF_A_SHOT,
)
FIRE = _ability("Breath(Fire)", _SCALDS, 20, always.grant(v.BREATH_FRIGHTENS), clauses=_BREATH, takers="creatures")
ICE = _ability("Breath(Ice)", _SCALDS, 20, always.grant(v.BREATH_FRIGHTENS), clauses=_BREATH, takers="creatures")
GAS = _ability(
    "Breath(Gas)",
    f"{_CONE}: everyone in it saves or dies. Even in contact.",
    20,
    always.grant(v.BREATH_KILLS),
    clauses=[interpreted("A constitution still counts."), *_BREATH],
    takers="creatures",
)


def _wizard(name: str, level: int, price: int) -> Ability:
    text = f"Casts on 1-{level + 1}, and has {level}d6 fireballs in a duel. Its armor costs double."
    return _ability(
        f"Wizard({name})",
        text,
        price,
        always.replace(v.WIZARD_LEVEL, level),
        clauses=[interpreted("Armor 1 is no armor, and costs the usual.")],
        takers="anyone",
        icon="star",
    )


NOVICE = _wizard("Novice", 1, 10)
INTERMEDIATE = _wizard("Intermediate", 2, 30)
ADVANCED = _wizard("Advanced", 3, 50)
