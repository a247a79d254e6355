"""How a rule set lets lists be built from army books, which players bring: a publisher's units, with their upgrades."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol

from msgspec import Meta, Struct

from wartable.engine.army import MOST_UNITS, Army, BookTitle, Points, Purchase, WeaponCard
from wartable.engine.importing import Source

RuleSet = Any
"""A rule set holds its `Bookkeeping`, so this module cannot name it."""

Role = Literal["hero", "troops", "single"]


class Choice(Struct, frozen=True):
    """One unit of a list: one purchase, or two that are combined. It `joins` the unit with that `key`.

    With no `name` of its own, it has the book's.
    """

    key: Annotated[str, Meta(min_length=1, max_length=40)]
    bought: Annotated[tuple[Purchase, ...], Meta(min_length=1, max_length=10)]
    name: Annotated[str, Meta(max_length=200)] = ""
    joins: str = ""


class Choices(Struct, frozen=True):
    """All that a player has chosen, from which the `books` give an army."""

    name: Annotated[str, Meta(max_length=200)] = ""
    limit: Points | None = None
    books: Annotated[tuple[BookTitle, ...], Meta(max_length=50)] = ()
    units: Annotated[tuple[Choice, ...], Meta(max_length=MOST_UNITS)] = ()


class Offer(Struct, frozen=True):
    """An option of a section, with what it `gives`. One more costs `points`, unless there is a `refusal`."""

    id: str
    name: str
    gives: tuple[WeaponCard, ...]
    points: int
    taken: int
    refusal: str


class OfferedSection(Struct, frozen=True):
    """The player picks "one" option, "any" of them once each, or a "number" of each."""

    id: str
    heading: str
    picks: Literal["one", "any", "number"]
    offers: tuple[Offer, ...]


class Edit(Struct, frozen=True):
    """A change to the unit with that `key`. To "take" or to "drop" is of an `option` of a `section`."""

    key: str
    action: Literal["take", "drop", "combine", "separate"]
    section: str = ""
    option: str = ""


class Allowance(Struct, frozen=True):
    """One limit on a list's mix of units, and how much of it is used."""

    name: str
    used: int
    most: int


class ArmyBook(Protocol):
    """Methods that change a choice give the new one, with notes on what the player did not ask for."""

    @property
    def rules(self) -> str: ...

    @property
    def title(self) -> BookTitle: ...

    @property
    def units(self) -> list[Purchase]:
        """Each unit that it offers, with no upgrades."""

    def sections(self, ruleset: RuleSet, choice: Choice) -> list[OfferedSection]: ...

    def edited(self, ruleset: RuleSet, choice: Choice, edit: Edit) -> tuple[Choice, list[str]]:
        """Raises `ArmyError` for what the book does not allow."""

    def found_again(self, choice: Choice) -> tuple[Choice | None, list[str]]:
        """A choice from another version of this book, in this one's terms. None if the unit is gone."""


@dataclass(frozen=True, kw_only=True)
class Bookkeeping:
    """What a rule set with army books provides.

    `advice` tells players where to get a book, and `address` is where the one with the id `{}` is published.
    """

    advice: str
    address: str
    open: Callable[[Source], ArmyBook]
    """Raises `ArmyError` for a file that is no book."""
    army: Callable[[RuleSet, Sequence[Any], Choices], Army]
    """Builds an army from opened books, as an importer would. Its first units are those chosen, in their order."""
    role: Callable[[RuleSet, Any], Role]
    """Gives the role of a profile."""
    allowances: Callable[[RuleSet, Any], list[Allowance]]
    hosts: Callable[[RuleSet, Any, int], list[int]]
    """The entries of an army that one of them may join."""
    as_text: Callable[[RuleSet, Any, int], str]
    """Writes any army, given its number of activations, as the text that the publisher's own builder shares."""
