"""Reads the cells of a roster's profiles, and the damage tables that a `*` points to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from wartable.rulesets.age_of_sigmar.importers.rosters import Node

_BAND = re.compile(r"(\d{1,3}) ?(?:[-\u2013] ?\d{1,3}\+?|\+)?(?: wounds?)?", re.IGNORECASE)
_NUMBER = re.compile(r"(-?\d{1,3}|[1-9]?D[36](?:\+\d{1,2})?) ?[+_\"\u201d\u2033']*", re.IGNORECASE)
_LEAST_LIKENESS = 0.5


def number(cell: str | None) -> str | None:
    """A number or a roll, or None if the cell holds neither."""
    match = _NUMBER.fullmatch((cell or "").replace("\u2013", "-").replace(" ", ""))
    return match[1].upper() if match else None


class DamageTable(NamedTuple):
    """The wounds suffered at which each row starts, and each column's cells."""

    bands: tuple[int, ...] = ()
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def values(self, *names: str, exact: bool = False) -> str | None:
        """The column whose heading is most like one of the names, as `4/3/2`."""

        def likeness(heading: str) -> float:
            words = set(re.findall(r"\w{4,}", heading.casefold()))
            shared = any(words & set(re.findall(r"\w{4,}", name.casefold())) for name in names)
            return 0.3 * shared + max(SequenceMatcher(None, heading.casefold(), n.casefold()).ratio() for n in names)

        usable = [(likeness(heading), cells) for heading, cells in self.columns if all(map(number, cells))]
        score, cells = max(usable, key=lambda pair: pair[0], default=(0, ()))
        return "/".join(number(cell) or "" for cell in cells) if score >= (1 if exact else _LEAST_LIKENESS) else None


def damage_table(profiles: Iterable[Node]) -> DamageTable:
    kinds = defaultdict(list)
    for profile in profiles:
        kinds[profile.kind].append(profile)
    tables = (
        _table(rows) for kind, rows in kinds.items() if len(rows) > 1 and not re.search("weapon|abilit|^unit$", kind)
    )
    return next((table for table in tables if table.bands), DamageTable())


def _table(profiles: list[Node]) -> DamageTable:
    """A row's band is its first cell, or else its name. A row with no band may hold the headings."""
    rows = {}
    headings = list(profiles[0].cells)
    in_a_cell = bool(headings) and bool(re.match("variable|wounds? suffered", headings[0], re.IGNORECASE))
    for profile in profiles:
        cells = list(profile.cells.values())
        if len(cells) != len(headings):
            continue
        if band := _BAND.fullmatch(cells[0] if in_a_cell else profile.name):
            rows[int(band[1])] = cells
        elif in_a_cell:
            headings = cells
    if len(rows) < 2 or min(rows) > 1 or max(rows) > 200 or len(rows) > 12:
        return DamageTable()
    columns = zip(headings, zip(*(cells for _, cells in sorted(rows.items())), strict=True), strict=True)
    return DamageTable((0, *sorted(rows)[1:]), tuple(columns)[1 if in_a_cell else 0 :])
