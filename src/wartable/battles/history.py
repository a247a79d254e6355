"""What each step did, recorded so that a battle can be gone through again with no rule code."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce

import msgspec
from msgspec import Raw, Struct

from wartable import missions
from wartable.engine.answers import Advice, Input
from wartable.engine.events import Line
from wartable.engine.records import Figure, Progress, Snapshot, Unit
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.engine.state import State
from wartable.geometry.shapes import Piece

UMPIRE = "Umpire"
UNDO = "Undo"
COACH = "Coach"
"""The names of the records that are not steps of the rules."""
NOTICES = (UNDO, COACH)
"""Those that are only a line of the log, which no undo takes off it."""


class Record(Struct, frozen=True, omit_defaults=True):
    """One step: its name, its answers and dice, its log, and the new value of everything that it changed.

    A step in which a person answered also keeps the `agenda` and `steps_run` from before it, so that it can be undone.
    On a real table, so does one in which the computer did.
    """

    step: str
    inputs: tuple[Input, ...] = ()
    lines: tuple[Line, ...] = ()
    figures: tuple[Figure, ...] = ()
    units: tuple[Unit, ...] = ()
    terrain: tuple[Piece, ...] | None = None
    affairs: Progress | None = None
    agenda: tuple[Raw, ...] = ()
    steps_run: int = 0


def record(step: str, inputs: Sequence[Input], lines: Iterable[Line], before: State, after: State) -> Record:
    undoable = step == UMPIRE or any(isinstance(entry, Advice) and (entry.by or entry.to) for entry in inputs)
    return Record(
        step,
        tuple(inputs),
        tuple(lines),
        tuple(f for f in after.figures if f.id >= len(before.figures) or f != before.figures[f.id]),
        tuple(u for u in after.units if u.id >= len(before.units) or u != before.units[u.id]),
        None if after.ground is before.ground else after.ground.pieces,
        None if after.affairs == before.affairs else after.affairs,
        written_agenda(before) if undoable else (),
        before.steps_run if undoable else 0,
    )


def written_agenda(state: State) -> tuple[Raw, ...]:
    return tuple(Raw(msgspec.json.encode(step)) for step in state.agenda)


def replayed(snapshot: Snapshot, records: Iterable[Record]) -> Snapshot:
    """The position after the records."""
    figures = dict(enumerate(snapshot.figures))
    units = dict(enumerate(snapshot.units))
    terrain = snapshot.terrain
    affairs = snapshot.affairs
    for step in records:
        figures.update((figure.id, figure) for figure in step.figures)
        units.update((unit.id, unit) for unit in step.units)
        terrain = terrain if step.terrain is None else step.terrain
        affairs = step.affairs or affairs
    return Snapshot(tuple(figures.values()), tuple(units.values()), terrain, affairs)


def restored(ruleset: RuleSet, setup: Setup, snapshot: Snapshot, agenda: Iterable[Raw], steps_run: int) -> State:
    kinds = (*ruleset.steps, *(missions.STEPS if ruleset.missions else ()))
    steps = msgspec.json.Decoder(reduce(operator.or_, kinds))
    state = State(ruleset, setup, snapshot, [steps.decode(step) for step in agenda])
    state.steps_run = steps_run
    return state
