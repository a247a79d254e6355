"""Missions that the player has written and kept."""

import textwrap

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import SetupError
from wartable.geometry.lengths import INCH
from wartable.packs.own_missions import OwnMission, read_mission, retitled
from wartable.web.library import Item
from wartable.web.toml_files import TomlFiles

_KEPT = "kept:"


def is_kept(name: str | None) -> bool:
    """Whether a request's scenario is a mission in the library."""
    return name is not None and name.startswith(_KEPT)


class Missions(TomlFiles):
    """A mission's content is the text of its pack. Its details say whether it has `fixed` terrain."""

    kind = "mission"

    def link(self, item: Item) -> str:
        return f"/missions?rules={item.rules}&mission={item.id}"

    def _renamed(self, text: str, name: str) -> str:
        return retitled(text, name)

    def all(self, rules: str) -> list[Item]:
        return sorted(self.library.find(self.kind, rules), key=lambda item: item.name.casefold())

    def scenario(self, ruleset: RuleSet, name: str | None) -> Scenario:
        """The scenario of that name: one of the game's own, or a kept mission."""
        if name is None or not is_kept(name):
            return ruleset.scenario(name)
        item = self.library.present(name.removeprefix(_KEPT), self.kind)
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
