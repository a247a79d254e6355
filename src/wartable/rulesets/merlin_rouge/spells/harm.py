"""Spells that kill."""

from wartable.dice.mechanic import Mechanic, Stage, at_least
from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import INTERPRETED, STATED
from wartable.engine.state import State
from wartable.rulesets.merlin_rouge import attacks, engagement
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import CASUALTY, HIT, Attack, die_of
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.combat import situation
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, inflict
from wartable.rulesets.merlin_rouge.troops import Troop, troop
from wartable.toolkit import links


def _blast(play: Play, cast: Cast) -> None:
    for unit in links.whole_combat(play.state, cast.caster.unit):
        if play.state.units[unit].controller != cast.side:
            inflict(play, cast._replace(target=unit))


def _in_combat(state: State, _caster: FigureId, unit: UnitId) -> bool:
    return bool(engagement.foes(state, unit))


BLAST = Spell(
    "Blast",
    text="From level 2: D6 hits on every enemy unit in the caster's Combat. It can be cast while touching an enemy.",
    basis=INTERPRETED,
    schools=(DRUID, NECROMANCER),
    first=2,
    on="nothing",
    harm=lambda _, target: attacks.hits("Blast", 1, 6, target.body),
    happen=_blast,
    allows=_in_combat,
    in_contact=True,
)


def _confusion(_level: int, target: Troop) -> Attack:
    return attacks.blows(target.body, target.groups[-1][1], target.body, v.Situation("combat"), False, one_each=True)


def _confuse(play: Play, cast: Cast) -> None:
    state, unit = play.state, cast.target
    models, taint = troop(state, unit), attacks.sixes_taint_all(state.setup.options)
    dice = [
        attacks.blows(kit, count, models.body, situation(state, unit, kit, unit, models.body), taint, one_each=True)
        for kit, count in models.groups
    ]
    strike(play, dice, "{source} turned on their own", unit, unit)


BLINDING_CONFUSION = Spell(
    "Blinding Confusion",
    text="At level 3: each model of the target rolls one Combat die against its own unit, with all its usual rules.",
    basis=STATED,
    first=3,
    harm=_confusion,
    happen=_confuse,
)


def _crush(level: int, target: Troop) -> Attack:
    morale = target.morale
    stages = (
        Stage("hits", (die_of("die", HIT, 3 if level == 2 else 6),)),
        Stage("over Morale", (at_least(min(6, morale.value + 1), HIT, passes=(CASUALTY,)),)),
    )
    return Attack("Crush Soul", Mechanic(((HIT if level == 1 else "die", 1),), stages, CASUALTY), morale.reasons)


CRUSH_SOUL = Spell(
    "Crush Soul",
    text="1, D3 or D6 hits, by level. Each has no save, and kills on a 6 or on a roll over the target's Morale.",
    basis=INTERPRETED,
    schools=(NECROMANCER,),
    harm=_crush,
)

SORCERERS_STRIKE = Spell(
    "Sorcerer's Strike",
    text="Level 2: D3 hits. Level 3: D6 casualties, with no save.",
    basis=INTERPRETED,
    first=2,
    harm=lambda level, target: (
        attacks.hits("Sorcerer's Strike", 1, 3, target.body)
        if level == 2
        else attacks.casualties("Sorcerer's Strike", 6)
    ),
)


def _terror(_level: int, target: Troop) -> Attack:
    stages = (*attacks.morale_stages(target), Stage("D6 casualties", (die_of("failed", CASUALTY),)))
    return Attack("Terror Mortis", Mechanic((("test", 2),), stages, CASUALTY), target.morale.reasons)


TERROR_MORTIS = Spell(
    "Terror Mortis",
    text="From level 2: the target takes a Morale Test, even if it is Fearless, and loses D6 models if it fails.",
    basis=STATED,
    schools=(NECROMANCER,),
    first=2,
    harm=_terror,
)
