"""The prices that `wartable balance` measures, and the figures that it tries."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.engine.army import Special
from wartable.engine.price_lists import Bill, Item, PriceList, bill_of
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.prices import RATES, ability_name, charges, rate, rate_name
from wartable.rulesets.warlord.profiles import Warrior
from wartable.rulesets.warlord.rules import abilities
from wartable.rulesets.warlord.rules.abilities import Ability
from wartable.rulesets.warlord.spells.casting import spells_of
from wartable.rulesets.warlord.spells.spell import Spell
from wartable.rulesets.warlord.units import kit_of

_KINDS = ("figure", "hero", "creature")
_VALUES = ("fighting", "armor", "morale", "constitution")
_WEAPONS = (abilities.BOW.name, abilities.CROSSBOW.name, abilities.THROWN.name)
_WIZARDS = (abilities.NOVICE.name, abilities.INTERMEDIATE.name, abilities.ADVANCED.name)
_POWERS = (
    abilities.FIRE.name,
    abilities.ICE.name,
    abilities.GAS.name,
    abilities.LIGHTNING.name,
    abilities.MIND_CONTROL.name,
)
"""A creature uses only one of these in a turn."""


def _items(ruleset: RuleSet) -> Iterator[Item]:
    game = ruleset.numbers
    for kind in _KINDS:
        yield Item(kind.title(), "troop", getattr(game, f"{kind}_cost"))
    for kind in _KINDS:
        for value in _VALUES:
            listed = rate(game, kind, value)
            yield Item(rate_name(kind, value), "statistic", listed, least=min(1, listed))
    for key, name in RATES.items():
        listed = getattr(game.point_costs, key)
        yield Item(name, "statistic", listed, least=min(1, listed))
    for rule in ruleset.rules:
        if isinstance(rule, Spell):
            yield Item(rule.name, "spell", rule.price, least=min(1, rule.price), rule=rule.name)
        elif isinstance(rule, Ability) and rule.effects:
            listed = rule.percent if rule.doubles else rule.price
            yield Item(ability_name(rule), "weapon" if rule.name in _WEAPONS else "rule", listed, least=min(1, listed))


def _bill(ruleset: RuleSet, profile: Warrior, options: Mapping[str, str]) -> Bill:
    paid, wings, surcharged = charges(ruleset, profile, options)
    bill = bill_of(paid)
    if wings:
        bill |= {(*item, ability_name(wings)): count / 100 for item, count in bill_of(surcharged).items()}
    return {items: count * profile.models for items, count in bill.items()}


def _written(ruleset: RuleSet, prices: Mapping[str, int]) -> dict[str, Any]:
    """Heroes and creatures get every rate of their own, so that a figure's rates are only a figure's."""

    def rates(kind: str) -> dict[str, int]:
        return {value: prices.get(rate_name(kind, value), rate(ruleset.numbers, kind, value)) for value in _VALUES}

    priced = [rule for rule in ruleset.rules if isinstance(rule, Ability) and ability_name(rule) in prices]
    spells = {spell.name: prices[spell.name] for spell in spells_of(ruleset).values() if spell.name in prices}
    return {
        "rule": [{"name": rule.name, "percent": prices[ability_name(rule)]} for rule in priced if rule.doubles],
        "prices": {rule.name: prices[ability_name(rule)] for rule in priced if not rule.doubles} | spells,
        "numbers": {f"{kind}_cost": prices[kind.title()] for kind in _KINDS if kind.title() in prices},
        "numbers.point_costs": rates("figure") | {key: prices[name] for key, name in RATES.items() if name in prices},
        "numbers.hero_point_costs": rates("hero"),
        "numbers.creature_point_costs": rates("creature"),
    }


def _body(ruleset: RuleSet, random: Random) -> Warrior:
    """The lowest values are rare, as they are in players' lists."""

    def value(*weights: int) -> int:
        return random.choices(range(len(weights)), weights)[0]

    (kind,) = random.choices(("figure", "hero", "creature", "wizard"), (9, 3, 6, 3))
    figure = Warrior(
        name="Figure", fighting=value(0, 1, 3, 3, 3, 2), armor=value(0, 2, 3, 3, 3), morale=value(0, 0, 1, 2, 4, 3)
    )
    if kind == "wizard":
        spells = sorted(random.sample(list(spells_of(ruleset)), random.randint(1, 2)))
        wizard = replace(figure, fighting=value(0, 3, 1, 1), armor=value(0, 4, 1, 1), constitution=value(3, 0, 1, 1))
        return replace(wizard, special=(Special(random.choice(_WIZARDS)),), spells=tuple(spells))
    if kind == "creature":
        creature = replace(figure, type="creature", armor=value(0, 1, 2, 3, 3, 3), constitution=random.randint(2, 4))
        power = (Special(random.choice(_POWERS)),) if random.random() < 0.5 else ()
        return replace(creature, special=power, missile=0 if power else value(6, 0, 1, 1, 1))
    if kind == "hero":
        figure = replace(figure, type="hero", morale=max(3, figure.morale), constitution=random.randint(2, 4))
    else:
        figure = replace(figure, constitution=value(15, 0, 1, 1, 1))
    if random.random() < 0.6:
        return figure
    weapon = random.choice(_WEAPONS)
    missile = value(0, 1, 3) if weapon == abilities.THROWN.name else value(0, 1, 3, 3)
    return replace(figure, special=(Special(weapon),), missile=missile)


def _is_sensible(ruleset: RuleSet, profile: Warrior) -> bool:
    kit = kit_of(ruleset, profile)
    names = [special.name for special in profile.special]
    hooks = [effect.hook for name in names for effect in ruleset.rule(name).effects]
    if kit.has(v.WIZARD_LEVEL) and not profile.spells:
        return False
    if hooks.count(v.MOUNTED) + (abilities.FLYING.name in names) > 1 or hooks.count(v.FRIGHTENS) > 1:
        return False
    if kit.is_creature and abilities.THROWN.name in names:
        return False
    return sum(name in _POWERS for name in names) + bool(profile.missile) <= 1


def _describe(profile: Warrior) -> str:
    values = {
        name: getattr(profile, name.lower()) for name in ("Fighting", "Armor", "Missile", "Morale", "Constitution")
    }
    parts = [
        *(f"{name} {value}" for name, value in values.items() if value),
        *map(str, profile.special),
        *profile.spells,
    ]
    return f"{profile.type.title()}: {', '.join(parts)}"


PRICE_LIST = PriceList(
    items=lambda ruleset: list(_items(ruleset)),
    bill=_bill,
    written=_written,
    body=_body,
    is_sensible=_is_sensible,
    describe=_describe,
    leader=Warrior(name="Leader", fighting=3, armor=3, morale=4, special=(Special(abilities.LEADER.name),)),
    singly=True,
)
