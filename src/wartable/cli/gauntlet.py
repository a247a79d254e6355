"""`wartable gauntlet`: one army against a field of foes."""

from typing import Annotated

import typer

from wartable.analysis.gauntlet import MOST_FOES, USUAL_MISSIONS, RunningGauntlet, check_field
from wartable.analysis.studies import match_of
from wartable.cli import arguments as given
from wartable.cli.arguments import ArmySource, Books, Bots, Deployment, Json, Options, Packs, Report, Seed
from wartable.cli.studies import Cluster, Csv, Jobs, run_study
from wartable.errors import SetupError
from wartable.reports import spreadsheets

Foes = Annotated[list[str] | None, typer.Argument(metavar="FOE...", help="More armies, or generated:SEED.")]
Generate = Annotated[
    int, typer.Option(min=0, max=MOST_FOES, metavar="N", help="Add the foes generated:1 to generated:N.")
]
Missions = Annotated[
    list[str] | None, typer.Option(help=f"A mission. Repeatable. By default, the game's first {USUAL_MISSIONS}.")
]


def field_from(foes: list[str] | None, generate: int) -> list[str]:
    field = [*(foes or ()), *(f"{given.GENERATED}:{number}" for number in range(1, generate + 1))]
    if not field:
        raise SetupError("Name the foes after the army, or have some made up with --generate 4.")
    check_field(len(field))
    return field


def missions_from(scenarios: list[str] | None) -> list[str]:
    return [name.strip() for names in scenarios or () for name in names.split(",")]


def gauntlet(
    army: ArmySource,
    foes: Foes = None,
    generate: Generate = 0,
    vary_army: Annotated[
        str | None, typer.Option(metavar="OTHER", help="Another version of the army, to fight the same battles.")
    ] = None,
    battles: Annotated[int, typer.Option("--battles", "-n", help="How many to fight against each foe.")] = 60,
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
    books: Books = None,
    refit: given.Refit = False,
    as_json: Json = False,
) -> None:
    """Fight a field of foes over several missions, and say which match-ups are the worst and why."""
    field = field_from(foes, generate)
    versions = [army, vary_army] if vary_army else [army]
    given.spare([*versions, *field, *(books or ()), *(packs or ())], csv, report)
    armies = given.armies_from([*versions, *field], packs, books)
    opponents = armies[len(versions) :]
    missions = missions_from(scenario)
    first = missions[0] if missions else None
    chosen = given.options_from(options)
    match = match_of(armies[0], opponents[0], given.bots_from(bots), first, chosen, seed, deployment)
    study = RunningGauntlet(match, opponents, battles, missions, armies[1] if vary_army else None, refit)
    run_study(study, jobs, cluster, csv, spreadsheets.GAUNTLET_TRIALS, report, as_json)
