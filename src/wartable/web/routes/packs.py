"""The routes of rule packs."""

from litestar import Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from wartable.armies.stock import stock_armies
from wartable.files.toml_text import parse
from wartable.packs import read_pack
from wartable.packs.examples import Example, examples
from wartable.packs.notices import stray_prices
from wartable.rulesets import find_ruleset
from wartable.web.army_source import LARGEST_UPLOAD
from wartable.web.library import Library
from wartable.web.shelf import Shelf


class NewPack(Struct, forbid_unknown_fields=True):
    """Its `text`, or its `file` in base 64.

    With an `id`, it takes the place of that pack, unless that pack's text is no longer what it `was`.
    """

    text: str = ""
    file: bytes | None = None
    id: str | None = None
    was: str | None = None


class Added(Struct):
    """`notices` say what its author may not have meant."""

    name: str
    rules: str
    id: str
    notices: list[str]


class Enforcing(Struct):
    in_force: bool


@post("/", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def add_pack(data: JSONBody[NewPack], shelf: NamedDependency[Shelf]) -> Added:
    """Check a pack, keep it, and put it in force. One with the name of another is given a number."""
    pack = read_pack(data.file or data.text)
    item = shelf.packs.keep(pack, data.id, data.was)
    notices = [*pack.notices, *stray_prices(pack, _unit_names(pack.rules, shelf))]
    if item.name != pack.name:
        notices.insert(0, f"You have a pack called {pack.name} already, so this one is {item.name}.")
    return Added(item.name, item.rules, item.id, notices)


def _unit_names(rules: str, shelf: Shelf) -> list[str]:
    """The names of the units in every ready-made and kept army."""
    names = [unit.name for army in stock_armies(rules) for unit in army.units]
    for kept in shelf.armies.all(rules):
        names += [unit["name"] for unit in parse(shelf.armies.rules_and_text(kept.id)[1])["unit"]]
    return names


@get("/examples", sync_to_thread=True)
def pack_examples(rules: FromQuery[str]) -> list[Example]:
    """Pieces of a pack for that rule set, to start from."""
    ruleset = find_ruleset(rules)
    return [example for army in stock_armies(ruleset.name)[:1] for example in examples(ruleset, army)]


@post("/balanced/{rules:str}", status_code=204, sync_to_thread=True)
def enforce_balanced(rules: FromPath[str], data: JSONBody[Enforcing], shelf: NamedDependency[Shelf]) -> None:
    """Switch to a game's measured prices, or back to its author's."""
    shelf.packs.enforce_balanced(rules, data.in_force)


@post("/{pack:str}", status_code=204, sync_to_thread=True)
def enforce_pack(pack: FromPath[str], data: JSONBody[Enforcing], shelf: NamedDependency[Shelf]) -> None:
    """Switch a pack on or off, for whatever is started from now on."""
    shelf.packs.enforce(pack, data.in_force)


@delete("/{pack:str}", sync_to_thread=True)
def discard_pack(pack: FromPath[str], library: NamedDependency[Library]) -> None:
    """Delete a pack. It can be brought back. Battles that were started with it keep their own copy."""
    library.delete(pack)


ROUTER = Router(
    "/api/packs",
    tags=["Rule packs"],
    route_handlers=[add_pack, enforce_pack, enforce_balanced, discard_pack, pack_examples],
)
