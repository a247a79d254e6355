"""All that a run is made from, in a form that can be kept. Its armies carry their packs."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from wartable.analysis.balancing import Balance, Balancing, Scope
from wartable.analysis.comparison import Comparing, Comparison
from wartable.analysis.gauntlet import Gauntlet, RunningGauntlet, field_name
from wartable.analysis.improving import Improvement, Improving
from wartable.analysis.pricing import Price, Pricing, RulePricing
from wartable.analysis.simulation import Simulating, Simulation
from wartable.analysis.studies import Counted, Study, match_of
from wartable.armies.books import open_book
from wartable.engine.army import Army, Pack
from wartable.engine.setup import Scenario
from wartable.reports import spreadsheets
from wartable.rulesets import find_ruleset


class FrozenArmy(Struct, frozen=True):
    """An army as it was when it was used. Only its rule set can read the `content`."""

    rules: str
    name: str
    content: str

    @classmethod
    def of(cls, army: Army) -> "FrozenArmy":
        return cls(army.rules, army.name, msgspec.json.encode(army).decode())

    def army(self) -> Army:
        return msgspec.json.decode(self.content, type=find_ruleset(self.rules).army_type)


class Plan(Struct, frozen=True, kw_only=True, tag="match"):
    """It compares, given an option to `vary` and its two values, or a `pack`; it prices, given a `unit` or a `rule`.

    Given `foes`, it is a gauntlet over the `missions`, which an `other` version of RED may run too. One that
    `improves` searches for a better RED against them instead, and may buy from one of the `books`, which are texts.
    """

    red: FrozenArmy
    blue: FrozenArmy
    battles: int
    bots: tuple[str, str]
    scenario: str | Scenario | None
    options: dict[str, str]
    seed: int
    vary: tuple[str, str, str] | None = None
    pack: Pack | None = None
    unit: str | None = None
    foes: tuple[FrozenArmy, ...] = ()
    missions: tuple[str | Scenario, ...] = ()
    other: FrozenArmy | None = None
    deployment: str | None = None
    refit: bool = False
    improves: bool = False
    books: tuple[str, ...] = ()
    rule: str | None = None

    @property
    def rules(self) -> str:
        return self.red.rules

    @property
    def resumes(self) -> bool:
        """Whether its battles are kept, so that it can go on from where it was."""
        return self.improves

    @property
    def compares(self) -> bool:
        return bool(self.vary or self.pack or self.other or self.improves)

    @property
    def tests_a_mission(self) -> bool:
        """Whether the two sides of a player's mission differ only in their roles."""
        return isinstance(self.scenario, Scenario) and self.red == self.blue and self.bots[0] == self.bots[1]

    @property
    def priced(self) -> str | None:
        return self.rule or self.unit

    @property
    def title(self) -> str:
        if self.improves:
            return f"Improving {self.red.name} against {field_name([foe.name for foe in self.foes])}"
        if self.foes:
            versions = f"{self.red.name} or {self.other.name}" if self.other else self.red.name
            return f"Gauntlet: {versions} against {field_name([foe.name for foe in self.foes])}"
        match = f"{self.red.name} against {self.blue.name}"
        if self.vary:
            name, first, second = self.vary
            return f"{name}, {first} or {second}: {match}"
        if self.pack:
            return f"Without and with {self.pack.name}: {match}"
        if self.priced:
            return f"The price of {self.priced}: {match}"
        return f"{self.scenario.title}: {match}" if isinstance(self.scenario, Scenario) else match

    @property
    def columns(self) -> Sequence[str]:
        if self.foes:
            return spreadsheets.SEARCH_TRIALS if self.improves else spreadsheets.GAUNTLET_TRIALS
        if self.compares:
            return spreadsheets.PAIRS
        return spreadsheets.PRICING_TRIALS if self.priced else spreadsheets.TRIALS

    def study(self, earlier: Sequence[Any] = ()) -> Study[Any, Any]:
        armies = self.red.army(), self.blue.army()
        match = match_of(*armies, self.bots, self.scenario, self.options, self.seed, self.deployment)
        if self.foes:
            foes = [foe.army() for foe in self.foes]
            if self.improves:
                books = [open_book(self.rules, text, "The army book") for text in self.books]
                return Improving(match, foes, self.battles, self.missions, books, self.refit, earlier)
            other = self.other.army() if self.other else None
            return RunningGauntlet(match, foes, self.battles, self.missions, other, self.refit)
        if self.vary:
            return Comparing.option(match, self.vary[0], self.vary[1:], self.battles, self.refit)
        if self.pack:
            return Comparing.pack(match, self.pack, self.battles, self.refit)
        if self.rule:
            return RulePricing(match, self.rule, self.battles)
        return Pricing(match, self.unit, self.battles) if self.unit else Simulating(match, self.battles, self.refit)

    def read_findings(self, text: str) -> Counted:
        if self.foes:
            return msgspec.json.decode(text, type=Improvement if self.improves else Gauntlet)
        kind: type[Counted] = Comparison if self.compares else Price if self.priced else Simulation
        return msgspec.json.decode(text, type=kind)


class BalancePlan(Struct, frozen=True, kw_only=True, tag="balance"):
    """A run that prices everything in its `scope`."""

    scope: Scope
    title: str
    battles: int
    points: int | None
    bot: str
    scenario: str | Scenario | None
    deployment: str | None
    seed: int
    suspects: tuple[FrozenArmy, ...]

    @property
    def rules(self) -> str:
        return self.scope.rules

    @property
    def resumes(self) -> bool:
        return True

    @property
    def columns(self) -> Sequence[str]:
        return spreadsheets.FIGHTS

    def study(self, earlier: Sequence[Any] = ()) -> Balancing:
        """The `earlier` battles are counted already."""
        study = Balancing(
            self.scope,
            self.battles,
            points=self.points,
            bots=(self.bot, self.bot),
            scenario=self.scenario,
            deployment=self.deployment,
            seed=self.seed,
            suspects=[suspect.army() for suspect in self.suspects],
        )
        for outcome in earlier:
            study.record(outcome)
        return study

    def read_findings(self, text: str) -> Counted:
        return msgspec.json.decode(text, type=Balance)
