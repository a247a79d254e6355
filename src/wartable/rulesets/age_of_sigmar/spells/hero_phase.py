"""The hero phase: what a side may do in it, and the general's Inspiring Presence."""

from collections.abc import Iterator

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Lasting, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_sigmar import marks
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.spells.casting import (
    Cast,
    is_wizard,
    need_in_words,
    spells_of,
    until_next_hero_phase,
    why_not,
)
from wartable.rulesets.age_of_sigmar.units import numbers, troop
from wartable.table import table_of
from wartable.toolkit.lasting import bestow
from wartable.toolkit.phases import unit_note


def tell_who_is_routing(play: Play, side: Side) -> None:
    """H19: the log says why a routing unit casts nothing, since its player may not be asked anything."""
    state = play.state
    for unit in state.units_of(side):
        if not marks.ROUTING.is_on(state, unit.id):
            continue
        abilities = {"cast": v.CASTS, "command": v.COMMANDS}
        if lost := " or ".join(verb for verb, hook in abilities.items() if troop(state, unit.id).ask(hook).value > 0):
            template = "{unit} was routing, and could not {lost}."
            play.tell(template, side, reasons=(house.ROUTING.reason(),), unit=unit.name, lost=lost)


def _choices(state: State, unit: UnitId) -> Iterator[Choice[Step | None]]:
    name = state.units[unit].name
    models = troop(state, unit)
    if models.ask(v.COMMANDS).value and not marks.COMMANDED.is_on(state) and not marks.ROUTING.is_on(state, unit):
        note = "steadies one unit nearby until your next turn, with no roll"
        yield Choice(f"inspire-{unit}", f"{name}: Inspiring Presence", Inspire(unit), note)
    for spell in spells_of(state, unit).values() if is_wizard(state, unit) else ():
        if not why_not(state, unit, spell):
            label = f"{name}: cast {spell.name}"
            yield Choice(f"cast-{unit}-{spell.name}", label, Cast(unit, spell.name), need_in_words(models, spell.value))


class HeroPhase(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        choices = [choice for unit in play.state.units_of(self.side) for choice in _choices(play.state, unit.id)]
        choices.append(Choice("end", "End the hero phase", None))
        step = play.choose(
            Choose(side=self.side, topic="hero", title="Hero phase: cast spells, and give a command", choices=choices)
        )
        return (step, self) if step else ()


def in_command(state: State, general: UnitId) -> list[UnitId]:
    friends = [unit.id for unit in state.units_of(state.units[general].controller)]
    return table_of(state).units_within(general, friends, inches(numbers(state).command_range))


class Inspire(Step, frozen=True):
    general: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.general]
        rule = core.INSPIRING_PRESENCE
        choices = [
            Choice(f"unit-{u}", state.units[u].name, u, unit_note(state, u), u) for u in in_command(state, self.general)
        ]
        unit = play.choose(
            Choose(
                side=record.controller,
                topic="inspire",
                title=f"{record.name}: inspire which unit?",
                hint=rule.whole_text,
                unit=self.general,
                choices=choices,
            )
        )
        marks.COMMANDED.set(state)
        bestow(state, Lasting(unit, rule.name, "Inspired", until_next_hero_phase(record.controller)))
        reasons = (*troop(state, self.general).ask(v.COMMANDS).reasons, rule.reason())
        play.tell(
            "{general} inspired {unit}.",
            record.controller,
            reasons=reasons,
            general=record.name,
            unit=state.units[unit].name,
        )
        return ()
