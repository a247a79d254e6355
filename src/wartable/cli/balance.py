"""`wartable balance`: a fair price for everything in a game."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from platformdirs import user_cache_path

from wartable.analysis.balancing import USUAL_BATTLES, Balancing, Scope
from wartable.armies.loading import file_content
from wartable.cli import arguments as given
from wartable.cli import terminal
from wartable.cli.arguments import Deployment, Json, Options, Packs, Report, Scenario, Seed
from wartable.cli.studies import Cluster, Csv, Jobs, run_study
from wartable.reports import spreadsheets


def balance(
    rule_set: Annotated[str, typer.Argument(metavar="SET")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PACK.toml", help="Write the new prices as a rule pack.")
    ] = None,
    book: Annotated[Path | None, typer.Option(metavar="FILE", help="Price the units of this army book.")] = None,
    suspects: Annotated[
        list[str] | None,
        typer.Option("--suspect", metavar="ARMY", help="A list whose main unit may be too cheap. Repeatable."),
    ] = None,
    battles: Annotated[int, typer.Option("--battles", "-n", help="How many to fight in all.")] = USUAL_BATTLES,
    points: Annotated[int | None, typer.Option(help="Of each army. By default, 60% of the usual size.")] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the battles here, and go on from any that it has.")
    ] = None,
    scenario: Scenario = None,
    deployment: Deployment = None,
    bots: Annotated[str, typer.Option(metavar="BOT", help="It plays both sides.")] = "tactician",
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    csv: Csv = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Price every troop type, rule, spell and statistic at once, and find the builds that abuse the prices.

    If it is stopped, the same command goes on from where it was.
    """
    books = [book] if book else []
    given.spare([*books, *(packs or ()), *(suspects or ())], output, keep, csv, report)
    if output:
        given.check_writable(output)
    chosen = tuple(sorted(given.options_from(options).items()))
    content = (book.name, file_content(book)) if book else None
    scope = Scope(rule_set, tuple(given.packs_from(packs, rule_set)), chosen, content)
    file = keep or _scratch_file(scope, suspects, battles, points, scenario, deployment, bots, seed)
    study = Balancing(
        scope,
        battles,
        points=points,
        bots=given.bots_from(bots),
        scenario=scenario,
        deployment=deployment,
        seed=seed,
        suspects=given.armies_from(suspects, packs, books) if suspects else (),
        keep=file,
    )
    if study.is_resumed:
        terminal.notice(f"Going on from the battles in {file}.", "dim")
    found = run_study(study, jobs, cluster, csv, spreadsheets.FIGHTS, report, as_json)
    if output and found.pack:
        given.write_text(found.pack, output)
    elif output:
        terminal.notice(f"Nothing could be priced, so {output} was not written.")
    if file and found.battles + found.crashed < found.asked:
        terminal.notice("The same command goes on from here.")
    elif file and not keep:
        file.unlink(missing_ok=True)


def _scratch_file(*settings: object) -> Path | None:
    """Where the battles of a command wait until it has finished. None if there is nowhere to put them."""
    with suppress(OSError):
        folder = user_cache_path("wartable", appauthor=False, ensure_exists=True)
        return folder / f"balance-{hashlib.sha256(msgspec.json.encode(settings)).hexdigest()[:16]}.jsonl"
    return None
