"""The prices that `wartable balance` measures, and the units that it tries."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from wartable.engine.army import Special
from wartable.engine.price_lists import Item, PriceList, bill_of
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.prices import HORSE, charges, item_name, model_cost, spell_cost
from wartable.rulesets.merlin_rouge.profiles import Company
from wartable.rulesets.merlin_rouge.rules import special
from wartable.rulesets.merlin_rouge.rules.special import Upgrade
from wartable.rulesets.merlin_rouge.spells.casters import DISPELL
from wartable.rulesets.merlin_rouge.spells.spell import Spell
from wartable.rulesets.merlin_rouge.units import kit_of

_KINDS = {"troops": 10, "champion": 4, "caster": 4, "monster": 2}
"""How often each kind of unit is tried."""

_CASTERS = (special.MAGICAL.name, special.MAGICAL.name, special.DRUID.name, special.NECROMANCER.name)
_RAISE_UNDEAD = "Raise Undead"
_TO_BE_RAISED = Company(
    name="The risen", profile="Levy", models=6, special=(Special(special.SUMMONABLE.name),), reserve=True
)
_GIVEN_BY = {
    special.FEARLESS.name: (special.UNDEAD.name, special.BEHEMOTH.name),
    special.TERRIFYING.name: (special.BRUTE.name, special.BEHEMOTH.name),
    special.HEAVILY_ARMOURED.name: (special.WRAITH.name, special.LIGHTLY_ARMOURED.name),
}
"""A rule is wasted beside any of these."""


def _items(ruleset: RuleSet) -> Iterator[Item]:
    game = ruleset.numbers
    for name, troop in game.troops.items():
        yield Item(name, "troop", model_cost(troop, game.costs), least=1)
    yield Item(HORSE, "troop", game.costs["horse"], most=100)
    for name, weapon in game.weapons.items():
        yield Item(name, "weapon", weapon.points, most=100)
    for rule in ruleset.rules:
        if isinstance(rule, Spell):
            yield Item(rule.name, "spell", spell_cost(ruleset, rule.name), rule=rule.name)
        elif isinstance(rule, Upgrade) and rule.effects:
            for alone, price in zip((False, True), rule.prices, strict=True):
                if price is not None and _may_buy(rule, alone=alone):
                    least, most = (-100, 0) if price < 0 else (min(1, price), 1000)
                    yield Item(item_name(rule, alone=alone), "rule", price, least, most)


def _may_buy(rule: Upgrade, *, alone: bool) -> bool:
    return alone or not rule.only or not {"infantry", "cavalry"}.isdisjoint(rule.only)


def _written(ruleset: RuleSet, prices: Mapping[str, int]) -> dict[str, Any]:
    """Every troop type gets a price of its own, so that the price of a horse is only that of a rider's."""
    game = ruleset.numbers
    rules = []
    for rule in (rule for rule in ruleset.rules if isinstance(rule, Upgrade)):
        names = {"price": item_name(rule, alone=False), "price_alone": item_name(rule, alone=True)}
        if rule.prices[0] is None:
            del names["price_alone"]
        if given := {key: prices[name] for key, name in names.items() if name in prices}:
            rules.append({"name": rule.name, **given})
    spells = [rule.name for rule in ruleset.rules if isinstance(rule, Spell)]
    troops = {name: {"points": prices.get(name, model_cost(troop, game.costs))} for name, troop in game.troops.items()}
    return {
        "rule": rules,
        "numbers.costs": {"horse": prices[HORSE]} if HORSE in prices else {},
        "numbers.troops": troops,
        "numbers.weapons": {name: {"points": prices[name]} for name in game.weapons if name in prices},
        "numbers.spell_costs": {name: prices[name] for name in spells if name in prices},
    }


def _body(ruleset: RuleSet, random: Random) -> Company:
    game = ruleset.numbers
    (kind,) = random.choices(list(_KINDS), list(_KINDS.values()))
    kinds = {"troops": ("infantry", "cavalry"), "monster": ("monster",)}.get(kind, ("leader", "solo"))
    names = [name for name, troop in game.troops.items() if troop.kind in kinds]
    (name,) = random.choices(names, [3 if game.troops[name].kind == "solo" else 1 for name in names])
    if kind == "troops":
        weapon = random.choice(game.troops[name].weapons or [None])
        models = round(random.triangular(game.smallest_unit - 0.49, game.largest_unit, game.smallest_unit))
        if weapon and game.weapons[weapon].crewed and random.random() < 0.7:
            models = game.smallest_unit
        return Company(name=name, profile=name, models=models, weapon=weapon)
    if kind == "monster":
        return Company(
            name=name, profile=name, special=(Special(random.choice((special.BRUTE, special.BEHEMOTH)).name),)
        )
    mounted = random.random() < 0.2
    if kind == "caster":
        school, spells = _magic(ruleset, random)
        return Company(name=name, profile=name, mounted=mounted, special=(school,), spells=spells)
    weapons = [weapon for weapon, numbers in game.weapons.items() if not numbers.crewed]
    weapon = random.choice(weapons) if random.random() < 0.5 else None
    return Company(name=name, profile=name, mounted=mounted, weapon=weapon)


def _magic(ruleset: RuleSet, random: Random) -> tuple[Special, tuple[str, ...]]:
    """A school and only a few spells, so that each has its chance to be cast."""
    school = random.choice(_CASTERS)
    level = random.randint(3, 6)
    spells = [rule for rule in ruleset.rules if isinstance(rule, Spell) and rule.first < level]
    own = [
        spell.name
        for spell in spells
        if school in spell.schools
        or spell.name == DISPELL.name
        or (school == special.MAGICAL.name and not spell.schools)
    ]
    return Special(school, level), tuple(sorted(random.sample(own, min(len(own), random.randint(1, 3)))))


def _is_sensible(ruleset: RuleSet, profile: Company) -> bool:
    kit = kit_of(ruleset, profile)
    names = {each.name for each in profile.special}
    if kit.ask(v.CASTING_DICE).value and not profile.spells:
        return False
    if special.SUMMONABLE.name in names or any(not names.isdisjoint(_GIVEN_BY.get(name, ())) for name in names):
        return False
    if kit.ask(v.BREATHES).value and (profile.weapon or profile.models > ruleset.numbers.smallest_unit):
        return False
    return bool(profile.weapon) or not any(
        effects and all(v.shooting in effect.conditions for effect in effects)
        for effects in (ruleset.rule(name).effects for name in names)
    )


def _describe(profile: Company) -> str:
    who = profile.profile if profile.troop.is_single else f"{profile.models} {profile.profile}"
    chose_its_weapon = profile.weapon and profile.troop.weapons != (profile.weapon,)
    weapon = [profile.weapon or ""] if chose_its_weapon else []
    extras = [*(["horse"] if profile.mounted else []), *weapon, *map(str, profile.special), *profile.spells]
    return f"{who}: {', '.join(extras)}" if extras else who


PRICE_LIST = PriceList(
    items=lambda ruleset: list(_items(ruleset)),
    bill=lambda ruleset, profile, _: bill_of(charges(ruleset, profile)),
    written=_written,
    body=_body,
    is_sensible=_is_sensible,
    describe=_describe,
    leader=Company(name="Captain", profile="Captain"),
    escort=lambda profile: [_TO_BE_RAISED] if _RAISE_UNDEAD in profile.spells else [],
)
