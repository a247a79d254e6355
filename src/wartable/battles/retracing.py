"""Goes through a battle's steps again under today's rules, to find the positions that it passed through.

The history holds the table after every step, but the agenda only where a person answered. The rest of the agendas come
from running each step on its own tape. When a step no longer fits, the trail is lost until the next agenda.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wartable.battles import history
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.history import NOTICES, UMPIRE, Record
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice
from wartable.engine.play import Play, PlayOptions
from wartable.engine.position import Position
from wartable.engine.records import Snapshot
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError


class Footprint(NamedTuple):
    """A `record`, its `number` in the history, and the state `before` it: None if the step no longer fits."""

    number: int
    record: Record
    before: State | None

    def paused(self, place: int) -> Position:
        """The position just before the answer at that place of the step's tape. It stops before any die."""
        assert self.before is not None
        return Position(self.before, SeededDice(0), {}, self.record.inputs[:place], PlayOptions(throwers=SIDES))


class Trail:
    """A battle's footprints. It keeps nothing that can change, so it may be followed while others use the battle."""

    def __init__(self, battle: Battle) -> None:
        self.save = battle.to_save()
        self.ruleset = battle.state.ruleset
        self.setup = battle.state.setup

    def __iter__(self) -> Iterator[Footprint]:
        """It passes over the umpire's records, and those that are only a line of the log."""
        snapshot = self.save.opening
        state: State | None = State(self.ruleset, self.setup, snapshot, [self.ruleset.opening])
        for number, record in enumerate(self.save.history):
            if record.step in NOTICES:
                continue
            try:
                before = self._mended(state, snapshot, record)
                state = before and _after(before, record)
            except Exception:  # rule code trusts its state, so a step of other rules can raise anything
                before = state = None
            snapshot = history.replayed(snapshot, [record])
            if record.step != UMPIRE:
                yield Footprint(number, record, before if state else None)

    def _mended(self, state: State | None, snapshot: Snapshot, record: Record) -> State | None:
        """Where today's rules and the record differ, the record stands."""
        if record.agenda and (state is None or history.written_agenda(state) != record.agenda):
            return history.restored(self.ruleset, self.setup, snapshot, record.agenda, record.steps_run)
        if state is None or state.snapshot() == snapshot:
            return state
        mended = State(self.ruleset, self.setup, snapshot, state.agenda)
        mended.steps_run = state.steps_run
        return mended

    def branch(self, number: int, place: int) -> Battle:
        """A new battle, at the prompt that was answered at that place of that record. A person takes that side."""
        footprint = next((each for each in self if each.number == number), None)
        inputs = footprint.record.inputs if footprint else ()
        is_an_answer = 0 <= place < len(inputs) and isinstance(inputs[place], Advice)
        if not (footprint and footprint.before and is_an_answer and (prompt := footprint.paused(place).prompt)):
            raise IllegalAnswerError("The battle has no such decision, or today's rules cannot play on from it.")
        save = replace(
            self.save,
            seats=self.save.seats | {prompt.side: HUMAN},
            undo_wanted_by=None,
            undo_refused_to=None,
            position=0,
            epoch=0,
            history=self.save.history[:number],
            checkpoint=footprint.before.snapshot(),
            agenda=history.written_agenda(footprint.before),
            steps_run=footprint.before.steps_run,
            tape=inputs[:place],
            pending=(),
        )
        return Battle.from_save(save)


def _after(before: State, record: Record) -> State | None:
    """None if the step is another, or wants other dice. An umpire's edit is taken to leave the agenda alone."""
    if record.step == UMPIRE:
        return before
    if type(before.agenda[-1]).__name__ != record.step:
        return None
    play = Play(before.copy(), SeededDice(0), {}, record.inputs)
    play.run_step()
    return play.state if len(play.tape) == len(record.inputs) else None
