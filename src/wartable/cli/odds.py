"""`wartable odds`: exact chances, for one pair of units or for every pair."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from wartable.analysis.surveys import Cell, Question, survey
from wartable.cli import terminal
from wartable.cli.arguments import ArmySource, Books, Json, Options, Packs, options_from, two_armies
from wartable.engine.odds import Working

NEGLIGIBLE = 0.0005
GRID_COLUMNS = 6
Lost = Annotated[int, typer.Option(metavar="WOUNDS", help="Wounds that it has lost already.")]
Ground = Annotated[str, typer.Option(metavar="TERRAIN", help="Where it stands, for house rules that ask: wood, say.")]


def odds(
    attackers: ArmySource,
    targets: ArmySource,
    attacker: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Every unit if left out. Repeat it for several in turn.")
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="NAME", help="Every unit if left out.")] = None,
    attack: Annotated[
        str | None, typer.Option(help="shoot, strike, melee, cast or morale. By default, shoot if it can.")
    ] = None,
    spell: Annotated[str | None, typer.Option(metavar="NAME", help="The spell to cast.")] = None,
    distance: Annotated[float, typer.Option(metavar="INCHES")] = 6,
    charging: Annotated[bool, typer.Option("--charging", help="The attacker charged.")] = False,
    moved: Annotated[bool, typer.Option("--moved", help="The attacker moved.")] = False,
    cover: Annotated[bool, typer.Option("--cover", help="The target is in cover.")] = False,
    with_hero: Annotated[bool, typer.Option("--with-hero", help="Units include the heroes who join them.")] = False,
    to_the_finish: Annotated[bool, typer.Option("--to-the-finish", help="Repeat a melee until it is won.")] = False,
    attacker_lost: Lost = 0,
    target_lost: Lost = 0,
    attacker_in: Ground = "",
    target_in: Ground = "",
    books: Books = None,
    options: Options = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of an attack, a melee or a morale test."""
    kind: Any = attack and attack.casefold()
    question = Question(
        attackers=tuple(attacker or ()),
        target=target,
        attack=kind,
        spell=spell,
        distance=distance,
        charging=charging,
        moved=moved,
        cover=cover,
        with_hero=with_hero,
        to_the_finish=to_the_finish,
        attacker_lost=attacker_lost,
        target_lost=target_lost,
        attacker_in=attacker_in.casefold(),
        target_in=target_in.casefold(),
        options=options_from(options),
    )
    found = survey(*two_armies(attackers, targets, packs, books), question)
    for refusal in found.refusals:
        terminal.notice(refusal)
    if charging and any(cell.forecast.attack == "shoot" for cell in found.cells):
        terminal.notice("--charging does nothing to a volley. For a shooter's blows, add --attack strike.")
    if as_json:
        terminal.show_json({"results": [cell.as_json() for cell in found.cells], "terms": found.terms})
        return
    terminal.show(
        terminal.plain(found.terms, "dim"), *(terminal.plain(each, "yellow") for each in found.terms.warnings)
    )
    if len(found.cells) == 1:
        _show_one(found.cells[0])
    else:
        _show_grids(found.cells)


def _show_grids(cells: Sequence[Cell]) -> None:
    if cells[0].forecast.attack == "morale":
        outcomes = dict.fromkeys(outcome for cell in cells for outcome in cell.forecast.outcomes)
        terminal.show(terminal.bars("Morale", [(outcome.label, outcome.chance) for outcome in outcomes]))
        return
    if all(cell.works is not None for cell in cells):
        _show_grid(cells, "The spell works", lambda cell: f"{cell.works:.0%}")
    _show_grid(cells, "Mean wounds", lambda cell: f"{cell.forecast.mean_wounds:.2f}")
    if cells[0].forecast.attack == "melee":
        _show_grid(cells, "The attacker wins", lambda cell: f"{cell.forecast.chance('attacker_wins'):.0%}")
    if all(cell.points_per_100 is not None for cell in cells):
        _show_grid(cells, "Points destroyed, for every 100 of attackers", lambda cell: f"{cell.points_per_100:.0f}")


def _show_grid(cells: Sequence[Cell], title: str, figure: Callable[[Cell], str]) -> None:
    shown = {(f"{c.forecast.attacker} ({c.forecast.attack})", c.forecast.target): figure(c) for c in cells}
    rows, targets = (list(dict.fromkeys(names)) for names in zip(*shown, strict=True))
    for columns in (targets[start : start + GRID_COLUMNS] for start in range(0, len(targets), GRID_COLUMNS)):
        lines = ([row, *(shown.get((row, column)) for column in columns)] for row in rows)
        terminal.show(terminal.table(["", *columns], lines, title))


def _show_working(line: Working) -> None:
    terminal.show(f"  {line.text}")
    for stage in line.stages:
        passes = "" if stage.passes is None else f" on {stage.need}, {stage.passes:.2f} pass"
        terminal.show(f"    {stage.stage}: {stage.dice:.2f} dice{passes}")
    terminal.show(*(terminal.plain(f"    {reason}", "dim") for reason in line.reasons))


def _show_one(cell: Cell) -> None:
    found = cell.forecast
    title = found.target if found.attack == "morale" else f"{found.attacker} on {found.target}"
    terminal.show(terminal.plain(f"{title} ({found.attack})", "bold"))
    if cell.one_of:
        terminal.show(f"  The target is one figure of the {cell.one_of}.")
    for line in found.working:
        _show_working(line)
    if not found.working:
        terminal.show("  It has no weapon for this attack, or none that carries this far.")
    spreads = {
        "Success level": found.levels,
        "Wounds": found.wounds if found.wounds != found.kills else None,
        "Kills": found.kills if found.attack != "morale" else None,
        "Own wounds lost": found.own_wounds if found.own_wounds != found.own_kills else None,
        "Own models lost": found.own_kills,
    }
    for heading, chances in spreads.items():
        if chances:
            rows = [
                ((count, f"{chance:6.1%}", f"{sum(chances[count:]):6.1%}"), terminal.Bar(chance / max(chances)))
                for count, chance in enumerate(chances)
                if chance >= NEGLIGIBLE
            ]
            terminal.show(terminal.chart([heading, "Exactly", "At least"], rows))
    if cell.works is not None:
        terminal.show(f"The spell works: {cell.works:.1%}.")
    if found.outcomes:
        terminal.show(terminal.bars("Outcome", [(outcome.label, outcome.chance) for outcome in found.outcomes]))
    if found.attack != "morale":
        wasted = f", {found.wasted:.2f} wasted" if found.wasted and found.wasted >= 0.005 else ""
        rounds = "" if found.rounds is None else f", {found.rounds:.1f} rounds"
        means = f"{found.mean_wounds:.2f} wounds, {found.mean_kills:.2f} kills{wasted}{rounds}"
        terminal.show(f"Mean: {means}. Wiped out: {found.wipe_out:.1%}.")
