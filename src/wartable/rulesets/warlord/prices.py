"""What a figure costs, item by item."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from wartable.engine.price_lists import Charge
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import BaseGame, Warband, Warrior
from wartable.rulesets.warlord.rules.abilities import HORSE, THROWN, WARHORSE, Ability
from wartable.rulesets.warlord.spells.casting import spells_of
from wartable.rulesets.warlord.units import Kit, kit_of

RATES = {
    "missile": "Missile",
    "strong_missile": "Missile, at 3 or more",
    "thrown_missile": "Missile, thrown",
    "fifth_armor": "Armor 5, extra",
}
"""The point costs that are the same for every type of figure, with their names in a price list."""


def rate(game: BaseGame, kind: str, value: str) -> int:
    """What each point of a value costs a figure, a hero or a creature."""
    own: int | None = getattr(getattr(game, f"{kind}_point_costs", None), value, None)
    return getattr(game.point_costs, value) if own is None else own


def rate_name(kind: str, value: str) -> str:
    return value.title() if kind == "figure" else f"{value.title()}, {kind}"


def ability_name(rule: Ability) -> str:
    if rule.doubles:
        return f"{rule.name}, % extra"
    return f"{rule.name}, each point" if rule.rated else rule.name


def _missile_rate(kit: Kit) -> str:
    """Which rate each point of Missile Value costs (C5)."""
    if THROWN in kit.rules and not kit.is_creature:
        return "thrown_missile"
    return "strong_missile" if kit.profile.missile >= 3 else "missile"


def _values(kit: Kit, options: Mapping[str, str]) -> Iterator[Charge]:
    profile = kit.profile

    def charge(value: str, times: int = 1) -> Charge:
        points = getattr(profile, value)
        each = rate(kit.game, profile.type, value)
        return Charge(f"{value.title()} {points}", rate_name(profile.type, value), times * points, each)

    dear_armor = kit.has(v.WIZARD_LEVEL) and profile.armor > 1 and options["wizard-armor"] == "double"  # C3
    missile = _missile_rate(kit)
    costs = kit.game.point_costs
    yield charge("fighting")
    yield charge("armor", 2 if dear_armor else 1)
    yield Charge(RATES["fifth_armor"], RATES["fifth_armor"], int(profile.armor == 5), costs.fifth_armor)
    yield Charge(f"Missile {profile.missile}", RATES[missile], profile.missile, getattr(costs, missile))
    yield charge("morale")
    yield charge("constitution")


def _extras(ruleset: RuleSet, kit: Kit) -> Iterator[Charge]:
    kind = kit.profile.type
    yield Charge(kind.title(), kind.title(), 1, getattr(kit.game, f"{kind}_cost"))
    if kit.has(v.MOUNTED) and HORSE not in kit.rules and WARHORSE not in kit.rules:
        yield Charge("Mount", HORSE.name, 1, getattr(ruleset.rule(HORSE.name), "price", 0))  # C26
    for rule, rating in kit.rules.held:
        if isinstance(rule, Ability) and not rule.doubles and (rule.name != HORSE.name or WARHORSE not in kit.rules):
            yield Charge(rule.label(rating), ability_name(rule), rating or 1, rule.price)
    for name in kit.profile.spells:
        spell = spells_of(ruleset)[name]
        yield Charge(name, spell.name, 1, spell.price)


def charges(
    ruleset: RuleSet, profile: Warrior, options: Mapping[str, str]
) -> tuple[list[Charge], Ability | None, list[Charge]]:
    """What one figure pays for; any wings that it has; and the charges that those add their share to (C7)."""
    kit = kit_of(ruleset, profile)
    values = list(_values(kit, options))
    everything = [*values, *_extras(ruleset, kit)]
    wings = next((rule for rule, _ in kit.rules.held if isinstance(rule, Ability) and rule.doubles), None)
    return everything, wings, everything if options["flying-doubles"] == "total" else values


def itemised(ruleset: RuleSet, profile: Warrior, options: Mapping[str, str]) -> tuple[tuple[str, int], ...]:
    """What one figure of a profile pays for."""
    paid, wings, surcharged = charges(ruleset, profile, options)
    items = [(charge.label, charge.cost) for charge in paid]
    if wings:
        label = f"{wings.name}, doubling" if wings.percent == 100 else f"{wings.name}, {wings.percent}% extra"
        items.append((label, round(sum(charge.cost for charge in surcharged) * wings.percent / 100)))
    return tuple((label, cost) for label, cost in items if cost)


def priced(ruleset: RuleSet, warband: Warband, options: Mapping[str, str]) -> Warband:
    units = []
    for profile in warband.units:
        items = itemised(ruleset, profile, options)
        units.append(replace(profile, resolved=items, points=profile.models * sum(cost for _, cost in items)))
    return replace(warband, units=tuple(units))
