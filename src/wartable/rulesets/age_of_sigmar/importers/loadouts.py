"""Decides who in a unit carries which weapon. Rosters before the fourth edition do not say."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.rulesets.age_of_sigmar.amounts import amount
from wartable.rulesets.age_of_sigmar.profiles import Weapon

_NATURAL = re.compile(
    r"\b(hoo[fv]|claw|jaw|fang|teeth|bite|maw|gob|horn|talon|tail|tusk|beak|stomp|mandible|pincer|stinger|mount|crew)",
    re.IGNORECASE,
)
_STRONGER = 1.4
"""A weapon this much better than the unit's plainest is taken for a special one."""

MODELS_FOR_A_SPECIAL = 5


class Listed(NamedTuple):
    """`stated` is a count that the roster gives. `natural` weapons are a beast's or a crew's, and replace nothing."""

    weapon: Weapon
    stated: int | None
    natural: bool


def is_natural(*names: str) -> bool:
    return any(_NATURAL.search(name) for name in names)


def _power(weapon: Weapon) -> float:
    attacks, hit, wound, rend, damage = (
        amount(value.split("/")[0]).mean
        for value in (weapon.attacks, weapon.hit, weapon.wound, weapon.rend, weapon.damage)
    )
    return attacks * (7 - hit) * (7 - wound) * damage * (1 - rend / 3)


def armed(listed: Sequence[Listed], models: int) -> tuple[list[Weapon], bool]:
    """The weapons with their counts, and whether that was a guess. A lone model has each weapon, in one mode."""
    guessed = len(listed) > 1 and any(each.stated is None for each in listed)
    if models == 1:
        kept = _first_modes(listed)
        return [replace(each.weapon, count=each.stated or 1) for each in kept], guessed or len(kept) < len(listed)
    weapons = [replace(each.weapon, count=each.stated or models) for each in listed if each.natural]
    for missile in (True, False):
        rivals = [each for each in listed if not each.natural and each.weapon.missile == missile]
        weapons += _shared_out(rivals, models)
    return weapons, guessed


def _first_modes(listed: Sequence[Listed]) -> list[Listed]:
    """Names such as `Mortar: Shell` and `Mortar (Canister)` are ways to use one weapon."""
    kept: dict[tuple[str, bool, bool], Listed] = {}
    for each in listed:
        stem, *mode = re.split(r" ?[:(]", each.weapon.name.casefold(), maxsplit=1)
        kept.setdefault((stem, bool(mode), each.weapon.missile), each)
    return list(kept.values())


def _shared_out(rivals: Sequence[Listed], models: int) -> Iterator[Weapon]:
    """Stated counts stand; a special weapon goes to one model in five; the plain ones share the rest evenly."""
    unstated = sorted((each.weapon for each in rivals if each.stated is None), key=_power)
    plain = [weapon for weapon in unstated if _power(weapon) <= _STRONGER * _power(unstated[0])]
    special = unstated[len(plain) :]
    counts = {each.weapon: each.stated for each in rivals if each.stated is not None}
    for weapon in special:
        counts[weapon] = min(max(1, models // MODELS_FOR_A_SPECIAL // len(special)), models - 1 - sum(counts.values()))
    left = models - sum(count for count in counts.values() if count > 0)
    counts |= {weapon: len(range(index, left, len(plain))) for index, weapon in enumerate(plain)}
    return (replace(weapon, count=count) for weapon, count in counts.items() if count > 0)
