"""Writes an army in our own format."""

from typing import Any

from msgspec import Struct, structs

from wartable.armies.toml_format import VERSION
from wartable.engine.army import Army, Special
from wartable.files.fields import NOT_WRITTEN
from wartable.files.toml_writing import assignments
from wartable.packs.overlay import as_written

_LISTED = {"units": "unit", "spells": "spell"}
"""The army's lists of tables, each with the heading of one."""


def as_toml(army: Army) -> str:
    """As its player wrote it: no pack leaves a trace but the names of its rules."""
    table = {"format": VERSION} | as_table(army)
    listed = [(heading, each) for key, heading in _LISTED.items() for each in table.pop(key, ())]
    return _lines(table) + "".join(f"\n[[{heading}]]\n{_lines(each)}" for heading, each in listed)


def as_table(value: Any) -> Any:
    """As plain data, in the shape of an army file."""
    if isinstance(value, Special):
        return str(value)
    if isinstance(value, Army):
        value = as_written(value)
    if isinstance(value, Struct):
        fields = ((f, getattr(value, f.name)) for f in structs.fields(value) if f.name not in NOT_WRITTEN)
        return {field.name: as_table(item) for field, item in fields if item != field.default}
    return [as_table(item) for item in value] if isinstance(value, tuple) else value


def _lines(table: dict[str, Any]) -> str:
    return assignments(table, long_lists=("assumptions", "illegal"))
