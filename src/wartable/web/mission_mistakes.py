"""Tells a mistake in a mission to someone who wrote it with the editor's forms, and has never seen its pack."""

import re
import tomllib
from typing import Any

from msgspec import Struct

from wartable.errors import PackError
from wartable.files.fields import FieldError
from wartable.web.mission_forms import Forms

_SETTING = re.compile(r'\b\w+ = (?:\[.*\]|"[^"]*"|\d+|true)')


class Mistake(Struct):
    """`path` leads from the plan to what is wrong, as `mission.scores.0.side` does."""

    path: str
    text: str


def in_the_forms(error: PackError, forms: Forms) -> Mistake | None:
    """None if no one field is at fault."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, FieldError):
        cause = cause.__context__
    if not isinstance(cause, FieldError) or cause.place[:1] != ("scenario",):
        return None
    path = [str(step) for step in cause.place[2:]]
    text = _SETTING.sub(lambda found: _control(found[0], forms) or found[0], str(cause))
    return Mistake(".".join(path), text[0].upper() + text[1:])


def _control(setting: str, forms: Forms) -> str | None:
    """What a pack writes as `hidden = true`, the forms call “Hidden until taken”."""
    try:
        ((key, value),) = tomllib.loads(setting).items()
    except tomllib.TOMLDecodeError:
        return None
    if isinstance(value, list):
        return _starter(key, value, forms)
    for field in (field for form in forms.records.values() for field in form if field.key == key):
        if value is True:
            return f"“{field.label}”"
        if shown := value if field.kind == "number" else dict(field.choices).get(value):
            return f"“{field.label}: {shown}”"
    return None


def _starter(key: str, clauses: list[Any], forms: Forms) -> str | None:
    starters = forms.starters.get(key, {})
    name = next((name for name, clause in starters.items() if [clause] == clauses), next(iter(starters), None))
    under = "".join(f", under “{part.heading}”" for part in forms.parts if key in part.keys)
    return name and f"“{name}”{under}"
