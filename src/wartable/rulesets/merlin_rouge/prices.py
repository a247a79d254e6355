"""What an entry costs, item by item."""

from collections.abc import Iterator, Mapping

from wartable.engine.price_lists import Charge
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.merlin_rouge.profiles import Company, TroopType
from wartable.rulesets.merlin_rouge.rules.special import Upgrade

HORSE = "Horse"


def model_cost(troop: TroopType, costs: Mapping[str, int]) -> int:
    """Without its weapon, or a horse that it has been given."""
    if troop.points is not None:
        return troop.points
    steps = {
        "model": 1,
        "combat": 6 - troop.combat,
        "save": 7 - troop.save,
        "morale": troop.morale - 2,
        "shield": troop.shield,
        "horse": troop.kind == "cavalry",
        "wound": troop.wounds - 1,
        "influence": troop.influence,
    }
    return sum(costs[name] * count for name, count in steps.items())


def spell_cost(ruleset: RuleSet, spell: str) -> int:
    """Spells are free, unless a pack says otherwise."""
    return next((cost for name, cost in ruleset.numbers.spell_costs.items() if name.casefold() == spell.casefold()), 0)


def item_name(rule: Upgrade, *, alone: bool) -> str:
    """A rule that both units and lone figures may buy has two prices."""
    if alone and rule.prices[0] is not None:
        return f"{rule.name}, lone figure"
    return f"{rule.name}, each level" if rule.levels else rule.name


def charges(ruleset: RuleSet, profile: Company) -> Iterator[Charge]:
    """A rule that a unit may not buy is priced as for a lone figure; the list check reports it.

    Charges with the same label are one line of the card.
    """
    troop = profile.troop
    models = profile.models
    costs = ruleset.numbers.costs
    model = f"{profile.profile}, mounted" if troop.mounted else profile.profile
    yield Charge(model, profile.profile, models, model_cost(troop, costs))
    if troop.mounted and troop.kind != "cavalry":
        yield Charge(model, HORSE, models, costs["horse"])
    if profile.weapon and (weapon := profile.missile):
        yield Charge(profile.weapon, profile.weapon, 1 if weapon.crewed else models, weapon.points)
    for special in profile.special:
        rule = ruleset.rule(special.name)
        assert isinstance(rule, Upgrade)
        in_a_unit, alone = rule.prices
        each = alone if troop.is_single or in_a_unit is None else in_a_unit
        yield Charge(str(special), item_name(rule, alone=troop.is_single), models * (special.rating or 1), each)
    for name in profile.spells:
        yield Charge(name, name, 1, spell_cost(ruleset, name))


def itemised(ruleset: RuleSet, profile: Company) -> tuple[tuple[str, int], ...]:
    """Spells that are free are left out."""
    lines: dict[str, int] = {}
    for charge in charges(ruleset, profile):
        if charge.cost or charge.label not in profile.spells:
            lines[charge.label] = lines.get(charge.label, 0) + charge.cost
    once = (*profile.spells, profile.weapon if profile.missile and profile.missile.crewed else None)
    models = profile.models
    return tuple(
        (label if models == 1 or label in once else f"{label} ({models} x {cost // models})", cost)
        for label, cost in lines.items()
    )
