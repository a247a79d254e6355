"""The tree of a BattleScribe or New Recruit roster, alike from XML and from JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from wartable.engine.importing import Source
from wartable.errors import ArmyError
from wartable.toolkit.lists import parse_number

_PLURALS = {"category": "categories"}


@dataclass(frozen=True)
class Node:
    """An XML element, or the JSON object that stands for one."""

    raw: Any

    def get(self, *keys: str) -> str:
        """The first of the attributes that is there."""
        values = (self.raw.get(key) for key in keys)
        value = next((value for value in values if value is not None), "")
        return f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())

    def all(self, kind: str) -> list["Node"]:
        plural = _PLURALS.get(kind, f"{kind}s")
        if isinstance(self.raw, Element):
            return [Node(child) for wrapper in self.raw if _tag(wrapper) == plural for child in wrapper]
        children = self.raw.get(plural)
        return [Node(child) for child in children if isinstance(child, dict)] if isinstance(children, list) else []

    @property
    def name(self) -> str:
        return self.get("name")[:190]

    @property
    def text(self) -> str:
        if isinstance(self.raw, Element):
            return " ".join((self.raw.text or "").split()) or self.get("value")
        return self.get("$text", "value")

    def number(self, key: str, usual: float) -> float:
        written = self.get(key)
        value = parse_number(written) if written else usual
        if value is None or not -1e6 <= value <= 1e6:
            raise ArmyError(f"{self.name}: its {key} is {written[:40]}, which is not a usable number.")
        return value

    @property
    def count(self) -> int:
        return max(1, int(self.number("number", 1)))

    def below(self, kind: str = "selection") -> Iterator["Node"]:
        """Itself, and everything of its kind under it."""
        yield self
        for child in self.all(kind):
            yield from child.below(kind)

    def points(self, kind: str = "cost") -> float:
        return sum(cost.number("value", 0) for cost in self.all(kind) if cost.name.casefold() in ("pts", "points"))

    @property
    def kind(self) -> str:
        """A profile's type, in lower case, without the number that old catalogues put before it."""
        return self.get("typeName", "profileTypeName").casefold().lstrip("0123456789 ")

    @property
    def cells(self) -> dict[str, str]:
        """A profile's characteristics."""
        return {cell.name: cell.text for cell in self.all("characteristic")}

    def cell(self, *names: str) -> str | None:
        cells = {name.casefold(): text for name, text in self.cells.items()}
        return next((cells[name] for name in names if name in cells), None)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def roster_in(source: Source) -> Node | None:
    if isinstance(source.tree, Element):
        if _tag(source.tree) in ("catalogue", "gameSystem"):
            raise ArmyError("this is a BattleScribe catalogue, which holds no army. Give a roster: .ros or .rosz.")
        return Node(source.tree) if _tag(source.tree) == "roster" else None
    if isinstance(source.tree, dict) and isinstance(source.tree.get("roster"), dict):
        return Node(source.tree["roster"])
    return None
