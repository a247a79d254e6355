"""How a request names an army."""

from typing import Any

import msgspec
from msgspec import Struct

from wartable.armies.loading import bundled_army, read_army
from wartable.engine.army import Army
from wartable.errors import ArmyError
from wartable.packs import with_packs
from wartable.web.shelf import Shelf

LARGEST_UPLOAD = 28_000_000
"""A file of 20 MB, in base 64."""


class ArmySource(Struct, forbid_unknown_fields=True):
    """One of: a `bundled` army's name, a `kept` army's id, a list's `text`, a `file`, or an army file as a `document`.

    Never a path: the server's files are not the client's to name. Give `rules` for that set's packs to be read with it.
    """

    rules: str = ""
    bundled: str | None = None
    kept: str | None = None
    text: str = ""
    file: bytes | None = None
    document: dict[str, Any] | None = None
    books: dict[str, bytes] = {}

    def army(self, origin: str, shelf: Shelf) -> Army:
        rules, content = self.rules, self.file or self.text
        if self.kept:
            rules, content = shelf.army_file(self.kept)
        elif self.document is not None:
            rules, content = str(self.document.get("rules")), msgspec.json.encode(self.document)
        if self.bundled:
            army = bundled_army(self.bundled)
        else:
            try:
                army = read_army(content, origin, books=self.books, packs=shelf.in_force(rules))
            except ArmyError as error:
                idle = ", ".join(kept.name for kept in shelf.packs(rules) if not kept.in_force)
                advice = f" If it uses house rules, put them in force again: {idle}." if idle else ""
                raise ArmyError(f"{error}{advice}") from None
        return with_packs(army, shelf.in_force(army.rules))
