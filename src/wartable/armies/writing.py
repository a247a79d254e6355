"""Writes an army in our own format."""

from typing import Any

import tomli_w
from msgspec import Struct, structs

from wartable.armies.toml_format import VERSION
from wartable.engine.army import Army, Special
from wartable.files.fields import NOT_WRITTEN


def as_toml(army: Army) -> str:
    table = {"format": VERSION} | _plain(army)
    units = table.pop("units")
    return tomli_w.dumps(table) + "".join(f"\n[[unit]]\n{tomli_w.dumps(unit)}" for unit in units)


def _plain(value: Any) -> Any:
    if isinstance(value, Special):
        return str(value)
    if isinstance(value, Struct):
        fields = (
            (field, getattr(value, field.name)) for field in structs.fields(value) if field.name not in NOT_WRITTEN
        )
        return {field.name: _plain(item) for field, item in fields if item != field.default}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
