"""The routes of rule packs."""

from litestar import Router, delete, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from wartable.packs import read_pack
from wartable.web.shelf import Shelf


class NewPack(Struct, forbid_unknown_fields=True):
    """Its `text`, or its `file` in base 64."""

    text: str = ""
    file: bytes | None = None


class Added(Struct):
    name: str
    rules: str


class Enforcing(Struct):
    in_force: bool


@post("/", sync_to_thread=True)
def add_pack(data: JSONBody[NewPack], shelf: NamedDependency[Shelf]) -> Added:
    """Check a pack, keep it, and put it in force."""
    pack = read_pack(data.file or data.text)
    shelf.keep_pack(pack)
    return Added(pack.name, pack.rules)


@post("/{pack:str}", status_code=204, sync_to_thread=True)
def enforce_pack(pack: FromPath[str], data: JSONBody[Enforcing], shelf: NamedDependency[Shelf]) -> None:
    """Switch a pack on or off, for whatever is started from now on."""
    shelf.enforce_pack(pack, data.in_force)


@delete("/{pack:str}", sync_to_thread=True)
def discard_pack(pack: FromPath[str], shelf: NamedDependency[Shelf]) -> None:
    """Take a pack out of the store. Battles that were started with it keep their own copy."""
    shelf.discard_pack(pack)


ROUTER = Router("/api/packs", tags=["Rule packs"], route_handlers=[add_pack, enforce_pack, discard_pack])
