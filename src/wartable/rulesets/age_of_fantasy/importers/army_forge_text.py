"""Reads the text that Army Forge's "Share as Text" gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

import msgspec
from msgspec.structs import replace

from wartable.engine.army import MOST_UNITS, Special, distinct
from wartable.engine.importing import Importer, Source
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.profiles import NAME, FantasyArmy, FantasyProfile, Weapon
from wartable.toolkit.lists import GROUPED_DIGITS, parse_number, parse_special

LONGEST_LINE = 5000
DEEPEST_NESTING = 100

_COUNT = r"(?:(?P<count>\d{1,9}) ?[x\u00d7](?: |(?-i:(?=[A-Z]))))?"
_STATS = re.compile(r"\[ ?(?P<models>\d{1,9}) ?\] ?Q ?(?P<quality>\d{1,9})\+? ?D ?(?P<defense>\d{1,9})\+?", re.I)
_UNIT = re.compile(rf"{_COUNT}(?P<name>.+?) ?{_STATS.pattern} ?(?:\|(?P<rest>.*))?", re.I)
_LOOKS_LIKE_A_UNIT = re.compile(r"\bQ ?\d\+? ?D ?\d|\] ?[QD] ?\d", re.I)
_AMOUNT = rf"{GROUPED_DIGITS}|\d{{1,9}}"
_HEADER = re.compile(
    r"(?:\+\+ ?|(?=.*\[(?:AOF|GF)))"
    rf"(?P<title>.*?) ?\[ ?(?P<system>[A-Z]+) (?P<points>{_AMOUNT}) ?(?:pts?|points)\.? ?\]"
    r"(?: ?\[\d+ units?\])?(?: ?\+\+)?",
    re.I,
)
_VERSION = re.compile(r" ?\(v ?(\d{1,4}\.\d{1,4})[.\d]*\)", re.I)
_JOINED = re.compile(r"[|#]? ?joined to:? ?", re.I)
_BULLETS = re.compile(r"^(?:[>*\-\u2022\u2013] ?)+")
_COUNT_AFTER = re.compile(r"(.+) [x\u00d7] ?(\d{1,9})", re.I)
_RANGE = re.compile(r"(\d{1,9}) ?(?:\"|''|in)", re.I)
_POINTS = re.compile(rf"({_AMOUNT})(?: ?(?:pts?|points)\b\.?|$)", re.I)
_ATTACKS = re.compile(r"[(,] ?A\d", re.I)
_NEXT_COUNTED = re.compile(r"(?<=[^\W\d]) ?(?=\d{1,4} ?[x\u00d7] ?(?-i:[A-Z]|(?<= )\w))", re.I)
_STARTS_A_PART = re.compile(r" ?(?:[^\W_a-z]|[a-z][^,()]*\()")
_ENDS_A_PART = re.compile(r"\((?: ?\+?\d+ ?|(?:[^()]*, ?)?A\d.*|.*\))\)", re.I)
_EXPERIENCE = re.compile(r"\d+ ?XP", re.I)
_BRACKETED = re.compile(rf"{_COUNT}(?P<name>[^(]+?) ?\((?P<inside>.*)\)", re.I)
_WEAPON_NAME = r"(?:[^()]|\([^()]*\))+?"
"""It leaves no bracket open, or an item that holds a weapon would be read as a weapon itself."""
_WEAPON = re.compile(
    rf"{_COUNT}(?P<name>{_WEAPON_NAME}) ?\( ?(?:(?:(?P<range>\d{{1,9}}) ?(?:\"|''|in)?|-), ?)?"
    r"A(?P<attacks>\d{1,9}) ?(?:,(?P<rules>.*))?\)",
    re.I,
)
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2033": '"', "\u2018": "'", "\u2019": "'", "\u200b": None})


@dataclass
class _Entry:
    """A unit's lines, as they are read."""

    line: int
    copies: int
    fields: dict[str, object]
    special: list[Special] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)
    leads_next: bool = False
    notices: list[str] = field(default_factory=list)


def _recognises(source: Source) -> bool:
    lines = _lines(source.text) if source.tree is None else ()
    return any(len(line) <= LONGEST_LINE and (_STATS.search(line) or _HEADER.match(line)) for _, line in lines)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without bullets and quote marks. One that ends in a comma runs on into the next."""
    start = 0
    pending = ""
    for number, raw in enumerate(text.translate(_TYPOGRAPHY).split("\n"), start=1):
        line = _BULLETS.sub("", " ".join(raw.replace("**", "").split()).strip("`")).strip()
        if len(line) <= LONGEST_LINE and (header := _HEADER.match(line)) and _STATS.search(line, header.end()):
            yield number, header[0]
            line = line[header.end() :].strip()
        if joined := _JOINED.match(line):
            line = line[joined.end() :]
        if pending and (
            joined or not line or _STATS.search(line) or _WEAPON.match(line) or len(pending) > LONGEST_LINE
        ):
            yield start, pending
            pending = ""
        if joined:
            yield number, joined[0]
        start = start if pending else number
        pending = f"{pending} {line}".strip()
        if pending and not pending.endswith(","):
            yield start, pending
            pending = ""
    if pending:
        yield start, pending


def _read(ruleset: RuleSet, source: Source) -> FantasyArmy:
    header: re.Match[str] | None = None
    entries: list[_Entry] = []
    skipped = []
    for number, line in _lines(source.text):
        try:
            if len(line) > LONGEST_LINE:
                raise ArmyError(f"it is over {LONGEST_LINE:,} characters long, which no army list's line is.")
            if unit := _UNIT.fullmatch(line):
                entries.append(_entry(ruleset, number, unit))
            elif not entries and not _LOOKS_LIKE_A_UNIT.search(line):
                header = header or _HEADER.match(line)
                if not _HEADER.match(line) and (line.startswith("++") or _ATTACKS.search(line)):
                    skipped.append(number)
            elif entries and _JOINED.fullmatch(line):
                entries[-1].leads_next = True
            elif entries and _is_remark(line, entries[-1]):
                skipped.append(number)
            else:
                _add_weapons(ruleset, entries, line)
            if len(entries) > MOST_UNITS:
                raise ArmyError(f"an army has at most {MOST_UNITS} units.")
        except ArmyError as error:
            raise ArmyError(f"line {number}: {error}") from None
    units = _profiles(entries)
    army = FantasyArmy(rules=NAME, units=units, notices=tuple(_assumptions(ruleset, entries, skipped)))
    return _headed(army, header) if header else army


def _is_remark(line: str, last: _Entry) -> bool:
    """Whether a line is chat around the list. Where a unit's weapons are due, only a comment is."""
    matters = _LOOKS_LIKE_A_UNIT.search(line) or _HEADER.match(line) or _ATTACKS.search(line)
    return line.startswith("#") or bool(last.weapons and not matters)


def _split(text: str) -> list[str]:
    """Cut at the commas that are outside brackets, and where one was left out: `Tough(3) Scout 5x Bow (A1)`."""
    cuts = [0]
    depth = opened = 0
    for index, character in enumerate(text):
        if depth == 0 and (character in ",;" or _NEXT_COUNTED.match(text, index)):
            cuts.append(index)
        if character in "([":
            opened = opened if depth else index
            depth += 1
        elif character in ")]":
            depth -= 1
            followed = _STARTS_A_PART.match(text, index + 1)
            if depth == 0 and followed and _ENDS_A_PART.fullmatch(text, opened, index + 1):
                cuts.append(index + 1)
        if not 0 <= depth <= DEEPEST_NESTING:
            break
    if depth:
        raise ArmyError(f"the brackets do not match in “{text.strip()[:80]}”. Was the list cut short?")
    parts = (text[start:end].strip(" ,;") for start, end in pairwise([*cuts, len(text)]))
    return [part for part in parts if part]


def _entry(ruleset: RuleSet, number: int, unit: re.Match[str]) -> _Entry:
    if _STATS.search(unit["rest"] or "") or _STATS.search(unit["name"]) or _ATTACKS.search(unit["name"]):
        raise ArmyError("two units have run together. Start each unit on a line of its own.")
    fields: dict[str, object] = {key: int(unit[key]) for key in ("models", "quality", "defense")}
    entry = _Entry(number, int(unit["count"] or 1), {"name": unit["name"], **fields})
    if not 1 <= entry.copies <= MOST_UNITS:
        raise ArmyError(f"an army has from 1 to {MOST_UNITS} copies of a unit, not {entry.copies}.")
    for part in (part.strip() for part in (unit["rest"] or "").split("|")):
        points = _POINTS.match(part)
        if points:
            entry.fields["points"] = int(parse_number(points[1]) or 0)
        if _JOINED.fullmatch(part):
            entry.leads_next = True
        elif not _EXPERIENCE.fullmatch(part):
            for written in _split(part[points.end() if points else 0 :]):
                _check_not_run_together(ruleset, entry, written)
                _add_rule(ruleset, entry, entry.special, written, None)
    return entry


def _check_not_run_together(ruleset: RuleSet, entry: _Entry, written: str) -> None:
    """Among a unit's rules, `Scout Bow (24", A1)` may be a weapon, or a rule and then a weapon."""
    weapon = _WEAPON.fullmatch(written)
    if weapon is None or weapon["count"]:
        return
    name = weapon["name"]
    for rule in ruleset.rules:
        rest = name[len(rule.name) :]
        starts_with_it = name.casefold().startswith(rule.name.casefold()) and (rest[:1] == " " or rest[:1].isupper())
        if rule.kind == "special" and not rule.rated and starts_with_it:
            raise ArmyError(
                f"“{name[:80]}” may be a weapon, or the rule {rule.name} and then a weapon. "
                "Put the unit's weapons on the next line."
            )
    if " " in name:
        entry.notices.append(f"“{name[:80]}” stands among its rules, and is taken to be the name of one weapon.")


def _add_rule(ruleset: RuleSet, entry: _Entry, into: list[Special], written: str, count: int | None) -> None:
    """A rule, or an item that holds rules and weapons. `count` is that of the item around it."""
    if _WEAPON.fullmatch(written) and into is entry.special:
        entry.weapons.append(_weapon(ruleset, entry, written, count))
    elif special := _plain_rule(written):
        try:
            into.append(ruleset.special(replace(special, count=special.count or count)))
        except ArmyError:
            known = any(
                rule.name.casefold() == special.name.casefold() for rule in ruleset.rules if rule.kind == "special"
            )
            if known:
                entry.unmodelled.append(f"{written} with no rating" if special.rating is None else written)
            else:  # It stays in its place, for a house rule to reach.
                into.append(replace(special, count=special.count or count))
    elif item := _BRACKETED.fullmatch(written):
        parts = _split(item["inside"])
        # Prose, a die or a unit in the brackets means that this is one rule that we do not know, not an item.
        is_rule = item["name"].casefold() in (rule.name.casefold() for rule in ruleset.rules)
        if is_rule or not parts or not all(_is_content(part) for part in parts):
            entry.unmodelled.append(written if is_rule else item["name"])
            return
        for part in parts:
            _add_rule(ruleset, entry, into, part, int(item["count"] or 0) or count)
    else:
        entry.unmodelled.append(written)


def _plain_rule(written: str) -> Special | None:
    try:
        return parse_special(written)
    except ArmyError:
        return None


def _is_content(part: str) -> bool:
    return bool(re.fullmatch(r"(\d+x )?[^\W\d][^\d()\[\]]*(\(.*\))?", part))


def _add_weapons(ruleset: RuleSet, entries: list[_Entry], line: str) -> None:
    if _HEADER.match(line):
        raise ArmyError("a second list starts here. Give one list at a time.")
    if not entries or _LOOKS_LIKE_A_UNIT.search(line):
        raise ArmyError(f"“{line[:80]}” is not a unit. A unit reads: Spearmen [10] Q4+ D4+ | 140pts | Banner")
    weapons, *joined = re.split(r"[|#]? ?joined to:?$", line, flags=re.I)
    entries[-1].weapons += [_weapon(ruleset, entries[-1], written, None) for written in _split(weapons)]
    entries[-1].leads_next |= bool(joined)


def _weapon(ruleset: RuleSet, entry: _Entry, written: str, count: int | None) -> Weapon:
    match = _WEAPON.fullmatch(written)
    if match is None:
        raise ArmyError(f'“{written[:80]}” is not a weapon. A weapon reads: 5x Bow (24", A1, AP(1))')
    special: list[Special] = []
    name = match["name"]
    reach = match["range"]
    count = int(match["count"] or count or 1)
    if count_after := _COUNT_AFTER.fullmatch(name):
        name = count_after[1]
        count = int(count_after[2])
    for rule in _split(match["rules"] or ""):
        if misplaced := _RANGE.fullmatch(rule):
            reach = misplaced[1]
        else:
            _add_rule(ruleset, entry, special, rule, None)
    numbers = {"attacks": int(match["attacks"]), "range": int(reach or 0), "count": count}
    try:
        return replace(msgspec.convert({"name": name, **numbers}, Weapon), special=tuple(special))
    except msgspec.ValidationError as error:
        raise ArmyError(f"{name[:80]}: {_in_words(error)}") from None


def _in_words(error: msgspec.ValidationError) -> str:
    found = re.fullmatch(r"Expected `\w+`(?: of length)? (<=|>=) (\d+) - at `\$\.(\w+)`", str(error))
    if found is None:
        return str(error)
    bound = "most" if found[1] == "<=" else "least"
    unit = " letters" if found[3] == "name" else ""
    return f"its {found[3]} must be at {bound} {found[2]}{unit}."


def _profiles(entries: list[_Entry]) -> tuple[FantasyProfile, ...]:
    profiles: list[FantasyProfile] = []
    pairs = []
    for index, entry in enumerate(entries):
        try:
            profile = msgspec.convert(entry.fields, FantasyProfile)
        except msgspec.ValidationError as error:
            raise ArmyError(f"line {entry.line}: {_in_words(error)}") from None
        if entry.leads_next and index + 1 == len(entries):
            raise ArmyError(
                f"line {entry.line}: {profile.name} is joined to a unit that is missing. Was the list cut short?"
            )
        if entry.leads_next:
            copies = min(entry.copies, entries[index + 1].copies)
            pairs += [(len(profiles) + copy, len(profiles) + entry.copies + copy) for copy in range(copies)]
        unmodelled = tuple(dict.fromkeys(entry.unmodelled))
        profiles += [
            replace(profile, special=tuple(entry.special), weapons=tuple(entry.weapons), unmodelled=unmodelled)
        ] * entry.copies
    names = distinct(profile.name for profile in profiles)
    hosts = {hero: names[host] for hero, host in pairs}
    return tuple(replace(profile, name=names[i], joins=hosts.get(i)) for i, profile in enumerate(profiles))


def _assumptions(ruleset: RuleSet, entries: list[_Entry], skipped: list[int]) -> Iterator[str]:
    modelled = [[special for special in entry.special if ruleset.has(special.name)] for entry in entries]
    counts_rules = any((special.count or 0) > 1 for specials in modelled for special in specials)
    for entry, specials in zip(entries, modelled, strict=True):
        bare = [s.name for s in specials if s.count is None and s.name != "Tough" and not ruleset.rule(s.name).single]
        if counts_rules and bare and entry.fields["models"] != 1:
            yield f"{entry.fields['name']}: the list gives no count for {', '.join(bare)}; every model has it."
        yield from (f"{entry.fields['name']}: {notice}" for notice in entry.notices)
        weapons = sum(weapon.count or 0 for weapon in entry.weapons)
        models = cast(int, entry.fields["models"])
        if not weapons:
            yield f"{entry.fields['name']} has no weapons."
        elif weapons < models:
            yield (
                f"{entry.fields['name']} has {models} models but only {counted(weapons, 'weapon')}. "
                f"To arm them all, write “{models}x” before a weapon's name."
            )
    if skipped:
        yield f"These lines are neither units nor weapons, and were passed over: {', '.join(map(str, skipped[:20]))}."
    yield "The text gives no bases: models have 25 mm, or 40 mm from Tough(3) and 60 mm from Tough(6)."


def _headed(army: FantasyArmy, header: re.Match[str]) -> FantasyArmy:
    versions = _VERSION.findall(header["title"])
    title = _VERSION.sub("", header["title"])
    name = (title.rpartition(" - ")[0] or title).strip()[:200] or army.name
    notices = list(army.notices)
    stated = int(parse_number(header["points"]) or 0)
    if header["system"].upper() != "AOF":
        notices.append(f"This list is for {header['system'].upper()}. It is played by Age of Fantasy's core rules.")
    if army.points is not None and stated != army.points:
        notices.append(f"The heading says {stated} points, but the units add up to {army.points}.")
    edition = max(versions, key=lambda version: tuple(map(int, version.split("."))), default="")
    return replace(army, name=name, edition=edition, notices=tuple(notices))


ARMY_FORGE_TEXT = Importer("the text from Army Forge's Share as Text", _recognises, _read)
