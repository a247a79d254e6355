"""Says in words how one version of an army differs from another. Entries are matched by name."""

from collections.abc import Iterator
from typing import Any

from wartable.armies.writing import as_table
from wartable.engine.army import Army, Profile
from wartable.engine.words import counted
from wartable.packs import ruleset_of

_SAID_ELSEWHERE = {"name", "models", "points", "base", "joins", "special", "spells", "weapons", "bought", "illegal"}
_NOT_CHOSEN = {"unmodelled", "dormant", "own_price", "resolved"}


def differences(before: Army, after: Army) -> tuple[str, ...]:
    """A sentence for the entries that are gone, and one for each that is new or changed."""
    old = {unit.name: unit for unit in before.units}
    new = {unit.name: unit for unit in after.units}
    said = []
    if gone := [name for name in old if name not in new]:
        said.append(f"Drop {', '.join(gone)}.")
    changed: dict[str, list[str]] = {}
    added: dict[str, list[str]] = {}
    for name, unit in new.items():
        if name not in old:
            added.setdefault(describe(after, unit), []).append(name)
        elif changes := "; ".join(_changes(old[name], unit)):
            changed.setdefault(changes, []).append(name)
    said += [f"Add {', '.join(names)}: {description}." for description, names in added.items()]
    said += [f"{', '.join(names)}: {changes}." for changes, names in changed.items()]
    return tuple(said)


def describe(army: Army, unit: Profile) -> str:
    """Enough to know the entry by: its size and price, and what was chosen for it."""
    ruleset = ruleset_of(army)
    size = counted(unit.models, "model") + ("" if unit.points is None else f" for {counted(unit.points, 'point')}")
    parts = [size]
    if ruleset.drafting.design or unit.points is None:
        chosen = {key: value for key, value in as_table(unit).items() if key not in _SAID_ELSEWHERE | _NOT_CHOSEN}
        parts += [key if value is True else f"{key} {value}" for key, value in chosen.items()]
    if ruleset.drafting.design or unit.points is None or unit.bought:
        parts += _extras(unit)
    if unit.joins:
        parts.append(f"joins {unit.joins}")
    return ", ".join(parts)


def _changes(old: Profile, new: Profile) -> Iterator[str]:
    if old.models != new.models:
        yield f"from {old.models} to {counted(new.models, 'model')}"
    for key in new.__struct_fields__:
        if key not in _SAID_ELSEWHERE | _NOT_CHOSEN and getattr(old, key) != getattr(new, key):
            yield _change_of(key, getattr(old, key), getattr(new, key))
    if gained := [extra for extra in _extras(new) if extra not in _extras(old)]:
        yield f"add {', '.join(gained)}"
    if lost := [extra for extra in _extras(old) if extra not in _extras(new)]:
        yield f"drop {', '.join(lost)}"
    if old.joins != new.joins:
        yield f"joins {new.joins}" if new.joins else "fights alone"


def _change_of(key: str, old: Any, new: Any) -> str:
    if isinstance(new, bool):
        return f"now {key}" if new else f"no longer {key}"
    return f"{key} from {'none' if old is None else old} to {'none' if new is None else new}"


def _extras(unit: Profile) -> list[str]:
    """Its upgrades if it is from an army book, and otherwise its rules and spells."""
    if not unit.bought:
        rules = [rule.name if rule.rating is None else f"{rule.name}({rule.rating})" for rule in unit.special]
        return [*rules, *getattr(unit, "spells", ())]
    labels = [upgrade.label.rpartition(": ")[2] for purchase in unit.bought for upgrade in purchase.upgrades]
    return [label if labels.count(label) == 1 else f"{labels.count(label)}x {label}" for label in dict.fromkeys(labels)]
