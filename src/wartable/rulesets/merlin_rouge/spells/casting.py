"""A caster's turn: choosing a spell, its target and its dice; the roll; and the enemy's Dispell."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import in_inches
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.rules.core import ACTIVATION
from wartable.rulesets.merlin_rouge.spells.casters import (
    DISPELL,
    can_dispell,
    casters,
    casters_in,
    dice_left,
    knows_dispell,
    own_spells,
    spell_named,
    targets,
    why_not,
    why_not_try,
)
from wartable.rulesets.merlin_rouge.spells.casting_dice import (
    TOP_LEVEL,
    casting,
    chances_in_words,
    forecast,
    level_chances,
)
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Cast, Spell
from wartable.rulesets.merlin_rouge.units import kit
from wartable.table import Model, table_of
from wartable.toolkit import links
from wartable.toolkit.phases import unit_note


def tell_of_the_idle(play: Play, unit: UnitId) -> None:
    """The log names each caster in a unit that has failed to activate."""
    for caster in casters_in(play.state, unit):
        figure = play.state.figures[caster]
        reasons = (ACTIVATION.unmet("only an active unit casts"),)
        play.tell("{name} could not cast.", figure.owner, reasons=reasons, name=figure.name)


class Attempt(NamedTuple):
    """A casting, with as much of it as has been chosen: the spell, then the target, then the dice."""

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
    """A note for a target on the side that the spell is not meant for, and none for any other."""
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
        choices.append(
            Choice(f"dice-{dice}", counted(dice, "die"), whole, chances_in_words(spell, whole.levels(state)))
        )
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
        kept = "Dice that are left can Dispell" if can_dispell(state, figure.id) else ""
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
        """Logs why a caster can cast nothing, unless he has cast in this turn already."""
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
        if rival.owner == figure.owner or not knows_dispell(state, rival.id):
            continue
        hindrance = why_not_try(state, rival.id, dispell)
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
