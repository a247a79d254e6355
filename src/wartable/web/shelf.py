"""The player's own armies and rule packs, kept as the text of their files."""

from functools import lru_cache
from typing import NamedTuple

from wartable.armies.writing import as_toml
from wartable.engine.army import Army, Pack
from wartable.engine.ruleset import RuleSet
from wartable.packs import read_pack, rules_under
from wartable.web.database import NotHereError
from wartable.web.library import File, Item, Library, Section

_read_pack = lru_cache(maxsize=64)(read_pack)


class KeptArmy(NamedTuple):
    id: str
    name: str
    points: int | None


class KeptPack(NamedTuple):
    """One that is `in_force` bears on every new battle, question and army of its rule set."""

    id: str
    name: str
    in_force: bool
    text: str

    @property
    def pack(self) -> Pack:
        return _read_pack(self.text, self.name)


class Armies(Section):
    """An army's content is its file, and its details hold its `points`."""

    kind = "army"

    def link(self, item: Item) -> str:
        return f"/armies?rules={item.rules}&army={item.id}"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.toml", self.library.content(item.id).encode(), "application/toml")


class HouseRules(Section):
    """A pack's content is its file, and its details say whether it is `in_force`. Those kept later win."""

    kind = "pack"

    def link(self, item: Item) -> str:
        return f"/packs?rules={item.rules}&pack={item.id}"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.toml", self.library.content(item.id).encode(), "application/toml")


class Shelf:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.sections = Armies(library), HouseRules(library)

    def armies(self, rules: str) -> list[KeptArmy]:
        return [KeptArmy(item.id, item.name, item.details.get("points")) for item in self._library.find("army", rules)]

    def army_file(self, army_id: str) -> tuple[str, str]:
        """Its rule set, and its text."""
        item = self._library.item(army_id, "army")
        if item.deleted:
            raise NotHereError("That army has been deleted. The library can bring it back.")
        return item.rules, self._library.content(army_id)

    def keep_army(self, army: Army, army_id: str | None = None) -> str:
        text, details = as_toml(army), {"points": army.points}
        item = self._library.add("army", army.rules, army.name, text, details=details, item_id=army_id)
        return self._library.change(item.id, name=army.name, content=text, details=details).id

    def discard_army(self, army_id: str) -> None:
        self._library.delete(army_id)

    def packs(self, rules: str) -> list[KeptPack]:
        items = sorted(self._library.find("pack", rules), key=lambda item: item.created)
        return [KeptPack(i.id, i.name, bool(i.details["in_force"]), self._library.content(i.id)) for i in items]

    def in_force(self, rules: str) -> list[Pack]:
        return [kept.pack for kept in self.packs(rules) if kept.in_force]

    def ruleset(self, rules: str, edition: str = "") -> RuleSet:
        return rules_under(rules, self.in_force(rules), edition)

    def keep_pack(self, pack: Pack) -> None:
        """It takes the place of one of the same name, and is in force, unless it clashes with the others."""
        rules_under(pack.rules, [*(other for other in self.in_force(pack.rules) if other.name != pack.name), pack])
        for earlier in self.packs(pack.rules):
            if earlier.name == pack.name:
                self._library.delete(earlier.id)
        self._library.add("pack", pack.rules, pack.name, pack.text, details={"in_force": True})

    def enforce_pack(self, pack_id: str, in_force: bool) -> None:
        self._library.change(pack_id, details={"in_force": in_force})

    def discard_pack(self, pack_id: str) -> None:
        self._library.delete(pack_id)
