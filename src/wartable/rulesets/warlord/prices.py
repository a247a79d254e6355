"""What a figure costs, item by item."""

from collections.abc import Mapping

from msgspec.structs import replace

from wartable.engine.ruleset import RuleSet
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import Warband, Warrior
from wartable.rulesets.warlord.rules.abilities import HORSE, THROWN, WARHORSE, Ability
from wartable.rulesets.warlord.spells.casting import spells_of
from wartable.rulesets.warlord.units import Kit, kit_of


def _missile_rate(kit: Kit) -> int:
    """What each point of Missile Value costs (C5)."""
    costs = kit.game.point_costs
    if THROWN in kit.rules and not kit.is_creature:
        return costs.thrown_missile
    return costs.strong_missile if kit.profile.missile >= 3 else costs.missile


def itemised(ruleset: RuleSet, profile: Warrior, options: Mapping[str, str]) -> tuple[tuple[str, int], ...]:
    """What one figure of a profile pays for."""
    kit = kit_of(ruleset, profile)
    dear_armor = kit.has(v.WIZARD_LEVEL) and profile.armor > 1 and options["wizard-armor"] == "double"  # C3
    costs = kit.game.point_costs
    stats = [
        (f"Fighting {profile.fighting}", costs.fighting * profile.fighting),
        (f"Armor {profile.armor}", (2 if dear_armor else 1) * costs.armor * profile.armor),
        (f"Missile {profile.missile}", _missile_rate(kit) * profile.missile),
        (f"Morale {profile.morale}", costs.morale * profile.morale),
        (f"Constitution {profile.constitution}", costs.constitution * profile.constitution),
    ]
    abilities = [(rule, rating) for rule, rating in kit.rules.held if isinstance(rule, Ability)]
    items = list(stats)
    if profile.type == "hero":
        items.append(("Hero", kit.game.hero_cost))
    if kit.has(v.MOUNTED) and HORSE not in kit.rules and WARHORSE not in kit.rules:
        items.append(("Mount", getattr(ruleset.rule(HORSE.name), "price", 0)))  # C26
    items += [
        (rule.label(rating), rule.price * (rating or 1))
        for rule, rating in abilities
        if rule.name != HORSE.name or WARHORSE not in kit.rules
    ]
    items += [(name, spells_of(ruleset)[name].price) for name in profile.spells]
    if wings := next((rule for rule, _ in abilities if rule.doubles), None):  # C7
        doubled = items if options["flying-doubles"] == "total" else stats
        items.append((f"{wings.name}, doubling", sum(cost for _, cost in doubled)))
    return tuple((label, cost) for label, cost in items if cost)


def priced(ruleset: RuleSet, warband: Warband, options: Mapping[str, str]) -> Warband:
    units = []
    for profile in warband.units:
        items = itemised(ruleset, profile, options)
        units.append(replace(profile, resolved=items, points=profile.models * sum(cost for _, cost in items)))
    return replace(warband, units=tuple(units))
