"""The words and numbers of a rule set that a rule pack can use."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from wartable.battles.guides import guide_of
from wartable.engine.circumstances import WORDS
from wartable.engine.rules import NumberedCondition
from wartable.engine.ruleset import RuleSet
from wartable.reports.sheet_parts import Grid


def glossary(ruleset: RuleSet) -> list[Grid]:
    words = ruleset.vocabulary
    meanings = guide_of(ruleset).conditions
    conditions: list[Sequence[str]] = [
        (
            f"{name}(N)" if isinstance(word, NumberedCondition) else name,
            "its attacker" if word.defending else "its bearer",
            meanings.get(name, ""),
        )
        for name, word in sorted(words.conditions.items())
    ]
    kinds = {"ground": "TERRAIN", "keyword": "KEYWORD"}
    circumstances: list[Sequence[str]] = [
        (f"{name}({kinds[word.about]})", word.meaning) for name, word in WORDS.items()
    ]
    circumstances += [
        ("TERRAIN", ", ".join(words.circumstances.grounds)),
        ("KEYWORD", ", ".join([*words.circumstances.keywords, "the name of any special rule"])),
    ]
    hooks: list[Sequence[str]] = [
        (name if hook.is_switch else f"{name} +N", _unfilled(hook.phrase)) for name, hook in sorted(words.hooks.items())
    ]
    return [
        Grid("Conditions", ["Word", "The effect falls on", "It holds when"], conditions),
        Grid("Terrain and keywords", ["Word", "Meaning"], circumstances if words.circumstances.attack_hooks else []),
        Grid("Changes", ["Word", "In the log"], hooks),
        Grid("Numbers", ["Name", "Usual value"], list(_leaves(msgspec.to_builtins(ruleset.numbers) or {}))),
    ]


def _unfilled(phrase: str) -> str:
    start, brace, rest = phrase.partition("{")
    return f"{start}N{rest.partition('}')[2]}" if brace else phrase


def _leaves(table: dict[str, Any], path: str = "") -> Iterator[Sequence[str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{name}.")
        else:
            yield f"{path}{name}", msgspec.json.encode(value).decode()
