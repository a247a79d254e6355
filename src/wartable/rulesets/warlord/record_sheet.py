"""The record sheet, for play with miniatures."""

from collections.abc import Sequence

from wartable.engine.record_sheet import Entry, RecordSheet
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.rulesets.warlord import marks
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.morale import CheckMorale
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.toolkit.singles import standing
from wartable.toolkit.thresholds import at_half


class WarlordSheet(RecordSheet):
    phases = ("Movement", "Missiles", "Melee", "Morale")
    entries = (
        Entry(marks.CHARGED, "Charged"),
        Entry(marks.CAST, "Has cast a spell"),
        Entry(marks.SPENT, "Can do nothing more this turn"),
    )
    melee = "contacts"

    def phase(self, state: State, agenda: Sequence[Step]) -> str:
        if any(isinstance(step, MoveFigures) for step in agenda):
            return "Movement"
        if Melee() in agenda[:-1]:
            return "Missiles"
        return "Melee" if CheckMorale() in agenda[:-1] else "Morale"

    def yet_to_act(self, state: State, agenda: Sequence[Step]) -> list[UnitId]:
        return [figure for step in agenda if isinstance(step, MoveFigures) for figure in standing(state, step.side)]

    def morale_of_force(self, state: State, side: Side) -> str:
        if marks.HALVED.of_side(side).is_on(state):
            return "Has tested morale for being down to half"
        return at_half(state.setup.armies[side].models, "figure")
