"""The base game, which is our reconstruction, and the source text's rule for casting."""

from wartable.engine.rules import STATED, SUPPLIED, Effect, Rule, interpreted, when
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import BASE


def _core(name: str, text: str, *effects: Effect) -> Rule:
    return Rule(name, text=text, basis=SUPPLIED, kind="core", effects=effects)


TURN = _core(
    "Turn",
    "The sides roll for Initiative, and the winner goes first in each phase: Activation, Move, Shoot and Charge. "
    "Combat is then fought by both at once.",
)
DEPLOYMENT = _core("Deployment", "After a roll-off, the sides take turns to set a unit down in their zone.")
ACTIVATION = _core(
    "Activation",
    "A unit must pass a Morale Test to move, shoot, charge or cast. A leader's pass also activates as many nearby "
    "units as his Influence. An inactive unit still fights and may Dispell.",
)
MORALE = _core(
    "Morale",
    f"A test passes if 2D6 plus Morale reach {BASE.morale_target}, unless both dice show 1. A unit that loses a model "
    "and is at half strength tests as the turn ends, and flees if it fails; its leader stays.",
)
MOVEMENT = _core(
    "Movement",
    "A unit goes up to its Movement, or Runs D6 in more and then neither shoots nor charges. It keeps "
    "1 in from enemies. An obstacle costs 2 in. A unit in Combat stays there.",
)
COHERENCY = _core("Coherency", "A unit's models form a chain with gaps of at most 1 in.")
ROUGH_GROUND = _core(
    "Rough ground",
    "Each inch in it costs two. A unit with half its models in it is at -1 in Combat.",
    when(v.in_combat, v.in_rough).add(v.TO_HIT, -1, tag=v.ROUGH),
)
SHOOTING = _core(
    "Shooting",
    f"Each model rolls a die at one unit in sight and out of Combat, and hits on {BASE.short_range_hits_on}+ up to "
    f"half range or {BASE.long_range_hits_on}+ beyond, at -1 after moving. Needing 7 is a 6 and then a 4+; needing 8, "
    "a 6 and then a 5+. Crossbows, handguns and cannon must stand still.",
    when(v.shooting, v.has_moved).add(v.TO_HIT, -1),
)
COVER = _core(
    "Cover",
    "Shots are at -1 if half the target is in woods or ruins, or behind an obstacle.",
    when(v.being_shot, v.in_cover).add(v.TO_HIT, -1),
)
CHARGE = _core(
    "Charge",
    f"A unit that has neither Run nor shot names an enemy in sight within {BASE.charge_range} in, and rolls 2D6. If "
    "that many inches bring it into contact it moves, and otherwise it stays.",
)
COMBAT = _core(
    "Combat",
    "Every model of an engaged unit rolls its dice against its Combat number. Each hit must be saved, with +1 for a "
    "shield, or it takes a model or a Wound. A leader is hit last, unless a lone enemy touching him aims at him. "
    "He makes his own saves.",
)
CAVALRY = _core(
    "Cavalry",
    "+1 in Combat on the turn of a charge; on any other turn, -1 to save in Combat. A leader or Solo who is "
    "mounted is cavalry.",
    when(v.in_combat, v.is_cavalry, v.charged).add(v.TO_HIT, +1),
    when(v.halted_cavalry).add(v.TO_SAVE, -1, tag=v.HALTED),
)
VICTORY = _core(
    "Victory",
    "A side loses when it has lost two thirds of its points, or has nothing on the table. After the last turn, whoever "
    "destroyed more points wins; reinforcements that never came count as destroyed.",
)
CASTING = Rule(
    "Casting",
    text="A caster casts in his Activation, with as many dice a turn as his level. Every 5+ is a success and every 1 "
    "cancels one; what is left, up to 3, is the spell's level. Spells reach 16 in. A caster who is touching an enemy "
    "can cast only Blast.",
    basis=STATED,
    clauses=[
        interpreted("The 1s cancel successes before those are capped at 3."),
        interpreted("He shares his dice among his spells, and tries each once a turn. He needs no sight."),
        interpreted("A spell that names no side can be cast on either. It does not stack with itself."),
    ],
    kind="core",
)
