"""`wartable odds`: exact chances, for one pair of units or for every pair."""

from typing import Annotated, Any

import typer

from wartable.analysis import odds as analysis
from wartable.cli import terminal
from wartable.cli.arguments import ArmySource, Json, Options, options_from, two_armies
from wartable.engine.army import Army, Entry
from wartable.engine.odds import Forecast
from wartable.errors import SetupError

BAR_WIDTH = 40
NEGLIGIBLE = 0.0005


def odds(
    attackers: ArmySource,
    targets: ArmySource,
    attacker: Annotated[str | None, typer.Option(metavar="NAME", help="One unit; every unit if left out.")] = None,
    target: Annotated[str | None, typer.Option(metavar="NAME", help="One unit; every unit if left out.")] = None,
    attack: Annotated[str | None, typer.Option(help="shoot, strike or cast. By default, shoot if it can.")] = None,
    spell: Annotated[str | None, typer.Option(metavar="NAME", help="The spell to cast.")] = None,
    distance: Annotated[float, typer.Option(metavar="INCHES")] = 6,
    charging: Annotated[bool, typer.Option("--charging", help="The attacker charged.")] = False,
    moved: Annotated[bool, typer.Option("--moved", help="The attacker moved.")] = False,
    cover: Annotated[bool, typer.Option("--cover", help="The target is in cover.")] = False,
    with_hero: Annotated[bool, typer.Option("--with-hero", help="Units include the heroes who join them.")] = False,
    options: Options = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of an attack."""
    ours, theirs = two_armies(attackers, targets)
    situation: dict[str, Any] = {
        "attack": attack and attack.casefold(),
        "spell": spell,
        "distance": distance,
        "charging": charging,
        "moved": moved,
        "cover": cover,
        "with_hero": with_hero,
        "options": options_from(options),
    }
    columns, rows, refusals = _entries(theirs, target), [], []
    for entry in _entries(ours, attacker):
        try:
            rows.append([analysis.odds(entry, victim, **situation) for victim in columns])
        except SetupError as error:
            refusals.append(error)
    if not rows:
        raise refusals[0]
    for refusal in refusals:
        terminal.notice(str(refusal))
    if charging and any(row[0].attack == "shoot" for row in rows):
        terminal.notice("--charging does nothing to a volley. For a shooter's blows, add --attack strike.")
    if as_json:
        terminal.show_json({"results": [_as_json(forecast) for row in rows for forecast in row]})
    elif len(rows) == len(columns) == 1:
        _show_one(rows[0][0])
    else:
        cells = [[f"{row[0].attacker} ({row[0].attack})", *(f"{cell.mean_wounds:.2f}" for cell in row)] for row in rows]
        terminal.show(terminal.table(["", *(entry.profile.name for entry in columns)], cells, "Mean wounds"))


def _entries(army: Army, name: str | None) -> list[Entry]:
    return [army.unit(name)] if name else [Entry(army, profile) for profile in army.units]


def _as_json(forecast: Forecast) -> dict[str, object]:
    keys = ("attacker", "target", "attack", "wounds", "kills", "levels", "mean_wounds", "mean_kills", "working")
    return {key: value for key in keys if (value := getattr(forecast, key)) is not None}


def _show_one(forecast: Forecast) -> None:
    terminal.show(terminal.plain(f"{forecast.attacker} on {forecast.target} ({forecast.attack})", "bold"))
    for step in forecast.working:
        terminal.show(f"  {step.text}", *(terminal.plain(f"    {reason}", "dim") for reason in step.reasons))
    if not forecast.working:
        terminal.show("  It has no weapon that can make this attack.")
    for title, chances in {"Wounds": forecast.wounds, "Kills": forecast.kills}.items():
        if title == "Kills" or forecast.wounds != forecast.kills:
            rows = [
                (
                    count,
                    f"{chance:6.1%}",
                    f"{sum(chances[count:]):6.1%}",
                    "█" * round(BAR_WIDTH * chance / max(chances)),
                )
                for count, chance in enumerate(chances)
                if chance >= NEGLIGIBLE
            ]
            terminal.show(terminal.table([title, "Exactly", "At least", ""], rows))
    terminal.show(f"Mean: {forecast.mean_wounds:.2f} wounds, {forecast.mean_kills:.2f} kills.")
