"""A book's glossary may give a common rule a name of the army's own. Such a rule is played as the original."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from wartable.engine.ruleset import RuleSet
from wartable.rulesets.age_of_fantasy.importers.records import Book, Gain, Listed, Section


def unknown(ruleset: RuleSet, book: Book) -> dict[str, str]:
    """The original of each name that cannot be played as it stands."""
    return {
        entry.name: entry.original_name
        for entry in book.special_rules
        if entry.name.strip()
        and entry.original_name
        and not ruleset.has(entry.name)
        and ruleset.has(entry.original_name)
    }


def notices(ruleset: RuleSet, books: Iterable[Book]) -> list[str]:
    return [
        f"{name[:80]} is played as {original}, since its book says that they are one rule."
        for book in books
        for name, original in unknown(ruleset, book).items()
    ]


def resolved(ruleset: RuleSet, book: Book) -> Book:
    """With the originals in their place: in units, upgrades and spells, and in the names that are built on them."""
    originals = unknown(ruleset, book)
    if not originals:
        return book
    any_alias = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(originals, key=len, reverse=True)))})(?!\w)")

    def in_text(text: str) -> str:
        return any_alias.sub(lambda match: originals[match[0]], text)

    def in_gain(gain: Gain) -> Gain:
        if gain.content is not None:
            return replace(gain, content=in_gains(gain.content))
        if gain.attacks is not None:
            return replace(gain, special_rules=in_gains(gain.special_rules))
        return replace(gain, name=in_text(gain.name)) if ruleset.has(in_text(gain.name)) else gain

    def in_gains(gains: Iterable[Gain]) -> tuple[Gain, ...]:
        return tuple(map(in_gain, gains))

    def in_unit(unit: Listed) -> Listed:
        return replace(unit, rules=in_gains(unit.rules), weapons=in_gains(unit.weapons), items=in_gains(unit.items))

    def in_section(section: Section) -> Section:
        return replace(section, options=tuple(replace(each, gains=in_gains(each.gains)) for each in section.options))

    packages = (replace(each, sections=tuple(map(in_section, each.sections))) for each in book.upgrade_packages)
    return replace(
        book,
        units=tuple(map(in_unit, book.units)),
        upgrade_packages=tuple(packages),
        spells=tuple(replace(spell, effect=in_text(spell.effect)) for spell in book.spells),
    )
