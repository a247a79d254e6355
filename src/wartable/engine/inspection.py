"""What a person may ask about the table without acting. A rule set answers from the functions that play uses."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

from msgspec import Struct

from wartable.engine.odds import Forecast
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.geometry.lengths import Length


class Reach(Struct, frozen=True):
    """How far a unit goes over open ground, or how far a weapon carries, from the edge of its bases."""

    label: str
    length: Length
    kind: Literal["move", "range"]


class Prospect(Struct, frozen=True):
    """An attack that a unit could make from where it stands. `action` is a verb: "Shoot"."""

    action: str
    target: UnitId
    odds: list[Forecast]
    note: str = ""


class Sighting(Struct, frozen=True):
    """Which of a unit's figures see another unit, and the rules that bear on that, such as cover."""

    seeing: tuple[FigureId, ...]
    reasons: tuple[Reason, ...] = ()


class Barred(Struct, frozen=True):
    """An option that a player would look for in a prompt, and why it is not offered."""

    label: str
    refusal: Refusal


class Inspector:
    """Each method is given a copy of the state, and units that are on the table. Only people call them."""

    traits: ClassVar[Mapping[str, Reason]] = {}
    """What each trait of terrain does, in a few words, with its rule."""

    def reaches(self, state: Any, unit: UnitId) -> Iterable[Reach]:
        return ()

    def prospects(self, state: Any, unit: UnitId) -> Iterable[Prospect]:
        """Whom the unit could attack if it were its turn, and it had not yet acted."""
        return ()

    def sighting(self, state: Any, unit: UnitId, target: UnitId) -> Sighting:
        return Sighting(state.units[unit].figures)

    def barred(self, state: Any, prompt: Choose[Any]) -> Iterable[Barred]:
        return ()
