"""Settles which rules some armies play under."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.army import Army, Pack
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.packs.amending import amended
from wartable.rulesets import find_ruleset


class Terms(NamedTuple):
    """One rule set, every option's value, and the armies as those resolve and price them."""

    ruleset: RuleSet
    options: dict[str, str]
    armies: tuple[Army, ...]


def ruleset_of(army: Army) -> RuleSet:
    return amended(find_ruleset(army.rules), army.packs)


def with_packs(army: Army, packs: Sequence[Pack]) -> Army:
    """The army under these packs, in place of its own."""
    if army.packs == tuple(packs):
        return army
    army = replace(army, packs=tuple(packs))
    ruleset = ruleset_of(army)
    return ruleset.resolve(ruleset, army)


def settled(armies: Sequence[Army], options: Mapping[str, str] | None = None) -> Terms:
    """A pack that any of the armies carries holds for all."""
    first = armies[0]
    for army in armies:
        if army.rules != first.rules:
            raise SetupError(
                f"{first.name} is for {first.rules} and {army.name} is for {army.rules}; they cannot meet."
            )
    packs = tuple(dict.fromkeys(pack for army in armies for pack in army.packs))
    armies = [with_packs(army, packs) for army in armies]
    ruleset = ruleset_of(armies[0])
    chosen = ruleset.chosen_options(options or {})
    return Terms(ruleset, chosen, tuple(ruleset.priced(ruleset, army, chosen) for army in armies))
