"""The record sheet, for play with miniatures."""

from collections.abc import Sequence

from wartable.engine.record_sheet import Entry, RecordSheet
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.words import counted
from wartable.rulesets.age_of_sigmar import marks
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.toolkit.phases import DONE


class SigmarSheet(RecordSheet):
    phases = ("Hero", "Movement", "Shooting", "Charge", "Combat")
    entries = (
        Entry(DONE, "Has acted in this phase"),
        Entry(marks.RAN, "Ran"),
        Entry(marks.CHARGED, "Charged"),
        Entry(marks.ROUTING, "Routing"),
    )
    melee = "links"

    def yet_to_act(self, state: State, agenda: Sequence[Step]) -> list[UnitId]:
        sides = [step.side for step in agenda if isinstance(step, Phase)]
        return [unit.id for side in sides for unit in state.units_of(side) if not DONE.is_on(state, unit.id)]

    def morale_of_unit(self, state: State, unit: UnitId) -> str:
        if house.in_force(state.setup.options, "leadership"):
            hurt = marks.HURT.of(state, unit)
            return f"Has lost {counted(hurt, 'wound')}, so it tests as this phase ends" if hurt else ""
        slain = marks.SLAIN.of(state, unit)
        return f"Has lost {counted(slain, 'model')}, so it tests as this turn ends" if slain else ""
