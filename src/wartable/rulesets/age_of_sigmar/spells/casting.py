"""Wizards: who can cast what, the casting roll, and unbinding."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from wartable.dice.mechanic import total
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.age_of_sigmar import attacks, engagement, marks, movement, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import amount
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_sigmar.profiles import SigmarArmy, Spell
from wartable.rulesets.age_of_sigmar.rules import core
from wartable.rulesets.age_of_sigmar.spells import grimoire
from wartable.rulesets.age_of_sigmar.units import Troop, numbers, troop
from wartable.table import table_of
from wartable.toolkit import healing
from wartable.toolkit.forecasts import if_it_works
from wartable.toolkit.lasting import bestow
from wartable.toolkit.phases import unit_note

CASTING = total("cast", 2)
UNBINDING = total("unbind", 2)


def until_next_hero_phase(side: Side) -> str:
    return f"until {side.title()}'s next hero phase"


def chance_of(wizard: Troop, roll: int) -> float:
    """The chance that a wizard's 2D6 come to this or more."""
    return float(solve(CASTING)[max(0, roll - wizard.ask(v.TO_CAST).value) :].sum())


def harm(spell: Spell, target: Troop) -> list[Attack]:
    return [attacks.mortal_wounds(spell.name, amount(spell.mortal_wounds), target.guard)] if spell.mortal_wounds else []


def spells_of(state: State, unit: UnitId) -> dict[str, Spell]:
    army = cast(SigmarArmy, state.setup.armies[state.units[unit].owner])
    return {spell.name: spell for spell in grimoire.known_spells(state.ruleset, army, troop(state, unit).profile)}


def _sees(state: State, unit: UnitId, target: UnitId, reach: Length) -> bool:
    return unit == target or bool(table_of(state).seen_by(unit, [target], terrain.SIGHT, reach))


def targets_of(state: State, unit: UnitId, spell: Spell) -> list[UnitId]:
    reach = inches(spell.range)
    friends = [each.id for each in state.units_of(state.units[unit].controller)]
    near = friends if spell.friendly else engagement.enemies_within(state, unit, reach)
    if spell.heals:
        near = [target for target in near if healing.is_hurt(state, target)]
    if spell.moves:
        near = [target for target in near if not engagement.foes(state, target)]
    return [target for target in near if _sees(state, unit, target, reach)]


def _tries_left(state: State, unit: UnitId) -> int:
    return troop(state, unit).ask(v.CASTS).value - marks.TRIES.of(state, unit)


def _is_untried(state: State, unit: UnitId, spell: str) -> bool:
    """Under the rules of one, a spell is tried once by the whole army."""
    wizards = marks.tried(spell).holders(state)
    return not wizards if attacks.ones_fail(state.setup.options) else unit not in wizards


def why_not(state: State, unit: UnitId, spell: Spell) -> str:
    """Why a wizard cannot try a spell now. It is empty if the wizard can."""
    if marks.ROUTING.is_on(state, unit):
        return "It is routing."
    if not _is_untried(state, unit, spell.name):
        return "That spell has been tried in this turn."
    if _tries_left(state, unit) <= 0:
        return "It has tried all the spells that it can in one turn."
    if targets_of(state, unit, spell):
        return ""
    whom = "wounded friend" if spell.heals else "friend" if spell.friendly else "enemy"
    return f"No {whom}{' that is out of combat' if spell.moves else ''} is in sight within {spell.range} in."


def is_wizard(state: State, unit: UnitId) -> bool:
    return troop(state, unit).ask(v.CASTS).value > 0


def need_in_words(wizard: Troop, roll: int) -> str:
    need = max(2, roll - wizard.ask(v.TO_CAST).value)
    return f"needs {need} or more on two dice: works {chance_of(wizard, roll):.0%} of the time"


def _spell_odds(state: State, unit: UnitId, spell: Spell, target: UnitId) -> list[Forecast]:
    models = troop(state, target)
    wizard = troop(state, unit)
    landed = attacks.forecast(state.units[unit].name, state.units[target].name, "cast", models, harm(spell, models))
    casting = Working(f"{spell.name} {need_in_words(wizard, spell.value)}, unless it is unbound")
    return [if_it_works(landed, chance_of(wizard, spell.value), casting)]


def _shift(play: Play, side: Side, spell: Spell, unit: UnitId) -> None:
    """The caster's player moves a unit. That does not count as the unit's own move."""
    title = f"{spell.name}: move {play.state.units[unit].name} up to {spell.moves} in"
    usual = movement.open_move(play.state, unit, inches(spell.moves), title=title, action=spell.name)
    travel = table_of(play.state).move(play, replace(usual, side=side, topic="shift", may_straggle=True))
    movement.tell_move(play, unit, travel, "{unit} was carried {far:in}.", (Reason(spell.name, spell.name),))


class Cast(Step, frozen=True):
    wizard: UnitId
    spell: str

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.wizard]
        side = record.controller
        wizard = troop(state, self.wizard)
        spell = spells_of(state, self.wizard)[self.spell]
        _, target = play.choose(self._target_choice(state, spell))
        marks.TRIES.add(state, self.wizard)
        marks.tried(spell.name).set(state, self.wizard)
        bonus = wizard.ask(v.TO_CAST)
        rolled = play.roll(CASTING, self.wizard, target, spell.name, f"{spell.value - bonus.value} or more")
        roll = rolled.result + bonus.value
        play.tell(
            "{unit} cast {spell} on {target}." if roll >= spell.value else "{unit} failed to cast {spell}.",
            side,
            dice=rolled.handfuls,
            reasons=(
                Reason(spell.name, spell.name, f"needs {spell.value} or more"),
                *wizard.ask(v.CASTS).reasons,
                *bonus.reasons,
            ),
            unit=record.name,
            spell=spell.name,
            target=state.units[target].name,
        )
        if roll < spell.value or self._is_unbound(play, roll):
            return ()
        if spell.grants:
            source = f"{spell.name} ({record.name})"
            bestow(state, Lasting(target, spell.grants.name, source, until_next_hero_phase(side), spell.grants.rating))
        if spell.heals:
            healing.heal(play, self.wizard, target, spell.name)
        if spell.moves:
            _shift(play, side, spell, target)
        damage = roll_attacks(play, harm(spell, troop(state, target)), "{weapon} struck {target}", self.wizard, target)
        suffer(play, target, damage, self.wizard)
        return ()

    def _target_choice(self, state: State, spell: Spell) -> Choose[tuple[Spell, UnitId]]:
        chance = chance_of(troop(state, self.wizard), spell.value)
        choices = [
            Choice(
                f"unit-{target}",
                state.units[target].name,
                (spell, target),
                unit_note(state, target),
                unit=target,
                odds=partial(_spell_odds, state, self.wizard, spell, target) if spell.mortal_wounds else None,
            )
            for target in targets_of(state, self.wizard, spell)
        ]
        return Choose(
            side=state.units[self.wizard].controller,
            topic="spell-target",
            title=f"A target for {spell.name}",
            hint=f"{grimoire.describe(spell)} It works {chance:.0%} of the time, unless it is unbound.",
            unit=self.wizard,
            choices=choices,
        )

    def _is_unbound(self, play: Play, roll: int) -> bool:
        state = play.state
        reach = inches(numbers(state).unbinding_range)
        able = [
            u
            for u in engagement.enemies_within(state, self.wizard, reach)
            if _tries_left(state, u) > 0 and _sees(state, u, self.wizard, reach)
        ]
        if not able:
            return False
        choices: list[Choice[UnitId | None]] = [
            Choice(
                f"unit-{u}",
                f"Unbind with {state.units[u].name}",
                u,
                need_in_words(troop(state, u), roll + 1),
                u,
            )
            for u in able
        ]
        choices.append(Choice("none", "Let it be", None))
        side = state.units[able[0]].controller
        hint = f"{state.units[self.wizard].name} cast it with a roll of {roll}. A higher roll stops the spell."
        unit = play.choose(Choose(side=side, topic="unbind", title=f"Unbind {self.spell}?", hint=hint, choices=choices))
        if unit is None:
            return False
        bonus = troop(state, unit).ask(v.TO_CAST)
        rolled = play.roll(UNBINDING, unit, self.wizard, need=f"over {roll - bonus.value}")
        unbound = rolled.result + bonus.value > roll
        marks.TRIES.add(state, unit)
        reasons = (core.MAGIC.reason(f"needs over {roll}"), *bonus.reasons)
        template = "{unit} unbound {spell}, so it did nothing." if unbound else "{unit} failed to unbind {spell}."
        play.tell(template, side, dice=rolled.handfuls, reasons=reasons, unit=state.units[unit].name, spell=self.spell)
        return unbound
