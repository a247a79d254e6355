"""Moves a list to other versions of its army books, and says what that changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.armies.books import built, choices_of
from wartable.armies.report import report
from wartable.engine.army import Army, BookTitle, Card, Purchase
from wartable.engine.books import ArmyBook, Choices
from wartable.errors import ArmyError
from wartable.packs import ruleset_of


class Move(NamedTuple):
    choices: Choices
    army: Army
    changes: list[str]


def is_version_of(title: BookTitle, other: BookTitle) -> bool:
    return title.id == other.id or title.name.casefold() == other.name.casefold()


def moved(army: Army, books: Sequence[ArmyBook]) -> Move:
    """The army's choices, made again in the first of the books that is a version of each of its own."""
    remembered = choices_of(army)
    if not remembered.units:
        raise ArmyError(
            f"{army.name} remembers no choices from an army book. Only a list that was built here, "
            "a saved list and a Tabletop Simulator list do."
        )
    notes: dict[str, list[str]] = {}
    used: dict[BookTitle, ArmyBook] = {}
    units = []
    for choice in remembered.units:
        book = _successor(army, choice.bought[0], books)
        found, notes[choice.key] = book.found_again(choice)
        if found:
            units.append(found)
            used[book.title] = book
    if not units:
        raise ArmyError(f"None of the units of {army.name} is in that army book.")
    keys = {choice.key for choice in units}
    units = [choice if choice.joins in keys else replace(choice, joins="") for choice in units]
    choices = replace(remembered, books=tuple(used), units=tuple(units))
    after = built(choices, list(used.values()), army.packs)
    changes = [*_of_the_army(army, after), *_of_the_units(army, after, choices, notes), *_new_problems(army, after)]
    return Move(choices, after, changes)


def title_of(army: Army, purchase: Purchase) -> BookTitle:
    """A list that was imported without its book knows only the book's id."""
    unnamed = BookTitle(purchase.book, f"with the id {purchase.book[:40]}")
    return next((title for title in army.books if title.id == purchase.book), unnamed)


def _successor(army: Army, purchase: Purchase, books: Sequence[ArmyBook]) -> ArmyBook:
    title = title_of(army, purchase)
    for book in books:
        if is_version_of(title, book.title):
            return book
    raise ArmyError(f"{army.name} needs the army book {title}, or another version of it.")


def _of_the_army(before: Army, after: Army) -> Iterator[str]:
    for old in before.books:
        for new in after.books:
            if old != new and is_version_of(old, new):
                yield f"The book was {old}, and is now {new}."
    if before.edition != after.edition:
        yield f"It was played by the {before.edition} rules, and now by those of {after.edition}."
    if before.points != after.points:
        yield f"The army cost {before.points} points, and now costs {after.points}."
    old_texts, new_texts = (ruleset_of(army).own_rules(army) for army in (before, after))
    for name in {**old_texts, **new_texts}:
        if name not in new_texts:
            yield f"{name} is gone."
        elif old_texts.get(name) != new_texts[name]:
            yield f"{name} {'has changed' if name in old_texts else 'is new'}: {new_texts[name]}"


def _of_the_units(before: Army, after: Army, choices: Choices, notes: dict[str, list[str]]) -> Iterator[str]:
    old_rules = ruleset_of(before)
    new_rules = ruleset_of(after)
    successors = {choice.key: unit for choice, unit in zip(choices.units, after.units, strict=False)}
    for index, old in enumerate(before.units):
        found = notes.get(str(index), [])
        if new := successors.get(str(index)):
            if old.bought[0].name != new.bought[0].name:
                found.append(f"the book now calls it {new.bought[0].name}")
            found += _differences(old_rules.card(old_rules, old), new_rules.card(new_rules, new))
            if old.base != new.base:
                found.append(f"base {old.base:g} → {new.base:g} mm")
            if old.joins and not new.joins:
                found.append(f"it no longer joins {old.joins}")
        elif not old.bought and all(unit.name != old.name for unit in after.units):
            found.append("it was not bought from the book, and is left out")
        if found:
            yield f"{old.name}: {'; '.join(found)}."


def _differences(old: Card, new: Card) -> Iterator[str]:
    old_numbers, new_numbers = ({"points": c.points, "models": c.models, **dict(c.stats)} for c in (old, new))
    for name, value in new_numbers.items():
        if old_numbers.get(name) != value:
            yield f"{name} {old_numbers.get(name)} → {value}"
    had = _possessions(old)
    has = _possessions(new)
    if lost := [each for each in had if each not in has]:
        yield f"loses {', '.join(lost)}"
    if gained := [each for each in has if each not in had]:
        yield f"gains {', '.join(gained)}"


def _possessions(card: Card) -> list[str]:
    weapons = (
        f"{weapon.name} ({', '.join(filter(None, [weapon.numbers, *(rule.label for rule in weapon.special)]))})"
        for weapon in card.weapons
    )
    return [*(rule.label for rule in card.special), *card.unmodelled, *weapons]


def _new_problems(before: Army, after: Army) -> list[str]:
    known = report(before, {}).problems
    return [problem for problem in report(after, {}).problems if problem not in known]
