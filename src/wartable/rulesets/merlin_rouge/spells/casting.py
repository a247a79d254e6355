"""Casting: sharing a caster's dice among his spells, the roll, and Dispell."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import STATED, interpreted
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_battle
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import in_inches
from wartable.rulesets.merlin_rouge import engagement, landing, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import Fighter, fighter
from wartable.rulesets.merlin_rouge.rules.core import ACTIVATION
from wartable.rulesets.merlin_rouge.sequences import Options
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Cast, Spell
from wartable.rulesets.merlin_rouge.units import Kit, kit
from wartable.table import Model, table_of
from wartable.toolkit import links
from wartable.toolkit.phases import unit_note

TOP_LEVEL = 3

DISPELL = Spell(
    "Dispell",
    text="Cast as soon as an enemy succeeds with a spell. It always needs 5+, and from level 2 it stops that spell.",
    basis=STATED,
    clauses=[interpreted("It spends this turn's dice, reaches a caster within 16 in, and cannot be dispelled.")],
    first=2,
    on="nothing",
    allows=lambda _state, _caster, _unit: False,
)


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


def _in_words(spell: Spell, levels: list[float]) -> str:
    working = {level: chance for level, chance in enumerate(levels) if chance and level >= spell.first}
    each = ", ".join(f"level {level}: {chance:.0%}" for level, chance in working.items())
    return f"{sum(working.values()):.0%} to work ({each})" if each else f"it needs {spell.first} dice to work"


def forecast(caster: Kit, spell: Spell, dice: int, options: Options, name: str, target: Fighter) -> Forecast:
    levels = level_chances(caster, spell, dice, options)
    working = [Working(f"{spell.name}, with {counted(dice, 'die')}: {_in_words(spell, levels)}")]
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


def spell_named(ruleset: RuleSet, name: str) -> Spell:
    spell = ruleset.rule(name)
    assert isinstance(spell, Spell)
    return spell


@per_battle
def casters(state: State) -> list[FigureId]:
    return [figure.id for figure in state.figures if kit(state, figure.id).ask(v.CASTING_DICE).value]


def casters_in(state: State, unit: UnitId) -> list[FigureId]:
    """Its surviving figures who have a spell to cast in their Activation."""
    return [caster for caster in casters(state) if caster in state.units[unit].figures and own_spells(state, caster)]


def dice_left(state: State, caster: FigureId) -> int:
    return marks.CASTING_DICE.of(state, caster)


def _hindrance(state: State, caster: FigureId, spell: Spell) -> str:
    """Why a caster cannot try a spell on any target; empty if he can."""
    if marks.tried(spell.name).is_on(state, caster):
        return "has been tried in this turn"
    if (dice := dice_left(state, caster)) < spell.first:
        return f"needs {counted(spell.first, 'die')}, and the caster has {dice}"
    if not spell.in_contact and engagement.touches_enemy(state, caster):
        return "cannot be cast in contact with the enemy"
    return ""


def why_not(state: State, caster: FigureId, spell: Spell) -> str:
    """Why a caster cannot cast a spell now, in words that follow its name; empty if he can."""
    if hindrance := _hindrance(state, caster, spell):
        return hindrance
    if targets(state, caster, spell):
        return ""
    return f"needs {spell.requires or f'a target within {in_inches(RANGE)}'}"


def own_spells(state: State, caster: FigureId) -> list[Spell]:
    """Those that he casts in his own Activation, which is all but Dispell."""
    return [spell_named(state.ruleset, name) for name in kit(state, caster).profile.spells if name != DISPELL.name]


def _knows_dispell(state: State, caster: FigureId) -> bool:
    return state.figures[caster].status == ON_TABLE and DISPELL.name in kit(state, caster).profile.spells


def _can_dispell(state: State, caster: FigureId) -> bool:
    return _knows_dispell(state, caster) and not _hindrance(state, caster, spell_named(state.ruleset, DISPELL.name))


def tell_of_the_idle(play: Play, unit: UnitId) -> None:
    """The log names each caster in a unit that has failed to activate."""
    for caster in casters_in(play.state, unit):
        figure = play.state.figures[caster]
        reasons = (ACTIVATION.unmet("only an active unit casts"),)
        play.tell("{name} could not cast.", figure.owner, reasons=reasons, name=figure.name)


def targets(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    """Those that it is meant for come first."""
    figure = state.figures[caster]
    if spell.on == "nothing":
        return [figure.unit] if spell.allows(state, caster, figure.unit) else []
    sides = [side for side in SIDES if spell.is_meant_for(figure.owner, side)]
    if spell.either_side:
        sides += [side for side in SIDES if side not in sides]
    units = [unit.id for side in sides for unit in state.units_of(side)]
    near = table_of(state).units_within(Model(caster), units, RANGE)
    return [unit for unit in near if spell.allows(state, caster, unit)]


class Attempt(NamedTuple):
    """A spell as far as it has been chosen."""

    caster: FigureId
    spell: Spell
    target: UnitId | None = None
    dice: int = 0

    def levels(self, state: State) -> list[float]:
        """The chance of each level. Until its dice are chosen, it is given all that are left."""
        dice = self.dice or dice_left(state, self.caster)
        return level_chances(kit(state, self.caster), self.spell, dice, state.setup.options)

    def chance(self, state: State) -> float:
        """The chance that the spell works."""
        return sum(self.levels(state)[self.spell.first :])

    def forecasts(self, state: State) -> list[Forecast]:
        if self.target is None or self.spell.on == "nothing" or not self.spell.attacks(state, TOP_LEVEL, self.target):
            return []
        dice = self.dice or dice_left(state, self.caster)
        name = state.units[self.target].name
        return [
            forecast(kit(state, self.caster), self.spell, dice, state.setup.options, name, fighter(state, self.target))
        ]


def _warning(state: State, attempt: Attempt) -> str:
    """For a target on the side that the spell is not meant for."""
    side = state.units[attempt.target or 0].controller
    if attempt.spell.is_meant_for(state.figures[attempt.caster].owner, side):
        return ""
    return "One of your own" if attempt.spell.on == "enemy" else "An enemy"


def _spell_choice(state: State, attempt: Attempt) -> Choice[Attempt | None]:
    spell = attempt.spell
    dice = counted(dice_left(state, attempt.caster), "die")
    note = f"{attempt.chance(state):.0%} to work with {dice}. {spell.whole_text}"
    return Choice(f"cast-{spell.name}", spell.name, attempt, note)


def _target_choices(state: State, attempt: Attempt) -> list[Choice[Attempt | None]]:
    choices: list[Choice[Attempt | None]] = []
    warnings = []
    for unit in targets(state, attempt.caster, attempt.spell):
        aimed = attempt._replace(target=unit)
        warnings.append(_warning(state, aimed))
        note = warnings[-1] or unit_note(state, unit)
        choices.append(
            Choice(f"unit-{unit}", state.units[unit].name, aimed, note, unit, partial(aimed.forecasts, state))
        )
    if all(warnings):  # so that nobody is led into casting it on the wrong side
        choices.append(Choice("back", "Choose another spell", None))
    return choices


def _dice_choices(state: State, attempt: Attempt) -> list[Choice[Attempt | None]]:
    spell = attempt.spell
    choices: list[Choice[Attempt | None]] = []
    for dice in range(dice_left(state, attempt.caster), spell.first - 1, -1):
        whole = attempt._replace(dice=dice)
        choices.append(Choice(f"dice-{dice}", counted(dice, "die"), whole, _in_words(spell, whole.levels(state))))
    return choices


def _roll(play: Play, attempt: Attempt, on: str) -> int:
    state = play.state
    figure = state.figures[attempt.caster]
    spell = attempt.spell
    marks.CASTING_DICE.add(state, figure.id, amount=-attempt.dice)
    marks.tried(spell.name).set(state, figure.id)
    rolled = play.roll(
        casting(kit(state, figure.id), spell, attempt.dice, state.setup.options), figure.unit, using=spell.name
    )
    works = rolled.result >= spell.first
    reasons = kit(state, figure.id).ask(v.CASTING_DICE).reasons
    if works:
        reasons += (spell.reason(),)
    play.tell(
        "{name} cast {spell}{on}: level {level}" + ("." if works else ", which is not enough: it needs level {first}."),
        figure.owner,
        dice=rolled.handfuls,
        reasons=reasons,
        name=figure.name,
        spell=spell.name,
        on=on and f" on {on}",
        level=rolled.result,
        first=spell.first,
    )
    return rolled.result if works else 0


class CastSpells(Step, frozen=True):
    caster: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        figure = state.figures[self.caster]
        if figure.status != ON_TABLE:
            return ()
        obstacles = {spell: why_not(state, figure.id, spell) for spell in own_spells(state, figure.id)}
        if all(obstacles.values()):
            self._tell_why_not(play, obstacles)
            return ()

        def choose(topic: str, title: str, choices: list[Choice[Attempt | None]], hint: str = "") -> Attempt | None:
            return play.choose(
                Choose(side=figure.owner, topic=topic, title=title, hint=hint, unit=figure.unit, choices=choices)
            )

        options = [_spell_choice(state, Attempt(figure.id, spell)) for spell, why in obstacles.items() if not why]
        kept = "Dice that are left can Dispell" if _can_dispell(state, figure.id) else ""
        options.append(Choice("none", "No more spells", None, kept))
        dice = dice_left(state, figure.id)
        attempt = choose("spell", f"{figure.name} has {dice} casting {'die' if dice == 1 else 'dice'}", options)
        if attempt is None:
            return ()
        attempt = choose("spell-target", f"A target for {attempt.spell.name}", _target_choices(state, attempt))
        if attempt is None:
            return (self,)
        title = f"How many dice for {attempt.spell.name}?"
        hint = "Each success is one level, and each 1 cancels one. Dice that you keep can cast other spells."
        attempt = choose("spell-dice", title, _dice_choices(state, attempt), hint) or attempt
        target = attempt.target or 0
        level = _roll(play, attempt, "" if attempt.spell.on == "nothing" else state.units[target].name)
        if not level or _dispelled(play, attempt, level):
            return (self,)
        return ResolveSpell(figure.id, attempt.spell.name, target, level), self

    def _tell_why_not(self, play: Play, obstacles: dict[Spell, str]) -> None:
        """The log says nothing more of a caster who has cast in this turn."""
        state = play.state
        figure = state.figures[self.caster]
        if obstacles and not any(marks.tried(spell.name).is_on(state, figure.id) for spell in obstacles):
            reasons = tuple(spell.unmet(why) for spell, why in obstacles.items())
            play.tell("{name} could not cast.", figure.owner, reasons=reasons, name=figure.name)


@dataclass(kw_only=True)
class Interruption(Choose[Attempt | None]):
    """Whether to Dispell a spell that has been cast at a level."""

    threat: Attempt
    level: int


def _dispelled(play: Play, attempt: Attempt, level: int) -> bool:
    """Each enemy caster in range who knows Dispell may try it, until one succeeds."""
    state = play.state
    figure = state.figures[attempt.caster]
    dispell = spell_named(state.ruleset, DISPELL.name)
    for rival in (state.figures[caster] for caster in casters(state)):
        if rival.owner == figure.owner or not _knows_dispell(state, rival.id):
            continue
        hindrance = _hindrance(state, rival.id, dispell)
        if not hindrance and not table_of(state).within(Model(rival.id), Model(figure.id), RANGE):
            hindrance = f"needs a caster within {in_inches(RANGE)}"
        if hindrance:
            play.tell("{name} could not Dispell it.", rival.owner, reasons=(dispell.unmet(hindrance),), name=rival.name)
            continue
        prompt = Interruption(
            threat=attempt,
            level=level,
            side=rival.owner,
            topic="dispell",
            title=f"Dispell {attempt.spell.name}?",
            hint=f"{figure.name} cast it at level {level}. {attempt.spell.whole_text}",
            unit=rival.unit,
            choices=[*_dice_choices(state, Attempt(rival.id, dispell)), Choice("none", "Let it pass", None)],
        )
        if (counter := play.choose(prompt)) and _roll(play, counter, ""):
            play.tell("{spell} was dispelled.", rival.owner, spell=attempt.spell.name)
            return True
    return False


class ResolveSpell(Step, frozen=True):
    caster: FigureId
    spell: str
    target: UnitId
    level: int

    def run(self, play: Play) -> Steps:
        """A caster whom the spell brings on is active, and so casts next."""
        state = play.state
        spell = spell_named(state.ruleset, self.spell)
        absent = [caster for caster in casters(state) if state.figures[caster].status == v.RESERVE]
        spell.happen(play, Cast(spell, state.figures[self.caster], self.target, self.level))
        links.refresh(state)
        return [CastSpells(caster) for caster in absent if state.figures[caster].status == ON_TABLE]
