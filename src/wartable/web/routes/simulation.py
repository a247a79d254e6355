"""The routes of many battles: a simulation, a comparison or a price."""

from typing import Annotated

from litestar import Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from wartable.analysis.comparison import Comparing
from wartable.analysis.pricing import Pricing
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import USUAL_BOTS, match_of
from wartable.analysis.workers import every_core
from wartable.errors import SetupError
from wartable.reports import sheets, spreadsheets
from wartable.web.army_source import ArmySource
from wartable.web.database import NotHereError
from wartable.web.routes.downloads import attachment
from wartable.web.routes.starting import Created
from wartable.web.runs import Runs
from wartable.web.shelf import Shelf
from wartable.web.store import Store


class NewRun(Struct, forbid_unknown_fields=True):
    """It compares, given an option to `vary` and its two values or a kept pack's id; it prices, given a `unit`."""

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


class Opening(Struct):
    """In a comparison, `second` opens the battle with the change."""

    number: Annotated[int, Meta(ge=1)]
    second: bool = False


@post("/", sync_to_thread=True)
def start_run(data: JSONBody[NewRun], shelf: NamedDependency[Shelf], runs: NamedDependency[Runs]) -> Started:
    """Start a run, and stop any other."""
    armies = data.red.army("Red's list", shelf), data.blue.army("Blue's list", shelf)
    match, battles = match_of(*armies, data.bots, data.scenario, data.options, data.seed), data.battles
    if data.vary:
        comparing = Comparing.option(match, data.vary[0], data.vary[1:], battles)
    elif data.vary_pack is not None:
        pack = next((kept.pack for kept in shelf.packs(match.red.rules) if kept.id == data.vary_pack), None)
        if pack is None:
            raise NotHereError("There is no such pack here. Add one on the House rules page.")
        comparing = Comparing.pack(match, pack, battles)
    elif data.unit:
        return Started(runs.start(Pricing(match, data.unit, battles), spreadsheets.MUSTERS, every_core()))
    else:
        return Started(runs.start(Simulating(match, battles), spreadsheets.TRIALS, every_core()))
    return Started(runs.start(comparing, spreadsheets.PAIRS, every_core()))


@get("/{run:str}", sync_to_thread=True)
def progress(run: FromPath[str], runs: NamedDependency[Runs]) -> Progress:
    """How far a run has come, and what it shows so far."""
    going = runs.find(run)
    finished, found = going.finished, going.found
    sheet, paired = sheets.as_html(found, whole_page=False), isinstance(going.study, Comparing)
    return Progress(found.battles + found.crashed, found.asked, finished, going.error, sheet, paired)


@post("/{run:str}/stop", status_code=204, sync_to_thread=True)
def stop_run(run: FromPath[str], runs: NamedDependency[Runs]) -> None:
    """Stop a run. Its results so far are kept."""
    runs.find(run).stopping = True


@get("/{run:str}/report", sync_to_thread=True)
def run_report(run: FromPath[str], runs: NamedDependency[Runs]) -> Response[bytes]:
    """The findings, as one HTML file."""
    return attachment(sheets.as_html(runs.find(run).found), "findings", "html")


@get("/{run:str}/csv", sync_to_thread=True)
def run_csv(run: FromPath[str], runs: NamedDependency[Runs]) -> Response[bytes]:
    """A row for each battle."""
    return attachment(runs.find(run).csv.getvalue(), "battles", "csv")


@post("/{run:str}/battles", sync_to_thread=True)
def open_battle(
    run: FromPath[str], data: JSONBody[Opening], runs: NamedDependency[Runs], store: NamedDependency[Store]
) -> Created:
    """Open one of a run's battles as a replay."""
    study = runs.find(run).study
    if data.number > study.asked:
        raise SetupError(f"This run has {study.asked} battles.")
    match = study.second if data.second and isinstance(study, Comparing) else study.match_in(data.number)
    return Created(store.add(match.battle(data.number)))


ROUTER = Router(
    "/api/runs", tags=["Simulation"], route_handlers=[start_run, progress, stop_run, run_report, run_csv, open_battle]
)
