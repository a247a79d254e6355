"""`wartable replay`: tell a saved battle again."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.battles import saves
from wartable.battles.saves import Save
from wartable.battles.standings import standings
from wartable.cli import terminal
from wartable.cli.arguments import Json, Report, spare, write_text
from wartable.reports import battle


def replay(
    file: Annotated[Path, typer.Argument(help="A saved battle.")], report: Report = None, as_json: Json = False
) -> None:
    """Tell a saved battle again, exactly as it happened."""
    spare([file], report)
    tell(saves.read(file), report, as_json)


def tell(save: Save, report: Path | None, as_json: bool) -> None:
    _print(save, as_json)
    if report:
        write_text(battle.as_html(save), report)


def _print(save: Save, as_json: bool) -> None:
    affairs = save.checkpoint.affairs
    if as_json:
        standing = standings(save, {0: save.checkpoint}).get(0)
        terminal.show_json(
            {
                "rules": save.rules,
                "winner": affairs.result and affairs.result.winner,
                "finished": affairs.result is not None,
                "turns": affairs.turn,
                "scores": standing.values if standing else None,
                "seed": save.seed,
                "log": [str(line) for line in save.lines],
            }
        )
        return
    terminal.show_log(save.lines)
    if affairs.result is None:
        terminal.notice("This battle is not over.")
