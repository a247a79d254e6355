"""`wartable army`: list the bundled armies, or check, convert, print or generate one."""

import secrets
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from wartable.armies.books import as_text, open_book
from wartable.armies.generating import generate_army, size_of
from wartable.armies.loading import bundled, bundled_army, file_content
from wartable.armies.moving import moved
from wartable.armies.report import ArmyReport, report
from wartable.armies.writing import as_toml
from wartable.battles import saves
from wartable.battles.battle import Battle, check_seed
from wartable.cli import terminal
from wartable.cli.arguments import (
    ArmySource,
    Books,
    Json,
    Options,
    Packs,
    Seed,
    army_from,
    options_from,
    packs_from,
    spare,
    write_text,
)
from wartable.engine.sides import Side
from wartable.engine.words import counted
from wartable.errors import SaveError
from wartable.packs import editions
from wartable.reports import cards
from wartable.rulesets import find_ruleset

BROKEN_LIST = 1

app = typer.Typer(
    help="List, check, convert, export, move, print, generate and improve armies.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command("list")
def list_armies(rule_set: Annotated[str | None, typer.Argument(metavar="[SET]")] = None, as_json: Json = False) -> None:
    """List the armies that come with Wartable."""
    armies = [
        {"name": name, "rules": army.rules, "title": army.name, "points": army.points, "models": army.models}
        for name, army in ((name, bundled_army(name)) for name in bundled())
        if rule_set is None or army.rules == find_ruleset(rule_set).name
    ]
    if as_json:
        terminal.show_json({"armies": armies})
    else:
        terminal.show(
            terminal.table(["Name", "Rules", "Title", "Points", "Models"], (list(a.values()) for a in armies))
        )


@app.command()
def check(
    file: ArmySource, books: Books = None, options: Options = None, packs: Packs = None, as_json: Json = False
) -> None:
    """Read an army, and report its units, its broken list rules, and the rules that Wartable does not play."""
    found = report(army_from(file, packs, books), options_from(options))
    if as_json:
        terminal.show_json(found)
    else:
        _show(found)
    for notice in found.notices:
        terminal.notice(notice)
    if found.problems:
        raise typer.Exit(BROKEN_LIST)


@app.command()
def convert(
    file: ArmySource,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.toml")],
    books: Books = None,
    packs: Packs = None,
) -> None:
    """Write an army in Wartable's own format, to keep or to correct. What was assumed is kept in it, and no pack is."""
    spare([file, *(books or ()), *(packs or ())], output)
    army = army_from(file, packs, books)
    write_text(as_toml(army), output)
    for notice in army.notices:
        terminal.notice(notice)


@app.command()
def export(
    file: ArmySource,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT.txt")] = None,
    books: Books = None,
    packs: Packs = None,
) -> None:
    """Write an Age of Fantasy army as Army Forge's text, to a file or to standard output."""
    spare([file, *(books or ()), *(packs or ())], output)
    text = as_text(army_from(file, packs, books))
    if output:
        write_text(text, output)
    else:
        typer.echo(text, nl=False)


@app.command()
def move(
    file: ArmySource,
    newer: Annotated[list[Path], typer.Option("--to", metavar="BOOK", help="The newer army book. Repeatable.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.toml")],
    books: Books = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Make a list's choices again in another version of its army book, and say what changed."""
    spare([file, *newer, *(books or ()), *(packs or ())], output)
    army = army_from(file, packs, books)
    _, army, changes = moved(army, [open_book(army.rules, file_content(b), str(b)) for b in (*newer, *(books or ()))])
    write_text(as_toml(army), output)
    if as_json:
        terminal.show_json({"points": army.points, "changes": changes})
    else:
        terminal.show(*map(terminal.plain, changes or ["Nothing has changed."]))


@app.command("print")
def print_cards(
    file: ArmySource,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.html")],
    books: Books = None,
    options: Options = None,
    packs: Packs = None,
) -> None:
    """Write an army's unit cards and rules as a page to print from a browser."""
    spare([file, *(books or ()), *(packs or ())], output)
    if output.suffix.casefold() == ".pdf":
        raise SaveError(f"{output}: the cards are a web page. Write an .html file, and print that to PDF in a browser.")
    army = army_from(file, packs, books)
    write_text(cards.as_html(army, options_from(options)), output)
    for warning in editions.warnings([army]):
        terminal.notice(warning)


@app.command()
def generate(
    rule_set: Annotated[str, typer.Argument(metavar="SET")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.toml")],
    points: Annotated[
        int | None,
        typer.Option(help="Its size: in figures where a game has no points. By default, the largest bundled army's."),
    ] = None,
    book: Annotated[Path | None, typer.Option(metavar="FILE", help="Take its units from this army book.")] = None,
    seed: Seed = None,
    options: Options = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Make up a legal army of a given size, from Wartable's own troops or from an army book."""
    spare([*filter(None, [book]), *(packs or ())], output)
    check_seed(seed)
    seed = secrets.randbelow(10**6) if seed is None else seed
    chosen = options_from(options)
    army = generate_army(
        rule_set,
        points,
        seed,
        book=(str(book), file_content(book)) if book else None,
        packs=packs_from(packs, rule_set),
        options=chosen,
    )
    found = report(army, chosen)
    write_text(as_toml(army), output)
    if as_json:
        terminal.show_json(structs.asdict(found) | {"seed": seed})
    else:
        _show(found)
    if size_of(army.rules).measure == "figures":
        terminal.notice(f"{find_ruleset(rule_set).title} has no points, so --points counts figures.")
    for notice in army.notices:
        terminal.notice(notice)
    terminal.notice(f"--seed {seed} gives this army again.", "dim")


@app.command()
def survivors(
    save: Annotated[Path, typer.Argument(help="A finished battle.")],
    side: Annotated[Side, typer.Argument()],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.toml", help="A new army file.")],
) -> None:
    """Write a side's army as a battle has left it, for the next game."""
    if output.exists():
        raise SaveError(f"{output} is there already, and is left as it is. Give a new name.")
    army = Battle.load(save).survivors(side)
    saves.write(as_toml(army).encode(), output)
    terminal.show(f"{output}: {army.name}, {army.models} figures, {army.points} points.")


def _show(found: ArmyReport) -> None:
    rows = [
        (
            unit.name + (f"\n  joins {unit.joins}" if unit.joins else ""),
            unit.models,
            unit.points,
            ", ".join([*(f"{name} {value}" for name, value in unit.card.stats), *(r.label for r in unit.card.special)]),
            terminal.plain(", ".join(unit.unmodelled), "yellow"),
        )
        for unit in found.units
    ]
    points = "" if found.points is None else f"{found.points} points, "
    title = f"{found.name}: {points}{counted(found.models, 'model')}, {counted(found.activations, 'activation')}"
    terminal.show(terminal.table(["Unit", "Models", "Points", "Profile", "Not modelled"], rows, title))
    prices = [
        (u.name, ", ".join(f"{item} = {cost}" for item, cost in u.card.prices)) for u in found.units if u.card.prices
    ]
    if prices:
        terminal.show(terminal.table(["Unit", "What its points are made of"], prices))
    if found.edition:
        terminal.show(terminal.plain(f"Edition: {found.edition}"))
    for warning in found.warnings:
        terminal.show(terminal.plain(warning, "yellow"))
    if found.spells:
        terminal.show(terminal.plain(f"Spells: {', '.join(found.spells)}"))
    if found.unread_spells:
        terminal.show(terminal.plain(f"Spells that cannot be cast: {', '.join(found.unread_spells)}", "yellow"))
    terminal.show(*(terminal.plain(problem, "red") for problem in found.problems))
    if not found.problems:
        terminal.show("It breaks no list rule.")
