"""How a request names an army."""

from msgspec import Struct

from wartable.armies.loading import bundled_army, read_army
from wartable.engine.army import Army
from wartable.packs import read_pack, with_packs
from wartable.web.store import Store


class ArmySource(Struct, forbid_unknown_fields=True):
    """A bundled army's name, or the text of a list. Never a path: the server's files are not the client's to name.

    `packs` are the texts of the rule packs that it plays under.
    """

    bundled: str | None = None
    text: str = ""
    packs: list[str] = []

    def army(self, origin: str, store: Store) -> Army:
        packs = [read_pack(text) for text in self.packs]
        if self.bundled:
            return with_packs(bundled_army(self.bundled), packs)
        return read_army(self.text, origin, packs=packs)
