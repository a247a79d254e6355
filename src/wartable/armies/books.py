"""Opens army books, and turns a player's choices from them into an army, and an army back into its choices."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.armies.loading import completed
from wartable.engine.army import Army, Card, Pack, Purchase, unnumbered
from wartable.engine.books import ArmyBook, Bookkeeping, Choice, Choices, Role
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.files.sources import opened
from wartable.packs import editions, rules_under, ruleset_of
from wartable.packs.overlay import as_written
from wartable.rulesets import find_ruleset


class Listing(Struct, frozen=True):
    """A unit as its book offers it, before any upgrade."""

    purchase: Purchase
    role: Role
    card: Card


def bookkeeping(rules: str) -> Bookkeeping:
    ruleset = find_ruleset(rules)
    if ruleset.bookkeeping is None:
        raise ArmyError(f"{ruleset.title} has no army books.")
    return ruleset.bookkeeping


@lru_cache(maxsize=16)
def open_book(rules: str, content: bytes | str, origin: str) -> ArmyBook:
    """Errors start with the `origin`."""
    try:
        return bookkeeping(rules).open(opened(content))
    except ArmyError as error:
        raise ArmyError(f"{origin}: {error}") from None


def book_of(purchase: Purchase, books: Sequence[ArmyBook]) -> ArmyBook:
    for book in books:
        if book.title.id == purchase.book:
            return book
    raise ArmyError(f"{purchase.name[:80]} is from an army book that was not given.")


def rules_for(books: Sequence[ArmyBook], packs: Sequence[Pack] = ()) -> RuleSet:
    """The rule set under these packs, in the latest of the books' editions."""
    return rules_under(books[0].rules, packs, _edition(books)[0])


def _edition(books: Sequence[ArmyBook]) -> tuple[str, tuple[str, ...]]:
    return editions.nearest(find_ruleset(books[0].rules), max((book.title.version for book in books), key=in_order))


def in_order(version: str) -> tuple[int, ...]:
    """Sorts versions from the oldest, so that 3.10 follows 3.9."""
    return tuple(int(part) if part.isdecimal() else 0 for part in version.split("."))


def built(choices: Choices, books: Sequence[ArmyBook], packs: Sequence[Pack] = ()) -> Army:
    """The army that the choices make. The chosen units come first, in order, and then any that they bring on."""
    if not choices.units:
        raise ArmyError("The list has no units.")
    if len({choice.key for choice in choices.units}) < len(choices.units):
        raise ArmyError("Two units of the list have the same key.")
    used = list({p.book: book_of(p, books) for choice in choices.units for p in choice.bought}.values())
    edition, notices = _edition(used)
    army = bookkeeping(used[0].rules).army(rules_for(used, packs), used, choices)
    return completed(replace(army, edition=edition), packs, notices)


def listings(book: ArmyBook, packs: Sequence[Pack] = ()) -> list[Listing]:
    army = one_of_each(book, packs)
    ruleset = ruleset_of(army)
    role = bookkeeping(book.rules).role
    return [
        Listing(purchase, role(ruleset, profile), ruleset.card(ruleset, profile))
        for purchase, profile in zip(book.units, army.units, strict=False)
    ]


def one_of_each(book: ArmyBook, packs: Sequence[Pack] = ()) -> Army:
    units = tuple(Choice(str(index), (purchase,)) for index, purchase in enumerate(book.units))
    return built(Choices(units=units), [book], packs)


def choices_of(army: Army) -> Choices:
    """The choices behind an army. A choice's key is its unit's place in the army; units from no book have none."""
    keys = {unit.name: str(index) for index, unit in enumerate(army.units) if unit.bought}
    units = []
    for unit in (unit for unit in army.units if unit.bought):
        name = unnumbered(unit.name)
        own_name = "" if unit.bought[0].name in (name, unit.name) else name
        units.append(Choice(keys[unit.name], unit.bought, own_name, keys.get(unit.joins or "", "")))
    return Choices(army.name, army.limit, army.books, tuple(units))


def as_text(army: Army) -> str:
    """The army as the text that the publisher's own builder shares, with no pack's prices."""
    ruleset = ruleset_of(army)
    if ruleset.bookkeeping is None:
        raise ArmyError(f"{ruleset.title} has no builder of its own whose text Wartable writes.")
    return ruleset.bookkeeping.as_text(ruleset, as_written(army), ruleset.activations(ruleset, army))
