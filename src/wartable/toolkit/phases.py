"""A phase in which a side picks its units one at a time, until it is done."""

from collections.abc import Mapping

from wartable.engine.marks import Flag
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State, per_troop
from wartable.engine.words import counted

DONE = Flag("done")
"""The unit has acted in this phase."""


def unit_choice(state: State, side: Side, phase: str, able: Mapping[UnitId, str]) -> Choose[UnitId | None]:
    """Offers the units that are `able` to act, each with a note, and None to end the phase.

    Its topic is the phase's name in lower case, then `-unit`.
    """
    units = state.units
    choices: list[Choice[UnitId | None]] = [
        Choice(f"unit-{unit}", units[unit].name, unit, note, unit) for unit, note in able.items()
    ]
    choices.append(Choice("end", f"End the {phase} phase", None))
    title = f"{phase.title()} phase: choose a unit"
    return Choose(side=side, topic=f"{phase.casefold()}-unit", title=title, choices=choices)


def pick_unit(play: Play, side: Side, phase: str, able: Mapping[UnitId, str]) -> UnitId | None:
    """The side answers a `unit_choice`."""
    return play.choose(unit_choice(play.state, side, phase, able))


def unit_note(state: State, unit: UnitId, can_do: str = "") -> str:
    """What a choice of unit says beside its name: "8 models; can shoot". A lone model gives its wounds instead."""
    size = _size(state, unit)
    return f"{size}; {can_do}" if can_do else size


@per_troop
def _size(state: State, unit: UnitId) -> str:
    record = state.units[unit]
    if record.strength == 1:
        return f"{counted(state.wounds_left(unit), 'wound')} left"
    return counted(len(record.figures), "model")
