"""Arguments that several commands share."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from wartable.armies.generating import generate_foe
from wartable.armies.loading import file_content, load_army, read_army
from wartable.battles import saves
from wartable.bots import find_bot
from wartable.cli import terminal
from wartable.engine.army import Army, Pack
from wartable.errors import SaveError, SetupError
from wartable.files.decoding import LARGEST_FILE
from wartable.packs import load_pack
from wartable.packs.reading import is_built_in

GENERATED = "generated"

ArmySource = Annotated[str, typer.Argument(help="An army file, - for standard input, or a bundled army's name.")]
FoeSource = Annotated[str, typer.Argument(help="The same, or generated:SEED for an army made up to match the first.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Set an option; `wartable rules SET` lists them. Repeatable."),
]
Packs = Annotated[
    list[Path] | None,
    typer.Option("--pack", metavar="FILE", help="Use a rule pack, or `balanced` for measured prices. Repeatable."),
]
Books = Annotated[
    list[Path] | None, typer.Option("--book", metavar="FILE", help="The army book of a saved list. Repeatable.")
]
Scenario = Annotated[str | None, typer.Option(help="`wartable rules SET` lists them.")]
Deployment = Annotated[str | None, typer.Option(help="Other zones for the scenario; `wartable rules SET` lists them.")]
Bots = Annotated[str, typer.Option(metavar="A,B", help="strategist, tactician, drill or random; the first plays RED.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a report that opens in any browser.")]
Refit = Annotated[bool, typer.Option(help="Refit an army to its limit if a pack or an option changes its prices.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def army_from(source: str, pack_files: list[Path] | None = None, books: list[Path] | None = None) -> Army:
    """Each game has its own `balanced` pack, so with that the army is read twice: first to learn its game."""
    typed = sys.stdin.buffer.read(LARGEST_FILE + 1) if source == "-" else None

    def read(packs: list[Pack]) -> Army:
        if typed is None:
            return load_army(source, books=books or (), packs=packs)
        contents = {str(book): file_content(book) for book in books or ()}
        return read_army(typed, "standard input", books=contents, packs=packs)

    army = read([load_pack(file) for file in pack_files or () if not is_built_in(file)])
    return read(packs_from(pack_files, army.rules)) if any(map(is_built_in, pack_files or ())) else army


def packs_from(files: list[Path] | None, rules: str) -> list[Pack]:
    return [load_pack(file, rules) for file in files or ()]


def two_armies(
    one: str, another: str, pack_files: list[Path] | None = None, books: list[Path] | None = None
) -> tuple[Army, Army]:
    first, second = armies_from([one, another], pack_files, books)
    return first, second


def armies_from(
    sources: Sequence[str], pack_files: list[Path] | None = None, books: list[Path] | None = None
) -> list[Army]:
    """Load them all, and say what was assumed and what will not be played. Generated ones match the first other."""
    seeds = {source: seed for source in sources if (seed := _seed_to_generate(source)) is not None}
    armies = {source: army_from(source, pack_files, books) for source in dict.fromkeys(sources) if source not in seeds}
    if not armies:
        raise SetupError("A generated army is made to match another, so name one too. Or use `wartable army generate`.")
    first = next(iter(armies.values()))
    armies |= {source: generate_foe(first, seed) for source, seed in seeds.items()}
    of_packs = [f"{pack.name}: {notice}" for pack in first.packs for notice in pack.notices]
    for notice in of_packs:
        terminal.notice(notice)
    for army in armies.values():
        for notice in army.notices:
            if notice not in of_packs:
                terminal.notice(f"{army.name}: {notice}")
        if army.unmodelled:
            terminal.notice(f"{army.name}: these rules are not modelled, and do nothing: {', '.join(army.unmodelled)}.")
    return [armies[source] for source in sources]


def _seed_to_generate(source: str) -> int | None:
    """`generated:7` is the army of seed 7, and `generated` that of seed 1. A file of the same name comes first."""
    word, colon, seed = source.partition(":")
    if word.casefold() != GENERATED or os.path.exists(source):  # noqa: PTH110 - unlike Path's, it takes any string
        return None
    if colon and not re.fullmatch(r"[0-9]{1,15}", seed):
        raise SetupError(f"{source}: write it as {GENERATED}:SEED, with a whole number of up to 15 digits.")
    return int(seed or 1)


def options_from(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise SetupError(f"--option {setting}: write it as KEY=VALUE.")
        options[key.strip()] = value.strip()
    return options


def bots_from(text: str) -> tuple[str, str]:
    names = [name.strip().casefold() for name in text.split(",")]
    if len(names) > 2:
        raise SetupError(f"--bots {text}: name one bot for both sides, or two.")
    for name in names:
        find_bot(name)
    return names[0], names[-1]


def write_text(text: str, path: Path) -> None:
    saves.write(text.encode(), path)
    terminal.notice(f"Wrote {path}.", "dim")


def check_writable(path: Path) -> None:
    """Refuse now what `write_text` would refuse after long work. Any file that is there is left as it is."""
    try:
        if path.is_dir():
            raise SaveError(f"{path}: it cannot be written (it is a folder). Name a file in it.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise SaveError(f"{path}: it cannot be written ({error.strerror}).") from None


def spare(read: Iterable[str | Path], *written: Path | None) -> None:
    """Refuse to write over a file that the command reads, or to write two things to one file."""
    taken = {os.path.realpath(file) for file in read}
    for file in filter(None, written):
        if os.path.realpath(file) in taken:
            raise SaveError(f"{file} is named twice in this command, and is left as it is. Give a new name.")
        taken.add(os.path.realpath(file))
