"""Settles which rules some armies play under."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.army import Army, Pack, Profile, Special
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.packs import editions
from wartable.packs.amending import amended
from wartable.packs.notices import about_packs, priced_name
from wartable.rulesets import find_ruleset


class Terms(NamedTuple):
    """One rule set, every option's value, and the armies as those resolve and price them."""

    ruleset: RuleSet
    options: dict[str, str]
    armies: tuple[Army, ...]


def rules_under(name: str, packs: Sequence[Pack], edition: str = "") -> RuleSet:
    """In the edition given, or a later one if a pack needs it."""
    ruleset = find_ruleset(name)
    return amended(ruleset, packs, editions.latest(ruleset, (edition, *(pack.edition for pack in packs))))


def ruleset_of(army: Army) -> RuleSet:
    return rules_under(army.rules, army.packs, army.edition)


def resolved(army: Army) -> Army:
    """Completed and priced, by its own edition and packs."""
    ruleset = ruleset_of(army)
    army = ruleset.resolve(ruleset, army)
    notices = (*army.notices, *about_packs(army))
    return _repriced(ruleset, replace(army, notices=tuple(dict.fromkeys(notices))))


def _repriced(ruleset: RuleSet, army: Army) -> Army:
    if not ruleset.unit_prices:
        return army
    prices = (ruleset.unit_prices.get(priced_name(unit.name)) for unit in army.units)
    units = (
        u if each is None else replace(u, points=round(each * u.models))
        for u, each in zip(army.units, prices, strict=True)
    )
    return replace(army, units=tuple(units))


def with_packs(army: Army, packs: Sequence[Pack], edition: str | None = None) -> Army:
    """The army under these packs, in place of its own."""
    edition = army.edition if edition is None else edition
    if (army.packs, army.edition) == (tuple(packs), edition):
        return army
    ruleset = rules_under(army.rules, packs, edition)
    units = tuple(_known_only(ruleset, profile) for profile in army.units)
    return resolved(replace(army, packs=tuple(packs), edition=edition, units=units))


def _known_only(ruleset: RuleSet, profile: Profile) -> Profile:
    """Under an older edition, or without a pack, a unit loses the rules that came with it. They count as unmodelled."""
    lost: list[str] = []

    def pruned(value: Any) -> Any:
        if isinstance(value, tuple):
            unknown = [item for item in value if isinstance(item, Special) and not ruleset.has(item.name)]
            lost.extend(special.name for special in unknown)
            return tuple(pruned(item) for item in value if item not in unknown)
        if isinstance(value, Struct):
            return replace(value, **{name: pruned(getattr(value, name)) for name in value.__struct_fields__})
        return value

    kept: Profile = pruned(profile)
    return replace(kept, unmodelled=tuple(dict.fromkeys((*profile.unmodelled, *lost)))) if lost else profile


def settled(armies: Sequence[Army], options: Mapping[str, str] | None = None) -> Terms:
    """A pack that any of the armies carries holds for all, and so does the latest of their editions."""
    first, given = armies[0], {name.casefold(): value.casefold() for name, value in (options or {}).items()}
    for army in armies:
        if army.rules != first.rules:
            raise SetupError(
                f"{first.name} is for {first.rules} and {army.name} is for {army.rules}; they cannot meet."
            )
    base, packs = find_ruleset(first.rules), tuple(dict.fromkeys(pack for army in armies for pack in army.packs))
    stated = [given["edition"]] if given.get("edition") in base.editions else [army.edition for army in armies]
    edition = editions.latest(base, (*stated, *(pack.edition for pack in packs)))
    armies = [with_packs(army, packs, edition) for army in armies]
    ruleset = amended(base, packs, edition)
    chosen = ruleset.chosen_options(options or {}) | ({"edition": edition} if edition else {})
    return Terms(ruleset, chosen, tuple(_repriced(ruleset, ruleset.priced(ruleset, army, chosen)) for army in armies))
