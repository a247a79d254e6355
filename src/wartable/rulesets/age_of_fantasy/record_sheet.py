"""The record sheet, for play with miniatures."""

from collections.abc import Sequence

from wartable.engine.record_sheet import Entry, RecordSheet
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.spells.spell_points import MOST_POINTS
from wartable.rulesets.age_of_fantasy.turn import StartRound, TakeTurn
from wartable.rulesets.age_of_fantasy.units import fighter
from wartable.toolkit.thresholds import at_half


class FantasySheet(RecordSheet):
    phases = ("Activations", "Objectives")
    entries = (
        Entry(marks.ACTIVATED, "Has activated"),
        Entry(marks.SHAKEN, "Shaken"),
        Entry(marks.FATIGUED, "Fatigued"),
        Entry(marks.SPELL_POINTS, "Spell points", MOST_POINTS),
    )

    def phase(self, state: State, agenda: Sequence[Step]) -> str:
        return "Activations" if any(isinstance(step, TakeTurn | StartRound) for step in agenda) else "Objectives"

    def yet_to_act(self, state: State, agenda: Sequence[Step]) -> list[UnitId]:
        if self.phase(state, agenda) != "Activations":
            return []
        standing = [unit.id for unit in state.units if state.status(unit.id) == ON_TABLE]
        return [unit for unit in standing if not marks.ACTIVATED.is_on(state, unit)]

    def morale_of_unit(self, state: State, unit: UnitId) -> str:
        record = state.units[unit]
        if fighter(state, unit).is_halved:
            return "At half strength: it tests when hurt, and can rout in melee"
        if record.strength > 1:
            return at_half(record.strength, "model")
        return at_half(state.figures[record.figures[0]].full_wounds, "wound")
