"""The questions about a side's own edge of the table, for games in which a broken unit runs toward it."""

from abc import ABC, abstractmethod

from wartable.engine.records import UnitId
from wartable.geometry.lengths import Length


class EdgeQuestions(ABC):
    __slots__ = ()

    @abstractmethod
    def would_leave(self, unit: UnitId, move: Length) -> bool:
        """Whether a move of this length, straight toward the unit's own edge, would take any base over it."""

    @abstractmethod
    def edge_in_words(self, unit: UnitId) -> str:
        """How far the unit is from its own edge. It is for a menu, never for a rule: "7.2 in"."""
