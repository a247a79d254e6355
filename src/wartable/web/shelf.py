"""The parts of the library that a battle or a question is set up from: armies, packs, army books and missions."""

from wartable.engine.ruleset import RuleSet
from wartable.packs import rules_under
from wartable.web.armies import Armies
from wartable.web.books import Books
from wartable.web.library import Library
from wartable.web.missions import Missions
from wartable.web.packs import Packs


class Shelf:
    def __init__(self, library: Library) -> None:
        self.armies = Armies(library)
        self.packs = Packs(library)
        self.books = Books(library)
        self.missions = Missions(library)
        self.sections = self.armies, self.packs, self.books, self.missions

    def ruleset(self, rules: str, edition: str = "") -> RuleSet:
        """The game under the packs that are in force."""
        return rules_under(rules, self.packs.in_force(rules), edition)
