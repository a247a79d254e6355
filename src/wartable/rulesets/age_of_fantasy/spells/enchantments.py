"""Plain modifiers of any size, as rules that a spell can grant: `Enchantment(+2 to hit in melee)`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from wartable.engine.rules import SUPPLIED, Condition, Effect, Hook, Rule, when
from wartable.engine.sharing import shared
from wartable.errors import ArmyError
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v


class _Number(NamedTuple):
    """A hook, and its conditions for each of the words that may follow."""

    hook: Hook
    conditions: Mapping[str, tuple[Condition, ...]]


_ATTACKS = {
    "": (v.attacking,),
    " in melee": (v.in_melee,),
    " when shooting": (v.shooting,),
    " when charging": (v.charging,),
}
_NUMBERS = {
    "to hit": _Number(v.TO_HIT, _ATTACKS),
    "ap": _Number(v.ARMOUR_PIERCING, _ATTACKS),
    "to block": _Number(v.TO_BLOCK, {"": (v.being_hurt,), " in melee": (v.being_struck,)}),
    "to morale": _Number(v.TO_MORALE, {"": ()}),
    "to cast": _Number(v.TO_CAST, {"": ()}),
    "in of range": _Number(v.RANGE, {"": (v.shooting,)}),
    "in to advance": _Number(v.MOVE, {"": (v.advancing,)}),
    "in to rush": _Number(v.MOVE, {"": (v.rushing,)}),
    "in to charge": _Number(v.MOVE, {"": (v.making_a_charge,)}),
    "in to rush or charge": _Number(v.MOVE, {"": (v.rushing_or_charging,)}),
}
_MODIFIER = re.compile(rf"([-+][1-9]\d?) ({'|'.join(_NUMBERS)})({'|'.join(_ATTACKS)})")


def _effect(words: str) -> Effect:
    match = _MODIFIER.fullmatch(words.casefold())
    if not match or match[3] not in _NUMBERS[match[2]].conditions:
        raise ArmyError(f"{words} is not a modifier that is played: write one like +1 to hit in melee.")
    size = int(match[1])
    hook, conditions = _NUMBERS[match[2]]
    if hook is v.ARMOUR_PIERCING and size < 0:
        hook = v.PIERCING_TAKEN
    return when(*conditions[match[3]]).add(hook, inches(size) if hook.is_length else size)


@shared
def enchantment(words: str) -> Rule:
    effects = [_effect(part) for part in words.split(" and ")]
    return Rule(f"Enchantment({words})", text=f"It has {words}.", basis=SUPPLIED, effects=effects, shared="any")


ENCHANTMENT = Rule(
    "Enchantment",
    text="The modifier in its brackets, such as +1 to hit in melee.",
    basis=SUPPLIED,
    kind="part",
    variant=enchantment,
)
