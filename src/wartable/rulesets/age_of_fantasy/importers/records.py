"""The parts of Army Forge's JSON that Wartable reads. Anything else in it is passed over."""

from typing import Annotated, Any

from msgspec import Meta, Struct, inspect

from wartable.engine.army import MOST_UNITS, MOST_UPGRADES, BookTitle
from wartable.toolkit.lists import parse_number

Number = Annotated[int, Meta(ge=0, le=1000)]
Cost = Annotated[float, Meta(ge=-100_000, le=100_000)]


class _Record(Struct, frozen=True, rename="camel", kw_only=True):
    pass


class Bases(_Record, frozen=True):
    round: str | int = ""


class Gain(_Record, frozen=True, cache_hash=True):
    """A rule, a weapon, or an item that holds both."""

    name: str = ""
    rating: int | str = ""
    count: Number = 1
    range: Number = 0
    attacks: Number | None = None
    special_rules: "tuple[Gain, ...]" = ()
    content: "tuple[Gain, ...] | None" = None
    bases: Bases = Bases()


class Scope(_Record, frozen=True):
    type: str = ""
    value: Number = 1


class Price(_Record, frozen=True):
    unit_id: str = ""
    cost: Cost = 0


class Option(_Record, frozen=True, cache_hash=True):
    uid: str = ""
    cost: Cost = 0
    costs: tuple[Price, ...] = ()
    gains: tuple[Gain, ...] = ()

    @property
    def name(self) -> str:
        names = (gain.name if gain.count < 2 else f"{gain.count}x {gain.name}" for gain in self.gains)
        return _shortened(", ".join(names)) or "Nothing"


class Section(_Record, frozen=True, cache_hash=True):
    """`affects` is how many models or weapons change, and `select` is how many options each may have."""

    uid: str = ""
    label: str = ""
    variant: str = "upgrade"
    targets: tuple[str, ...] = ()
    affects: Scope = Scope()
    select: Scope = Scope()
    options: tuple[Option, ...] = ()

    @property
    def heading(self) -> str:
        usual = f"Replace {' and '.join(self.targets)}" if self.variant == "replace" else "Upgrade with"
        return _shortened(self.label or usual)


class Selected(_Record, frozen=True):
    """A resolved list holds the `upgrade` and the `option`; a saved one, only their ids."""

    upgrade: Section = Section()
    option: Option = Option()
    upgrade_id: str = ""
    option_id: str = ""


class Listed(_Record, frozen=True):
    """A unit of a list or of a book. In a saved list it has no name. In a book, `upgrades` names its packages."""

    id: str = ""
    army_id: str = ""
    name: str = ""
    custom_name: str = ""
    size: Annotated[int, Meta(ge=1, le=1000)] = 1
    quality: Annotated[int, Meta(ge=2, le=6)] | None = None
    defense: Annotated[int, Meta(ge=2, le=6)] | None = None
    cost: Cost = 0
    bases: Bases = Bases()
    rules: tuple[Gain, ...] = ()
    weapons: tuple[Gain, ...] = ()
    items: tuple[Gain, ...] = ()
    loadout: tuple[Gain, ...] | None = None
    upgrades: tuple[str, ...] | None = None
    selected_upgrades: Annotated[tuple[Selected, ...], Meta(max_length=MOST_UPGRADES)] = ()
    selection_id: str = ""
    join_to_unit: str = ""
    combined: bool = False
    xp: float = 0
    traits: tuple[Any, ...] = ()


class Version(_Record, frozen=True):
    army_id: str = ""
    version: str = ""


class Roster(_Record, frozen=True):
    name: str = ""
    game_system: str | int = ""
    army_id: str = ""
    army_name: str = ""
    army_versions: tuple[Version, ...] = ()
    points_limit: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    list_points: int = 0
    units: tuple[Listed, ...] = ()


class Package(_Record, frozen=True):
    uid: str = ""
    sections: tuple[Section, ...] = ()


class BookSpell(_Record, frozen=True):
    name: str = ""
    threshold: int = 1
    effect: str = ""


class GlossaryEntry(_Record, frozen=True):
    name: str = ""
    original_name: str = ""


class Book(_Record, frozen=True):
    uid: str = ""
    name: str = ""
    version_string: str = ""
    game_system_id: int | str = ""
    units: Annotated[tuple[Listed, ...], Meta(max_length=MOST_UNITS)] = ()
    upgrade_packages: tuple[Package, ...] = ()
    spells: tuple[BookSpell, ...] = ()
    special_rules: tuple[GlossaryEntry, ...] = ()

    @property
    def title(self) -> BookTitle:
        return BookTitle(self.uid, _shortened(self.name) or "Unnamed book", self.version_string[:20])


def _shortened(text: str) -> str:
    return " ".join(text.split())[:120].strip()


def as_declared(value: Any, kind: inspect.Type) -> Any:
    """Army Forge writes any number as a string at times, and null or "" for one that is left out."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    match kinds[0], value:
        case inspect.StructType(fields=fields), dict():
            given = [field for field in fields if value.get(field.encode_name) is not None]
            read = {field.encode_name: as_declared(value[field.encode_name], field.type) for field in given}
            return {key: item for key, item in read.items() if item != ""}
        case inspect.VarTupleType(item_type=item), list():
            return [as_declared(each, item) for each in value if each is not None]
        case inspect.IntType() | inspect.FloatType(), str():
            number = parse_number(value)
            if number is None:
                return "" if value.strip() == "-" else value.strip()
            return int(number) if number.is_integer() else number
        case inspect.IntType(), float() if value.is_integer():
            return int(value)
        case inspect.StrType(), int() | float():
            return str(value).removesuffix(".0")
    return value
