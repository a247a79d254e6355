"""Missions that the player has written and kept."""

import textwrap
import threading

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import SetupError
from wartable.files.decoding import one_line
from wartable.geometry.lengths import INCH
from wartable.packs.own_missions import LONGEST_TITLE, OwnMission, read_mission, retitled
from wartable.web.database import NotHereError
from wartable.web.library import File, Item, Library, Section

_KEPT = "kept:"


def is_kept(name: str | None) -> bool:
    """Whether a request's scenario is a mission in the library."""
    return name is not None and name.startswith(_KEPT)


class Missions(Section):
    """A mission's content is the text of its pack. Its details say whether it has `fixed` terrain."""

    kind = "mission"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._keeping = threading.Lock()

    def link(self, item: Item) -> str:
        return f"/missions?rules={item.rules}&mission={item.id}"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.toml", self.library.content(item.id).encode(), "application/toml")

    def rename(self, item: Item, name: str) -> Item:
        name = one_line(name) or item.name
        text = retitled(self.library.content(item.id), name)
        return self.library.change(item.id, revision=item.revision, name=name, content=text)

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        name = name[-LONGEST_TITLE:]
        text = retitled(self.library.content(item.id), name)
        return self.library.add(
            self.kind, item.rules, name, text, summary=item.summary, details=item.details, item_id=item_id
        )

    def kept(self, rules: str) -> list[Item]:
        return sorted(self.library.find(self.kind, rules), key=lambda item: item.name.casefold())

    def item(self, mission_id: str) -> Item:
        item = self.library.item(mission_id, self.kind)
        if item.deleted:
            raise NotHereError(f"{item.name} has been deleted. The library can bring it back.")
        return item

    def scenario(self, ruleset: RuleSet, name: str | None) -> Scenario:
        """One of the set's own, or a kept one."""
        if name is None or not is_kept(name):
            return ruleset.scenario(name)
        item = self.item(name.removeprefix(_KEPT))
        return read_mission(self.library.content(item.id), ruleset.name, item.name).scenario

    def keep(self, mission: OwnMission, mission_id: str | None, revision: int) -> Item:
        """It takes the place of the mission with that id, unless that has changed since the `revision`."""
        scenario = mission.scenario
        name = scenario.title
        size = f"{scenario.table.width / INCH:g} by {scenario.table.depth / INCH:g} in"
        summary = textwrap.shorten(f"{size}. {scenario.text}", 300, placeholder="…")
        details = {"fixed": bool(scenario.pieces)}
        with self._keeping:
            item = self.library.add(
                self.kind, mission.rules, name, mission.text, summary=summary, details=details, item_id=mission_id
            )
            if item.rules != mission.rules:
                raise SetupError(f"{item.name} is for {item.rules}, so this mission cannot take its place.")
            if self.library.content(item.id) != mission.text:
                self.library.change(
                    item.id, revision=revision, name=name, content=mission.text, summary=summary, details=details
                )
            self.library.restore(item.id)
            return self.library.item(item.id)
