"""The routes that lay a table out before a battle, and keep it in the library."""

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from wartable.battles.layouts import Layout, arrangement, laid_out, spare_pieces
from wartable.engine.setup import Scenario
from wartable.geometry.shapes import Piece
from wartable.toolkit.zone_plans import deployed
from wartable.web.routes.library import Listed, NewId, checked_name, listed
from wartable.web.routes.starting import Upload
from wartable.web.shelf import Shelf
from wartable.web.tables import KeptTable, Tables, read_table


class NewTable(Struct, forbid_unknown_fields=True):
    rules: str
    layout: Layout
    scenario: str | None = None
    deployment: str | None = None


class TableToKeep(NewTable, kw_only=True, forbid_unknown_fields=True):
    name: str
    id: NewId | None = None


class Table(Struct):
    """The first `fixed` of its pieces belong to the scenario, and cannot be moved. `spares` can be added."""

    scenario: Scenario
    fixed: int
    spares: list[Piece]


@post("/tables", status_code=200, sync_to_thread=True)
def lay_table(data: JSONBody[NewTable], shelf: NamedDependency[Shelf]) -> Table:
    """See the table that a layout gives."""
    return _table(data, shelf)


def _table(data: NewTable, shelf: Shelf) -> Table:
    ruleset = shelf.ruleset(data.rules)
    scenario = shelf.missions.scenario(ruleset, data.scenario)
    laid = deployed(ruleset, laid_out(scenario, data.layout, ruleset.scenarios), data.deployment)
    return Table(laid, len(scenario.pieces), spare_pieces(ruleset.scenarios))


@post("/tables/kept", sync_to_thread=True)
def keep_table(data: JSONBody[TableToKeep], shelf: NamedDependency[Shelf], tables: NamedDependency[Tables]) -> Listed:
    """Keep a table in the library."""
    table = _table(data, shelf)
    arranged = arrangement(table.scenario, table.fixed)
    layout = Layout(data.layout.seed, arranged.size, arranged=arranged)
    kept = KeptTable(rules=shelf.ruleset(data.rules).name, scenario=data.scenario or table.scenario.name, layout=layout)
    return listed(tables.keep(checked_name(data.name), kept, table.scenario, data.id), tables)


@get("/tables/kept/{table:str}", sync_to_thread=True)
def kept_table(table: FromPath[str], tables: NamedDependency[Tables]) -> KeptTable:
    """A kept table's scenario and layout."""
    return tables.table(table)


@post("/tables/read", status_code=200, sync_to_thread=True)
def table_from_file(data: JSONBody[Upload]) -> KeptTable:
    """The scenario and layout of a table that was downloaded from a library."""
    return read_table(data.file)


ROUTER = Router("/api", tags=["Setting up"], route_handlers=[lay_table, keep_table, kept_table, table_from_file])
