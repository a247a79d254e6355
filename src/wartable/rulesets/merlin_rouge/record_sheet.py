"""The record sheet, for play with miniatures."""

from collections.abc import Sequence

from wartable.engine.record_sheet import Entry, RecordSheet
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.morale import losses_test
from wartable.rulesets.merlin_rouge.phases import Phase
from wartable.toolkit.phases import DONE
from wartable.toolkit.thresholds import at_half

MOST_DICE = 20


class RougeSheet(RecordSheet):
    phases = ("Activation", "Move", "Shoot", "Charge", "Combat")
    entries = (
        Entry(DONE, "Has acted in this phase"),
        Entry(marks.CHARGED, "Charged"),
        Entry(marks.CASTING_DICE, "Casting dice", MOST_DICE),
    )
    melee = "links"

    def phase(self, state: State, agenda: Sequence[Step]) -> str:
        is_to_come = any(isinstance(step, Combat) for step in agenda[:-1])
        return super().phase(state, agenda) if is_to_come else "Combat"

    def yet_to_act(self, state: State, agenda: Sequence[Step]) -> list[UnitId]:
        if self.phase(state, agenda) == "Activation":
            units = [unit.id for side in SIDES for unit in state.units_of(side)]
            return [unit for unit in units if not marks.TESTED.is_on(state, unit)]
        units = [unit.id for step in agenda if isinstance(step, Phase) for unit in state.units_of(step.side)]
        return [unit for unit in units if marks.ACTIVE.is_on(state, unit) and not DONE.is_on(state, unit)]

    def morale_of_unit(self, state: State, unit: UnitId) -> str:
        now = fighter(state, unit)
        if losses_test(now):
            return "At half strength: it tests after any turn in which it loses a model"
        at_the_last = now._replace(strength=2 * now.troop.models)
        return at_half(now.strength, "model") if losses_test(at_the_last) else ""
