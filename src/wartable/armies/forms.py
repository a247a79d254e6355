"""What can be written in a rule set's army files, described so that a page can offer it with no rules of its own."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from wartable.armies.writing import as_table
from wartable.engine.army import Special
from wartable.engine.pack_schema import RuleEntry
from wartable.engine.ruleset import RuleSet
from wartable.files.fields import NOT_WRITTEN

_FROM_BOOKS = ("books", "bought", "illegal", "unread_spells")
_NOT_OFFERED = (*NOT_WRITTEN, *_FROM_BOOKS, "rules", "unmodelled", "other_points", "assumptions", "house_rules")
_COMMON_HELP = {
    "edition": "The version of the rules that the army is written for.",
    "limit": "The size of the game. Limits that depend on it are checked only if it is given.",
    "models": "How many models the unit has.",
    "points": "The price of the whole unit.",
    "base": "The width of a model's base, in millimetres. Left empty, it follows from the kind of model.",
    "special": "Its special rules. Press a rule's name to read it.",
}


class Field(Struct, omit_defaults=True):
    """A "rule" is a special rule, a "spell" a spell's name, and a "unit" another unit's. With `many`, it is a list.

    Its `help` is from the `field_help` of the record that has it: a class variable, with a text for each key.
    """

    key: str
    kind: Literal["text", "number", "switch", "choice", "rule", "spell", "unit", "table"]
    many: bool = False
    required: bool = False
    usual: Any = None
    least: float | None = None
    most: float | None = None
    choices: Sequence[str] = ()
    fields: "Sequence[Field]" = ()
    help: str = ""


class Form(Struct):
    """`recruit` is a plain unit to start from, and `troops` are those that packs add."""

    fields: list[Field]
    recruit: Mapping[str, Any]
    troops: list[Any]


def form(ruleset: RuleSet) -> Form:
    kind = inspect.type_info(ruleset.army_type)
    assert isinstance(kind, inspect.StructType)
    fields = _fields(ruleset, kind, () if ruleset.editions else ("edition",))
    return Form(fields, {"name": "Troops", **ruleset.drafting.recruit}, [as_table(t) for t in ruleset.troops])


def entry_fields(ruleset: RuleSet, entry: type[RuleEntry]) -> list[Field]:
    """Those keys of a pack's `[[rule]]` or `[[spell]]` that the House rules form offers."""
    kind = inspect.type_info(entry)
    assert isinstance(kind, inspect.StructType)
    return _fields(ruleset, kind, [each.name for each in kind.fields if each.name not in entry.field_help])


def _fields(ruleset: RuleSet, table: inspect.StructType, skipped: Sequence[str] = ()) -> list[Field]:
    helps = _COMMON_HELP | getattr(table.cls, "field_help", {})
    found = []
    for each in table.fields:
        if each.name not in (*_NOT_OFFERED, *skipped):
            field = _field(ruleset, each.name, each.type)
            field.required = each.required
            field.usual = None if each.default is NODEFAULT else each.default
            field.help = helps.get(each.name, "")
            found.append(field)
    return found


def _field(ruleset: RuleSet, key: str, kind: inspect.Type) -> Field:
    drafting = ruleset.drafting
    match kind:
        case inspect.UnionType(types=(inner, *_)) | inspect.Metadata(type=inner):
            return _field(ruleset, key, inner)
        case inspect.VarTupleType(item_type=item) | inspect.TupleType(item_types=(item, *_)):
            return replace(_field(ruleset, key, item), many=True)
        case inspect.StructType() if kind.cls is Special:
            return Field(key, "rule")
        case inspect.StructType():
            return Field(key, "table", fields=_fields(ruleset, kind, drafting.hidden if key == "units" else ()))
        case inspect.IntType() | inspect.FloatType():
            return Field(key, "number", least=kind.ge, most=kind.le)
        case inspect.BoolType():
            return Field(key, "switch")
        case inspect.LiteralType(values=values):
            return Field(key, "choice", choices=[str(value) for value in values])
    if choices := ({"edition": list(ruleset.editions)} | dict(drafting.choices(ruleset))).get(key):
        return Field(key, "choice", choices=choices)
    return Field(key, "spell" if key == "spells" else "unit" if key in ("joins", *drafting.unit_names) else "text")
