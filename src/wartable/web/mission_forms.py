"""The mission editor's forms: the fields of the mission's records, in the words of `mission_forms.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from wartable.engine.mission import USES, Measure, Mission
from wartable.engine.mission_rules import MissionRules

Setting = str | bool


class Field(Struct, kw_only=True, omit_defaults=True):
    """It shows only while each key of `when` has one of its values. A `record` or a `list` is of the form `of`."""

    key: str
    label: str
    kind: Literal["choice", "number", "text", "switch", "record", "list"]
    default: Any = None
    none: str = ""
    rare: bool = False
    when: dict[str, list[Setting]] = {}
    choices: list[tuple[str, str]] = []
    least: float | None = None
    most: float | None = None
    whole: bool = False
    of: str = ""


class Part(Struct):
    """Some of the mission's own fields, under one heading."""

    heading: str
    keys: list[str]
    about: str = ""


class Forms(Struct):
    """`records` are by the name of their type, and `starters` by the key of the field that they can be added to."""

    parts: list[Part]
    records: dict[str, list[Field]]
    starters: dict[str, dict[str, Any]]


@cache
def mission_forms(rules: MissionRules) -> Forms:
    """In one game's words, and with only the choices that mean something in it."""
    text = (files("wartable.web") / "mission_forms.toml").read_text(encoding="utf-8")
    words = tomllib.loads(Template(text).safe_substitute(round=rules.round, Round=rules.round.title()))
    choices = words["choices"]
    choices["event"] = {event: choices["event"][event] for event in rules.events}
    if not rules.sides_take_turns:
        del choices["when"]["turn"]
    records: dict[str, list[Field]] = {}
    _describe(inspect.type_info(Mission), words, records)
    return Forms(msgspec.convert(words["part"], list[Part]), records, words["starters"])


def _describe(record: inspect.Type, words: dict[str, Any], records: dict[str, list[Field]]) -> str:
    """Adds a record's form to the `records`, and returns its name. A field that has no words gets no control."""
    assert isinstance(record, inspect.StructType)
    types = {field.name: field for field in record.fields}
    own = words["fields"][record.cls.__name__]
    is_measure = issubclass(record.cls, Measure)
    form = []
    for key, worded in (words["fields"]["Measure"] | own if is_measure else own).items():
        field = _field(types[key], worded, words, records)
        if is_measure and (counts := [count for count, keys in USES.items() if key in keys]):
            field.when = {**field.when, "count": [*counts]}
        form.append(field)
    records[record.cls.__name__] = form
    return record.cls.__name__


def _field(field: inspect.Field, worded: dict[str, Any], words: dict[str, Any], records: dict[str, Any]) -> Field:
    given = {key: value for key, value in worded.items() if key != "choices"}
    given |= {"key": field.name, "default": None if field.required else field.default}
    kind = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
    match kind:
        case inspect.LiteralType(values=values):
            choices = [
                (value, label) for value, label in words["choices"][worded["choices"]].items() if value in values
            ]
            return Field(kind="choice", choices=choices, **given)
        case inspect.IntType() | inspect.FloatType():
            return Field(kind="number", least=kind.ge, most=kind.le, whole=isinstance(kind, inspect.IntType), **given)
        case inspect.StrType():
            return Field(kind="text", most=kind.max_length, **given)
        case inspect.BoolType():
            return Field(kind="switch", **given)
        case inspect.VarTupleType(item_type=item):
            return Field(kind="list", of=_describe(item, words, records), **given)
    return Field(kind="record", of=_describe(kind, words, records), **given)
