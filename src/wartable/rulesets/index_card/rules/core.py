"""The core rules. The steps carry them out."""

from wartable.engine.rules import INTERPRETED, STATED, SUPPLIED, Basis, Rule


def _core(name: str, basis: Basis, text: str) -> Rule:
    return Rule(name, text=text, basis=basis, kind="core")


DRAW = _core(
    "Draw",
    STATED,
    "Each turn starts with a card: red suits are Red's and black suits Blue's. A number lets that side move so many "
    "figures, a face card moves its heroes, and an ace calls for a chance roll. Both sides then shoot and fight.",
)
DEPLOYMENT = _core("Deployment", SUPPLIED, "After a roll-off, the sides take turns to set a group down in their zone.")
MOVEMENT = _core(
    "Movement",
    INTERPRETED,
    "A figure goes 3 in on foot or 6 in mounted. It passes through friends but not enemies, and stops as soon as it is "
    "under 1 in from a new enemy. It may walk out of a melee.",
)
MISSILES = _core(
    "Missiles",
    INTERPRETED,
    "A shooter that has not moved this turn may spend one of its six shots on any enemy that it sees, and hits on a 6. "
    "Engaged figures neither shoot nor are shot at. Both sides declare before any die is rolled.",
)
MELEE = _core(
    "Melee",
    STATED,
    "A figure rolls a die against every enemy under 1 in away, all at the same time. It needs 3+ against no armour, 4+ "
    "against light, 5+ against medium and 6 against heavy.",
)
WOUNDED = _core(
    "Wounded",
    INTERPRETED,
    "Each hit gets a wound roll. On 1 to 4 the victim loses a Hit: a hero has two, and anyone else has one.",
)
SHOCKED = _core(
    "Shocked",
    INTERPRETED,
    "On a wound roll of 5 or more the victim is unhurt, but goes a whole move straight back, and cannot move on the "
    "next card.",
)
MORALE = _core(
    "Morale",
    INTERPRETED,
    "A force tests once at half its numbers, needing 4+, and once at a third, needing 5+. Its heroes' "
    "traits count, and "
    "a fallen leader is -1. A force that fails quits the field and loses.",
)
VICTORY = _core(
    "Victory",
    SUPPLIED,
    "A side wins when the other breaks or is wiped out, or by the scenario's goal. Three times through "
    "the deck is a draw.",
)
RIVERS = _core("Rivers", STATED, "A move ends at the bank. In the water a figure goes at half speed.")
HILLS = _core("Hills", STATED, "A figure on a hill goes at half speed.")
WOODS = _core("Woods", SUPPLIED, "Half speed. They can be seen into and out of, but not through.")
BOGS = _core("Bogs", STATED, "Nobody can enter one.")
LOW_WALLS = _core(
    "Low walls",
    INTERPRETED,
    "A figure that starts against a low wall can spend its whole move getting to the other side. Figures "
    "fight across one.",
)
CLIMBING = _core(
    "Climbing",
    INTERPRETED,
    "Only figures on foot can climb, by ladder or stairs, at half speed. Figures more than 1 in apart in "
    "height do not fight.",
)
FALLS = _core(
    "Falls",
    INTERPRETED,
    "A figure that jumps down, or is Shocked off a wall or ladder, takes one die against its armour for "
    "each whole inch.",
)
RAM = _core(
    "Ram",
    INTERPRETED,
    "Two attackers on foot beside the ram carry it by moving together. At the gate, with two of them "
    "unengaged, it rolls "
    "a die in every melee phase, and the third 6 breaks the gate.",
)
GATEHOUSE = _core(
    "Gatehouse",
    INTERPRETED,
    "A side that has had the gatehouse to itself at the end of three turns running may open or shut the gate.",
)
