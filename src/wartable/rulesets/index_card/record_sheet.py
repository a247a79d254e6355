"""The record sheet, for play with miniatures."""

from collections.abc import Sequence

from wartable.engine.record_sheet import Entry, RecordSheet
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.words import counted
from wartable.rulesets.index_card import marks
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.morale import A_THIRD, HALF
from wartable.rulesets.index_card.shooting import Missiles
from wartable.rulesets.index_card.turn import EndTurn

MOST_SHOTS = 99


class CardSheet(RecordSheet):
    phases = ("Movement", "Missiles", "Melee", "Morale")
    entries = (
        Entry(marks.MOVED, "Has moved this turn"),
        Entry(marks.SHOCKED, "Shocked"),
        Entry(marks.SHOTS, "Shots left", MOST_SHOTS),
    )
    melee = "contacts"

    def phase(self, state: State, agenda: Sequence[Step]) -> str:
        for phase, next_step in (("Movement", Missiles()), ("Missiles", Melee()), ("Melee", EndTurn())):
            if next_step in agenda[:-1]:
                return phase
        return "Morale" if EndTurn() in agenda else ""

    def morale_of_force(self, state: State, side: Side) -> str:
        tested = marks.TESTED.of_side(side).of(state)
        whole = state.setup.armies[side].models
        due = [counted(whole // each.parts, "figure") for each in (HALF, A_THIRD) if tested < each.parts <= whole]
        return f"Tests morale when down to {', and again at '.join(due)}" if due else ""
