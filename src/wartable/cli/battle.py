"""`wartable battle`: two bots fight it out."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.analysis.refits import match_under_packs
from wartable.analysis.studies import match_of
from wartable.battles.battle import Battle
from wartable.cli import arguments as given
from wartable.cli import terminal
from wartable.cli.arguments import ArmySource, Books, Bots, Deployment, Json, Options, Packs, Report, Scenario, Seed
from wartable.cli.replay import tell
from wartable.errors import SetupError


def battle(
    red: ArmySource,
    blue: given.FoeSource,
    scenario: Scenario = None,
    deployment: Deployment = None,
    bots: Bots = "tactician",
    seed: Seed = None,
    number: Annotated[int | None, typer.Option(min=1, help="That battle of the simulation with this seed.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the battle, for `wartable replay`.")] = None,
    report: Report = None,
    options: Options = None,
    packs: Packs = None,
    books: Books = None,
    refit: Annotated[bool, typer.Option(help="With --number, refit the armies, if the simulation did.")] = False,
    as_json: Json = False,
) -> None:
    """Have two bots fight a battle, and print its log."""
    given.spare([red, blue, *(books or ()), *(packs or ())], save, report)
    if report:
        given.check_writable(report)
    seats = given.bots_from(bots)
    chosen = given.options_from(options)
    armies = given.two_armies(red, blue, packs, books)
    if number is None:
        fought = Battle(*armies, seats=seats, scenario=scenario, deployment=deployment, options=chosen, seed=seed)
    elif seed is None:
        raise SetupError("--number needs the --seed that the simulation printed.")
    else:
        match = match_of(*armies, seats, scenario, chosen, seed, deployment)
        match, refits = match_under_packs(match) if refit else (match, ())
        for each in refits:
            terminal.notice(f"{each}.")
        fought = match.battle(number)
    try:
        if save:
            fought.save(save)
    finally:
        tell(fought.to_save(), report, as_json)
