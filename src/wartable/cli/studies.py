"""`wartable simulate`, `compare` and `price`: many battles between bots."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.analysis.comparison import Comparing
from wartable.analysis.pricing import Pricing, RulePricing
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import Findings, Study, match_of
from wartable.analysis.workers import every_core
from wartable.cli import arguments as given
from wartable.cli import terminal
from wartable.cli.arguments import ArmySource, Books, Bots, Deployment, Json, Options, Packs, Report, Scenario, Seed
from wartable.errors import SaveError, SetupError
from wartable.packs import load_pack
from wartable.reports import sheets, spreadsheets
from wartable.reports.sheet_parts import Bar, Sheet

Battles = Annotated[int, typer.Option("--battles", "-n", help="How many to fight.")]
Jobs = Annotated[int | None, typer.Option(help="How many processes fight. By default, one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on the Dask scheduler there.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each battle.")]


def simulate(
    red: ArmySource,
    blue: given.FoeSource,
    battles: Battles = 200,
    scenario: Scenario = None,
    deployment: Deployment = None,
    bots: Bots = "tactician",
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    csv: Csv = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    books: Books = None,
    refit: given.Refit = False,
    as_json: Json = False,
) -> None:
    """Fight many battles, and say who wins and why. `wartable battle --seed S --number N` opens any one of them."""
    given.spare([red, blue, *(books or ()), *(packs or ())], csv, report)
    armies = given.two_armies(red, blue, packs, books)
    match = match_of(*armies, given.bots_from(bots), scenario, given.options_from(options), seed, deployment)
    run_study(Simulating(match, battles, refit), jobs, cluster, csv, spreadsheets.TRIALS, report, as_json)


def compare(
    red: ArmySource,
    blue: given.FoeSource,
    vary: Annotated[str | None, typer.Option(metavar="OPTION=A,B", help="Two values of an option.")] = None,
    vary_pack: Annotated[Path | None, typer.Option(metavar="FILE", help="Without this pack, and with it.")] = None,
    battles: Battles = 200,
    scenario: Scenario = None,
    deployment: Deployment = None,
    bots: Bots = "tactician",
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    csv: Csv = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    books: Books = None,
    refit: given.Refit = True,
    as_json: Json = False,
) -> None:
    """Fight the same battles with an option or a rule pack changed, and say what difference it makes."""
    if (vary is None) == (vary_pack is None):
        raise SetupError("Give either --vary OPTION=A,B or --vary-pack FILE.")
    packs = [*(packs or ()), *filter(None, [vary_pack])]
    given.spare([red, blue, *(books or ()), *packs], csv, report)
    armies = given.two_armies(red, blue, packs, books)
    match = match_of(*armies, given.bots_from(bots), scenario, given.options_from(options), seed, deployment)
    if vary_pack:
        study = Comparing.pack(match, load_pack(vary_pack, match.red.rules), battles, refit)
    else:
        name, _, listed = (vary or "").partition("=")
        if len(values := [value.strip() for value in listed.split(",")]) != 2:
            raise SetupError(f"--vary {vary}: write it as OPTION=A,B, with two values.")
        study = Comparing.option(match, name.strip(), (values[0], values[1]), battles, refit)
    run_study(study, jobs, cluster, csv, spreadsheets.PAIRS, report, as_json)


def price(
    red: ArmySource,
    blue: given.FoeSource,
    unit: Annotated[str | None, typer.Option(metavar="NAME", help="A unit of the RED army.")] = None,
    rule: Annotated[str | None, typer.Option(metavar="NAME", help="A rule or a spell that RED's units have.")] = None,
    battles: Battles = 1000,
    scenario: Scenario = None,
    deployment: Deployment = None,
    bots: Bots = "tactician",
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    csv: Csv = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    books: Books = None,
    as_json: Json = False,
) -> None:
    """Find the points at which a unit, or a special rule, breaks even in its army."""
    if (unit is None) == (rule is None):
        raise SetupError("Give either --unit NAME or --rule NAME.")
    given.spare([red, blue, *(books or ()), *(packs or ())], csv, report)
    armies = given.two_armies(red, blue, packs, books)
    match = match_of(*armies, given.bots_from(bots), scenario, given.options_from(options), seed, deployment)
    study = RulePricing(match, rule, battles) if rule else Pricing(match, unit or "", battles)
    run_study(study, jobs, cluster, csv, spreadsheets.PRICING_TRIALS, report, as_json)


def run_study(
    study: Study[Any, Findings],
    jobs: int | None,
    cluster: str | None,
    csv: Path | None,
    columns: Sequence[str],
    report: Path | None,
    as_json: bool,
) -> Findings:
    jobs = every_core() if jobs is None else jobs
    if report:
        given.check_writable(report)
    cautions = study.cautions
    for caution in cautions:
        terminal.notice(caution)
    for refit in study.refits:
        terminal.notice(f"{refit}.")
    if isinstance(study, Comparing) and study.needs_rehearsal:
        for caution in study.rehearse():
            terminal.notice(caution)
    with _rows(csv, columns, study.match.seed) as write, terminal.progress("Fighting", study.asked) as advance:
        found = study.run(jobs, cluster, lambda outcome: (write(outcome), advance()))
    sheet = sheets.sheet(found)
    if as_json:
        terminal.show_json(found)
    else:
        _show(sheet)
    for warning in sheet.warnings:
        if warning not in cautions:
            terminal.notice(warning, "red")
    if found.battles + found.crashed < found.asked:
        terminal.notice("Stopped early. These are the results so far.")
    if report:
        given.write_text(sheets.as_html(found), report)
    return found


@contextmanager
def _rows(path: Path | None, columns: Sequence[str], seed: int) -> Iterator[Callable[[Any], None]]:
    if path is None:
        yield lambda _: None
        return
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            yield spreadsheets.Spreadsheet(file, columns, seed).add
    except OSError as error:
        raise SaveError(f"{path}: it cannot be written ({error.strerror}).") from None


def _drawn(bar: Bar, span: float) -> terminal.Bar:
    return terminal.Bar(max(0, bar.size.value) / span, None if bar.mark is None else bar.mark / span)


def _show(sheet: Sheet) -> None:
    for grid in reversed(sheet.grids):
        terminal.show(terminal.table(grid.headings, grid.rows, grid.title), *filter(None, [grid.note]))
    for chart in sheet.charts:
        rows = (((bar.label, bar.text), _drawn(bar, chart.span)) for bar in chart.bars)
        terminal.show(terminal.chart([chart.title, ""], rows), *filter(None, [chart.note]))
    for passage in (*sheet.passages, *sheet.answers):
        terminal.show(terminal.plain(passage.title, "bold"), *(f"- {line}" for line in passage.lines), "")
    terminal.show(*sheet.notes, sheet.terms, "", terminal.plain(sheet.verdict, "bold"))
    if sheet.to_copy:
        terminal.show_unwrapped(f"To use this price, copy it into a rule pack:\n{sheet.to_copy}")
