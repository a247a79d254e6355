"""Tables that the player has laid out and kept."""

from typing import Literal

import msgspec
from msgspec import Struct

from wartable.battles.layouts import Layout
from wartable.engine.setup import Scenario
from wartable.engine.words import counted
from wartable.errors import ArmyError, SetupError
from wartable.files.decoding import decode
from wartable.geometry.lengths import INCH
from wartable.web.library import File, Item, Section


class KeptTable(Struct, kw_only=True):
    """Its layout names every piece, so it does not depend on how a seed scatters them."""

    format: Literal["wartable-table"] = "wartable-table"
    version: Literal[1] = 1
    rules: str
    scenario: str
    layout: Layout


def read_table(data: bytes) -> KeptTable:
    try:
        return msgspec.json.decode(decode(data), type=KeptTable)
    except (ArmyError, ValueError) as error:
        raise SetupError(f"That file is not a table that this Wartable can read ({error}).") from None


class Tables(Section):
    """A table's content is a `KeptTable`, as JSON."""

    kind = "table"

    def link(self, item: Item) -> str:
        return f"/setup?rules={item.rules}&table={item.id}#layout"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.json", self.library.content(item.id).encode(), "application/json")

    def keep(self, name: str, kept: KeptTable, laid: Scenario, item_id: str | None = None) -> Item:
        size = f"{laid.table.width / INCH:g} by {laid.table.depth / INCH:g} in"
        summary = f"{laid.title}, {size}, {counted(len(laid.pieces), 'piece')}"
        content = msgspec.json.encode(kept).decode()
        return self.library.add(self.kind, kept.rules, name, content, summary=summary, item_id=item_id)

    def table(self, item_id: str) -> KeptTable:
        item = self.library.present(item_id, self.kind)
        return msgspec.json.decode(self.library.content(item.id), type=KeptTable)
