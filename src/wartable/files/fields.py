"""Reads parsed TOML into a rule set's records, forgiving the ways that people type it."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import inspect, structs

from wartable.engine.army import Profile, Special
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, suggestion
from wartable.files.decoding import one_line
from wartable.toolkit.lists import at_commas, parse_number, parse_special

Place = tuple[str | int, ...]

_SPELLINGS = (
    ("armor", "armour"),
    ("defense", "defence"),
    ("units", "unit"),
    ("spells", "spell"),
    ("weapons", "weapon"),
)
NOT_WRITTEN = ("notices", "packs", "resolved", "dormant", "own_price", "dormant_spells")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


class FieldError(ArmyError):
    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


_type_info = lru_cache(maxsize=256)(inspect.type_info)


class _Known(NamedTuple):
    ruleset: RuleSet
    house_rules: frozenset[str]

    def special(self, written: Special) -> Special:
        return written if written.name.casefold() in self.house_rules else self.ruleset.special(written)


def folded(key: str) -> str:
    """A key as it is compared, so that `Unit_Prices` is `unit-prices`."""
    return key.casefold().replace("_", "-")


def read_record(ruleset: RuleSet, table: Any, kind: Any, place: Place = (), house_rules: Iterable[str] = ()) -> Any:
    """An unknown rule is an error, unless it is one of the `house_rules`."""
    known = _Known(ruleset, frozenset(name.casefold() for name in house_rules))
    return _read(known, table, _type_info(kind), place)


def _read(known: _Known, value: Any, kind: inspect.Type, place: Place) -> Any:
    match kind:
        case inspect.UnionType(types=types):
            kinds = [each for each in types if not isinstance(each, inspect.NoneType)]
            fitting = (each for each in kinds if isinstance(each, inspect.StructType) == isinstance(value, dict))
            return _read(known, value, next(fitting, kinds[0]), place)
        case inspect.StructType() if kind.cls is Special:
            try:
                return known.special(_special(_text(value, place)))
            except ArmyError as error:
                raise FieldError(place, str(error)) from None
        case inspect.StructType():
            return _record(known, value, kind, place)
        case inspect.VarTupleType(item_type=item):
            return tuple(_read(known, each, item, (*place, index)) for index, each in _items(value, item))
        case inspect.Metadata(type=inner):
            return _read(known, value, inner, place)
        case inspect.TupleType() | inspect.DictType():
            return _collection(known, value, kind, place)
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, place)
    return _word(value, kind, place)


def _items(value: Any, kind: inspect.Type) -> Iterator[tuple[int, Any]]:
    """One value stands for a list of one. Rules, numbers and set words may share a string: `"Hero, Tough(3)"`."""
    for index, each in enumerate(value if isinstance(value, list | tuple) else [value]):
        if isinstance(each, str) and not isinstance(kind, inspect.StrType):
            yield from ((index, part) for part in at_commas(each))
        else:
            yield index, each


def _word(value: Any, kind: inspect.Type, place: Place) -> Any:
    match kind:
        case inspect.BoolType():
            if (switch := _SWITCHES.get(str(value).strip().casefold())) is None:
                raise FieldError(place, f"expected true or false, not {_shown(value)}.")
            return switch
        case inspect.LiteralType(values=values):
            if (word := _text(value, place).casefold()) not in values:
                raise FieldError(place, f"{_shown(value)} is not allowed: {suggestion(word, map(str, values))}")
            return word
        case inspect.StrType(min_length=shortest, max_length=longest):
            text = _text(value, place)
            if not (shortest or 0) <= len(text) <= (longest or len(text)):
                raise FieldError(place, f"it must be from {shortest} to {longest} characters long.")
            return text
    raise NotImplementedError(f"army files cannot hold {kind}")


def _collection(known: _Known, value: Any, kind: inspect.TupleType | inspect.DictType, place: Place) -> Any:
    if isinstance(kind, inspect.DictType):
        if not isinstance(value, dict):
            raise FieldError(place, f"expected a table like {{ name = 1 }}, not {_shown(value)}.")
        return {one_line(key): _read(known, item, kind.value_type, (*place, key)) for key, item in value.items()}
    if not isinstance(value, list | tuple) or len(value) != len(kind.item_types):
        raise FieldError(place, f"expected a list of {len(kind.item_types)} values in square brackets.")
    return tuple(_read(known, value[i], item, (*place, i)) for i, item in enumerate(kind.item_types))


def _troop(known: _Known, name: Any, place: Place) -> Profile:
    troops = {troop.name.casefold(): troop for troop in known.ruleset.troops}
    written = _text(name, place)
    if written.casefold() not in troops:
        advice = suggestion(written, (t.name for t in troops.values())) if troops else "give the pack that holds it."
        raise FieldError(place, f"there is no troop called {written}: {advice}")
    return troops[written.casefold()]


def _special(text: str) -> Special:
    """Words in brackets, as in `Breath(Fire)`, are part of the rule's name."""
    worded = re.fullmatch(r"([^()]*[^() ]) ?\( ?((?=[^()]*[^\W\d])[^()]*?) ?\)", text)
    return Special(f"{worded[1]}({worded[2]})") if worded else parse_special(text)


def _record(known: _Known, value: Any, kind: inspect.StructType, place: Place) -> Any:
    if not isinstance(value, dict):
        key = next((field.name for field in kind.fields if field.required), "name")
        raise FieldError(place, f'expected a table like {{ {key} = "..." }}, not {_shown(value)}.')
    fields = {field.name: field for field in kind.fields if field.name not in NOT_WRITTEN}
    found: dict[str, Any] = {}
    troop = None
    for key, item in value.items():
        name = key.strip().casefold().replace("-", "_")
        if name == "troop" and issubclass(kind.cls, Profile):
            troop = _troop(known, item, (*place, key))
            continue
        name = next((spelling for pair in _SPELLINGS if name in pair for spelling in pair if spelling in fields), name)
        if name not in fields:
            raise FieldError((*place, key), f"there is no such key: {suggestion(name, fields)}")
        if name in found:
            raise FieldError((*place, key), "it is given twice.")
        found[name] = _read(known, item, fields[name].type, (*place, key))
    if troop:
        points = troop.points and round(troop.points * found.get("models", troop.models) / troop.models)
        found = structs.asdict(troop) | {"points": points} | found
    for field in fields.values():
        if field.required and field.name not in found:
            cause = (
                "there are no units. Add a [[unit]] table." if field.name == "units" else f"{field.name} is missing."
            )
            raise FieldError(place, cause)
    return kind.cls(**found)


def _number(value: Any, kind: inspect.IntType | inspect.FloatType, place: Place) -> float:
    if isinstance(value, str) and (number := parse_number(value, whole=isinstance(kind, inspect.IntType))) is not None:
        value = number
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or (isinstance(value, float) and math.isnan(value))
    ):
        raise FieldError(place, f"expected a number, not {_shown(value)}.")
    if (kind.ge is not None and value < kind.ge) or (kind.le is not None and value > kind.le):
        raise FieldError(place, f"it must be from {kind.ge} to {kind.le}, not {str(value).removesuffix('.0')[:40]}.")
    if isinstance(kind, inspect.FloatType):
        return float(value)
    if value != int(value):
        raise FieldError(place, f"expected a whole number, not {value}.")
    return int(value)


def _text(value: Any, place: Place) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise FieldError(place, f"expected text in quotes, not {_shown(value)}.")
    return one_line(str(value))


def _shown(value: Any) -> str:
    return "a table" if isinstance(value, dict) else "a list" if isinstance(value, list) else repr(value)[:60]
