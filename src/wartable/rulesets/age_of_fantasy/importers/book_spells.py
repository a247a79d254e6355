"""Reads an army book's spells from their templated English. One that does anything else is left out, and named."""

import re

from wartable.engine.army import Special
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy import army_list
from wartable.rulesets.age_of_fantasy.importers.records import Book, BookSpell
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.toolkit.lists import parse_special

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SPELL = re.compile(
    rf"pick (?:up to )?(?P<count>{'|'.join(_COUNTS)}) (?P<side>friendly|enemy) (?P<kind>unit|model)s? within "
    r"(?P<range>\d{1,3})[\"\u201d],? which (?P<effect>[^.]+)\.?(?P<rest>.*)",
    re.IGNORECASE,
)
_HITS = re.compile(r"takes? (\d{1,2}) hits?(?: each)?(?: with (.+?))?(?: each)?", re.IGNORECASE)
_GRANT = re.compile(r"(friendly units )?(?:gets? )?(.+?)( against)? once(?: \([^)]*\))?", re.IGNORECASE)
_SIXES = re.compile(r"roll as many dice[^.]*\.", re.IGNORECASE)
_ALONE = re.compile(r"this effect is resolved[^.]*\.", re.IGNORECASE)
_BOONS = {
    r"-1 to morale.*": "Dismayed",
    r"\+1 to morale.*": "Heartened",
    r"-1 to hit rolls( when attacking)?": "Dazzled",
    r"\+1 to hit rolls( when attacking)?": "Guided",
    r"\+1 to hit rolls in melee": "Guided in Melee",
    r"\+1 to hit rolls when shooting": "Guided when Shooting",
    r"-1 to defense rolls": "Exposed",
    r"\+1 to defense rolls": "Steeled",
    r"moves? -2. when using advance.* -4. when using rush.*": "Hobbled",
    r"moves? \+2. when using advance.* \+4. when using rush.*": "Hastened",
}


def read(ruleset: RuleSet, book: Book) -> tuple[list[Spell], list[str]]:
    """The spells that can be played, and the names of the others."""
    spells = []
    left_out = []
    for written in book.spells[:100]:
        try:
            spell = _spell(ruleset, written)
            army_list.check_spell(ruleset, spell)
            spells.append(spell)
        except ArmyError:
            left_out.append(written.name[:80])
    return spells, left_out


def _spell(ruleset: RuleSet, written: BookSpell) -> Spell:
    match = _SPELL.fullmatch(" ".join(written.effect.split())[:1000])
    name = " ".join(written.name.split())[:200]
    if (
        not match
        or not name
        or not 1 <= written.threshold <= 6
        or _SIXES.sub("", _ALONE.sub("", match["rest"])).strip()
    ):
        raise ArmyError("It is not in a form that is known.")
    aim = (
        name,
        written.threshold,
        int(match["range"]),
        _COUNTS[match["count"].casefold()],
        match["side"].casefold() == "friendly",
    )
    if hits := _HITS.fullmatch(match["effect"]):
        special = tuple(_rule(ruleset, each) for each in re.split(r",? and |, ", hits[2] or "") if each)
        single = match["kind"].casefold() == "model"
        sixes = bool(_SIXES.search(match["rest"]))
        return Spell(*aim, hits=int(hits[1]), special=special, single=single, rolls_for_sixes=sixes)
    if grant := _GRANT.fullmatch(match["effect"]):
        return Spell(*aim, grants=_rule(ruleset, grant[2]), marks=bool(grant[1]))
    raise ArmyError("It is not in a form that is known.")


def _rule(ruleset: RuleSet, written: str) -> Special:
    name = next((rule for pattern, rule in _BOONS.items() if re.fullmatch(pattern, written, re.IGNORECASE)), written)
    return ruleset.special(parse_special(re.sub(r" when attacking$", "", name)))
