"""The base game, which is mostly our reconstruction, and the source text's general rules."""

from collections.abc import Sequence

from wartable.engine.rules import STATED, SUPPLIED, Basis, Clause, Effect, Rule, always, interpreted, supplied, when
from wartable.rulesets.warlord import vocabulary as v


def _core(name: str, text: str, *effects: Effect, basis: Basis = SUPPLIED, clauses: Sequence[Clause] = ()) -> Rule:
    return Rule(name, text=text, basis=basis, clauses=clauses, kind="core", effects=effects, shared="any")


TURN = _core(
    "Turn",
    "The winner of a roll-off moves first. Both sides then shoot together, fight together, and check morale. A die "
    "succeeds at or under its value, and a 6 always fails.",
)
DEPLOYMENT = _core("Deployment", "After a roll-off, the sides take turns to set a group down in their zone.")
MOVEMENT = _core(
    "Movement",
    "Speed depends on armor. Forest and rough ground halve it, and an obstacle costs 2 in. Friends can be passed, but "
    "not enemies. A figure that leaves contact takes a free strike from each enemy that faces it.",
)
CHARGE = _core(
    "Charge",
    "A straight move over good ground, into contact with an enemy that was in front, may go farther: 2 in on foot, and "
    "4 in mounted.",
    clauses=[Clause("A creature adds 4 in, and a flyer 8 in.", STATED)],
)
FACING = _core(
    "Facing",
    "A figure strikes and shoots only into the half circle before it. It turns freely as it moves, but not while an "
    "enemy is touching its front.",
)
MISSILES = _core(
    "Missiles",
    "One shot at a figure in sight, hitting at or under the Missile Value. Nobody shoots into or out of contact.",
    clauses=[interpreted("Shots to or from the air reach at most 14 in.")],
)
COVER = _core(
    "Cover",
    "A shot at a figure in a forest or graveyard, or behind a wall, is at -1.",
    when(v.shot_in_cover).add(v.TO_HIT, -1),
)
MELEE = _core(
    "Melee",
    "A strike hits at or under the Fighting Value, and is saved at or under the Armor Value. An unsaved hit kills. "
    "A figure that can strike must, unless at a friend whose mind has been taken.",
)
ELEVATION = _core(
    "Elevation",
    "+1 to hit for whoever ranks higher: a winged creature, any other creature, a figure on a hill, a rider, and a "
    "figure on foot. Two creatures of one rank both have it.",
    when(v.in_melee, v.has_elevation).add(v.TO_HIT, +1),
    clauses=[
        Clause("A creature has the advantage of height, unless it is on the ground against one with wings.", STATED)
    ],
)
MORALE = _core(
    "Morale",
    "A figure checks if its leader falls within 6 in, if a friend fell within 2 in this turn, and once when its side "
    "is down to half. If it fails it routs: it runs at once, and then toward its own edge, until it rallies on a later "
    "turn. It cannot rally while an enemy is touching it.",
)
COMMAND = _core(
    "Command",
    "Morale is at -1 beyond 6 in of an unrouted leader. A leader whose mind is taken still leads his own warband.",
    clauses=[Clause("A creature heeds only a leader of its own kind.", STATED)],
)
VICTORY = _core(
    "Victory",
    "A side with no unrouted figure on the table has lost. After the last turn, whoever removed more points wins.",
)
CONSTITUTION = _core(
    "Constitution",
    "After a failed save, a roll at or under it is only a minor wound. Otherwise the figure lies senseless, and two "
    "figures can carry it off, to rescue or capture it. After the battle it recovers on 1-4, is crippled on 5, and "
    "dies on 6. A crippled figure loses 1 from its fighting, missile and constitution values.",
    basis=STATED,
    clauses=[
        supplied("Two figures beside it carry it by moving together, and are done once it is in their own zone."),
        supplied("Fighting and constitution stay at 1 or more."),
    ],
)
HEROES = _core(
    "Heroes",
    "A hero has a constitution, moves 2 in farther, and may divide his strikes between two enemies.",
    basis=STATED,
    clauses=[interpreted("He has two strikes in all, and a morale of 3 or more."), supplied("He costs 10 more.")],
)
CREATURES = _core(
    "Creatures",
    "A creature has three strikes, of which one may go behind it. Any enemy but a creature checks morale on its touch. "
    "It cannot go indoors, but it can batter doors and wooden walls.",
    basis=STATED,
    clauses=[
        interpreted("Only a new contact frightens, and only once a turn."),
        supplied("A routed creature frightens nobody. One hit breaks a door, and three a stretch of wall."),
    ],
)
CASTING = _core(
    "Casting", "A wizard tries one spell a turn. If it fails, he does nothing else that turn.", basis=STATED
)
ZOMBIE = Rule(
    "Zombie",
    text="It never checks morale.",
    basis=STATED,
    clauses=[interpreted("It passes, with no die, any check that a spell or power calls for.")],
    kind="core",
    effects=[always.grant(v.NEVER_CHECKS)],
)
