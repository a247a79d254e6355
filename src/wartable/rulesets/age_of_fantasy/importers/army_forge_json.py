"""Reads Army Forge's JSON: a Tabletop Simulator list, a saved list with its army books, or a book alone."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from wartable.engine.army import MOST_UNITS
from wartable.engine.importing import Importer, Source
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.importers import aliases, book_spells, loadouts
from wartable.rulesets.age_of_fantasy.importers.records import Book, Listed, Roster, as_declared
from wartable.rulesets.age_of_fantasy.profiles import NAME, FantasyArmy

Record = TypeVar("Record")
BOOK_ADDRESS = "https://army-forge.onepagerules.com/api/army-books/{}?gameSystem=4"
_AGE_OF_FANTASY = ("aof", "4", "")
_UNIT_KEYS = {"id", "quality", "selectionId"}


def _recognises(source: Source) -> bool:
    tree = source.tree
    if not isinstance(tree, dict):
        return False
    if isinstance(tree.get("rules"), list) and "units" not in tree:
        raise ArmyError("this is Army Forge's glossary of rules, not an army.")
    units = tree.get("units")
    if isinstance(units, list):
        return not units or any(isinstance(unit, dict) and _UNIT_KEYS & unit.keys() for unit in units)
    return isinstance(tree.get("list"), dict)


def _converted(tree: Any, kind: type[Record]) -> Record:
    try:
        return msgspec.convert(as_declared(tree, inspect.type_info(kind)), kind, strict=False)
    except msgspec.ValidationError as error:
        raise ArmyError(f"it is not as Army Forge writes it: {error}. Export it again.") from None


def _is_a_book(tree: Any) -> bool:
    return isinstance(tree, dict) and "upgradePackages" in tree and isinstance(tree.get("units"), list)


def read_book(tree: Any) -> Book:
    if not _is_a_book(tree):
        is_list = isinstance(tree, dict) and ("list" in tree or "units" in tree)
        advice = (
            " It looks like a saved list: give its army's book first, and then open it as a list." if is_list else ""
        )
        raise ArmyError(f"what was given as a book is not an Army Forge army book.{advice}")
    if any(isinstance(unit, dict) and "equipment" in unit for unit in tree["units"]):
        raise ArmyError("this is a second-edition army book, whose rules differ. Use a book of version 3 or later.")
    book = _converted(tree, Book)
    return replace(book, uid=book.uid or book.title.name)


def _read(ruleset: RuleSet, source: Source) -> FantasyArmy:
    tree = source.tree
    books = [read_book(each.tree) for each in source.books]
    if _is_a_book(tree):
        books = [book := read_book(tree)]
        units = tuple(Listed(id=unit.id, army_id=book.uid, selection_id=unit.id) for unit in book.units)
        roster = Roster(name=book.name, game_system=book.game_system_id, units=units)
    else:
        roster = _converted(tree | tree["list"] if isinstance(tree.get("list"), dict) else tree, Roster)
    if len(roster.units) > MOST_UNITS:
        raise ArmyError(f"it has {len(roster.units):,} units; the most is {MOST_UNITS}.")
    return army_of(ruleset, roster, _one_version_each(roster, books))


def _one_version_each(roster: Roster, books: Sequence[Book]) -> list[Book]:
    """The version that the list states, or else the first that was given."""
    stated = {(each.army_id, each.version) for each in roster.army_versions}
    chosen: dict[str, Book] = {}
    for book in sorted(books, key=lambda book: (book.uid, book.version_string) not in stated):
        chosen.setdefault(book.uid, book)
    return list(chosen.values())


def army_of(ruleset: RuleSet, roster: Roster, books: Sequence[Book]) -> FantasyArmy:
    needed = [book for book in books if any(unit.army_id in ("", book.uid) for unit in roster.units)]
    used = [aliases.resolved(ruleset, book) for book in needed]
    kits = [
        loadouts.resolved(unit) if unit.name else loadouts.from_book(unit, _book_of(roster, unit, used))
        for unit in roster.units
    ]
    known = {book.uid: book_spells.read(ruleset, book) for book in used}
    profiles, notices = loadouts.profiles(
        ruleset, kits, used, {uid: spells for uid, (spells, _) in known.items() if len(used) > 1}
    )
    versions = [book.version_string for book in used] or [each.version for each in roster.army_versions]
    army = FantasyArmy(
        rules=NAME,
        name=" ".join(roster.name.split())[:200] or "Unnamed army",
        edition=max(filter(None, versions), default=""),
        limit=roster.points_limit or None,
        units=profiles,
        books=tuple(book.title for book in used),
        spells=tuple({spell.name: spell for spells, _ in known.values() for spell in spells}.values()),
    )
    unread = {name: why for _, each in known.values() for name, why in each.items()}
    notices = [
        *_assumptions(roster, army, used),
        *aliases.notices(ruleset, needed),
        *book_spells.notices(unread),
        *notices,
    ]
    return replace(army, notices=tuple(notices), unread_spells=tuple(unread))


def _book_of(roster: Roster, unit: Listed, books: Sequence[Book]) -> Book:
    for book in books:
        if unit.army_id in ("", book.uid):
            return book
    version = next((f", version {each.version}" for each in roster.army_versions if each.army_id == unit.army_id), "")
    name = (
        roster.army_name if unit.army_id in ("", roster.army_id) and roster.army_name else f"with the id {unit.army_id}"
    )
    address = f" Army Forge has the book at {BOOK_ADDRESS.format(quote(unit.army_id[:40]))}" if unit.army_id else ""
    raise ArmyError(
        f"this saved list holds only ids, and needs the army book {name[:80]}{version}. Give that too "
        "(on the page, or with --book FILE), or export the list with Share as Text, or for Tabletop Simulator."
        + address
    )


def _assumptions(roster: Roster, army: FantasyArmy, books: Sequence[Book]) -> Iterator[str]:
    if str(roster.game_system).casefold() not in _AGE_OF_FANTASY:
        yield f"This list is for {str(roster.game_system)[:20].upper()}. It is played by Age of Fantasy's core rules."
    if roster.list_points and roster.list_points != army.points:
        yield f"The list says {roster.list_points} points, but the units add up to {army.points}."
    wanted = {each.army_id: each.version for each in roster.army_versions}
    for book in (book for book in books if wanted.get(book.uid, book.version_string) != book.version_string):
        yield f"The list is for version {wanted[book.uid]} of {book.name}; the book is {book.version_string}."
    if any(unit.xp or unit.traits for unit in roster.units):
        yield "Campaign experience and traits are not played."
    if not army.spells and any(special.name == "Caster" for unit in army.units for special in unit.special):
        yield "The list gives no spells, so its casters know Wartable's own. An army book would give theirs."


ARMY_FORGE_JSON = Importer("Army Forge's JSON", _recognises, _read)
