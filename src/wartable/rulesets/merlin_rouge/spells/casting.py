"""Casting: sharing a caster's dice among his spells, the roll, and Dispell."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import INTERPRETED
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State, per_battle
from wartable.geometry import measure
from wartable.geometry.lengths import within
from wartable.rulesets.merlin_rouge import attacks, engagement
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Cast, Spell
from wartable.rulesets.merlin_rouge.troops import Kit, Troop, kit, troop
from wartable.toolkit import links

TOP_LEVEL = 3

DISPELL = Spell(
    "Dispell",
    text="Cast when an enemy within 16 in succeeds with a spell, using dice kept from this turn's. It always needs 5+, "
    "and from level 2 it stops that spell.",
    basis=INTERPRETED,
    first=2,
    on="nothing",
    allows=lambda _state, _caster, _unit: False,
)


class Level(Fold, frozen=True):
    """A3c: ones cancel successes either before or after those are capped."""

    cap_first: bool

    def apply(self, counts: tuple[int, ...]) -> Totals:
        successes, ones = counts
        return {"level": max(0, min(TOP_LEVEL, (min(TOP_LEVEL, successes) if self.cap_first else successes) - ones))}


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


def casting(caster: Kit, spell: Spell, dice: int, options: Mapping[str, str]) -> Mechanic:
    foreign = spell.schools and school_of(caster) not in spell.schools  # A2
    return _casting(dice, 6 if foreign else 5, options["cancel-ones"] == "after-cap")


def level_chances(caster: Kit, spell: Spell, dice: int, options: Mapping[str, str]) -> list[float]:
    chances: list[float] = solve(casting(caster, spell, dice, options)).tolist()
    return [*chances, 0.0, 0.0, 0.0][: TOP_LEVEL + 1]


def forecast(caster: Kit, spell: Spell, dice: int, options: Mapping[str, str], name: str, target: Troop) -> Forecast:
    levels, wounds = level_chances(caster, spell, dice, options), np.zeros(target.track.total + 1)
    working = [
        Working(f"{spell.name}, {dice} dice: levels 0 to 3 come {', '.join(f'{chance:.0%}' for chance in levels)}")
    ]
    damage = 0.0
    for level, chance in enumerate(levels):
        attack = spell.harm(level, target) if level >= spell.first else None
        damage += chance * attacks.working(attack).damage if attack else 0
        losses = attacks.losses(target, [attack] if attack else [])
        wounds[: len(losses)] += chance * losses
        if attack and chance and working[-1] != attacks.working(attack):
            working.append(attacks.working(attack))
    found = Forecast.of(caster.profile.name, name, "cast", target.track, np.trim_zeros(wounds, "b"), working)
    return replace(found, levels=tuple(levels), wasted=max(0.0, damage - found.mean_wounds))


def spell_named(ruleset: RuleSet, name: str) -> Spell:
    spell = ruleset.rule(name)
    assert isinstance(spell, Spell)
    return spell


@per_battle
def casters(state: State) -> list[FigureId]:
    return [figure.id for figure in state.figures if kit(state, figure.id).ask(v.CASTING_DICE).value]


def dice_left(state: State, caster: FigureId) -> int:
    return state.figures[caster].marks.get("dice", 0)


def _usable(state: State, caster: FigureId) -> list[Spell]:
    """The spells that he knows, has not tried this turn, and has enough dice and room for."""
    figure = state.figures[caster]
    if figure.status != ON_TABLE:
        return []
    pinned = any(
        engagement.touches(state, caster, state.units[foe].figures) for foe in engagement.foes(state, figure.unit)
    )
    spells = [
        spell_named(state.ruleset, name) for name in kit(state, caster).profile.spells if name not in figure.marks
    ]
    return [spell for spell in spells if spell.first <= dice_left(state, caster) and (spell.in_contact or not pinned)]


def targets(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    figure = state.figures[caster]
    sides = {"enemy": [other(figure.owner)], "friend": [figure.owner], "any": SIDES, "nothing": []}[spell.on]
    gaps = measure.group_gaps(state.bases[caster : caster + 1], state.bases, len(state.units))
    near = (
        [unit.id for side in sides for unit in state.units_of(side) if within(gaps[unit.id], RANGE)]
        if sides
        else [figure.unit]
    )
    return [unit for unit in near if spell.allows(state, caster, unit)]


class Attempt(NamedTuple):
    """A spell as far as it has been chosen."""

    caster: FigureId
    spell: Spell
    target: UnitId | None = None
    dice: int = 0

    def forecasts(self, state: State) -> list[Forecast]:
        if (
            self.target is None
            or self.spell.on == "nothing"
            or not self.spell.harm(TOP_LEVEL, troop(state, self.target))
        ):
            return []
        dice, name = self.dice or dice_left(state, self.caster), state.units[self.target].name
        return [
            forecast(kit(state, self.caster), self.spell, dice, state.setup.options, name, troop(state, self.target))
        ]


def _dice_choices(state: State, attempt: Attempt) -> list[Choice[Attempt | None]]:
    spell, choices = attempt.spell, list[Choice[Attempt | None]]()
    for dice in range(dice_left(state, attempt.caster), spell.first - 1, -1):
        levels = level_chances(kit(state, attempt.caster), spell, dice, state.setup.options)
        note = ", ".join(
            f"level {level}: {levels[level]:.0%}" for level in range(spell.first, min(dice, TOP_LEVEL) + 1)
        )
        choices.append(
            Choice(f"dice-{dice}", f"{dice} dice" if dice > 1 else "1 die", attempt._replace(dice=dice), note)
        )
    return choices


def _roll(play: Play, attempt: Attempt, on: str) -> int:
    state, figure, spell = play.state, play.state.figures[attempt.caster], attempt.spell
    state.mark_figure(figure.id, dice=dice_left(state, figure.id) - attempt.dice, **{spell.name: 1})
    rolled = play.roll(casting(kit(state, figure.id), spell, attempt.dice, state.setup.options))
    works = rolled.result >= spell.first
    play.tell(
        "{name} cast {spell}{on}: level {level}" + ("." if works else ", which is not enough."),
        figure.owner,
        dice=rolled.handfuls,
        reasons=(*kit(state, figure.id).ask(v.CASTING_DICE).reasons, *([spell.reason()] if works else [])),
        name=figure.name,
        spell=spell.name,
        on=on and f" on {on}",
        level=rolled.result,
    )
    return rolled.result if works else 0


class CastSpells(Step, frozen=True):
    caster: FigureId

    def run(self, play: Play) -> Steps:
        state, figure = play.state, play.state.figures[self.caster]

        def choose(topic: str, title: str, choices: list[Choice[Attempt | None]]) -> Attempt | None:
            return play.choose(Choose(side=figure.owner, topic=topic, title=title, unit=figure.unit, choices=choices))

        spells = [spell for spell in _usable(state, figure.id) if targets(state, figure.id, spell)]
        options: list[Choice[Attempt | None]] = [
            Choice(f"cast-{s.name}", s.name, Attempt(figure.id, s), s.text) for s in spells
        ]
        options.append(
            Choice(
                "none",
                "No more spells",
                None,
                "Dice that are left can Dispell" * (DISPELL in _usable(state, figure.id)),
            )
        )
        attempt = choose("spell", f"{figure.name} has {dice_left(state, figure.id)} casting dice", options)
        if attempt is None:
            return ()
        aimed = [attempt._replace(target=unit) for unit in targets(state, figure.id, attempt.spell)]
        options = [
            Choice(
                f"unit-{a.target}", state.units[a.target or 0].name, a, unit=a.target, odds=partial(a.forecasts, state)
            )
            for a in aimed
        ]
        attempt = choose("spell-target", f"A target for {attempt.spell.name}", options) or attempt
        attempt = (
            choose("spell-dice", f"How many dice for {attempt.spell.name}?", _dice_choices(state, attempt)) or attempt
        )
        target = attempt.target or 0
        level = _roll(play, attempt, "" if attempt.spell.on == "nothing" else state.units[target].name)
        if not level or _dispelled(play, attempt, level):
            return (self,)
        return ResolveSpell(figure.id, attempt.spell.name, target, level), self


@dataclass(kw_only=True)
class Interruption(Choose[Attempt | None]):
    """Whether to Dispell a spell that has been cast at a level."""

    threat: Attempt
    level: int


def _dispelled(play: Play, attempt: Attempt, level: int) -> bool:
    state, figure = play.state, play.state.figures[attempt.caster]
    for rival in (state.figures[caster] for caster in casters(state)):
        near = within(measure.gap(state.bases[rival.id : rival.id + 1], state.bases[figure.id : figure.id + 1]), RANGE)
        if rival.owner != figure.owner and near and DISPELL in _usable(state, rival.id):
            choices = [*_dice_choices(state, Attempt(rival.id, DISPELL)), Choice("none", "Let it pass", None)]
            title, hint = (
                f"Dispell {attempt.spell.name}?",
                f"{figure.name} cast it at level {level}. {attempt.spell.text}",
            )
            counter = play.choose(
                Interruption(
                    threat=attempt,
                    level=level,
                    side=rival.owner,
                    topic="dispell",
                    title=title,
                    hint=hint,
                    unit=rival.unit,
                    choices=choices,
                )
            )
            if counter and _roll(play, counter, ""):
                play.tell("{spell} was dispelled.", rival.owner, spell=attempt.spell.name)
                return True
    return False


class ResolveSpell(Step, frozen=True):
    caster: FigureId
    spell: str
    target: UnitId
    level: int

    def run(self, play: Play) -> Steps:
        spell = spell_named(play.state.ruleset, self.spell)
        spell.happen(play, Cast(spell, play.state.figures[self.caster], self.target, self.level))
        links.refresh(play.state)
        return ()
