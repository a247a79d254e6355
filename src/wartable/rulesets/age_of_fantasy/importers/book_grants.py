"""Reads what a book's spell gives for one use: a rule, a modifier, a change of pace, or bad ground.

grant = ["friendly units"] ["get"] boon ["on its weapons"] [scope] ["against"] once
"""

import re
from typing import NamedTuple

from wartable.engine.army import Special
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.spells.enchantments import enchantment
from wartable.toolkit.lists import parse_special

_NEXT_TIME = r"\(?(?:the )?next time (?:the|this) effect would apply\)?"
_GRANT = re.compile(
    r"(?P<lent>(?:your |all )?friendly (?:units|models) )?(?:each )?(?:(?:gets?|gains?|has|have) )?(?P<boon>.+?)"
    r"(?P<against> against(?: it| them)?)?(?: each)?,? "
    rf"(?:once(?:,? {_NEXT_TIME})?|{_NEXT_TIME}|(?:the )?next time (?:it|they) (?P<occasion>[a-z ]+))",
    re.IGNORECASE,
)
_WEAPONS = re.compile(r" (?:on|with|for) (?:all )?(?:its|their) weapons", re.IGNORECASE)
_SCOPED = re.compile(r"(.+?)(?: when attacking)?( in melee| when shooting| when charging)?", re.IGNORECASE)

_OCCASIONS = {
    r"shoots?": " when shooting",
    r"(?:fights?|is|are) in melee": " in melee",
    r"attacks?|moves?|activates?|takes? (?:hits|wounds)|(?:must )?takes? a morale test": "",
}
"""Books before 3.5 say when the one use is."""

_SIZE = r"([-+]\d{1,2})"
_MODIFIERS = {
    rf"{_SIZE} to hit(?: rolls?)?": "{} to hit",
    rf"{_SIZE} to (?:defen[sc]e|block)(?: rolls?)?": "{} to block",
    rf"{_SIZE} to morale(?: tests?)?(?: rolls?)?": "{} to morale",
    rf"{_SIZE} to (?:casting|cast|spell casting)(?: rolls?)?": "{} to cast",
    rf'{_SIZE}" (?:to |of )?range': "{} in of range",
    r"ap ?\(\+?(\d)\)": "+{} AP",
    r"ap ?\((-\d)\)": "{} AP",
    r"loses? ap ?\(\+?(\d)\)": "-{} AP",
}
_ACTIONS = {
    "advance": "Advance",
    "rush": "Rush",
    "charge": "Charge",
    "rush/charge": "Rush or Charge",
    "charge/rush": "Rush or Charge",
    "rush or charge": "Rush or Charge",
}
_PACE = re.compile(rf'(?:moves? )?{_SIZE}" (?:when using|on) ({"|".join(_ACTIONS)})(?: actions?)?')
_GROUND = {"difficult": "Mired", "dangerous": "Imperilled"}

_NAMED = {
    "+1 to hit": "Guided",
    "+1 to hit in melee": "Guided in Melee",
    "+1 to hit when shooting": "Guided when Shooting",
    "-1 to hit": "Dazzled",
    "+1 to block": "Steeled",
    "-1 to block": "Exposed",
    "+1 to morale": "Heartened",
    "-1 to morale": "Dismayed",
    "+2 in to Advance and +4 in to Rush or Charge": "Hastened",
    "-2 in to Advance and -4 in to Rush or Charge": "Hobbled",
}
"""The modifiers that powers grant too, under names of their own."""


class Grant(NamedTuple):
    """The rule that a spell grants. If it `marks`, the target's next attacker has it."""

    rule: Special
    marks: bool


def read(ruleset: RuleSet, effect: str) -> Grant | None:
    """None if the words are not those of a grant."""
    grant = _GRANT.fullmatch(effect)
    if not grant or bool(grant["lent"]) != bool(grant["against"]):
        return None
    scoped = _SCOPED.fullmatch(_WEAPONS.sub("", grant["boon"]))
    if not scoped:
        return None
    scopes = {(scoped[2] or "").casefold()}
    if occasion := grant["occasion"]:
        implied = [scope for words, scope in _OCCASIONS.items() if re.fullmatch(words, occasion, re.IGNORECASE)]
        scopes.update(implied)
        if not implied or len(scopes - {""}) > 1:
            return None
    return Grant(_granted(ruleset, scoped[1], max(scopes)), marks=bool(grant["lent"]))


def _granted(ruleset: RuleSet, boon: str, scope: str) -> Special:
    ground = re.fullmatch(r"counts? as (?:being )?in (difficult|dangerous) terrain", boon.casefold())
    if ground and not scope:
        return rule(ruleset, _GROUND[ground[1]])
    if modifier := _modifier(boon.casefold()):
        words = modifier if "range" in modifier and scope == " when shooting" else modifier + scope
        return Special(_NAMED[words] if words in _NAMED and ruleset.has(_NAMED[words]) else enchantment(words).name)
    return rule(ruleset, boon + scope)


def _modifier(boon: str) -> str | None:
    """The modifier in the words of an Enchantment, or None if it is not one."""
    for pattern, words in _MODIFIERS.items():
        if match := re.fullmatch(pattern, boon):
            return words.format(match[1])
    paces = [_PACE.fullmatch(part) for part in re.split(r",? and |, ", boon)]
    return " and ".join(f"{pace[1]} in to {_ACTIONS[pace[2]]}" for pace in paces if pace) if all(paces) else None


def rule(ruleset: RuleSet, written: str) -> Special:
    try:
        special = parse_special(written)
        if not special.count:
            return ruleset.special(special)
    except ArmyError:
        pass
    raise ArmyError(f"It needs a rule that Wartable does not play: {written[:120]}.")
