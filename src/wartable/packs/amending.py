"""Makes the copy of a rule set that an edition and some packs describe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, structs

from wartable.engine.army import Pack
from wartable.engine.pack_schema import RuleEntry
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Option
from wartable.errors import ArmyError, PackError, SetupError, suggestion
from wartable.files.decoding import one_line
from wartable.files.fields import FieldError, Place, folded, read_record
from wartable.files.toml_text import parse, where
from wartable.packs import entries
from wartable.packs.scenarios import ScenarioEntry, scenario_from

VERSION = 1
MOST_ENTRIES = 1000
_HEADING = ("format", "rules", "name", "edition")
_PRICES = ("prices", "unit-prices", "price-changes")
_NAMING_RULES = ("grants", "special", "power", "weapon", "ability", "derived")
_CHANGED_NUMBERS = "House numbers"

Table = dict[str, Any]


def amended(ruleset: RuleSet, packs: Sequence[Pack], edition: str = "") -> RuleSet:
    """The rule set in that edition, with each pack laid over it in turn. Where two disagree, the later wins."""
    ruleset = _edition(ruleset, edition) if edition else ruleset
    for pack in packs:
        ruleset = _amended(ruleset, pack)
    return ruleset


@lru_cache(maxsize=16)
def _edition(ruleset: RuleSet, edition: str) -> RuleSet:
    names = list(ruleset.editions)
    if edition == names[0]:
        return ruleset
    ruleset = _edition(ruleset, names[names.index(edition) - 1])
    for file in ruleset.editions[edition]:
        ruleset = _amended(ruleset, Pack(f"Edition {edition}", ruleset.name, file.read_text(encoding="utf-8")), True)
    return ruleset


@lru_cache(maxsize=64)
def _amended(ruleset: RuleSet, pack: Pack, is_edition: bool = False) -> RuleSet:
    if pack.rules != ruleset.name:
        raise PackError(f"The pack {pack.name} is for {pack.rules}, not {ruleset.name}.")
    table = parse(pack.text)
    known = [*_HEADING, "options", "numbers", *ruleset.entries, *_PRICES, "troop", "scenario"]
    keys = {folded(key): key for key in table}

    def listed(heading: str) -> Iterator[tuple[Any, Place]]:
        tables = table.get(key := keys.get(heading, ""), [])
        if not isinstance(tables, list) or len(tables) > MOST_ENTRIES:
            raise FieldError(
                (key,), f"write up to {MOST_ENTRIES} of them, each under [[{heading}]], with two brackets."
            )
        return ((each, (key, index)) for index, each in enumerate(tables))

    try:
        for heading, key in keys.items():
            if heading == "spell" and heading not in known:
                raise FieldError((key,), f"{ruleset.title} has no spells.")
            if heading not in known:
                raise FieldError((key,), f"a pack has no such part: {suggestion(heading, known)}")
        if key := keys.get("options", ""):
            ruleset = _with_options(ruleset, read_record(ruleset, table[key], dict[str, str], (key,)), key)
        if key := keys.get("numbers", ""):
            ruleset = _with_numbers(ruleset, table[key], key, "" if is_edition else pack.name)
        written = [(kind, each, place) for heading, kind in ruleset.entries.items() for each, place in listed(heading)]
        if key := keys.get("prices", ""):
            ruleset = _with_rules(ruleset, written, pack.name, is_edition)
            written = list(_prices(ruleset, read_record(ruleset, table[key], dict[str, int], (key,)), key))
        ruleset = _with_rules(ruleset, written, pack.name, is_edition)
        for heading, repriced in (("unit-prices", _with_unit_prices), ("price-changes", _with_price_changes)):
            ruleset = repriced(ruleset, table.get(key := keys.get(heading, ""), {}), key)
        for each, place in listed("troop"):
            ruleset = replace(ruleset, troops=(*ruleset.troops, _troop(ruleset, each, place)))
        for each, place in listed("scenario"):
            made = scenario_from(ruleset, read_record(ruleset, each, ScenarioEntry, place), place)
            ruleset = replace(
                ruleset, scenarios=list(({s.name: s for s in ruleset.scenarios} | {made.name: made}).values())
            )
    except FieldError as error:
        raise PackError(f"{where(pack.text, table, error.place)}{error}") from None
    return ruleset


def _with_options(ruleset: RuleSet, given: dict[str, str], key: str) -> RuleSet:
    chosen = {}
    for name, value in given.items():
        try:
            chosen[name.casefold()] = ruleset.chosen_options({name: value})[name.casefold()]
        except SetupError as error:
            raise FieldError((key, name), str(error)) from None
    options = [_defaulting(each, chosen[each.name]) if each.name in chosen else each for each in ruleset.options]
    return replace(ruleset, options=options)


def _defaulting(option: Option, value: str) -> Option:
    """An option's default is its `usual` value if it states one, and otherwise its first."""
    if option.usual:
        return structs.replace(option, usual=value)
    return structs.replace(option, values=tuple(dict.fromkeys((value, *option.values))))


def _with_numbers(ruleset: RuleSet, given: Any, key: str, pack: str) -> RuleSet:
    """Rule texts quote the usual numbers, so a `pack` that changes some gets a rule that lists them."""
    if ruleset.numbers is None or not isinstance(given, dict):
        raise FieldError((key,), "there are no such numbers to change. Write them under [numbers].")
    changes: list[str] = []
    merged = _merged(msgspec.to_builtins(ruleset.numbers), given, "", changes)
    numbers = read_record(ruleset, merged, type(ruleset.numbers), (key,))
    earlier = [rule.text for rule in ruleset.rules if rule.name == _CHANGED_NUMBERS]
    text = " ".join([*earlier, f"{pack} overrides what other rules say: {'; '.join(changes)}."])
    notes = [Rule(_CHANGED_NUMBERS, text=text, basis=HOUSE, kind="core", pack=pack)] if pack else []
    return replace(ruleset, numbers=numbers, rules=[*(r for r in ruleset.rules if r.name != _CHANGED_NUMBERS), *notes])


def _merged(usual: Table, given: Table, path: str, changes: list[str]) -> Table:
    merged = dict(usual)
    spellings = {folded(key): key for key in usual}
    for key, value in given.items():
        old = merged.pop(known := spellings.get(folded(key), key), None)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[known] = _merged(old, value, f"{path}{key} ", changes)
        else:
            merged[key if known.replace("_", "-") == key else known] = value
            changes.append(f"{path}{key} is {'new' if isinstance(value, dict) else value}")
    return merged


def _prices(ruleset: RuleSet, prices: dict[str, int], key: str) -> Iterator[tuple[type[RuleEntry], Table, Place]]:
    for name, price in prices.items():
        if not ruleset.has(name):
            raise FieldError((key, name), f"there is no such rule: {suggestion(name, (r.name for r in ruleset.rules))}")
        kind = ruleset.entries["spell" if ruleset.rule(name).kind == "spell" else "rule"]
        if "price" not in kind.__struct_fields__ or ruleset.rule(name).kind == "core":
            raise FieldError((key, name), f"{ruleset.title} puts no price on that. To price a unit, use [unit-prices].")
        yield kind, {"name": ruleset.rule(name).name, "price": price}, (key, name)


def _with_unit_prices(ruleset: RuleSet, given: Any, key: str) -> RuleSet:
    written = read_record(ruleset, given, dict[str, Annotated[float, Meta(ge=0, le=10_000)]], (key,))
    if not written:
        return ruleset
    prices = {name.casefold(): price for name, price in written.items()}
    changes = {name: change for name, change in ruleset.price_changes.items() if name not in prices}
    return replace(ruleset, unit_prices={**ruleset.unit_prices, **prices}, price_changes=changes)


def _with_price_changes(ruleset: RuleSet, given: Any, key: str) -> RuleSet:
    """A pack's changes of price add to those of earlier packs."""
    written = read_record(ruleset, given, dict[str, Annotated[float, Meta(ge=-10_000, le=10_000)]], (key,))
    changes = dict(ruleset.price_changes)
    for name, change in written.items():
        changes[name.casefold()] = changes.get(name.casefold(), 0) + change
    return replace(ruleset, price_changes=changes) if written else ruleset


def _with_rules(
    ruleset: RuleSet, written: Sequence[tuple[type[RuleEntry], Any, Place]], pack: str, is_edition: bool
) -> RuleSet:
    rules = {rule.name.casefold(): rule for rule in ruleset.rules}
    keywords = [name for kind, table, _ in written if kind is ruleset.entries["rule"] for name in _names_in(table)]
    words = ruleset.vocabulary.with_keywords(keywords)
    for kind, table, place in written:
        if isinstance(table, dict) and any(key.casefold() in _NAMING_RULES for key in table):
            ruleset = replace(ruleset, rules=list(rules.values()))  # it may name a rule from earlier in the pack
            words = ruleset.vocabulary.with_keywords(keywords)
        entry: RuleEntry = read_record(ruleset, table, kind, place)
        if is_edition and not entry.basis:
            entry = structs.replace(entry, basis="supplied")
        try:
            made = entries.made(ruleset, words, rules, entry, place)
        except ArmyError as error:
            raise FieldError(getattr(error, "place", place), str(error)) from None
        rules |= {rule.name.casefold(): replace(rule, pack=pack) for rule in made}
    return replace(ruleset, rules=entries.relinked(rules))


def _names_in(table: Any) -> list[str]:
    """An entry's name, before it has been checked."""
    items = table.items() if isinstance(table, dict) else ()
    return [one_line(value) for key, value in items if key.casefold() == "name" and isinstance(value, str)]


def _troop(ruleset: RuleSet, table: Any, place: Place) -> Any:
    profile = read_record(ruleset, table, ruleset.profile_type, place)
    try:
        ruleset.resolve(ruleset, ruleset.army_type(rules=ruleset.name, units=(profile,)))
    except ArmyError as error:
        raise FieldError(place, str(error)) from None
    return profile
