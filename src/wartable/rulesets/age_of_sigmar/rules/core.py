"""The first-edition game that the house rules amend. Those without effects here are carried out by the steps."""

from wartable.engine.rules import SUPPLIED, Effect, Rule, always, when
from wartable.rulesets.age_of_sigmar import vocabulary as v


def _core(name: str, text: str, *effects: Effect) -> Rule:
    return Rule(name, text=text, basis=SUPPLIED, kind="core", effects=effects, shared="any")


DEPLOYMENT = _core(
    "Deployment",
    "The loser of a roll-off takes a side of the table, and the winner sets a unit down first. They then take turns, "
    "and whoever finishes first says who begins.",
)
ROUND = _core(
    "Battle round",
    "Each side takes a turn: hero phase, movement, shooting, charges and combat. From round 2, the winner of a "
    "roll-off says who goes first, so a side can have two turns running.",
)
VICTORY = _core(
    "Victory",
    "A side with no model left has lost. After five rounds, the side that has lost the smaller share of its models "
    "wins, unless the scenario scores objectives.",
)
MOVEMENT = _core(
    "Movement",
    "Each model goes up to its Move, round other models, and keeps 3 in from the enemy. A unit may run for D6 in more, "
    "or retreat from a fight, and then neither shoots nor charges.",
)
COHERENCY = _core("Coherency", "A unit ends every move as one chain, with gaps of at most 1 in.")
ATTACKS = _core(
    "Attacks",
    "Roll to hit and to wound against the weapon's numbers, and save with its Rend added. Re-rolls come before "
    "modifiers. Damage passes from model to model, the wounded first. Mortal wounds skip all three rolls. "
    "A unit may split its models between targets, and a model its attacks.",
)
SHOOTING = _core("Shooting", "Each model fires all its missile weapons at units that it sees within their range.")
COVER = _core(
    "Cover",
    "A unit with every model in scenery saves at +1, except in the combat that it charged into.",
    when(v.in_cover).add(v.TO_SAVE, +1, tag="cover"),
)
CHARGING = _core(
    "Charging",
    "A unit with an enemy within 12 in, which neither ran nor retreated, rolls 2D6. It charges that far if a model can "
    "get within half an inch of the enemy; otherwise it stays.",
)
COMBAT = _core(
    "Combat",
    "A unit piles in up to 3 in toward the nearest enemy, and each model uses every melee weapon that reaches. Without "
    "the house initiative, the sides take turns to pick a unit.",
)
BATTLESHOCK = _core(
    "Battleshock",
    "Without the house leadership: as a turn ends, a unit adds a D6 to the models that it lost, and one more flees for "
    "each point over its Bravery. Every ten models give +1 Bravery.",
)
DAMAGE_TABLE = _core("Damage table", "A large model's numbers change with the wounds that it has suffered.")
MAGIC = _core(
    "Magic",
    "A wizard casts in its hero phase, trying each spell once, by reaching the spell's value on 2D6. One enemy wizard "
    "who sees it within 18 in may unbind the spell with a higher roll.",
)
INSPIRING_PRESENCE = Rule(
    "Inspiring Presence",
    text="The general's command: until its next hero phase, a unit within 12 in tests on its unmodified Leadership or, "
    "without the house leadership, takes no battleshock test.",
    basis=SUPPLIED,
    kind="spell",
    effects=[always.grant(v.IGNORES_BATTLESHOCK)],
)
