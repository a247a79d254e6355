"""The computer's notes of which marker it has sent each unit to."""

from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.table.asked.notebook import notebook_of


def sending(unit: UnitId, marker: int | None, arrives: int = 0) -> dict[str, int]:
    """The notes that say which marker a unit is going to, and the turn in which it `arrives`, if that is known."""
    return {f"errand {unit}": 0 if marker is None else marker + 1, f"arrives {unit}": arrives}


def sent_to(state: State, unit: UnitId) -> int | None:
    number = notebook_of(state).noted(f"errand {unit}")
    return number - 1 if number else None


def reaches(state: State, unit: UnitId) -> int | None:
    """The marker that it was sent to reach this turn. In later turns, the players will have said whether it did."""
    is_due = 0 < notebook_of(state).noted(f"arrives {unit}") == state.affairs.turn
    return sent_to(state, unit) if is_due else None
