"""The routes of army books, and of lists that are built from them. The page holds the choices, and no rules."""

from collections.abc import Sequence
from typing import Annotated

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.armies.books import Listing, book_of, bookkeeping, built, listings
from wartable.armies.moving import moved, title_of
from wartable.armies.report import ArmyReport, report
from wartable.engine.army import Army, BookTitle
from wartable.engine.books import Allowance, ArmyBook, Choices, Edit, OfferedSection
from wartable.errors import ArmyError
from wartable.packs import ruleset_of
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.routes.armies import ArmyId
from wartable.web.shelf import Shelf


class NewBook(Struct, forbid_unknown_fields=True):
    """`name` is the file's, for messages."""

    rules: str
    file: bytes
    name: Annotated[str, Meta(max_length=300)] = "This book"


class ShelvedBook(Struct):
    id: str
    name: str
    title: BookTitle


class Place(Struct, forbid_unknown_fields=True):
    """Where in the library a list is kept. It is refused if that army has changed since the `revision` given."""

    id: ArmyId
    revision: int | None = None


class Building(Struct, forbid_unknown_fields=True):
    """The `choices`, after an `edit` if there is one. `shown` is the key of the unit whose upgrades are wanted."""

    rules: str
    choices: Choices
    edit: Edit | None = None
    shown: str = ""
    keep: Place | None = None


class Opening(Struct, forbid_unknown_fields=True):
    """A list is either an `army` or its `choices`. It is moved `to` the kept book with that id, if one is given."""

    rules: str
    army: ArmySource | None = None
    choices: Choices | None = None
    to: str | None = None


class Opened(Struct):
    """`changes` are between the list as it was given, and what the library's books make of its choices.

    `notices` are from reading it, where the books do not give them again.
    """

    choices: Choices
    changes: list[str]
    notices: list[str]
    revision: int | None


class Built(Struct):
    """The report's first units are those chosen, in their order. `sections` and `hosts` are of the unit shown."""

    choices: Choices
    report: ArmyReport
    edition: str
    own_rules: dict[str, str]
    allowances: list[Allowance]
    illegal: list[tuple[str, ...]]
    sections: list[OfferedSection]
    hosts: list[str]
    notes: list[str]
    revision: int | None


@post("/books", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def keep_book(data: JSONBody[NewBook], shelf: NamedDependency[Shelf]) -> ShelvedBook:
    """Keep an army book in the library. Sent twice, it is kept once."""
    book = shelf.books.keep(data.rules, data.file, data.name)
    return ShelvedBook(book.id, book.name, book.title)


@get("/books", sync_to_thread=True)
def kept_books(shelf: NamedDependency[Shelf], rules: FromQuery[str | None] = None) -> list[ShelvedBook]:
    """The army books in the library, by name, and the latest version first."""
    return [ShelvedBook(book.id, book.name, book.title) for book in shelf.books.all(rules)]


@get("/books/{book:str}", sync_to_thread=True)
def units_of_book(book: FromPath[str], shelf: NamedDependency[Shelf]) -> list[Listing]:
    """The units that a kept book offers."""
    found = shelf.books.open(book)
    return listings(found, shelf.packs.in_force(found.rules))


@post("/lists/build", status_code=200, sync_to_thread=True)
def build(data: JSONBody[Building], shelf: NamedDependency[Shelf]) -> Built:
    """Price and check the choices from some kept books, and say what one of the units may take."""
    choices = data.choices
    books = [shelf.books.titled(data.rules, title) for title in choices.books]
    packs = shelf.packs.in_force(data.rules)
    army = built(choices, books, packs)
    notes: list[str] = []
    if data.edit:
        choices, notes = _edited(army, choices, data.edit, books)
        army = built(choices, books, packs)
    ruleset = ruleset_of(army)
    keeping = bookkeeping(data.rules)
    keys = [choice.key for choice in choices.units]
    sections: list[OfferedSection] = []
    hosts: list[str] = []
    if data.shown in keys:
        shown = choices.units[keys.index(data.shown)]
        sections = book_of(shown.bought[0], books).sections(ruleset, shown)
        hosts = [keys[host] for host in keeping.hosts(ruleset, army, keys.index(data.shown)) if host < len(keys)]
    return Built(
        choices=choices,
        report=report(army, {}),
        edition=army.edition,
        own_rules=dict(ruleset.own_rules(army)),
        allowances=keeping.allowances(ruleset, army),
        illegal=[unit.illegal for unit in army.units],
        sections=sections,
        hosts=hosts,
        notes=notes,
        revision=shelf.armies.revision(shelf.armies.keep(army, data.keep.id, data.keep.revision))
        if data.keep
        else None,
    )


def _edited(army: Army, choices: Choices, edit: Edit, books: Sequence[ArmyBook]) -> tuple[Choices, list[str]]:
    old = next((choice for choice in choices.units if choice.key == edit.key), None)
    if old is None:
        raise ArmyError("That unit is no longer in the list.")
    new, notes = book_of(old.bought[0], books).edited(ruleset_of(army), old, edit)
    return replace(choices, units=tuple(new if choice is old else choice for choice in choices.units)), notes


@post("/lists/open", status_code=200, sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def open_list(data: JSONBody[Opening], shelf: NamedDependency[Shelf]) -> Opened:
    """The choices that a list remembers, in its own version of each book if that is kept, or else in the latest."""
    if data.army:
        army = data.army.army("This list", shelf)
    elif data.choices:
        own_books = [shelf.books.titled(data.rules, title) for title in data.choices.books]
        army = built(data.choices, own_books, shelf.packs.in_force(data.rules))
    else:
        raise ArmyError("Give an army, or its choices.")
    titles = dict.fromkeys(title_of(army, purchase) for unit in army.units for purchase in unit.bought)
    books = shelf.books.closest_to(army.rules, titles)
    if data.to:
        books = [shelf.books.open(data.to), *books]
    choices, after, changes = moved(army, books)
    notices = [notice for notice in army.notices if notice not in after.notices]
    return Opened(
        choices, changes, notices, shelf.armies.revision(data.army.kept) if data.army and data.army.kept else None
    )


ROUTER = Router("/api", tags=["Army books"], route_handlers=[keep_book, kept_books, units_of_book, build, open_list])
