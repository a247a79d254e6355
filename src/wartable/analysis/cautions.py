"""What is known of a comparison before it is fought: that it cannot show anything, or that an army is not legal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields

import msgspec
from msgspec.structs import replace

from wartable.analysis.trials import Match
from wartable.engine.rules import Rule
from wartable.packs import Terms, settled

_NOTHING = "This comparison cannot show anything"
_NOT_PLAYED = {"text", "clauses", "basis", "pack", "price", "icon", "includes"}
"""A rule's fields that do not bear on play. What it includes is compared by name."""


def _terms(match: Match) -> Terms:
    return settled((match.red, match.blue), match.options)


def broken_lists(first: Match, second: Match, variants: tuple[str, str]) -> Iterator[str]:
    one, another = (
        dict.fromkeys((army.name, problem) for army in armies for problem in ruleset.problems(ruleset, army, options))
        for ruleset, options, armies in (_terms(first), _terms(second))
    )
    for name, problem in one | another:
        if (name, problem) not in one:
            yield f"{name} is no longer legal “{variants[1]}”. {problem}"
        elif (name, problem) not in another:
            yield f"{name} is not legal “{variants[0]}”. {problem}"
        else:
            yield f"{name} is not legal either way. {problem}"


def why_alike(first: Match, second: Match) -> str | None:
    """Why the two variants must fight alike, or None if the change may bear on the battles."""
    before = _terms(first)
    after = _terms(second)
    if (
        before.ruleset.numbers != after.ruleset.numbers
        or before.ruleset.scenario(first.scenario) != after.ruleset.scenario(second.scenario)
        or before.options.get("edition") != after.options.get("edition")
        or _models(before) != _models(_terms(replace(second, options=first.options)))  # options are judged below
    ):
        return None
    held = _rules_held(before) | _rules_held(after)
    reasons = [_why_idle(name, after, held) for name in after.options if before.options[name] != after.options[name]]
    changed = [rule for rule in after.ruleset.listed_rules if _is_changed(rule, before)]
    if None in reasons or any(rule.kind != "special" or rule.name in held for rule in changed):
        return None
    if changed:
        reasons.append(f"no unit in either army has {_either(rule.name for rule in changed)}")
    if [army.units for army in before.armies] != [army.units for army in after.armies]:
        return "Only prices change: the same models fight both ways, so this does not show if the prices are fair."
    return f"{_NOTHING}: {'; '.join(filter(None, reasons)) or 'for these armies, the two variants are the same'}."


def _models(terms: Terms) -> list[object]:
    return [[replace(unit, points=None, own_price=None) for unit in army.units] for army in terms.armies]


def _is_changed(rule: Rule, before: Terms) -> bool:
    def played(each: Rule) -> list[object]:
        values = [getattr(each, field.name) for field in fields(each) if field.name not in _NOT_PLAYED]
        return [*values, *((included.name, rating) for included, rating in each.includes)]

    return not before.ruleset.has(rule.name) or played(rule) != played(before.ruleset.rule(rule.name))


def _why_idle(name: str, terms: Terms, held: set[str]) -> str | None:
    """An option is idle if it is one for lists, or if its text names special rules and nobody has any of them."""
    if name in _list_options(terms):
        return f"{name} bears on army lists, and not on play"
    text = next(option.text for option in terms.ruleset.options if option.name == name)
    about = _named_in(text, (rule for rule in terms.ruleset.rules if rule.kind == "special"))
    if about and held.isdisjoint(about):
        return f"{name} is about {_either(about)}, which no unit in either army has"
    return None


def _list_options(terms: Terms) -> set[str]:
    """The options that are looked up while the armies are priced and checked."""
    read: set[str] = set()

    class Watched(dict[str, str]):
        def __getitem__(self, name: str) -> str:
            read.add(name)
            return super().__getitem__(name)

    for army in terms.armies:
        limited = replace(army, limit=army.limit or army.points)
        terms.ruleset.priced(terms.ruleset, limited, Watched(terms.options))
        terms.ruleset.problems(terms.ruleset, limited, Watched(terms.options))
    return read


def _rules_held(terms: Terms) -> set[str]:
    """Every rule that could come into play: those that the armies name, and those that these or a spell name."""
    ruleset = terms.ruleset
    cards = [ruleset.card(ruleset, unit) for army in terms.armies for unit in army.units]
    listed = [replace(army, packs=(), notices=()) for army in terms.armies]
    text = msgspec.json.encode([cards, listed]).decode()
    specials = [rule for rule in ruleset.rules if rule.kind in ("special", "part")]
    spells = " ".join(rule.description for rule in ruleset.rules if rule.kind == "spell")
    held: set[str] = set()
    while more := set(_named_in(text, specials)) - held:
        held |= more
        rules = [rule for rule in specials if rule.name in more]
        text = " ".join([*(r.description for r in rules), *(each.name for r in rules for each, _ in r.includes)])
        if re.search(r"\b(cast|spell)", text, re.IGNORECASE):
            text += f" {spells}"
    return held


def _named_in(text: str, rules: Iterable[Rule]) -> list[str]:
    return [rule.name for rule in rules if re.search(rf"(?<!\w){re.escape(rule.name)}(?!\w)", text)]


def _either(names: Iterable[str]) -> str:
    return " or ".join(names)
