"""Writes an army as Army Forge's "Share as Text" does."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine.army import Special, unnumbered
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import CLASSIC, FantasyArmy, FantasyProfile, Weapon


def as_text(ruleset: RuleSet, army: FantasyArmy, activations: int) -> str:
    units = [unit for unit in army.units if not unit.spawned_by]
    heroes = {unit.joins: unit for unit in reversed(units) if unit.joins not in (None, unit.name)}
    heroes = {unit.name: heroes[unit.name] for unit in units if unit.name in heroes and not unit.joins}
    blocks = []
    for unit in (unit for unit in units if unit not in heroes.values()):
        members = [heroes[unit.name], unit] if unit.name in heroes else [unit]
        blocks.append(tuple(_entry(ruleset, army, member) for member in members))
    written = [
        text
        for block, copies in Counter(blocks).items()
        for text in (["\n| Joined to:\n".join(block)] * copies if len(block) > 1 else [_times(copies, block[0])])
    ]
    return "\n\n".join([_header(army, activations), *written]) + "\n"


def _header(army: FantasyArmy, activations: int) -> str:
    books = [f"{book.name} (v{book.version})" if book.version else book.name for book in army.books]
    ours = "Wartable" if army.edition in ("", CLASSIC) else f"Wartable (v{army.edition})"
    return f"++ {army.name} - {', '.join(books) or ours} [AOF {army.points or 0}pts] [{activations} Units] ++"


def _entry(ruleset: RuleSet, army: FantasyArmy, unit: FantasyProfile) -> str:
    name = unnumbered(unit.name)
    rules = ", ".join([*_rules(ruleset, army, unit), *unit.unmodelled])
    line = f"{name} [{unit.models}] Q{unit.quality}+ D{unit.defense}+ | {unit.points or 0}pts | {rules}"
    return "\n".join(filter(None, [line, ", ".join(_weapon(weapon, unit.models) for weapon in unit.weapons)]))


def _rules(ruleset: RuleSet, army: FantasyArmy, unit: FantasyProfile) -> Iterator[str]:
    """Army Forge counts the models that have a rule, except for Tough. Split and Spawn name their unit."""
    broods = [other for other in army.units if other.spawned_by == unit.name]
    for special in unit.special:
        rule = ruleset.rule(special.name) if ruleset.has(special.name) else None
        if broods and rule and any(effect.hook in (v.SPLITS, v.SPAWNS) for effect in rule.effects):
            names = (unnumbered(brood.name) for brood in broods)
            yield from (f"{special.name}({name} [{brood.models}])" for name, brood in zip(names, broods, strict=True))
        elif special.count is None and (special.name == "Tough" or (rule and rule.single)):
            yield str(special)
        else:
            count = special.count or unit.models
            # Without its count, a rule that one model of several has would be read as everyone's.
            yield str(Special(special.name, special.rating, None if count == unit.models == 1 else count))


def _weapon(weapon: Weapon, models: int) -> str:
    parts = [f'{weapon.range}"'] if weapon.range else []
    parts += [f"A{weapon.attacks}", *map(str, weapon.special)]
    return _times(weapon.count or models, f"{weapon.name} ({', '.join(parts)})")


def _times(count: int, text: str) -> str:
    return text if count == 1 else f"{count}x {text}"
