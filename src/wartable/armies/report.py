"""What an army holds, what was assumed about it, and which list rules it breaks."""

import json
from collections.abc import Mapping

from msgspec import Struct

from wartable.engine.army import Army, Card, Profile
from wartable.engine.ruleset import RuleSet
from wartable.packs import editions, settled


class UnitReport(Struct, frozen=True):
    name: str
    models: int
    points: int | None
    joins: str | None
    unmodelled: tuple[str, ...]
    card: Card
    own_points: int | None = None
    """What the list itself gives, where a pack has put another price in its place."""
    upgrades: tuple[str, ...] = ()
    """What was picked for it from an army book, by name."""


class ArmyReport(Struct, frozen=True):
    rules: str
    name: str
    points: int | None
    models: int
    activations: int
    problems: list[str]
    unmodelled: list[str]
    notices: tuple[str, ...]
    units: list[UnitReport]
    edition: str = ""
    """The edition that it is played by. It is empty in a game that has only one."""
    spells: tuple[str, ...] = ()
    """The spells that can be cast."""
    unread_spells: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """A warning, if it is played by an edition which it was not written for."""


def report(army: Army, options: Mapping[str, str]) -> ArmyReport:
    ruleset, chosen, (army,) = settled([army], options)
    return ArmyReport(
        rules=army.rules,
        name=army.name,
        points=army.points,
        models=army.models,
        activations=ruleset.activations(ruleset, army),
        problems=ruleset.problems(ruleset, army, chosen),
        unmodelled=army.unmodelled,
        notices=army.notices,
        units=[_unit_report(ruleset, profile) for profile in army.units],
        edition=chosen.get("edition", ""),
        spells=tuple(dict.fromkeys(ruleset.castable(ruleset, army))),
        unread_spells=(*army.unread_spells, *(json.loads(spell)["name"] for spell in army.dormant_spells)),
        warnings=editions.warnings([army]),
    )


def _unit_report(ruleset: RuleSet, profile: Profile) -> UnitReport:
    return UnitReport(
        name=profile.name,
        models=profile.models,
        points=profile.points,
        joins=profile.joins,
        unmodelled=profile.unmodelled,
        card=ruleset.card(ruleset, profile),
        own_points=profile.own_price.points if profile.own_price else None,
        upgrades=_upgrades(profile),
    )


def _upgrades(profile: Profile) -> tuple[str, ...]:
    """A label is a section's heading and an option's name. Two purchases are the halves of a combined unit."""
    names = [upgrade.label.split(": ", 1)[-1] for purchase in profile.bought for upgrade in purchase.upgrades]
    return tuple(dict.fromkeys(["Combined", *names] if len(profile.bought) > 1 else names))
