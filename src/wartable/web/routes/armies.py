"""The routes of army lists."""

from typing import Any

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from wartable.armies.forms import Form, form
from wartable.armies.report import ArmyReport, report
from wartable.armies.writing import as_table
from wartable.packs import ruleset_of
from wartable.reports import cards
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.routes.downloads import attachment, document
from wartable.web.shelf import Shelf


class Checked(Struct):
    """`document` is the army in the shape of an army file. `own_rules` are the texts of what it defines itself."""

    report: ArmyReport
    document: dict[str, Any]
    own_rules: dict[str, str]


class Keeping(Struct, forbid_unknown_fields=True):
    """With an `id`, it takes the place of that army."""

    army: ArmySource
    id: str | None = None


class Kept(Struct):
    id: str


@post("/armies/check", status_code=200, sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def check(data: JSONBody[ArmySource], shelf: NamedDependency[Shelf]) -> Checked:
    """Read an army in any format, and report its prices, its broken list rules and what was assumed."""
    army = data.army("This list", shelf)
    return Checked(report(army, {}), as_table(army), dict(ruleset_of(army).own_rules(army)))


@post("/armies", sync_to_thread=True)
def keep(data: JSONBody[Keeping], shelf: NamedDependency[Shelf]) -> Kept:
    """Keep an army in the store."""
    return Kept(shelf.keep_army(data.army.army("This list", shelf), data.id))


@delete("/armies/{army:str}", sync_to_thread=True)
def discard(army: FromPath[str], shelf: NamedDependency[Shelf]) -> None:
    """Take an army out of the store."""
    shelf.discard_army(army)


@get("/armies/{army:str}/file", sync_to_thread=True)
def download(army: FromPath[str], shelf: NamedDependency[Shelf]) -> Response[bytes]:
    """A kept army's file, as it is stored."""
    rules, text = shelf.army_file(army)
    return attachment(text, next(kept.name for kept in shelf.armies(rules) if kept.id == army), "toml")


@get("/armies/{army:str}/cards", sync_to_thread=True)
def print_cards(army: FromPath[str], shelf: NamedDependency[Shelf]) -> Response[str]:
    """A kept army's cards, to print."""
    return document(cards.as_html(ArmySource(kept=army).army("This army", shelf), {}))


@get("/forms/{rules:str}", sync_to_thread=True)
def army_form(rules: FromPath[str], shelf: NamedDependency[Shelf], edition: FromQuery[str] = "") -> Form:
    """What a rule set's army files can hold."""
    return form(shelf.ruleset(rules, edition))


ROUTER = Router("/api", tags=["Armies"], route_handlers=[check, keep, discard, download, print_cards, army_form])
