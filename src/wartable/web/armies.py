"""Armies that the player has kept, as the text of their files."""

import hashlib
import textwrap
from contextlib import suppress
from typing import NamedTuple

from wartable.armies.writing import as_toml
from wartable.engine.army import Army
from wartable.engine.words import counted
from wartable.errors import ArmyError
from wartable.packs import with_packs
from wartable.web.database import NotHereError
from wartable.web.library import Item, Library
from wartable.web.toml_files import TomlFiles

_TRIAL = "trial-"
_MOST_TRIALS = 32


class KeptArmy(NamedTuple):
    id: str
    name: str
    points: int | None
    from_book: bool


class Armies(TomlFiles):
    """An army's details hold its `points`, and whether it is all `from_book`, and so is edited by its choices."""

    kind = "army"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._trials: dict[str, tuple[str, str]] = {}

    def link(self, item: Item) -> str:
        page = "books" if item.details.get("from_book") else "armies"
        return f"/{page}?rules={item.rules}&army={item.id}"

    def all(self, rules: str) -> list[KeptArmy]:
        return [
            KeptArmy(item.id, item.name, item.details.get("points"), bool(item.details.get("from_book")))
            for item in self.library.find("army", rules)
        ]

    def rules_and_text(self, army_id: str) -> tuple[str, str]:
        if trial := self._trials.get(army_id):
            return trial
        if army_id.startswith(_TRIAL):
            raise NotHereError("That army was only being tried out. It is still on the Armies page.")
        return self.library.present(army_id, "army").rules, self.library.content(army_id)

    def revision(self, army_id: str) -> int | None:
        return None if army_id.startswith(_TRIAL) else self.library.item(army_id, "army").revision

    def keep(self, army: Army, army_id: str | None = None, revision: int | None = None) -> str:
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
            item = self.library.add(
                "army", army.rules, army.name, text, summary=summary, details=details, item_id=army_id
            )
            if item.rules != army.rules:
                raise ArmyError(f"{item.name} is for {item.rules}, so an army for {army.rules} cannot take its place.")
            if self.library.content(item.id) != text:
                self.library.change(
                    item.id, revision=revision, name=army.name, content=text, summary=summary, details=details
                )
            self.library.restore(item.id)
        return item.id

    def try_out(self, army: Army) -> str:
        """An id that serves as a kept army's does, for a while. Nothing is stored."""
        text = as_toml(army)
        army_id = _TRIAL + hashlib.sha256(text.encode()).hexdigest()[:16]
        with self._keeping:
            self._trials.pop(army_id, None)
            self._trials[army_id] = army.rules, text
            if len(self._trials) > _MOST_TRIALS:
                del self._trials[next(iter(self._trials))]
        return army_id

    def _twin(self, rules: str, text: str) -> Item | None:
        return next((item for item in self.library.find("army", rules) if self.library.content(item.id) == text), None)


def _summary(army: Army) -> str:
    size = counted(army.models, "model")
    if army.points is not None:
        size = f"{army.points} points, {size}"
    return textwrap.shorten(f"{size}: {', '.join(unit.name for unit in army.units)}", 300, placeholder="…")
