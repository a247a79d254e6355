"""Loads an army from a file, from pasted text, or by a bundled army's name. The format is told by the content."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec.structs import replace

from wartable.armies import toml_format
from wartable.engine.army import MOST_MODELS, MOST_UNITS, Army, Pack
from wartable.engine.importing import Importer, Source
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, suggestion
from wartable.files.decoding import LARGEST_FILE
from wartable.files.sources import opened
from wartable.packs import editions, resolved, rules_under, with_packs
from wartable.packs.overlay import fitted
from wartable.rulesets import all_rulesets


@cache
def bundled() -> dict[str, Traversable]:
    """The armies that come with the rule sets, by name."""
    files = [f for ruleset in all_rulesets() for f in sorted(ruleset.bundled_armies.iterdir(), key=lambda f: f.name)]
    return {file.name.removesuffix(".toml"): file for file in files if file.name.endswith(".toml")}


@cache
def bundled_army(name: str) -> Army:
    if name.casefold() not in bundled():
        raise ArmyError(f"There is no bundled army called {name}: {suggestion(name, bundled())}")
    return read_army(bundled()[name.casefold()].read_bytes(), name)


def load_army(
    source: str | os.PathLike[str], *, books: Sequence[str | os.PathLike[str]] = (), packs: Sequence[Pack] = ()
) -> Army:
    """Read an army from a file in any format that Wartable knows, or take a bundled one by name.

    `books` are the files of the army books that a saved list needs.

    >>> load_army("highmark-750").points
    750
    """
    if not os.path.exists(source):  # noqa: PTH110 - unlike Path's, it takes any string
        if str(source).casefold() in bundled():
            return with_packs(bundled_army(str(source)), packs)
        advice = suggestion(str(source), bundled())
        raise ArmyError(f"{source}: there is no such file. If you meant a bundled army: {advice}")
    return read_army(file_content(source), str(source), books={str(b): file_content(b) for b in books}, packs=packs)


def file_content(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes. Reading stops just past the limit, so that a huge file is refused without being read."""
    try:
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ArmyError(f"{path}: it cannot be read ({error.strerror}).") from None


def read_army(
    content: bytes | str,
    origin: str = "The list",
    *,
    books: Mapping[str, bytes | str] | None = None,
    packs: Sequence[Pack] = (),
    forgiving: bool = False,
) -> Army:
    """Read an army from a file's content or from pasted text. Errors start with its `origin`, or a book's name.

    A file that Wartable wrote has no slips, so it can be read `forgiving`: an unknown rule is then a missing pack's.
    """
    opened_books = [opened_as(book, name) for name, book in books.items()] if books else []
    source = opened_as(content, origin)
    try:
        army = _read(Source(source.text, source.tree, opened_books), packs, forgiving)
        return completed(army, packs, [notice for each in (source, *opened_books) for notice in each.notices])
    except ArmyError as error:
        raise ArmyError(f"{origin}: {error}") from None


def completed(army: Army, packs: Sequence[Pack], guesses: Sequence[str] = ()) -> Army:
    """An army that has just been read, ready for play. `guesses` were made in opening its files."""
    if not army.units:
        raise ArmyError("there are no units in it.")
    if len(army.units) > MOST_UNITS or army.models > MOST_MODELS:
        size = f"{len(army.units):,} units and {army.models:,} models"
        raise ArmyError(f"it has {size}; the most is {MOST_UNITS} units and {MOST_MODELS:,} models.")
    return resolved(replace(toml_format.assuming(army, (*guesses, *army.notices)), packs=tuple(packs)))


def opened_as(content: bytes | str, origin: str) -> Source:
    """Errors start with the `origin`."""
    try:
        return opened(content)
    except ArmyError as error:
        raise ArmyError(f"{origin}: {error}") from None


def _read(source: Source, packs: Sequence[Pack], forgiving: bool) -> Army:
    if not source.text.strip():
        raise ArmyError("it is empty.")
    if source.tree is None and toml_format.recognises(source.text):
        return toml_format.read(source.text, packs, forgiving=forgiving)
    if isinstance(source.tree, dict) and isinstance(source.tree.get("rules"), str):
        return toml_format.from_table(dict(source.tree), packs)
    importers = [(ruleset, importer) for ruleset in all_rulesets() for importer in ruleset.importers]
    for ruleset, importer in importers:
        if importer.recognises(source):
            return _imported(ruleset, importer, source, packs)
    formats = ", or ".join(["its own TOML", *(importer.title for _, importer in importers)])
    raise ArmyError(f"this is not an army list that Wartable knows. It reads {formats}.")


def _imported(ruleset: RuleSet, importer: Importer, source: Source, packs: Sequence[Pack]) -> Army:
    """Reads the list in the edition that it states, or else in the oldest that covers most of its rules."""
    read = cache(lambda edition: importer.read(rules_under(ruleset.name, packs, edition), source))

    def unmodelled(edition: str) -> int:
        return len(fitted(rules_under(ruleset.name, packs, edition), read(edition)).unmodelled)

    oldest = next(iter(ruleset.editions), "")
    if stated := read(oldest).edition:
        edition, notices = editions.nearest(ruleset, stated)
        notices = notices or (f"It is played by the {edition} rules, as it states.",)
    elif oldest and unmodelled(oldest):
        edition = min(ruleset.editions, key=unmodelled)
        notices = (f"It states no edition, and is played by the {edition} rules, which cover it best.",)
    else:
        edition = oldest
        notices = (f"It states no edition, and is played by the {oldest} rules.",) if oldest else ()
    return replace(read(edition), edition=edition, notices=(*notices, *read(edition).notices))
