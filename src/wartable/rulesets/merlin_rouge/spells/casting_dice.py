"""The casting roll and its odds. Play, the bots and the odds all get them here."""

from functools import lru_cache

from msgspec.structs import replace

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Working
from wartable.engine.words import counted
from wartable.rulesets.merlin_rouge import landing
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.sequences import Options
from wartable.rulesets.merlin_rouge.spells.spell import Spell
from wartable.rulesets.merlin_rouge.units import Kit

TOP_LEVEL = 3


class Level(Fold, frozen=True):
    """A3c: ones cancel successes either before or after those are capped."""

    cap_first: bool

    def apply(self, counts: tuple[int, ...]) -> Totals:
        successes, ones = counts
        if self.cap_first:
            successes = min(TOP_LEVEL, successes)
        return {"level": max(0, min(TOP_LEVEL, successes - ones))}


@lru_cache(maxsize=64)
def _casting(dice: int, need: int, cap_first: bool) -> Mechanic:
    faces = tuple(("one",) if face == 1 else ("success",) if face >= need else () for face in range(1, 7))
    die = Die("die", faces, "5+" if need == 5 else "6", tuple(range(need, 7)))
    return Mechanic(
        (("die", dice),), (Stage("cast", (die,)), Level("Level", ("success", "one"), None, cap_first)), "level"
    )


def school_of(caster: Kit) -> str:
    """The name of the rule that makes it a caster."""
    return next((reason.rule for reason in caster.ask(v.CASTING_DICE).reasons), "")


def casting(caster: Kit, spell: Spell, dice: int, options: Options) -> Mechanic:
    foreign = spell.schools and school_of(caster) not in spell.schools  # A2
    return _casting(dice, 6 if foreign else 5, options["cancel-ones"] == "after-cap")


def level_chances(caster: Kit, spell: Spell, dice: int, options: Options) -> list[float]:
    chances: list[float] = solve(casting(caster, spell, dice, options)).tolist()
    return [*chances, 0.0, 0.0, 0.0][: TOP_LEVEL + 1]


def chances_in_words(spell: Spell, levels: list[float]) -> str:
    working = {level: chance for level, chance in enumerate(levels) if chance and level >= spell.first}
    each = ", ".join(f"level {level}: {chance:.0%}" for level, chance in working.items())
    return f"{sum(working.values()):.0%} to work ({each})" if each else f"it needs {spell.first} dice to work"


def forecast(caster: Kit, spell: Spell, dice: int, options: Options, name: str, target: Fighter) -> Forecast:
    levels = level_chances(caster, spell, dice, options)
    working = [Working(f"{spell.name}, with {counted(dice, 'die')}: {chances_in_words(spell, levels)}")]
    if spell.heals or spell.moves:
        working.append(Working(spell.text))
    ways = [
        (chance, spell.harm(level, target, options) if level >= spell.first else [])
        for level, chance in enumerate(levels)
        if chance
    ]
    damage = 0.0
    for chance, dealt in ways:
        lines = landing.workings(target.troop, dealt)
        damage += chance * sum(line.damage for line in lines)
        working += [line for line in lines if line not in working]
    wounds = landing.losses_by_chance(target.troop, ways)
    found = Forecast.of(caster.profile.name, name, "cast", target.troop.track, wounds, working)
    return replace(found, levels=tuple(levels), first_level=spell.first, wasted=max(0.0, damage - found.mean_wounds))
