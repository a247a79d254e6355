"""Loads an army from a file, from pasted text, or by a bundled army's name. The format is told by the content."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec.structs import replace

from wartable.armies import toml_format
from wartable.engine.army import MOST_MODELS, MOST_UNITS, Army, Pack
from wartable.errors import ArmyError, suggestion
from wartable.files.decoding import LARGEST_FILE, decode, tidy
from wartable.packs import amended, ruleset_of, with_packs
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


def load_army(source: str | os.PathLike[str], *, packs: Sequence[Pack] = ()) -> Army:
    """Read an army from a file in any format that Wartable knows, or take a bundled one by name.

    >>> load_army("highmark-750").points
    750
    """
    path = Path(source)
    try:
        if not path.is_file() and str(source).casefold() in bundled():
            return with_packs(bundled_army(str(source)), packs)
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        advice = suggestion(str(source), bundled())
        raise ArmyError(f"{source}: there is no such file. If you meant a bundled army: {advice}") from None
    except OSError as error:
        raise ArmyError(f"{source}: it cannot be read ({error.strerror}).") from None
    return read_army(data, str(source), packs=packs)


def read_army(content: bytes | str, origin: str = "The list", *, packs: Sequence[Pack] = ()) -> Army:
    """Read an army from a file's content or from pasted text. Errors start with its `origin`."""
    try:
        army = _read(tidy(decode(content) if isinstance(content, bytes) else content), packs)
        if not army.units:
            raise ArmyError("there are no units in it.")
        if len(army.units) > MOST_UNITS or army.models > MOST_MODELS:
            size = f"{len(army.units):,} units and {army.models:,} models"
            raise ArmyError(f"it has {size}; the most is {MOST_UNITS} units and {MOST_MODELS:,} models.")
        army = replace(army, packs=tuple(packs))
        ruleset = ruleset_of(army)
        return ruleset.resolve(ruleset, army)
    except ArmyError as error:
        raise ArmyError(f"{origin}: {error}") from None


def _read(text: str, packs: Sequence[Pack]) -> Army:
    if not text.strip():
        raise ArmyError("it is empty.")
    if toml_format.recognises(text):
        return toml_format.read(text, packs)
    if text.lstrip().startswith(("{", "<")):
        raise ArmyError("Wartable does not read JSON or XML lists. Export the list as text instead.")
    importers = [(ruleset, importer) for ruleset in all_rulesets() for importer in ruleset.importers]
    for ruleset, importer in importers:
        if importer.recognises(text):
            return importer.read(amended(ruleset, packs), text)
    formats = ", or ".join(["its own TOML", *(importer.title for _, importer in importers)])
    raise ArmyError(f"this is not an army list that Wartable knows. It reads {formats}.")
