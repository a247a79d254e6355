"""Spells that kill."""

from wartable.dice.mechanic import Mechanic, Stage, at_least
from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import STATED, interpreted
from wartable.engine.state import State
from wartable.rulesets.merlin_rouge import attacks, engagement, sequences
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import CASUALTY, HIT, Attack, die_of
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import morale_of, morale_test
from wartable.rulesets.merlin_rouge.sequences import Options
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, inflict
from wartable.toolkit import links
from wartable.toolkit.reasons import not_applied


def _blast(play: Play, cast: Cast) -> None:
    for unit in links.whole_combat(play.state, cast.caster.unit):
        if play.state.units[unit].controller != cast.side:
            inflict(play, cast._replace(target=unit))


def _in_combat(state: State, _caster: FigureId, unit: UnitId) -> bool:
    return bool(engagement.foes(state, unit))


BLAST = Spell(
    "Blast",
    text="From level 2: D6 hits on every enemy unit in the caster's Combat. It can be cast while touching an enemy.",
    basis=STATED,
    clauses=[interpreted("It has no radius: each unit in the chain of that Combat takes a D6 of its own.")],
    schools=(DRUID, NECROMANCER),
    first=2,
    on="nothing",
    harm=lambda _level, target, _options: [attacks.hits("Blast", 1, 6, target.troop)],
    happen=_blast,
    allows=_in_combat,
    requires="a caster whose unit is in Combat",
    in_contact=True,
)


def _confuse(play: Play, cast: Cast) -> None:
    dice = cast.spell.attacks(play.state, cast.level, cast.target)
    strike(play, dice, "{source} turned on their own", cast.target, cast.target)


BLINDING_CONFUSION = Spell(
    "Blinding Confusion",
    text="At level 3: each model of the target makes its Combat Roll against its own unit, which saves as usual. "
    "Its special rules apply.",
    either_side=True,
    basis=STATED,
    first=3,
    harm=lambda _level, target, options: sequences.blows(options, target, target),
    happen=_confuse,
)


def _crush(level: int, target: Fighter, _options: Options) -> list[Attack]:
    morale = morale_of(target)
    most = 3 if level == 2 else 6
    stages = (
        Stage(f"D{most} hits", (die_of("die", HIT, most),)),
        Stage("beat its Morale", (at_least(min(6, morale.value + 1), HIT, passes=(CASUALTY,)),)),
    )
    mechanic = Mechanic(((HIT if level == 1 else "die", 1),), stages, CASUALTY)
    return [Attack("Crush Soul", mechanic, morale.reasons + attacks.no_saves(target.troop))]


CRUSH_SOUL = Spell(
    "Crush Soul",
    text="1, D3 or D6 hits on an enemy, by level. Each is a casualty on a 6, or on a roll over the target's Morale.",
    basis=STATED,
    clauses=[interpreted("That roll takes the place of the save.")],
    schools=(NECROMANCER,),
    harm=_crush,
)


def _strike(level: int, target: Fighter, _options: Options) -> list[Attack]:
    name = "Sorcerer's Strike"
    return [attacks.hits(name, 1, 3, target.troop) if level == 2 else attacks.casualties(name, 6, target.troop)]


SORCERERS_STRIKE = Spell(
    "Sorcerer's Strike",
    text="Level 2: D3 hits. Level 3: D6 casualties.",
    basis=STATED,
    clauses=[interpreted("The casualties allow no save.")],
    first=2,
    either_side=True,
    harm=_strike,
)


def _terror(_level: int, target: Fighter, _options: Options) -> list[Attack]:
    test = morale_test(target)
    stages = (*test.mechanic.stages, Stage("D6 casualties", (die_of("failed", CASUALTY),)))
    fearless = not_applied(target.troop.any_has(v.IGNORES_LOSSES), "does not spare a unit this test")
    reasons = test.reasons + fearless + attacks.no_saves(target.troop)
    return [Attack("Terror Mortis", Mechanic(test.mechanic.start, stages, CASUALTY), reasons)]


TERROR_MORTIS = Spell(
    "Terror Mortis",
    text="From level 2: the target takes a Morale Test, and suffers D6 casualties if it fails.",
    basis=STATED,
    clauses=[interpreted("It tests even if it is Fearless, and the casualties allow no save.")],
    schools=(NECROMANCER,),
    first=2,
    either_side=True,
    harm=_terror,
)
