"""How a request names an army."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.analysis.refits import under_packs
from wartable.armies.generating import generate_army
from wartable.armies.loading import bundled_army, read_army
from wartable.engine.army import Army
from wartable.errors import ArmyError, WartableError
from wartable.packs import with_packs
from wartable.web.packs import KeptPack
from wartable.web.shelf import Shelf

LARGEST_UPLOAD = 28_000_000
"""A file of 20 MB, in base 64. A route needs this much for each army that it takes."""


class Generated(Struct, forbid_unknown_fields=True):
    """With no `size`, it has the game's usual one. With a kept `book`'s id, its units are from that."""

    size: int | None = None
    seed: Annotated[int, Meta(ge=0)] = 1
    edition: str = ""
    book: str = ""


class ArmySource(Struct, forbid_unknown_fields=True):
    """One of: a `bundled` army's name, a `kept` army's id, a list's `text`, a `file`, or an army file as a `document`.

    Or one that is `generated` for the `rules`. Errors call it by its `origin`, if it has one.

    Never a path: the server's files are not the client's to name. Give `rules` for that set's packs to be read with it.
    """

    rules: str = ""
    bundled: str | None = None
    kept: str | None = None
    text: str = ""
    file: bytes | None = None
    document: dict[str, Any] | None = None
    books: dict[str, bytes] = {}
    generated: Generated | None = None
    origin: Annotated[str, Meta(max_length=300)] = ""

    def army(self, origin: str, shelf: Shelf) -> Army:
        rules = self.rules
        origin = self.origin or origin
        if wanted := self.generated:
            options = {"edition": wanted.edition} if wanted.edition else {}
            book = (origin, shelf.books.content(wanted.book)) if wanted.book else None
            packs = shelf.packs.in_force(rules)
            return generate_army(rules, wanted.size, wanted.seed, book=book, packs=packs, options=options)
        content = self.file or self.text
        if self.kept:
            rules, content = shelf.armies.rules_and_text(self.kept)
        elif self.document is not None:
            rules = str(self.document.get("rules"))
            content = msgspec.json.encode(self.document)
        army = bundled_army(self.bundled) if self.bundled else self._read_with_books(content, origin, shelf, rules)
        try:
            army = with_packs(army, shelf.packs.in_force(army.rules))
        except ArmyError as error:
            raise ArmyError(f"{origin}: {error} If a house rule gave it that, put that pack in force again.") from None
        return _refitted(army) if self.bundled and shelf.packs.is_balanced(army.rules) else army

    def _read_with_books(self, content: bytes | str, origin: str, shelf: Shelf, rules: str) -> Army:
        """The library's books serve only a list that cannot be read without them, so that no other list changes."""
        packs = shelf.packs.all(rules)
        try:
            return self._read(content, origin, packs, self.books)
        except ArmyError:
            if kept := shelf.books.named_in(content, rules or None):
                return self._read(content, origin, packs, {**self.books, **kept})
            raise

    def _read(self, content: bytes | str, origin: str, packs: list[KeptPack], books: Mapping[str, bytes | str]) -> Army:
        """An army may name what only a pack that is switched off can explain."""
        read = partial(read_army, content, origin, books=books, forgiving=bool(self.kept))
        in_force = [kept.pack for kept in packs if kept.in_force]
        try:
            return read(packs=in_force)
        except ArmyError:
            if len(in_force) < len(packs):
                with suppress(WartableError):
                    return read(packs=[kept.pack for kept in packs])
            raise


@lru_cache(maxsize=16)
def _refitted(army: Army) -> Army:
    """Ready-made armies stay ready to play at the balanced prices. A player's own are his to change."""
    (army,), refits = under_packs([army], {})
    return replace(army, notices=(*army.notices, *(f"{refit}. {' '.join(refit.changes)}" for refit in refits)))
