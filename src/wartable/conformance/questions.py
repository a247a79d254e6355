"""Questions about odds that between them try every rule of a set, and every change that a pack can make."""

import copy
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from wartable.armies import toml_format
from wartable.armies.stock import stock_units
from wartable.engine.army import Army, Pack
from wartable.engine.rules import Hook, NumberedCondition, Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import WartableError
from wartable.packs import read_pack, resolved, rules_under

MOST_MODELS = 3
"""So few can all be in reach of the enemy."""

_TRIED = "Tried"

Table = dict[str, Any]


class Question(NamedTuple):
    """Each army is one unit. `asked` holds the other arguments of `odds`."""

    about: str
    red: Army
    blue: Army
    asked: dict[str, Any]


class _Subject(NamedTuple):
    """Rules to give to a unit in an edition, or effects for a pack's rule. They are tried in some `attacks`."""

    specials: tuple[str, ...] = ()
    edition: str = ""
    effects: tuple[str, ...] = ()
    attacks: tuple[str, ...] = ("shoot", "melee", "morale")

    @property
    def about(self) -> str:
        return ", ".join((*self.specials, *self.effects))


def questions(ruleset: RuleSet, seed: int = 0, about: str = "") -> Iterator[Question]:
    """Each rule and each change is tried alone, so that none can hide another."""
    changes = (*_changes(ruleset), *_conditional_changes(ruleset, Random(seed)))
    for subject in (*_own_rules(ruleset), *changes):
        for attack in subject.attacks if about in subject.about else ():
            for holder in ("target",) if attack == "morale" else ("attacker", "target"):
                random = Random(f"{seed} {subject.about} {attack} {holder}")
                with suppress(WartableError):  # not every unit can have every rule, and a refused pack misleads nobody
                    yield _question(ruleset, subject, attack, holder, random)


def _own_rules(ruleset: RuleSet) -> Iterator[_Subject]:
    """Each different set of effects, in the first edition that has it, and with any rule that it needs."""
    seen = set()
    for edition in [*ruleset.editions] or [""]:
        for rule in rules_under(ruleset.name, (), edition).rules:
            if rule.kind == "special" and rule.effects and (effects := _effects(rule)) not in seen:
                seen.add(effects)
                yield _Subject(tuple(filter(None, (rule.needs, rule.label(2 if rule.rated else None)))), edition)


def _effects(rule: Rule) -> tuple[object, ...]:
    return tuple((*(c.name for c in e.conditions), e.operation, e.hook.name, e.value, e.tag) for e in rule.effects)


def _changes(ruleset: RuleSet) -> Iterator[_Subject]:
    """Every change by itself; and what bears on a whole unit, under every condition."""
    for hook in ruleset.vocabulary.hooks.values():
        yield _Subject(effects=(_change(hook),))
        for condition in _conditions(ruleset) if hook.of == "unit" else ():
            yield _Subject(effects=(f"if {condition}: {_change(hook)}",), attacks=("morale",))


def _conditional_changes(ruleset: RuleSet, random: Random) -> Iterator[_Subject]:
    conditions = _conditions(ruleset)
    for hook in ruleset.vocabulary.hooks.values() if conditions else ():
        yield _Subject(effects=(f"if {random.choice(conditions)}: {_change(hook)}",), attacks=("shoot", "melee"))


def _conditions(ruleset: RuleSet) -> list[str]:
    words = ruleset.vocabulary.conditions
    return [f"{name}(3)" if isinstance(word, NumberedCondition) else name for name, word in words.items()]


def _change(hook: Hook) -> str:
    if hook.is_switch:
        return hook.name
    return f"{hook.name} +3" if hook.is_signed else f"{hook.name} = 3"


@cache
def _packs(rules: str, effects: tuple[str, ...]) -> tuple[Pack, ...]:
    if not effects:
        return ()
    return (read_pack(f'rules = "{rules}"\n[[rule]]\nname = "{_TRIED}"\neffects = {json.dumps(effects)}\n'),)


def _question(ruleset: RuleSet, subject: _Subject, attack: str, holder: str, random: Random) -> Question:
    stock = stock_units(ruleset.name)
    units = {role: _small(random.choice(stock), random) for role in ("attacker", "target")}
    if attack == "shoot":
        units["attacker"] = _small(random.choice(_shooters(ruleset) or stock), random)
    to_the_finish = attack == "melee" and (holder == "attacker" or random.random() < 0.3)
    if attack == "melee" and holder == "attacker":
        units["target"] = copy.deepcopy(units["attacker"])  # an even fight lasts, and turns on the rule that is tried
    if attack == "morale" and subject.effects:
        units[holder].pop("special", None)  # its own rules may leave little for this one to change
    units[holder]["special"] = [*units[holder].get("special", ()), *(subject.specials or (_TRIED,))]
    red, blue = (_army(ruleset, subject, unit) for unit in units.values())
    asked = {
        "attack": attack,
        "options": {
            option.name: random.choice(option.values) for option in ruleset.options if option.name != "edition"
        },
        "distance": random.choice((3, 6, 10, 13)),
        "cover": "cover" in subject.about or random.random() < 0.3,
        "moved": attack == "shoot" and random.random() < 0.3,
        "charging": attack == "melee" and random.random() < 0.7,
        "to_the_finish": to_the_finish,
    }
    return Question(f"{subject.about} on the {holder}", red, blue, asked)


def _shooters(ruleset: RuleSet) -> list[Table]:
    return [unit for unit in stock_units(ruleset.name) if _shoots(unit)]


def _shoots(unit: Table) -> bool:
    """By the fields that the built-in games use for it. Any other game's shooters are found by chance."""
    weapons = unit.get("weapons", ())
    far_reaching = [each for each in weapons if isinstance(each.get("range"), int) and each["range"] > 3]
    return bool(
        unit.get("missile") or unit.get("weapon") or far_reaching or any(each.get("missile") for each in weapons)
    )


def _small(unit: Table, random: Random) -> Table:
    unit = copy.deepcopy(unit)
    unit.pop("joins", None)
    if (models := unit.get("models", 1)) > 1:
        unit["models"] = random.randint(1, min(models, MOST_MODELS))
        for weapon in unit.get("weapons", ()):
            weapon["count"] = -(-weapon.get("count", models) * unit["models"] // models)
    return unit


def _army(ruleset: RuleSet, subject: _Subject, unit: Table) -> Army:
    unit.pop("spells", None)
    table = {"rules": ruleset.name, "edition": subject.edition, "units": [unit]}
    packs = _packs(ruleset.name, subject.effects)
    return resolved(replace(toml_format.from_table(table, packs), packs=packs))
