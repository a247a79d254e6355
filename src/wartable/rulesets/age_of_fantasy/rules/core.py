"""The core rules, which the source text leaves out. Those without effects here are carried out by the steps."""

from wartable.engine.rules import SUPPLIED, Effect, Rule, supplied, when
from wartable.rulesets.age_of_fantasy import vocabulary as v

EVERY_MODEL = supplied("Every model needs it.")


def _core(name: str, text: str, *effects: Effect) -> Rule:
    return Rule(name, text=text, basis=SUPPLIED, kind="core", effects=effects, shared="any")


OBJECTIVES = _core(
    "Objectives",
    "As each round ends, a marker goes to the side that alone has a unit within 3 in of it, and turns neutral if both "
    "do. Shaken units and fresh ambushers are not counted. Whoever holds more after the last round wins.",
)
DEPLOYMENT = _core(
    "Deployment",
    "The winner of a roll-off takes a zone and places first, and the sides then alternate. A unit stands wholly in its "
    "zone, 1 in clear of other units.",
)
ACTIVATION = _core(
    "Activation",
    "The sides take turns to activate one unit, each unit once a round. It may Hold and shoot, Advance 6 in and "
    "shoot, Rush 12 in, or Charge 12 in. The side that runs out of units first opens the next round.",
)
MOVEMENT = _core(
    "Movement",
    "Each model takes any path up to its own allowance, round impassable terrain and the models of other units. "
    "Unless it charges, it keeps 1 in from every other unit, friend or foe.",
)
COHERENCY = _core(
    "Coherency",
    "A unit stays in one chain with gaps of at most 1 in, and no two of its models are over 9 in apart. A unit that "
    "has come apart must regroup when it activates.",
)
SHOOTING = _core(
    "Shooting",
    "Every model with range and sight fires. Each kind of weapon takes one target, and a unit at most two. An attack "
    "hits on the shooter's Quality and is blocked on the target's Defense; a 6 always passes and a 1 always fails.",
)
COVER = _core(
    "Cover",
    "A unit blocks shots at +1 if most of its models are wholly in cover terrain, or are screened by terrain or by "
    "another unit.",
    when(v.being_shot, v.in_cover).add(v.TO_BLOCK, +1, tag=v.COVER),
    when(v.being_shot, v.screened).add(v.TO_BLOCK, +1, tag=v.OBSTRUCTION),
)
MELEE = _core(
    "Melee",
    "The chargers close to contact and the defenders close in by 3 in. Models within 2 in of the enemy fight: chargers "
    "first, then any defenders who choose to. The side that dealt fewer wounds tests morale.",
)
FATIGUE = _core(
    "Fatigue",
    "Once a unit has struck in a melee, its weapons hit only on 6s in later melees that round.",
    when(v.in_melee, v.fatigued).grant(v.ONLY_SIXES_HIT),
)
MORALE = _core(
    "Morale",
    "One die against the unit's best Quality, taken on losing a melee, or when wounds leave it at half strength or "
    "less in an activation in which it fought no melee. Failure makes it Shaken, but a melee's loser at half strength "
    "is routed and removed.",
)
SHAKEN = _core(
    "Shaken",
    "The unit fails morale tests, fights as if fatigued, casts nothing, makes no extra move and counts for no "
    "marker. It recovers by spending its next activation idle.",
)
DIFFICULT = _core(
    "Difficult terrain",
    "If any model moves in it, or climbs onto a hill, no model of that unit may go over 6 in.",
)
DANGEROUS = _core(
    "Dangerous terrain",
    "Each model that activates or moves in it rolls as many dice as it has Tough, or one, and each 1 is a wound that "
    "cannot be blocked. Ruins and rivers are dangerous only to a Rush or a Charge.",
)
ELEVATED = _core(
    "Elevated terrain",
    "Going up or down a crag uses as much movement as its height, and no base may stop astride its edge.",
)
