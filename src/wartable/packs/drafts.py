"""A rule or a spell as the House rules form holds it, the piece of a pack that it makes, and ready-made ones."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert

from wartable.engine.army import Pack
from wartable.engine.rules import Effect, Operation
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError, WartableError
from wartable.files.decoding import one_line
from wartable.files.toml_text import parse
from wartable.files.toml_writing import assignments
from wartable.geometry.lengths import INCH
from wartable.packs.reading import read_pack

MOST = 12
Short = Annotated[str, Meta(max_length=200)]
Kind = Literal["rule", "spell", "keyword"]

_CONDITION = re.compile(r"(not )?([\w-]+)(?:\((.*)\))?")
_SIGNS: dict[Operation, str] = {"replace": "=", "at_least": "at least", "at_most": "at most"}


class DraftCondition(Struct, frozen=True, forbid_unknown_fields=True):
    """Its `value` is a number, a kind of terrain or a keyword, if its `word` takes one."""

    word: Short
    value: Short = ""
    negated: bool = False

    def __str__(self) -> str:
        return f"{'not ' if self.negated else ''}{self.word}{f'({self.value})' if self.value else ''}"


class DraftEffect(Struct, frozen=True, forbid_unknown_fields=True):
    """A hook that is only on or off has no `amount`. A length is in inches."""

    hook: Short
    operation: Literal["add", "replace", "at_least", "at_most"] = "add"
    amount: Annotated[float, Meta(ge=-1000, le=1000)] | None = None
    conditions: Annotated[tuple[DraftCondition, ...], Meta(max_length=MOST)] = ()

    def __str__(self) -> str:
        if self.amount is None:
            change = self.hook
        elif self.operation == "add":
            change = f"{self.hook} {self.amount:+g}"
        else:
            change = f"{self.hook} {_SIGNS[self.operation]} {self.amount:g}"
        return f"if {' and '.join(map(str, self.conditions))}: {change}" if self.conditions else change


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """`fields` are the other keys of its table, such as a price."""

    name: Short
    kind: Kind = "rule"
    effects: Annotated[tuple[DraftEffect, ...], Meta(max_length=MOST)] = ()
    fields: dict[str, bool | int | float | str | list[int | str]] = {}

    @property
    def heading(self) -> str:
        return "spell" if self.kind == "spell" else "rule"


class Sample(Struct, frozen=True):
    """A ready-made draft, and what it is for."""

    draft: Draft
    pitch: str


def as_toml(ruleset: RuleSet, draft: Draft) -> str:
    """The draft as a `[[rule]]` or a `[[spell]]`, which can be added to the end of any pack."""
    if draft.heading not in ruleset.entries:
        raise PackError(f"{ruleset.title} has no spells.")
    if not one_line(draft.name):
        raise PackError("Give it a name.")
    offered = ruleset.entries[draft.heading].field_help
    table = {
        "name": one_line(draft.name),
        "keyword": draft.kind == "keyword" or None,
        **{key: value for key, value in draft.fields.items() if key in offered},
        "effects": [str(effect) for effect in draft.effects] or None,
    }
    return f"[[{draft.heading}]]\n{assignments(table, ['effects'] if len(draft.effects) > 1 else ())}"


def new_pack(ruleset: RuleSet, name: str = "Our house rules") -> str:
    return assignments({"rules": ruleset.name, "name": name})


def extended(pack: str, piece: str, in_place_of: str = "") -> str:
    """Adds a piece to the end of a pack's text, once. It replaces its earlier form, unless that was edited."""
    ending = f"{pack.rstrip()}\n"
    earlier = next((each for each in (in_place_of, piece) if each.strip() and _has_whole(ending, each)), None)
    return ending.replace(earlier, piece, 1) if earlier else f"{ending}\n{piece}"


def _has_whole(pack: str, piece: str) -> bool:
    _, found, rest = pack.partition(piece)
    return bool(found) and rest.lstrip()[:1] in ("", "[")


def as_pack(ruleset: RuleSet, *pieces: str) -> Pack:
    """The pieces as a pack. It is not checked here, since it may name rules from the packs before it."""
    return Pack("This rule", ruleset.name, "\n".join([new_pack(ruleset, "This rule"), *pieces]))


def gallery(ruleset: RuleSet) -> list[Sample]:
    """The ready-made drafts, from `house_rules.toml` beside the set's bundled armies. A set may have none."""
    file = ruleset.bundled_armies.joinpath("..", "house_rules.toml")
    if not file.is_file():
        return []
    tables = parse(read_pack(file.read_bytes()).text)
    return [
        Sample(_draft(ruleset, heading, table), table["text"])
        for heading in ruleset.entries
        for table in tables.get(heading, ())
    ]


def drafts_in(ruleset: RuleSet, pack: str) -> Iterator[Draft]:
    """The rules and spells of a pack in force that the menus would write just as they stand, and so can change."""
    tables = parse(pack)
    for heading in ruleset.entries:
        for table in tables.get(heading, ()):
            with suppress(WartableError, ValidationError):
                draft = _draft(ruleset, heading, table)
                if _has_whole(f"{pack.rstrip()}\n", as_toml(ruleset, draft)):
                    yield draft


def _draft(ruleset: RuleSet, heading: str, table: dict[str, Any]) -> Draft:
    written = convert(table.get("effects", ()), tuple[str, ...])
    effects = tuple(_drafted(ruleset.vocabulary.read_effect(each)) for each in written)
    kind: Kind = "spell" if heading == "spell" else "keyword" if table.get("keyword") else "rule"
    fields = {key: value for key, value in table.items() if key in ruleset.entries[heading].field_help}
    return Draft(str(table.get("name", "")), kind, effects, fields)


def _drafted(effect: Effect) -> DraftEffect:
    matches = (_CONDITION.fullmatch(condition.name) for condition in effect.conditions)
    conditions = tuple(DraftCondition(match[2], match[3] or "", bool(match[1])) for match in matches if match)
    if not isinstance(effect.value, int) or effect.operation == "cancel":
        raise PackError("The menus have no ratings and no tags.")
    amount = None if effect.hook.is_switch else effect.value / (INCH if effect.hook.is_length else 1)
    return DraftEffect(effect.hook.name, effect.operation, amount, conditions)
