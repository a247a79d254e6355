"""What a gauntlet showed: the scores by foe and by mission, and why the worst match-ups go badly."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.analysis.comparison import Change
from wartable.analysis.gauntlet import Gauntlet, MatchUp, Scoreline
from wartable.analysis.intervals import Estimate
from wartable.analysis.simulation import UnitRecord
from wartable.reports.sheet_parts import Chart, Grid, Passage, Sheet, ranged, ranged_bar, sheet_of
from wartable.reports.simulations import ON_WORTH, UNIT_HEADINGS, unit_row

WORST_MATCH_UPS = 3
UNITS_NAMED = 14


def gauntlet(found: Gauntlet) -> Sheet:
    army, field = found.armies
    foes = sorted((foe for foe in found.foes if foe.battles), key=lambda foe: foe.score)
    missions = sorted((mission for mission in found.missions if mission.battles), key=lambda mission: mission.score)
    groups: dict[str, list[tuple[str, Scoreline]]] = {
        "Foe": [(foe.name, foe) for foe in foes],
        "Mission": [(mission.title, mission) for mission in missions],
    }
    charts = [
        Chart(f"Score by {heading.lower()}", [ranged_bar(label, _score(scoreline), "red") for label, scoreline in rows])
        for heading, rows in groups.items()
    ]
    verdict = f"{army} scores {ranged(_score(found))} against {field}."
    notes = []
    grids = []
    if len(foes) > 1:
        worst = f"Its worst match-up is {foes[0].name}, at {ranged(_score(foes[0]))}."
        if found.change:
            notes.append(f"{verdict} {worst}")
        verdict += f" {worst}"
        if foes[0].interval[1] >= foes[-1].interval[0]:
            notes.append("The ranges of its best and worst match-ups overlap: more battles may change their order.")
    if found.change and found.other:
        verdict = _better_version(army, found.other, found.change)
        notes.append(f"Both versions fought each battle from the same seed. The bars and reasons are for {army}.")
        grids = [_changes(heading, rows, army, found.other) for heading, rows in groups.items()]
    else:
        grids = [_units_in_field(found)]
    passages = [_match_up(foe) for foe in foes[:WORST_MATCH_UPS]]
    made = sheet_of(found, verdict, notes, charts, *grids)
    return replace(made, passages=passages)


def _match_up(foe: MatchUp) -> Passage:
    defeat = [f"Its first defeat is battle {foe.first_defeat}."] if foe.first_defeat else []
    units = [unit.name for unit in foe.details.units if unit.army == "blue"]
    if len(units) > UNITS_NAMED:
        units[UNITS_NAMED:] = [f"and {len(units) - UNITS_NAMED} more"]
    lines = [*foe.why, *defeat, f"The foe fields {', '.join(units)}."]
    return Passage(f"Against {foe.name}: {ranged(_score(foe))}", lines)


def _score(scoreline: Scoreline | Gauntlet) -> Estimate:
    return Estimate(scoreline.score, scoreline.interval)


def _better_version(army: str, other: str, change: Change) -> str:
    better = other if change.difference.value > 0 else army
    judged = f"{better} is the better version." if change.shown else "No difference shown between the versions."
    return (
        f"{judged} {army} scores {change.first:.0%} and {other} {change.second:.0%}:"
        f" a change of {ranged(change.difference, '+.0%')}."
    )


def _changes(heading: str, scorelines: Sequence[tuple[str, Scoreline]], army: str, other: str) -> Grid:
    rows: list[Sequence[str]] = [
        (label, f"{change.first:.0%}", f"{change.second:.0%}", ranged(change.difference, "+.0%"))
        for label, scoreline in scorelines
        if (change := scoreline.change)
    ]
    return Grid(f"Change by {heading.lower()}", [heading, army, other, "Change"], rows, wordy=True)


def _units_in_field(found: Gauntlet) -> Grid:
    """Each foe counts alike."""
    records: dict[str, list[UnitRecord]] = {}
    for unit in (unit for foe in found.foes for unit in foe.details.units if unit.army == "red"):
        records.setdefault(unit.name, []).append(unit)
    return Grid("Its units against the field", UNIT_HEADINGS, [unit_row(same) for same in records.values()], ON_WORTH)
