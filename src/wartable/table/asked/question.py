"""One thing that the players can be asked about their table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from wartable.engine.answers import Value, Way
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import Marker, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import FAR, Length
from wartable.table.orders import Order
from wartable.table.questions import Table

YES: Value = (1,)
NO: Value = ()

Form = Literal["order", "yes", "one", "some"]
"""An order is only acknowledged. Otherwise the answer is YES or NO, one of the options, or some of them."""

Kind = Literal["hopeful", "plain", "report"]
"""A `hopeful` question is assumed to allow what is wanted, so that menus offer whatever might be legal. A `plain` one
has its likeliest answer. Both are shown only if they matter. A `report` on an order is always shown with it."""


class Option(Struct, frozen=True, omit_defaults=True):
    value: int
    label: str
    unit: UnitId | None = None


class Truth(NamedTuple):
    """What a measured table answers from, when it stands in for the players.

    `done` is what came of the question's order. `offers` says whether a key is on the menu in hand.
    """

    table: Table
    state: State
    marker: Callable[[Marker], Marker]
    offers: Callable[[str], bool]
    done: Any = None


class Gap(NamedTuple):
    """The distance between a `pair`. An answer's `bounds` are lengths that it is then over, and within.

    The answer is no unless it is within what the question `needs`, and that may be all that the question asks.
    """

    pair: str
    stamp: str
    about: tuple[UnitId, ...]
    bounds: Callable[[Value], tuple[Length, Length]]
    needs: Length = FAR
    is_all: bool = False


class Deed(NamedTuple):
    """An order, as a measured table would `carry_out`. A `quiet` one goes in the log, and needs no card of its own.

    The computer's order goes by its `ways`, for a `reason`. `refusal` names the answer that rules it out.
    """

    number: int
    side: Side
    order: Order
    carry_out: Callable[[Table, Play], Any]
    quiet: bool = False
    asides: Sequence[Choice[Step]] = ()
    ways: tuple[Way, ...] | None = None
    reason: str = ""
    refusal: str = ""


@dataclass(slots=True, kw_only=True)
class Question:
    """Questions with one `heading` are shown together, each by its `label`. A `rare` one is tucked away.

    An answer is remembered by its `key` while its `stamp` holds, and forgotten when a unit that it is `about` walks
    off. With no stamp it is not remembered. A report applies only `when` another has an answer, or a certain one.
    """

    key: str
    stamp: str = ""
    about: tuple[UnitId, ...] = ()
    kind: Kind
    form: Form = "yes"
    heading: str
    label: str = ""
    unit: UnitId | None = None
    options: Sequence[Option] = ()
    most: int | None = None
    usual: Value = NO
    rare: bool = False
    blind: bool = False
    """The usual answer is a poor guess, and the card says so."""
    when: tuple[str, int | None] | None = None
    gap: Gap | None = None
    deed: Deed | None = None
    after: int = 0
    """The number of the order that it asks about, if any."""
    measure: Callable[[Truth], Value]
    name: str = field(init=False)

    def __post_init__(self) -> None:
        self.name = f"{self.key}@{self.stamp}" if self.stamp else self.key

    def others(self) -> list[Value]:
        """Answers that are as unlike the usual one as can be."""
        values = tuple(option.value for option in self.options)
        if self.form == "one":
            return [(value,) for value in values if (value,) != self.usual[:1]]
        if self.form == "some":
            return [other for other in (NO, values) if other != self.usual]
        return [NO if self.usual else YES] if self.form == "yes" else []


def yes_if(fact: object) -> Value:
    return YES if fact else NO
