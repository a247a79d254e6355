"""The core rules. The steps carry them out."""

from wartable.engine.rules import STATED, SUPPLIED, Basis, Clause, Rule, interpreted, supplied


def _core(name: str, basis: Basis, text: str, *clauses: Clause) -> Rule:
    return Rule(name, text=text, basis=basis, clauses=clauses, kind="core")


DRAW = _core(
    "Draw",
    STATED,
    "Each turn starts with a card, and each side has a colour. A number lets that side move so many figures, a face "
    "card moves its heroes, and an ace calls for a chance roll. Both sides then shoot and fight.",
    interpreted("A face card moves all its heroes, and no characters."),
    supplied(
        "It may move fewer than the number, and heroes may be among them. Nobody moves on an ace. Red suits are Red's "
        "and black suits Blue's. The deck is shuffled when it runs out."
    ),
)
DEPLOYMENT = _core("Deployment", SUPPLIED, "After a roll-off, the sides take turns to set a group down in their zone.")
MOVEMENT = _core(
    "Movement",
    STATED,
    "A figure goes 3 in on foot or 6 in mounted.",
    interpreted("It may walk out of a melee."),
    supplied(
        "It passes through friends but not enemies or cottages, and stops as soon as it is under 1 in from a new "
        "enemy. Half speeds do not stack."
    ),
)
MISSILES = _core(
    "Missiles",
    STATED,
    "A shooter that has not moved this turn may spend one of its six shots on an enemy that it sees, and hits on a 6. "
    "Engaged figures neither shoot nor are shot at. Both sides shoot at the same time.",
    interpreted("Armour does not matter, and all targets are declared before any die is rolled."),
    supplied(
        "It has one shot a turn, at any range, and a miss spends it. Sight is from centre to centre, and any figure, "
        "cottage or shut gate blocks it."
    ),
)
MELEE = _core(
    "Melee",
    STATED,
    "A figure rolls a die against every enemy under 1 in away, all at the same time. It needs 3 against no armour, 4 "
    "against light, 5 against medium and 6 against heavy.",
    interpreted("That number or more hits."),
    supplied("A natural 6 always hits, and a natural 1 always misses."),
)
WOUNDED = _core(
    "Wounded",
    STATED,
    "Each hit gets a wound roll, and on 1 to 4 the victim is Wounded. A hero has two Hits, and anyone else has one.",
    interpreted("Each wound costs a Hit, and a figure with none is out of action."),
    supplied("Shots use the same roll."),
)
SHOCKED = _core(
    "Shocked",
    STATED,
    "On a wound roll of 5 or more the victim falls back a whole move from the enemy, and cannot activate next turn.",
    interpreted("It loses no Hit."),
    supplied(
        "Once all the phase's dice are rolled, it goes straight back from the nearest attacker who Shocked it, and "
        "stops at an enemy, an obstacle or the table's edge. The next turn is the very next card. It still shoots and "
        "fights."
    ),
)
MORALE = _core(
    "Morale",
    STATED,
    "A force tests when it falls to half its numbers, needing 4+, and to a third, needing 5+. The traits of its heroes "
    "who are still in action count, and a fallen leader is -1.",
    supplied(
        "Each test is taken once, as the turn ends, and only the harder if both are due. Several heroes' traits add "
        "up. A force that fails quits the field and loses."
    ),
)
VICTORY = _core(
    "Victory",
    SUPPLIED,
    "A side wins when the other breaks or is wiped out, or by the scenario's goal. It is a draw if both are "
    "beaten, or after three times through the deck.",
)
RIVERS = _core(
    "Rivers",
    STATED,
    "A move ends at the bank. In the water a figure goes at half speed.",
    supplied("Bridges and fords are open ground."),
)
HILLS = _core(
    "Hills",
    STATED,
    "A figure on a hill goes at half speed.",
    supplied("That holds uphill and down."),
)
WOODS = _core("Woods", SUPPLIED, "Half speed. They can be seen into and out of, but not through.")
BOGS = _core("Bogs", STATED, "Nobody can enter one.")
LOW_WALLS = _core(
    "Low walls",
    STATED,
    "Getting over a low wall takes a whole move.",
    supplied("The figure starts against it, and ends against its far side. Horses may, and figures fight across one."),
)
CLIMBING = _core(
    "Climbing",
    STATED,
    "A figure climbs at half speed.",
    supplied(
        "Only those on foot can, by ladder or stairs. Figures more than 1 in apart in height do not fight, unless "
        "they are on the same ladder or stair."
    ),
)
FALLS = _core(
    "Falls",
    STATED,
    "A figure that falls takes one roll to hit for each inch.",
    supplied(
        "It falls if it jumps down, or is Shocked off a wall or ladder. The dice are rolled against its armour, and "
        "only whole inches count. If the fall shocks it, it stays where it lands."
    ),
)
RAM = _core(
    "Ram",
    STATED,
    "A ram breaks a gate with three rolls of 6.",
    supplied(
        "They need not come in a row. Two attackers on foot beside the ram carry it by moving together. It stays at "
        "the gate once it is there, and with two of them unengaged it rolls a die in every melee phase."
    ),
)
GATEHOUSE = _core(
    "Gatehouse",
    STATED,
    "A side must control the gatehouse for three turns to work the gate.",
    supplied(
        "It must have the gatehouse to itself at the end of three turns running. The count starts again once it has "
        "opened or shut the gate, which cannot be shut on a figure."
    ),
)
