"""`wartable battle`: two bots fight it out."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.battles.battle import Battle
from wartable.bots import find_bot
from wartable.cli.arguments import ArmySource, Json, Options, Packs, options_from, two_armies
from wartable.cli.replay import tell
from wartable.errors import SetupError


def battle(
    red: ArmySource,
    blue: ArmySource,
    scenario: Annotated[str | None, typer.Option(help="`wartable rules SET` lists them.")] = None,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="tactician, drill or random; the first plays RED.")
    ] = "tactician",
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same battle.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the battle, for `wartable replay`.")] = None,
    options: Options = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Have two bots fight a battle, and print its log."""
    names = [name.strip().casefold() for name in bots.split(",")]
    if len(names) > 2:
        raise SetupError(f"--bots {bots}: name one bot for both sides, or two.")
    for name in names:
        find_bot(name)
    armies = two_armies(red, blue, packs)
    fought = Battle(*armies, seats=(names[0], names[-1]), scenario=scenario, options=options_from(options), seed=seed)
    try:
        if save:
            fought.save(save)
    finally:
        tell(fought.to_save(), as_json)
