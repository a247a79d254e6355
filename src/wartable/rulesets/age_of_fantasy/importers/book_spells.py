"""Reads an army book's spells from their templated English, by a grammar.

    spell  = ("pick" | "target") count side kind "within" N" ["in line of sight"] [", which"] effect "." note*
    effect = hits | ["friendly units get"] boon ["against"] once | "must take a morale test. If failed" force | force

Every word must be accounted for. A spell that says anything else is left out, and named with the reason.
"""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from wartable.engine.army import Special, distinct
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.importers import book_grants
from wartable.rulesets.age_of_fantasy.importers.records import Book, BookSpell
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import limits

MOST_SPELLS = 200
LONGEST_TEXT = 1000

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTS, 1)}
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_WORDS)})"
_TYPOGRAPHY = str.maketrans(dict.fromkeys("\u201c\u201d\u2033", '"') | dict.fromkeys("\u2212\u2013\u2011", "-"))


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SIGHT = r",? (?:and )?(?:with)?in (?:line of )?sight(?: of (?:it|this model|the caster))?"
_SPELL = _pattern(
    rf"(?:pick|target|choose|select) (?:(?:up to )?(?P<count>{_NUMBER}) )?(?P<side>friendly|enemy) "
    rf'(?P<kind>unit|model)s?(?P<seen>{_SIGHT})?,? (?:and )?within (?P<range>\d{{1,3}})"(?P<sight>{_SIGHT})?'
    r"(?:,? (?:which|that|who))? (?P<effect>.+)"
)
_HITS = _pattern(rf"(?:each )?(?:takes?|suffers?) ({_NUMBER}) hits?(?: each)?(?:,? with (.+?))?(?:,? each)?")
_HEALS = _pattern(r"(?:removes?|heals?|recovers?) D3 wounds")
_TEST = _pattern(r"must (?:each )?take a morale test(?: each)?[.,;] (?:and )?if (?:failed|it fails|they fail),? (.+)")
_FORCES = {
    "fatigue": _pattern(r"(?:it |they )?(?:becomes?|is|are) fatigued"),
    "move": _pattern(
        r'you may move (?:it|them)(?: by)? up to (\d{1,2})" '
        r"(?:in a straight line(?: in any direction)?|in any direction,? in a straight line)"
    ),
    "drain": _pattern(rf"(?:it |they )?loses? ({_NUMBER}) (?:spell|caster) (?:token|point)s?(?: each)?"),
    "danger": _pattern(r"(?:it |they )?must (?:immediately )?take a dangerous terrain test(?: each)?"),
}

# Notes, which are whole sentences after the effect
_DICE = _pattern(
    r'roll as many dice as hits to see if "?on rolls of (?:1|6|5-6)"? effects trigger'
    r"|roll one die per hit to see if (?:it|they) triggers?"
)
_ALONE = _pattern(r"(?:this effect|this|it) is resolved as if (?:the target|it) (?:was|were) a unit of \[?(?:1|one)\]?")
_ONCE_A_ROUND = _pattern(r"(?:a unit|units|each unit) (?:may|can) only be moved once (?:per|a) round(?: in this way)?")
_NO_RESISTING = _pattern(r"(?:note that )?the targets? may not spend th[eo]se spell tokens to prevent this effect")

_ON_A_SIX = (v.EXTRA_HITS_ON_SIX, v.PIERCING_ON_SIX, v.MORE_PIERCING_ON_SIX, v.WOUNDS_ON_SIX)


def read(ruleset: RuleSet, book: Book) -> tuple[list[Spell], dict[str, str]]:
    """The spells that can be played, and for each of the others, by name, why it cannot."""
    if len(book.spells) > MOST_SPELLS:
        raise ArmyError(f"its book has {len(book.spells):,} spells; the most is {MOST_SPELLS}.")
    written = list(dict.fromkeys(book.spells))
    names = distinct(" ".join(each.name.split())[:190] or "Unnamed spell" for each in written)
    spells = []
    unread = {}
    for name, each in zip(names, written, strict=True):
        try:
            spells.append(_spell(ruleset, name, each))
        except ArmyError as error:
            unread[name] = str(error)
    return spells, unread


def notices(unread: dict[str, str]) -> list[str]:
    return [f"A spell is left out: {name}. {why}" for name, why in unread.items()]


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = re.sub(r"(?<=\d) ?(?:''|\u2019\u2019|inch(?:es)?\b)", '"', " ".join(text.split()))
    return text.removesuffix(".")


def _number(written: str) -> int:
    return _WORDS.get(written.casefold()) or int(written)


def _spell(ruleset: RuleSet, name: str, written: BookSpell) -> Spell:
    match = len(written.effect) <= LONGEST_TEXT and _SPELL.fullmatch(_tidied(written.effect))
    if not match:
        raise ArmyError("It does not pick its targets in words that Wartable knows.")
    spell = Spell(
        name,
        written.threshold,
        int(match["range"]),
        _number(match["count"] or "1"),
        friendly=match["side"].casefold() == "friendly",
        single=match["kind"].casefold() == "model",
        needs_no_sight=not (ruleset.numbers.spells_need_sight or match["seen"] or match["sight"]),
    )
    if not (1 <= spell.cost <= 6 and 1 <= spell.targets <= 6):
        raise ArmyError("Its value and its number of targets must each be from 1 to 6.")
    effect, *notes = re.split(r"\. (?!if )", match["effect"], flags=re.IGNORECASE)
    spell = _with_effect(ruleset, spell, effect)
    for note in notes:
        spell = _with_note(spell, note)
    limits.check_in_full(ruleset, spell)
    return spell


def _with_effect(ruleset: RuleSet, spell: Spell, effect: str) -> Spell:
    if (hits := _HITS.fullmatch(effect)) and _number(hits[1]) <= 100:
        special = tuple(book_grants.rule(ruleset, each) for each in re.split(r",? and |, ", hits[2] or "") if each)
        return replace(spell, hits=_number(hits[1]), special=special, rolls_for_sixes=_needs_a_six(ruleset, special))
    if _HEALS.fullmatch(effect) and spell.single:
        return replace(spell, heals=True, single=False)
    test = _TEST.fullmatch(effect)
    for name, pattern in _FORCES.items():
        if force := pattern.fullmatch(test[1] if test else effect):
            amount = _number(force[1]) if force.groups() else 0
            return replace(spell, forces=name, amount=amount, tests_morale=bool(test))
    if boon := book_grants.read(ruleset, effect):
        return replace(spell, grants=boon.rule, marks=boon.marks)
    raise ArmyError(f"Wartable does not know what this does: {effect[:120]}.")


def _needs_a_six(ruleset: RuleSet, special: Iterable[Special]) -> bool:
    """A rule that needs a 6 is meant to work, though a book may forget the note that rolls for it."""
    return any(effect.hook in _ON_A_SIX for each in special for effect in limits.effects_of(ruleset.rule(each.name)))


def _with_note(spell: Spell, note: str) -> Spell:
    if spell.hits and _DICE.fullmatch(note):
        return replace(spell, rolls_for_sixes=True)
    if spell.forces == "move" and _ONCE_A_ROUND.fullmatch(note):
        return replace(spell, once_a_round=True)
    if (spell.single and _ALONE.fullmatch(note)) or (spell.forces == "drain" and _NO_RESISTING.fullmatch(note)):
        return spell
    raise ArmyError(f"Wartable does not know what this does: {note[:120]}.")
