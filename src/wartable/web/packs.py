"""Rule packs that the player has kept, as the text of their files, and which of them are in force."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.army import Pack, distinct
from wartable.errors import PackError
from wartable.files.toml_text import renamed
from wartable.packs import read_pack, rules_under
from wartable.packs.notices import contents, stem
from wartable.packs.reading import balanced_pack
from wartable.web.library import Item, OutdatedError
from wartable.web.toml_files import TomlFiles

_BALANCED = "balanced-"
_read_pack = lru_cache(maxsize=64)(read_pack)


class KeptPack(NamedTuple):
    """One that is `in_force` bears on every new battle, question and army of its rule set."""

    id: str
    name: str
    in_force: bool
    text: str
    summary: str

    @property
    def pack(self) -> Pack:
        return _read_pack(self.text, self.name)

    @property
    def notices(self) -> tuple[str, ...]:
        try:
            return self.pack.notices
        except PackError as error:
            return (str(error),)


class Packs(TomlFiles):
    """A pack's details say whether it is `in_force`. Those kept later win."""

    kind = "pack"

    def link(self, item: Item) -> str:
        return f"/packs?rules={item.rules}&pack={item.id}"

    def _details_of_a_copy(self, item: Item) -> dict[str, object]:
        return {"in_force": False}

    def all(self, rules: str) -> list[KeptPack]:
        items = sorted(self.library.find("pack", rules), key=lambda item: item.created)
        return [
            KeptPack(i.id, i.name, bool(i.details["in_force"]), self.library.content(i.id), i.summary) for i in items
        ]

    def in_force(self, rules: str) -> list[Pack]:
        return [kept.pack for kept in self.all(rules) if kept.in_force]

    def is_balanced(self, rules: str) -> bool:
        return any(kept.in_force and kept.id.startswith(_BALANCED) for kept in self.all(rules))

    def keep(self, pack: Pack, pack_id: str | None = None, was: str | None = None) -> Item:
        """It is put in force, unless it clashes with the others.

        Only with an id does it take another's place, and then only if that one's text is still what it `was`.
        """
        with self._keeping:
            others = [kept for kept in self.all(pack.rules) if kept.id != pack_id]
            twin = next((kept for kept in others if kept.text == _called(pack, kept.name).text), None)
            if twin and not pack_id and stem(twin.name) == stem(pack.name):
                others.remove(twin)
                pack_id = twin.id
            pack = _called(pack, distinct([*(kept.name for kept in others), pack.name])[-1])
            rules_under(pack.rules, [*(kept.pack for kept in others if kept.in_force), pack])
            in_force = {"in_force": True}
            summary = contents(pack)
            if pack_id is None:
                return self.library.add("pack", pack.rules, pack.name, pack.text, summary=summary, details=in_force)
            item = self.library.item(pack_id, "pack")
            if item.rules != pack.rules:
                raise PackError(f"{item.name} is for {item.rules}, so a pack for {pack.rules} cannot take its place.")
            if was is not None and self.library.content(pack_id) not in (was, pack.text):
                raise OutdatedError(f"{item.name} has been changed somewhere else since it was opened here.")
            self.library.change(
                pack_id, revision=item.revision, name=pack.name, content=pack.text, summary=summary, details=in_force
            )
            self.library.restore(pack_id)
            return self.library.item(pack_id)

    def enforce(self, pack_id: str, in_force: bool) -> None:
        self.library.change(self.library.item(pack_id, "pack").id, details={"in_force": in_force})

    def enforce_balanced(self, rules: str, in_force: bool) -> None:
        """The game's own pack of measured prices is kept like any other, from the first time that it is wanted."""
        pack = balanced_pack(rules)
        pack_id = f"{_BALANCED}{pack.rules}"
        self.library.add(
            "pack",
            pack.rules,
            pack.name,
            pack.text,
            summary=contents(pack),
            details={"in_force": False},
            item_id=pack_id,
        )
        if in_force:
            self.library.restore(pack_id)
        self.enforce(pack_id, in_force)


def _called(pack: Pack, name: str) -> Pack:
    return pack if name == pack.name else replace(pack, name=name, text=renamed(pack.text, name))
