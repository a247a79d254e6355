"""Writes TOML as a person would: a line to each key, and a line to each table of a list."""

from collections.abc import Collection, Mapping
from typing import Any

import tomli_w


def assignments(table: Mapping[str, Any], long_lists: Collection[str] = ()) -> str:
    """The `long_lists` get a line to each item too. A value of None is left out."""

    def spread(key: str, value: Any) -> str:
        if key in long_lists or (isinstance(value, list) and any(isinstance(item, dict) for item in value)):
            return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
        return _inline(value)

    return "".join(f"{_key(key)} = {spread(key, value)}\n" for key, value in table.items() if value is not None)


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{_key(key)} = {_inline(item)}" for key, item in value.items() if item is not None]
        return "{ " + ", ".join(pairs) + " }" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
