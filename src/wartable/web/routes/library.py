"""The routes of the library, for things of every kind."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Annotated

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from wartable.errors import SetupError
from wartable.files.decoding import one_line
from wartable.web.library import LONGEST_NAME, Item, Kind, Library, Section
from wartable.web.routes.downloads import attachment

PAGE_SIZE = 30

Kept = NamedDependency[Library]
Sections = NamedDependency[Mapping[str, Section]]
NewId = Annotated[
    str, Meta(pattern=r"^[0-9a-f]{24}\Z", description="24 random hex digits, so that a resend counts once.")
]
_act = partial(post, status_code=200, sync_to_thread=True)


class Listed(Struct):
    """A kept thing, and the `link` to the page that opens it. Times are in seconds since 1970."""

    id: str
    kind: Kind
    rules: str
    name: str
    summary: str
    created: float
    updated: float
    deleted: float | None
    link: str


class Listing(Struct):
    """One `page`, counted from 1, of the `total` things that were found."""

    items: list[Listed]
    total: int
    page: int
    pages: int


class Renaming(Struct, forbid_unknown_fields=True):
    name: str


class Copying(Struct, forbid_unknown_fields=True):
    id: NewId | None = None


def listed(item: Item, section: Section) -> Listed:
    times = item.created, item.updated, item.deleted
    return Listed(item.id, item.kind, item.rules, item.name, item.summary, *times, section.link(item))


def checked_name(typed: str) -> str:
    """On one line, without control characters or those that would reverse the text after it."""
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise SetupError(f"Give it a name, of at most {LONGEST_NAME} characters.")
    return name


def _name_of_a_copy(library: Library, item: Item) -> str:
    taken = {each.name for each in library.find(item.kind, item.rules)}
    name = f"{item.name} (copy)"
    number = 1
    while name in taken:
        number += 1
        name = f"{item.name} (copy {number})"
    return name


@get("/", sync_to_thread=True)
def search(
    library: Kept,
    sections: Sections,
    kind: FromQuery[Kind | None] = None,
    rules: FromQuery[str | None] = None,
    words: FromQuery[str] = "",
    deleted: FromQuery[bool] = False,
    page: FromQuery[int] = 1,
) -> Listing:
    """What is kept, or else what has been deleted, the latest first."""
    items = library.find(kind, rules, words, deleted=deleted)
    pages = max(1, math.ceil(len(items) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    shown = items[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return Listing([listed(item, sections[item.kind]) for item in shown], len(items), page, pages)


@get("/backup", sync_to_thread=True)
def back_up(library: Kept) -> Response[bytes]:
    """The whole library as one file. A folder that holds it is a data folder."""
    return attachment(library.database.copy(), "wartable", "sqlite3")


@get("/{item:str}/file", sync_to_thread=True)
def download(library: Kept, sections: Sections, item: FromPath[str]) -> Response[bytes]:
    """A kept thing as a file."""
    found = library.item(item)
    file = sections[found.kind].file(found)
    stem, _, suffix = file.name.rpartition(".")
    return attachment(file.content, stem, suffix)


@_act("/{item:str}/rename")
def rename(library: Kept, sections: Sections, item: FromPath[str], data: JSONBody[Renaming]) -> Listed:
    """Give it another name."""
    found = library.present(item)
    section = sections[found.kind]
    return listed(section.rename(found, checked_name(data.name)), section)


@_act("/{item:str}/copy")
def copy(library: Kept, sections: Sections, item: FromPath[str], data: JSONBody[Copying]) -> Listed:
    """Keep a copy of it, under a name of its own."""
    found = library.present(item)
    section = sections[found.kind]
    return listed(section.copy(found, _name_of_a_copy(library, found), data.id), section)


@delete("/{item:str}", status_code=200, sync_to_thread=True)
def discard(library: Kept, sections: Sections, item: FromPath[str]) -> Listed:
    """Move it to the deleted things."""
    found = library.item(item)
    sections[found.kind].delete(found)
    return listed(library.item(item), sections[found.kind])


@_act("/{item:str}/restore")
def restore(library: Kept, sections: Sections, item: FromPath[str]) -> Listed:
    """Bring it back from the deleted things."""
    found = library.item(item)
    sections[found.kind].restore(found)
    return listed(library.item(item), sections[found.kind])


ROUTER = Router(
    "/api/library", tags=["Library"], route_handlers=[search, back_up, download, rename, copy, discard, restore]
)
