"""Settles which rules some armies play under."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.army import Army, Pack, Profile
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.packs import editions
from wartable.packs.amending import amended
from wartable.packs.notices import about_packs, stem
from wartable.packs.overlay import as_written, fitted, house_rules, with_own_prices
from wartable.rulesets import find_ruleset


class Terms(NamedTuple):
    """One rule set, every option's value, and the armies as those resolve and price them."""

    ruleset: RuleSet
    options: dict[str, str]
    armies: tuple[Army, ...]


def rules_under(name: str, packs: Sequence[Pack], edition: str = "") -> RuleSet:
    """The rule set under these packs, in the edition given, or a later one if a pack needs it."""
    ruleset = find_ruleset(name)
    return amended(ruleset, packs, editions.latest(ruleset, (edition, *(pack.edition for pack in packs))))


def ruleset_of(army: Army) -> RuleSet:
    return rules_under(army.rules, army.packs, army.edition)


def resolved(army: Army) -> Army:
    """The army completed and priced by its own edition and packs. Any rule that those lack is set aside."""
    ruleset = ruleset_of(army)
    played = _repriced(ruleset, ruleset.resolve(ruleset, fitted(ruleset, army)))
    if army.packs:
        played = with_own_prices(army, played)
    notices = tuple(dict.fromkeys((*played.notices, *about_packs(played))))
    return replace(played, notices=notices, house_rules=house_rules(rules_under(army.rules, (), army.edition), played))


def _repriced(ruleset: RuleSet, army: Army) -> Army:
    if not ruleset.unit_prices and not ruleset.price_changes:
        return army
    units = (replace(unit, points=_price(ruleset, unit)) for unit in army.units)
    return with_own_prices(army, replace(army, units=tuple(units)))


def _price(ruleset: RuleSet, unit: Profile) -> int | None:
    """A change is counted from the list's own price, so it is made only once, and upgrades are still paid for."""
    each = ruleset.unit_prices.get(stem(unit.name))
    change = ruleset.price_changes.get(stem(unit.name), 0) * unit.models
    if each is not None:
        return max(0, round(each * unit.models + change))
    own = unit.own_price.points if unit.own_price else unit.points
    return max(0, round(own + change)) if change and own is not None else unit.points


def with_packs(army: Army, packs: Sequence[Pack], edition: str | None = None) -> Army:
    """The army under these packs, in place of its own."""
    edition = army.edition if edition is None else edition
    if (army.packs, army.edition) == (tuple(packs), edition):
        return army
    return resolved(replace(as_written(army), packs=tuple(packs), edition=edition))


def settled(armies: Sequence[Army], options: Mapping[str, str] | None = None) -> Terms:
    """A pack that any of the armies carries holds for all, and so does the latest of their editions."""
    first = armies[0]
    given = {name.casefold(): value.casefold() for name, value in (options or {}).items()}
    for army in armies:
        if army.rules != first.rules:
            raise SetupError(
                f"{first.name} is for {first.rules} and {army.name} is for {army.rules}; they cannot meet."
            )
    base = find_ruleset(first.rules)
    packs = tuple(dict.fromkeys(pack for army in armies for pack in army.packs))
    stated = [given["edition"]] if given.get("edition") in base.editions else [army.edition for army in armies]
    edition = editions.latest(base, (*stated, *(pack.edition for pack in packs)))
    armies = [with_packs(army, packs, edition) for army in armies]
    ruleset = amended(base, packs, edition)
    chosen = ruleset.chosen_options(options or {}) | ({"edition": edition} if edition else {})
    return Terms(ruleset, chosen, tuple(_repriced(ruleset, ruleset.priced(ruleset, army, chosen)) for army in armies))
