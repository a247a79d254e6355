"""The routes of army lists."""

from typing import Annotated, Any

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from wartable.armies.books import as_text
from wartable.armies.forms import Form, form
from wartable.armies.generating import stated_size
from wartable.armies.report import ArmyReport, report
from wartable.armies.writing import as_table
from wartable.files.toml_text import parse
from wartable.packs import ruleset_of
from wartable.reports import cards
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.library import Library
from wartable.web.routes.downloads import attachment, document
from wartable.web.shelf import Shelf

ArmyId = Annotated[str, Meta(pattern=r"^(?!trial-)[\w-]{1,64}$")]


class Checked(Struct):
    """`document` is the army in the shape of an army file. `own_rules` are the texts of what it defines itself.

    A kept army has a `revision`. A generated foe should have its `size`.
    """

    report: ArmyReport
    document: dict[str, Any]
    own_rules: dict[str, str]
    revision: int | None
    size: int


class Keeping(Struct, forbid_unknown_fields=True):
    """With an `id`, it takes the place of that army, unless that has changed since the `revision` given."""

    army: ArmySource
    id: ArmyId | None = None
    revision: int | None = None


class Kept(Struct):
    id: str
    revision: int | None


@post("/armies/check", status_code=200, sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def check(data: JSONBody[ArmySource], shelf: NamedDependency[Shelf]) -> Checked:
    """Read an army in any format, and report its prices, its broken list rules and what was assumed."""
    army = data.army("This list", shelf)
    revision = shelf.armies.revision(data.kept) if data.kept else None
    return Checked(
        report(army, {}), as_table(army), dict(ruleset_of(army).own_rules(army)), revision, stated_size(army)
    )


@post("/armies", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def keep(data: JSONBody[Keeping], shelf: NamedDependency[Shelf]) -> Kept:
    """Keep an army in the library. Sent twice, it is kept once."""
    army_id = shelf.armies.keep(data.army.army("This list", shelf), data.id, data.revision)
    return Kept(army_id, shelf.armies.revision(army_id))


@post("/armies/trials", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def try_out(data: JSONBody[ArmySource], shelf: NamedDependency[Shelf]) -> Kept:
    """Get an id by which to print, download or play an army without keeping it. It lasts until the server stops."""
    return Kept(shelf.armies.try_out(data.army("This list", shelf)), None)


@delete("/armies/{army:str}", sync_to_thread=True)
def discard(army: FromPath[str], library: NamedDependency[Library]) -> None:
    """Delete an army. It can be brought back."""
    library.delete(army)


@get("/armies/{army:str}/file", sync_to_thread=True)
def download(army: FromPath[str], shelf: NamedDependency[Shelf]) -> Response[bytes]:
    """A kept army's file, as it is stored."""
    _, text = shelf.armies.rules_and_text(army)
    return attachment(text, str(parse(text).get("name", "army")), "toml")


@get("/armies/{army:str}/cards", sync_to_thread=True)
def print_cards(army: FromPath[str], shelf: NamedDependency[Shelf]) -> Response[str]:
    """A kept army's cards, to print."""
    html = cards.as_html(ArmySource(kept=army).army("This army", shelf), {}, served=True)
    return document(html, scripted=True)


@get("/armies/{army:str}/text", sync_to_thread=True)
def share_as_text(army: FromPath[str], shelf: NamedDependency[Shelf]) -> dict[str, str]:
    """A kept army as the `text` that its game's own builder shares."""
    return {"text": as_text(ArmySource(kept=army).army("This army", shelf))}


@get("/forms/{rules:str}", sync_to_thread=True)
def army_form(rules: FromPath[str], shelf: NamedDependency[Shelf], edition: FromQuery[str] = "") -> Form:
    """What a rule set's army files can hold."""
    return form(shelf.ruleset(rules, edition))


ROUTER = Router(
    "/api",
    tags=["Armies"],
    route_handlers=[check, keep, try_out, discard, download, print_cards, share_as_text, army_form],
)
