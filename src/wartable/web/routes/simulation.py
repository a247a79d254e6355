"""The routes of many battles: a simulation, a comparison, a price, a gauntlet, or a search."""

import threading
from functools import partial
from typing import Annotated, Any, Literal

from litestar import MediaType, Request, Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Redirect
from markupsafe import Markup
from msgspec import Meta, Struct

from wartable.analysis.balancing import Balance
from wartable.analysis.comparison import Comparing
from wartable.analysis.gauntlet import RunningGauntlet
from wartable.analysis.improving import Improvement, Improving
from wartable.analysis.studies import Counted
from wartable.analysis.terms import ResultTerms
from wartable.armies.loading import read_army
from wartable.engine.army import Army
from wartable.errors import SetupError
from wartable.files.toml_text import parse
from wartable.packs import read_pack
from wartable.reports import sheets
from wartable.rulesets import find_ruleset
from wartable.web.army_source import LARGEST_UPLOAD
from wartable.web.cancelling import PROCESSES, while_connected
from wartable.web.guard import Guard
from wartable.web.pages import render
from wartable.web.plans import BalancePlan, Plan
from wartable.web.routes.downloads import attachment
from wartable.web.routes.starting import Created
from wartable.web.run_requests import DrawnId, NewBalance, NewRun
from wartable.web.runs import UNFINISHED, Run, Runs, State
from wartable.web.shelf import Shelf
from wartable.web.store import Store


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
    """`sheet` is the findings so far, as a piece of HTML. A search has `made` an army or a pack, once it has one."""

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
    made: Literal["army", "pack"] | None
    is_improvement: bool
    can_go_on: bool


class KeptResult(Struct):
    """`link` is the page that opens it."""

    id: str
    name: str
    link: str


class Opening(Struct):
    """In a comparison, `second` opens the battle with the change. With an `id`, a request sent twice opens one."""

    number: Annotated[int, Meta(ge=1)]
    second: bool = False
    id: DrawnId | None = None


@post("/", sync_to_thread=True, request_max_body_size=2 * LARGEST_UPLOAD)
def start_run(data: JSONBody[NewRun], shelf: NamedDependency[Shelf], runs: NamedDependency[Runs]) -> Started:
    """Start a run, once those before it have ended."""
    return Started(runs.start(data.plan(shelf), data.id))


@post("/balance", sync_to_thread=True, request_max_body_size=2 * LARGEST_UPLOAD)
def start_balance(data: JSONBody[NewBalance], shelf: NamedDependency[Shelf], runs: NamedDependency[Runs]) -> Started:
    """Start a run that finds fair prices."""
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
        is_comparison=isinstance(kept.plan, Plan) and kept.plan.compares,
        is_gauntlet=isinstance(kept.plan, Plan) and bool(kept.plan.foes),
        name=runs.library.item(run).name,
        state=kept.state,
        terms=found.terms,
        made=_made(found),
        is_improvement=isinstance(found, Improvement),
        can_go_on=kept.can_go_on,
    )


def _made(found: Counted) -> Literal["army", "pack"] | None:
    if isinstance(found, Improvement) and found.changes:
        return "army"
    return "pack" if isinstance(found, Balance) and found.pack else None


def _file_of(kept: Run) -> str:
    found = kept.found
    if not _made(found):
        raise SetupError("This run has made no army and no price list.")
    assert isinstance(found, Improvement | Balance)
    return found.army if isinstance(found, Improvement) else found.pack


def _best_army(kept: Run) -> Army:
    """Under the packs that it was found under."""
    assert isinstance(kept.plan, Plan)
    return read_army(_file_of(kept), "The improved army", packs=kept.plan.red.army().packs)


@post("/{run:str}/stop", status_code=204, sync_to_thread=True)
def stop_run(run: FromPath[str], runs: NamedDependency[Runs]) -> None:
    """Stop a run. Its results so far are kept."""
    runs.find(run)
    runs.cancel(run)


@post("/{run:str}/go-on", status_code=204, sync_to_thread=True)
def go_on(run: FromPath[str], runs: NamedDependency[Runs]) -> None:
    """Have a search that was stopped go on from where it was."""
    runs.go_on(run)


@post("/{run:str}/keep", sync_to_thread=True)
def keep_result(run: FromPath[str], runs: NamedDependency[Runs], shelf: NamedDependency[Shelf]) -> KeptResult:
    """Keep the army that a search found, or put its prices in force as a pack. Sent twice, it is kept once."""
    kept = runs.find(run)
    if isinstance(kept.plan, BalancePlan):
        item = shelf.packs.keep(read_pack(_file_of(kept)))
    else:
        item = runs.library.item(shelf.armies.keep(_best_army(kept)))
    (section,) = (section for section in shelf.sections if section.kind == item.kind)
    return KeptResult(item.id, item.name, section.link(item))


@get("/{run:str}/result", sync_to_thread=True)
def run_result(run: FromPath[str], runs: NamedDependency[Runs]) -> Response[bytes]:
    """The army or the pack that a search made, as a file."""
    text = _file_of(runs.find(run))
    return attachment(text, str(parse(text)["name"]), "toml")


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
    kept = runs.find(run)
    found = kept.found
    study = kept.plan.study(kept.outcomes)
    if isinstance(study, Improving):
        assert isinstance(found, Improvement)
        if data.number > found.checked:
            raise SetupError(f"Only the battles of the check can be watched, and there are {found.checked}.")
        schedule = study.check_with(_best_army(kept) if found.changes else study.match.red)
        match, number = schedule.fixture(data.number, -1 if data.second else 0)
        return Created(store.add(match.battle(number), battle_id=data.id))
    if isinstance(kept.plan, BalancePlan) and data.number > study.battles + study.crashed:
        raise SetupError(f"This run has fought {study.battles + study.crashed} battles.")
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
    rules = kept.plan.rules
    if guard.is_host(request):
        return Redirect(f"/simulate?rules={rules}#{run}")
    page = render(
        "shared_run.html",
        ruleset=find_ruleset(rules),
        id=run,
        name=runs.library.item(run).name,
        made=_made(kept.found),
        unfinished=kept.state in UNFINISHED,
        sheet=Markup(sheets.as_html(kept.found, whole_page=False)),
    )
    return Response(page, media_type=MediaType.HTML)


_FILES = (run_report, run_csv, run_result)
_API = Router(
    "/api/runs",
    tags=["Simulation"],
    route_handlers=[
        start_run,
        start_balance,
        check_run,
        list_runs,
        progress,
        stop_run,
        go_on,
        keep_result,
        open_battle,
        *_FILES,
    ],
)
_LINKS = Router("/runs", include_in_schema=False, route_handlers=[run_page, *_FILES])
ROUTER = Router("/", route_handlers=[_API, _LINKS])
