"""What happened, as rules report it and as people read it."""

from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic
from wartable.dice.roller import Handful
from wartable.dice.solver import mean
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.words import counted
from wartable.geometry.lengths import in_inches
from wartable.geometry.shapes import Path

Tone = Literal["plain", "heading", "action", "thought", "order"]


class PlayingCard(Struct, frozen=True):
    """A card that has been turned up, and how many are `left` in the deck."""

    face: str
    left: int


class Toll(NamedTuple):
    """The wounds that some blows really took from a target that had `track` to lose."""

    harm: int
    blows: Blows
    track: Track

    @classmethod
    def of(cls, mechanic: Mechanic, result: int, left: int) -> "Toll":
        """For a mechanic whose result is wounds, against a target with so many `left`."""
        left = max(0, left)
        return cls(min(result, left), Blows(mechanic), Track((left,)))

    @property
    def expected(self) -> float:
        return mean(solve_losses(self.track, (self.blows,)))


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the log, with what the table needs to act it out: `paths` moved, an `attack`, and the `fallen`.

    Where its side rolled to do `harm`, `expected` is what the same dice do on average.
    """

    text: str
    side: Side | None = None
    tone: Tone = "plain"
    dice: tuple[Handful, ...] = ()
    reasons: tuple[Reason, ...] = ()
    paths: tuple[tuple[FigureId, Path], ...] = ()
    attack: tuple[UnitId, UnitId] | None = None
    fallen: tuple[FigureId, ...] = ()
    card: PlayingCard | None = None
    harm: int = 0
    expected: float = 0

    def __str__(self) -> str:
        dice = [f"[{handful}]" for handful in self.dice]
        reasons = [f"({'; '.join(map(str, self.reasons))})"] if self.reasons else []
        return " ".join([self.text, *dice, *reasons])


class Event(Struct, frozen=True):
    """A line whose text is still a template, so that a simulation formats nothing.

    In a template, `{gap:in}` is a length, `{side:side}` a side's name, and `{count:wound}` gives "1 wound" or
    "2 wounds". Users' text goes in the values, never in the template.
    """

    draft: Line
    values: Mapping[str, Any]
    tolls: tuple[Toll, ...] = ()

    def line(self) -> Line:
        return replace(
            self.draft,
            text=word(self.draft.text, **self.values),
            reasons=tuple(dict.fromkeys(self.draft.reasons)),
            harm=sum(toll.harm for toll in self.tolls),
            expected=round(sum(toll.expected for toll in self.tolls), 4),
        )


class UpTo(int):
    """How far a move may have gone, where nobody has said how far it did."""


_AT_MOST = {"in": "up to", "in, after up": "by at most"}


class _Wording(Formatter):
    def parse(self, format_string: str) -> Iterator[Any]:
        for before, name, spec, conversion in super().parse(format_string):
            yield before, name, "in, after up" if spec == "in" and before.endswith(" up ") else spec, conversion

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _AT_MOST:
            return f"{_AT_MOST[format_spec]} {in_inches(value)}" if isinstance(value, UpTo) else in_inches(value)
        if format_spec == "side":
            return str(value).title()
        return counted(value, format_spec) if format_spec[:2].isalpha() else format(value, format_spec)


word = _Wording().format
