"""How a request asks for a run, and the plan that is made from it."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.analysis.balancing import USUAL_BATTLES as USUAL_BALANCE_BATTLES
from wartable.analysis.balancing import Scope
from wartable.analysis.gauntlet import check_field
from wartable.analysis.studies import USUAL_BOTS, match_of
from wartable.battles.battle import check_seed
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.packs import ruleset_of
from wartable.packs.own_missions import read_mission
from wartable.web.army_source import ArmySource
from wartable.web.database import NotHereError
from wartable.web.missions import is_kept
from wartable.web.plans import BalancePlan, FrozenArmy, Plan
from wartable.web.shelf import Shelf

MOST_SUSPECTS = 20
MOST_MISSIONS = 100

DrawnId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,32}\Z")]


class NewGauntlet(Struct, forbid_unknown_fields=True):
    """`missions` are scenarios' names, or "kept:ID". An `other` version of RED fights the same battles.

    To `improve` RED, the run's `battles` are for the whole search. It buys from the kept `book` of that id, or
    else from the one that RED was built from.
    """

    more_foes: list[ArmySource] = []
    missions: Annotated[tuple[str, ...], Meta(max_length=MOST_MISSIONS)] = ()
    other: ArmySource | None = None
    improve: bool = False
    book: str = ""

    def added_to(self, plan: Plan, shelf: Shelf) -> Plan:
        check_field(1 + len(self.more_foes))
        more = (FrozenArmy.of(foe.army(f"Foe {number}", shelf)) for number, foe in enumerate(self.more_foes, 2))
        other = FrozenArmy.of(self.other.army("The other version", shelf)) if self.other else None
        ruleset = shelf.ruleset(plan.rules)
        missions = tuple(shelf.missions.scenario(ruleset, name) if is_kept(name) else name for name in self.missions)
        plan = replace(plan, foes=(plan.blue, *more), missions=missions, other=other)
        if not self.improve:
            return plan
        own = [book.id for book in shelf.books.all(plan.rules) if book.title in plan.red.army().books]
        return replace(plan, improves=True, books=tuple(map(shelf.books.content, [self.book] if self.book else own)))


class NewRun(Struct, forbid_unknown_fields=True):
    """It compares, given an option to `vary` and its two values or a kept pack's id; it prices a `unit` or `rule`.

    Given a `gauntlet`, RED fights so many `battles` against BLUE and against each of its `more_foes`.

    To `refit` is to fit an army to its limit if its prices are changed. Unless the request says, only a run that
    compares or improves does so.

    A request with an `id` can be sent twice, and starts one run. The id is the key of its link, so draw it at random.
    """

    red: ArmySource
    blue: ArmySource
    battles: Annotated[int, Meta(ge=1, le=100_000)] = 200
    bots: tuple[str, str] = USUAL_BOTS
    scenario: str | None = None
    options: dict[str, str] = {}
    seed: int | None = None
    vary: tuple[str, str, str] | None = None
    vary_pack: str | None = None
    unit: str | None = None
    rule: str | None = None
    gauntlet: NewGauntlet | None = None
    id: DrawnId | None = None
    deployment: str | None = None
    mission: Annotated[str | None, Meta(description="The text of a mission's pack, in place of a scenario.")] = None
    refit: bool | None = None

    def plan(self, shelf: Shelf) -> Plan:
        red = self.red.army("Red's list", shelf)
        blue = self.blue.army("Blue's list", shelf)
        pack = None
        if self.vary_pack is not None and not self.vary:
            pack = next((kept.pack for kept in shelf.packs.all(red.rules) if kept.id == self.vary_pack), None)
            if pack is None:
                raise NotHereError("There is no such pack here. Add one on the House rules page.")
        scenario = self._scenario(ruleset_of(red), shelf)
        plan = Plan(
            red=FrozenArmy.of(red),
            blue=FrozenArmy.of(blue),
            battles=self.battles,
            bots=self.bots,
            scenario=scenario,
            deployment=self.deployment,
            options=self.options,
            seed=match_of(red, blue, self.bots, scenario, self.options, self.seed, self.deployment).seed,
            vary=self.vary,
            pack=pack,
            unit=self.unit,
            rule=self.rule,
            refit=self._refits(),
        )
        return self.gauntlet.added_to(plan, shelf) if self.gauntlet else plan

    def _refits(self) -> bool:
        if self.refit is not None:
            return self.refit
        return self.gauntlet.improve if self.gauntlet else bool(self.vary or self.vary_pack)

    def _scenario(self, ruleset: RuleSet, shelf: Shelf) -> str | Scenario | None:
        """A player's mission goes whole, so that the run outlives any change to it."""
        if self.mission is not None:
            return read_mission(self.mission, ruleset.name).scenario
        return shelf.missions.scenario(ruleset, self.scenario) if is_kept(self.scenario) else self.scenario


class NewBalance(Struct, forbid_unknown_fields=True):
    """Prices everything in a game under the packs in force, or the units of the kept `book` of that id.

    The main unit of each of the `suspects` is tried beside the builds that the search finds. The `id` is as in a run.
    """

    rules: str
    battles: Annotated[int, Meta(ge=1, le=100_000)] = USUAL_BALANCE_BATTLES
    points: int | None = None
    book: str = ""
    suspects: Annotated[list[ArmySource], Meta(max_length=MOST_SUSPECTS)] = []
    bot: str = USUAL_BOTS[0]
    scenario: str | None = None
    deployment: str | None = None
    options: dict[str, str] = {}
    seed: int | None = None
    id: DrawnId | None = None

    def plan(self, shelf: Shelf) -> BalancePlan:
        check_seed(self.seed)
        ruleset = shelf.ruleset(self.rules)
        book = (shelf.books.open(self.book).title.name, shelf.books.content(self.book).encode()) if self.book else None
        return BalancePlan(
            scope=Scope(
                ruleset.name, tuple(shelf.packs.in_force(ruleset.name)), tuple(sorted(self.options.items())), book
            ),
            title=f"Fair prices for {book[0] if book else ruleset.title}",
            battles=self.battles,
            points=self.points,
            bot=self.bot,
            scenario=shelf.missions.scenario(ruleset, self.scenario) if is_kept(self.scenario) else self.scenario,
            deployment=self.deployment,
            seed=secrets.randbelow(10**9) if self.seed is None else self.seed,
            suspects=tuple(FrozenArmy.of(suspect.army("A suspect", shelf)) for suspect in self.suspects),
        )
