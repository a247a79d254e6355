"""What an entry costs, item by item."""

from collections.abc import Mapping

from wartable.engine.ruleset import RuleSet
from wartable.rulesets.merlin_rouge.profiles import Company, TroopType
from wartable.rulesets.merlin_rouge.rules.special import Upgrade


def model_cost(troop: TroopType, costs: Mapping[str, int]) -> int:
    """Without its weapon."""
    steps = {
        "model": 1,
        "combat": 6 - troop.combat,
        "save": 7 - troop.save,
        "morale": troop.morale - 2,
        "shield": troop.shield,
        "horse": troop.is_cavalry,
        "wound": troop.wounds - 1,
        "influence": troop.influence,
    }
    return sum(costs[name] * count for name, count in steps.items())


def itemised(ruleset: RuleSet, profile: Company) -> tuple[tuple[str, int], ...]:
    """A rule that a unit may not buy is priced as for a lone figure; the list check reports it."""

    def item(name: str, each: int, count: int = profile.models) -> tuple[str, int]:
        return name if count == 1 else f"{name} ({count} x {each})", count * each

    model = f"{profile.profile}, mounted" if profile.troop.mounted else profile.profile
    items = [item(model, model_cost(profile.troop, ruleset.numbers.costs))]
    if weapon := profile.missile:
        items.append(item(profile.weapon or "", weapon.points, 1 if weapon.crewed else profile.models))
    for special in profile.special:
        rule = ruleset.rule(special.name)
        assert isinstance(rule, Upgrade)
        in_a_unit, alone = rule.prices
        each = alone if profile.troop.is_single or in_a_unit is None else in_a_unit
        items.append(item(str(special), each * (special.rating or 1)))
    return tuple(items)
