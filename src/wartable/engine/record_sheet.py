"""What players with miniatures would otherwise keep on paper. A rule set answers from the marks that play uses."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.steps import Step


class Mark(Protocol):
    """One of `engine.marks`, which lies above this module."""

    @property
    def name(self) -> str: ...

    @property
    def held_by(self) -> str: ...


class Entry(NamedTuple):
    """A mark that the players may correct. With a `most` of 1 it is a flag. A count is only for those who had it."""

    mark: Mark
    label: str
    most: int = 1


class RecordSheet:
    """Each method is given a copy of the state. An `agenda` ends with the step that is under way."""

    phases: ClassVar[Sequence[str]] = ()
    entries: ClassVar[Sequence[Entry]] = ()
    melee: ClassVar[Literal["", "links", "contacts"]] = ""
    """How a melee outlasts its step, if it does: as `toolkit.links` between units, or as single figures in contact."""

    def phase(self, state: Any, agenda: Sequence[Step]) -> str:
        """One of the `phases`, once the first round has begun."""
        return next((name for name in self.phases if name.lower() in state.affairs.phase.lower()), "")

    def yet_to_act(self, state: Any, agenda: Sequence[Step]) -> Iterable[UnitId]:
        return ()

    def morale_of_unit(self, state: Any, unit: UnitId) -> str:
        """Says in a few words when a unit on the table must test."""
        return ""

    def morale_of_force(self, state: Any, side: Side) -> str:
        return ""
