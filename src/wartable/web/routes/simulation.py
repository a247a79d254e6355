"""The routes of many battles: a simulation, a comparison, a price or a gauntlet."""

import threading
from functools import partial
from typing import Annotated, Any

from litestar import MediaType, Request, Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Redirect
from markupsafe import Markup
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.analysis.comparison import Comparing
from wartable.analysis.gauntlet import RunningGauntlet, check_field
from wartable.analysis.studies import USUAL_BOTS, match_of
from wartable.analysis.terms import ResultTerms
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import SetupError
from wartable.packs import ruleset_of
from wartable.packs.own_missions import read_mission
from wartable.reports import sheets
from wartable.rulesets import find_ruleset
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.cancelling import PROCESSES, while_connected
from wartable.web.database import NotHereError
from wartable.web.guard import Guard
from wartable.web.missions import is_kept
from wartable.web.pages import render
from wartable.web.plans import FrozenArmy, Plan
from wartable.web.routes.downloads import attachment
from wartable.web.routes.starting import Created
from wartable.web.runs import UNFINISHED, Runs, State
from wartable.web.shelf import Shelf
from wartable.web.store import Store

DrawnId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,32}\Z")]


class NewGauntlet(Struct, forbid_unknown_fields=True):
    """`missions` are scenarios' names. An `other` version of RED fights the same battles."""

    more_foes: list[ArmySource] = []
    missions: tuple[str, ...] = ()
    other: ArmySource | None = None

    def added_to(self, plan: Plan, shelf: Shelf) -> Plan:
        check_field(1 + len(self.more_foes))
        more = (FrozenArmy.of(foe.army(f"Foe {number}", shelf)) for number, foe in enumerate(self.more_foes, 2))
        other = FrozenArmy.of(self.other.army("The other version", shelf)) if self.other else None
        return replace(plan, foes=(plan.blue, *more), missions=self.missions, other=other)


class NewRun(Struct, forbid_unknown_fields=True):
    """It compares, given an option to `vary` and its two values or a kept pack's id; it prices, given a `unit`.

    Given a `gauntlet`, RED fights so many `battles` against BLUE and against each of its `more_foes`.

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
    gauntlet: NewGauntlet | None = None
    id: DrawnId | None = None
    deployment: str | None = None
    mission: Annotated[str | None, Meta(description="The text of a mission's pack, in place of a scenario.")] = None
    refit: Annotated[bool, Meta(description="Refit an army to its limit if its prices are changed.")] = True

    def plan(self, shelf: Shelf) -> Plan:
        red = self.red.army("Red's list", shelf)
        blue = self.blue.army("Blue's list", shelf)
        pack = None
        if self.vary_pack is not None and not self.vary:
            pack = next((kept.pack for kept in shelf.packs(red.rules) if kept.id == self.vary_pack), None)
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
            refit=self.refit,
        )
        return self.gauntlet.added_to(plan, shelf) if self.gauntlet else plan

    def _scenario(self, ruleset: RuleSet, shelf: Shelf) -> str | Scenario | None:
        """A player's mission goes whole, so that the run outlives any change to it."""
        if self.mission is not None:
            return read_mission(self.mission, ruleset.name).scenario
        return shelf.missions.scenario(ruleset, self.scenario) if is_kept(self.scenario) else self.scenario


class Cautions(Struct):
    cautions: tuple[str, ...]


class ListedRun(Struct):
    id: str
    name: str
    summary: str
    created: float
    state: State


class Started(Struct):
    id: str


class Progress(Struct):
    """`sheet` is the findings so far, as a piece of HTML."""

    done: int
    asked: int
    finished: bool
    error: str
    sheet: str
    is_comparison: bool
    is_gauntlet: bool
    name: str
    state: State
    terms: ResultTerms


class Opening(Struct):
    """In a comparison, `second` opens the battle with the change. With an `id`, a request sent twice opens one."""

    number: Annotated[int, Meta(ge=1)]
    second: bool = False
    id: DrawnId | None = None


@post("/", sync_to_thread=True, request_max_body_size=2 * LARGEST_UPLOAD)
def start_run(data: JSONBody[NewRun], shelf: NamedDependency[Shelf], runs: NamedDependency[Runs]) -> Started:
    """Start a run, once those before it have ended."""
    return Started(runs.start(data.plan(shelf), data.id))


@post("/check", status_code=200, request_max_body_size=2 * LARGEST_UPLOAD)
async def check_run(request: Request[Any, Any, Any], data: JSONBody[NewRun], shelf: NamedDependency[Shelf]) -> Cautions:
    """Say if a comparison cannot show anything, or if it leaves an army illegal. Nothing is kept.

    A few battles may be fought to find out. Closing the connection cancels them.
    """
    return await while_connected(request, partial(_check, data, shelf))


def _check(data: NewRun, shelf: Shelf, cancelled: threading.Event) -> Cautions:
    study = data.plan(shelf).study()
    if isinstance(study, Comparing) and study.needs_rehearsal:
        return Cautions((*PROCESSES.call(study.rehearse, cancelled), *study.cautions))
    return Cautions(study.cautions)


@get("/", sync_to_thread=True)
def list_runs(runs: NamedDependency[Runs], rules: FromQuery[str | None] = None) -> list[ListedRun]:
    """The runs that are kept, the newest first."""
    items = sorted(runs.library.find("run", rules), key=lambda item: -item.created)
    return [ListedRun(item.id, item.name, item.summary, item.created, runs.state(item)) for item in items]


@get("/{run:str}", sync_to_thread=True)
def progress(run: FromPath[str], runs: NamedDependency[Runs]) -> Progress:
    """How far a run has come, and what it shows so far."""
    kept = runs.find(run)
    found = kept.found
    return Progress(
        done=found.battles + found.crashed,
        asked=found.asked,
        finished=kept.state not in UNFINISHED,
        error=kept.error,
        sheet=sheets.as_html(found, whole_page=False),
        is_comparison=kept.plan.compares,
        is_gauntlet=bool(kept.plan.foes),
        name=runs.library.item(run).name,
        state=kept.state,
        terms=found.terms,
    )


@post("/{run:str}/stop", status_code=204, sync_to_thread=True)
def stop_run(run: FromPath[str], runs: NamedDependency[Runs]) -> None:
    """Stop a run. Its results so far are kept."""
    runs.find(run)
    runs.cancel(run)


@get("/{run:str}/report", sync_to_thread=True)
def run_report(run: FromPath[str], runs: NamedDependency[Runs]) -> Response[bytes]:
    """The findings, as one HTML file."""
    return attachment(sheets.as_html(runs.find(run).found), "findings", "html")


@get("/{run:str}/csv", sync_to_thread=True)
def run_csv(run: FromPath[str], runs: NamedDependency[Runs]) -> Response[bytes]:
    """A row for each battle."""
    return attachment(runs.find(run).csv, "battles", "csv")


@post("/{run:str}/battles", sync_to_thread=True)
def open_battle(
    run: FromPath[str], data: JSONBody[Opening], runs: NamedDependency[Runs], store: NamedDependency[Store]
) -> Created:
    """Open one of a run's battles as a replay."""
    study = runs.find(run).plan.study()
    if data.number > study.asked:
        raise SetupError(f"This run has {study.asked} battles.")
    if isinstance(study, RunningGauntlet):
        match, number = study.schedule.fixture(data.number, -1 if data.second else 0)
        return Created(store.add(match.battle(number), battle_id=data.id))
    match = study.second if data.second and isinstance(study, Comparing) else study.match_in(data.number)
    return Created(store.add(match.battle(data.number), battle_id=data.id))


@get("/{run:str}", sync_to_thread=True)
def run_page(
    request: Request[Any, Any, Any], run: FromPath[str], runs: NamedDependency[Runs], guard: NamedDependency[Guard]
) -> Response[Any]:
    kept = runs.find(run)
    rules = kept.plan.red.rules
    if guard.is_host(request):
        return Redirect(f"/simulate?rules={rules}#{run}")
    page = render(
        "shared_run.html",
        ruleset=find_ruleset(rules),
        id=run,
        name=runs.library.item(run).name,
        unfinished=kept.state in UNFINISHED,
        sheet=Markup(sheets.as_html(kept.found, whole_page=False)),
    )
    return Response(page, media_type=MediaType.HTML)


_FILES = (run_report, run_csv)
_API = Router(
    "/api/runs",
    tags=["Simulation"],
    route_handlers=[start_run, check_run, list_runs, progress, stop_run, open_battle, *_FILES],
)
_LINKS = Router("/runs", include_in_schema=False, route_handlers=[run_page, *_FILES])
ROUTER = Router("/", route_handlers=[_API, _LINKS])
