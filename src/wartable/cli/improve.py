"""`wartable army improve`: a search for a better version of a list."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.analysis.improving import USUAL_BATTLES, Improving
from wartable.analysis.studies import match_of
from wartable.armies.books import open_book
from wartable.armies.loading import file_content
from wartable.cli import arguments as given
from wartable.cli.arguments import ArmySource, Bots, Deployment, Json, Options, Packs, Report, Seed
from wartable.cli.gauntlet import Foes, Generate, Missions, field_from, missions_from
from wartable.cli.studies import Cluster, Csv, Jobs, run_study
from wartable.reports import spreadsheets


def improve(
    army: ArmySource,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.toml", help="For the best list found.")],
    foes: Foes = None,
    generate: Generate = 0,
    books: Annotated[
        list[Path] | None,
        typer.Option("--book", metavar="FILE", help="The army book to buy from, or a saved foe's. Repeatable."),
    ] = None,
    battles: Annotated[
        int, typer.Option("--battles", "-n", help="How many to fight in all. A third of them check the result.")
    ] = USUAL_BATTLES,
    scenario: Missions = None,
    deployment: Deployment = None,
    bots: Bots = "tactician",
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    csv: Csv = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    refit: given.Refit = True,
    as_json: Json = False,
) -> None:
    """Search legal changes to a list, within its points, for one that does better against a field of foes."""
    field = field_from(foes, generate)
    given.spare([army, *field, *(books or ()), *(packs or ())], output, csv, report)
    given.check_writable(output)
    ours, *opponents = given.armies_from([army, *field], packs, books)
    opened = [open_book(ours.rules, file_content(book), str(book)) for book in books or ()]
    missions = missions_from(scenario)
    first = missions[0] if missions else None
    match = match_of(ours, opponents[0], given.bots_from(bots), first, given.options_from(options), seed, deployment)
    study = Improving(match, opponents, battles, missions, opened, refit)
    found = run_study(study, jobs, cluster, csv, spreadsheets.SEARCH_TRIALS, report, as_json)
    given.write_text(found.army, output)
