"""The player's own armies and rule packs, kept as the text of their files."""

import hashlib
import textwrap
import threading
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable.armies.writing import as_toml
from wartable.engine.army import Army, Pack, distinct
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, PackError
from wartable.files.decoding import one_line
from wartable.files.toml_text import renamed
from wartable.packs import read_pack, rules_under, with_packs
from wartable.packs.notices import contents, stem
from wartable.packs.reading import balanced_pack
from wartable.web.books import Books
from wartable.web.database import NotHereError
from wartable.web.library import File, Item, Library, OutdatedError, Section
from wartable.web.missions import Missions

_TRIAL = "trial-"
_MOST_TRIALS = 32
_BALANCED = "balanced-"

_read_pack = lru_cache(maxsize=64)(read_pack)


class KeptArmy(NamedTuple):
    id: str
    name: str
    points: int | None
    from_book: bool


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


class _Files(Section):
    """Things whose content is a TOML file that states their name."""

    def file(self, item: Item) -> File:
        return File(f"{item.name}.toml", self.library.content(item.id).encode(), "application/toml")

    def rename(self, item: Item, name: str) -> Item:
        name = _usable(name, item)
        text = renamed(self.library.content(item.id), name)
        return self.library.change(item.id, revision=item.revision, name=name, content=text)

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        name = _usable(name, item)
        text = renamed(self.library.content(item.id), name)
        details = self._details_of_a_copy(item)
        return self.library.add(
            self.kind, item.rules, name, text, summary=item.summary, details=details, item_id=item_id
        )

    def _details_of_a_copy(self, item: Item) -> dict[str, object]:
        return item.details


class Armies(_Files):
    """An army's details hold its `points`, and whether it is all `from_book`, and so is edited by its choices."""

    kind = "army"

    def link(self, item: Item) -> str:
        page = "books" if item.details.get("from_book") else "armies"
        return f"/{page}?rules={item.rules}&army={item.id}"


class HouseRules(_Files):
    """A pack's details say whether it is `in_force`. Those kept later win."""

    kind = "pack"

    def link(self, item: Item) -> str:
        return f"/packs?rules={item.rules}&pack={item.id}"

    def _details_of_a_copy(self, item: Item) -> dict[str, object]:
        return {"in_force": False}


class Shelf:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._trials: dict[str, tuple[str, str]] = {}
        self._keeping = threading.Lock()
        self.missions = Missions(library)
        self.books = Books(library)
        self.sections = Armies(library), HouseRules(library), self.books, self.missions

    def armies(self, rules: str) -> list[KeptArmy]:
        return [
            KeptArmy(item.id, item.name, item.details.get("points"), bool(item.details.get("from_book")))
            for item in self._library.find("army", rules)
        ]

    def army_file(self, army_id: str) -> tuple[str, str]:
        """Its rule set, and its text."""
        if trial := self._trials.get(army_id):
            return trial
        if army_id.startswith(_TRIAL):
            raise NotHereError("That army was only being tried out. It is still on the Armies page.")
        item = self._library.item(army_id, "army")
        if item.deleted:
            raise NotHereError("That army has been deleted. The library can bring it back.")
        return item.rules, self._library.content(army_id)

    def revision(self, army_id: str) -> int | None:
        return None if army_id.startswith(_TRIAL) else self._library.item(army_id, "army").revision

    def keep_army(self, army: Army, army_id: str | None = None, revision: int | None = None) -> str:
        """With an id, it takes the place of that army, unless that has changed since the `revision` given."""
        text = as_toml(army)
        with suppress(ArmyError):  # It may not stand at all without a pack's troop types.
            army = with_packs(army, ())
        from_book = bool(army.books) and all(unit.bought or not unit.points for unit in army.units)
        details = {"points": army.points, "from_book": from_book}
        summary = _summary(army)
        with self._keeping:
            if army_id is None and (twin := self._twin(army.rules, text)):
                return twin.id
            item = self._library.add(
                "army", army.rules, army.name, text, summary=summary, details=details, item_id=army_id
            )
            if item.rules != army.rules:
                raise ArmyError(f"{item.name} is for {item.rules}, so an army for {army.rules} cannot take its place.")
            if self._library.content(item.id) != text:
                self._library.change(
                    item.id, revision=revision, name=army.name, content=text, summary=summary, details=details
                )
            self._library.restore(item.id)
        return item.id

    def try_army(self, army: Army) -> str:
        """An id that serves as a kept army's does, for a while. Nothing is stored."""
        text = as_toml(army)
        army_id = _TRIAL + hashlib.sha256(text.encode()).hexdigest()[:16]
        with self._keeping:
            self._trials.pop(army_id, None)
            self._trials[army_id] = army.rules, text
            if len(self._trials) > _MOST_TRIALS:
                del self._trials[next(iter(self._trials))]
        return army_id

    def discard_army(self, army_id: str) -> None:
        self._library.delete(army_id)

    def packs(self, rules: str) -> list[KeptPack]:
        items = sorted(self._library.find("pack", rules), key=lambda item: item.created)
        return [
            KeptPack(i.id, i.name, bool(i.details["in_force"]), self._library.content(i.id), i.summary) for i in items
        ]

    def in_force(self, rules: str) -> list[Pack]:
        return [kept.pack for kept in self.packs(rules) if kept.in_force]

    def is_balanced(self, rules: str) -> bool:
        return any(kept.in_force and kept.id.startswith(_BALANCED) for kept in self.packs(rules))

    def ruleset(self, rules: str, edition: str = "") -> RuleSet:
        return rules_under(rules, self.in_force(rules), edition)

    def keep_pack(self, pack: Pack, pack_id: str | None = None, was: str | None = None) -> Item:
        """It is put in force, unless it clashes with the others.

        Only with an id does it take another's place, and then only if that one's text is still what it `was`.
        """
        with self._keeping:
            others = [kept for kept in self.packs(pack.rules) if kept.id != pack_id]
            twin = next((kept for kept in others if kept.text == _called(pack, kept.name).text), None)
            if twin and not pack_id and stem(twin.name) == stem(pack.name):
                others.remove(twin)
                pack_id = twin.id
            pack = _called(pack, distinct([*(kept.name for kept in others), pack.name])[-1])
            rules_under(pack.rules, [*(kept.pack for kept in others if kept.in_force), pack])
            in_force = {"in_force": True}
            summary = contents(pack)
            if pack_id is None:
                return self._library.add("pack", pack.rules, pack.name, pack.text, summary=summary, details=in_force)
            item = self._library.item(pack_id, "pack")
            if item.rules != pack.rules:
                raise PackError(f"{item.name} is for {item.rules}, so a pack for {pack.rules} cannot take its place.")
            if was is not None and self._library.content(pack_id) not in (was, pack.text):
                raise OutdatedError(f"{item.name} has been changed somewhere else since it was opened here.")
            self._library.change(
                pack_id, revision=item.revision, name=pack.name, content=pack.text, summary=summary, details=in_force
            )
            self._library.restore(pack_id)
            return self._library.item(pack_id)

    def enforce_pack(self, pack_id: str, in_force: bool) -> None:
        self._library.change(self._library.item(pack_id, "pack").id, details={"in_force": in_force})

    def enforce_balanced(self, rules: str, in_force: bool) -> None:
        """The game's own pack of measured prices is kept like any other, from the first time that it is wanted."""
        pack = balanced_pack(rules)
        pack_id = f"{_BALANCED}{pack.rules}"
        self._library.add(
            "pack",
            pack.rules,
            pack.name,
            pack.text,
            summary=contents(pack),
            details={"in_force": False},
            item_id=pack_id,
        )
        if in_force:
            self._library.restore(pack_id)
        self.enforce_pack(pack_id, in_force)

    def discard_pack(self, pack_id: str) -> None:
        self._library.delete(pack_id)

    def _twin(self, rules: str, text: str) -> Item | None:
        return next(
            (item for item in self._library.find("army", rules) if self._library.content(item.id) == text), None
        )


def _called(pack: Pack, name: str) -> Pack:
    return pack if name == pack.name else replace(pack, name=name, text=renamed(pack.text, name))


def _usable(name: str, item: Item) -> str:
    return one_line(name)[:200] or item.name


def _summary(army: Army) -> str:
    size = f"{army.models} {'model' if army.models == 1 else 'models'}"
    if army.points is not None:
        size = f"{army.points} points, {size}"
    return textwrap.shorten(f"{size}: {', '.join(unit.name for unit in army.units)}", 300, placeholder="…")
