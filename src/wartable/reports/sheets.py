"""What many battles showed, in plain words, bars and tables. The terminal, the page and the report all show this."""

import math
from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from wartable.analysis.balancing import Balance
from wartable.analysis.comparison import Change, Comparison
from wartable.analysis.gauntlet import Gauntlet, MatchUp, Showing
from wartable.analysis.improving import Improvement
from wartable.analysis.intervals import Estimate, share
from wartable.analysis.objectives import MissionRecord
from wartable.analysis.pricing import ABSENCE, Price
from wartable.analysis.simulation import Simulation, UnitRecord
from wartable.analysis.studies import Counted
from wartable.engine.words import counted
from wartable.reports.improvements import improvement
from wartable.reports.price_lists import price_list
from wartable.reports.rendering import render
from wartable.reports.sheet_parts import Bar, Chart, Grid, Passage, Sheet, ranged, ranged_bar, sheet_of

LONGEST_CHART = 12
MOST_ROUNDS_LISTED = 6
ENOUGH_TO_SWAP = 10
"""In so many battles, only the mission's rules would keep an army to one role."""
MOST_DRAWS = 0.5
MOST_SCORE = 0.75
"""Past these, a mission is called dull or one-sided."""
WORST_MATCH_UPS = 3
UNITS_NAMED = 14


def sheet(found: Counted) -> Sheet:
    if not found.battles:
        return sheet_of(found, "No battle has been counted.", [], [])
    if isinstance(found, Comparison):
        return _comparison(found)
    if isinstance(found, Price):
        return _price(found)
    if isinstance(found, Improvement):
        return improvement(found)
    if isinstance(found, Balance):
        return price_list(found)
    if isinstance(found, Gauntlet):
        return _gauntlet(found)
    assert isinstance(found, Simulation)
    return _simulation(found)


def as_html(found: Counted, *, whole_page: bool = True) -> str:
    return render("findings.html" if whole_page else "sheet.html", sheet=sheet(found))


def fairness_as_html(found: Simulation) -> str:
    return render("sheet.html", sheet=fairness(found))


def _simulation(found: Simulation) -> Sheet:
    red, blue = found.armies
    battles = found.battles
    if red == blue:
        red, blue = f"{red} (RED)", f"{blue} (BLUE)"
    first = found.first_turn
    edge = "no advantage shown" if first.covers(0.5) else "an advantage" if first.value > 0.5 else "a disadvantage"
    length = ranged(found.turns, ".1f") if len(found.lengths) > 1 else next(iter(found.lengths))
    notes = [
        f"Battles last {length} turns.",
        f"The army that moves first scores {ranged(first)}: {edge}.",
    ]
    results = ((f"{red} wins", found.red, "red"), ("Draws", found.draws, ""), (f"{blue} wins", found.blue, "blue"))
    charts = [
        Chart(
            "Results", [ranged_bar(f"{label}: {count}", share(count, battles), ink) for label, count, ink in results]
        ),
        Chart("Models lost", [ranged_bar(red, found.losses[0], "red"), ranged_bar(blue, found.losses[1], "blue")]),
        *[Chart("Length", _lengths(found))] * (len(found.lengths) > 1),
    ]
    units = [
        Grid(
            name,
            ["Unit", "Points", "Wounds dealt", "Survival", "Worth"],
            [
                (u.name, f"{u.points:.0f}", f"{u.wounds:.1f}", f"{u.survival:.0%}", f"{u.worth or 0:.2f}")
                if u.points
                else (u.name, "", f"{u.wounds:.1f}", f"{u.survival:.0%}", "")
                for u in found.units
                if u.army == side
            ],
            "Means for one battle. Worth is the points of the wounds that a unit dealt, for each point that it costs."
            " It leaves out what else it did, such as holding ground."
            if side == "blue"
            else "",
        )
        for side, name in (("red", red), ("blue", blue))
    ]
    fired = Grid("Rules that fired", ["Rule", "Times a battle"], [(r, f"{n:.2f}") for r, n in found.fired.items()])
    grids = [*units, fired]
    if found.mission:
        notes += _on_the_mission(found, found.mission, (red, blue))
        grids.insert(len(units), _objectives(found.mission, red, blue))
    return sheet_of(found, _stronger(found, red, blue), notes, charts, *grids)


def _on_the_mission(found: Simulation, mission: MissionRecord, armies: tuple[str, str]) -> list[str]:
    """Whether the role mattered, and which army loses battles that it wins by the sword."""
    better = max(mission.roles, key=lambda role: role.score.value)
    notes = []
    if mission.swapped and not better.score.covers(0.5):
        notes.append(f"The {better.name.lower()} scores {ranged(better.score)}: an advantage.")
    elif not mission.swapped and found.battles >= ENOUGH_TO_SWAP:
        notes.append("Each army kept one role throughout, so the score is the role's as much as the army's.")
    for army, outfought, defeats in zip(armies, mission.outfought, (found.blue, found.red), strict=True):
        if outfought:
            lost = f"In {outfought} of its {counted(defeats, 'defeat')}"
            notes.append(f"{lost}, {army} kept more of its army than the enemy did, and lost on the mission.")
    return notes


def _objectives(mission: MissionRecord, red: str, blue: str) -> Grid:
    rows = [(f"{mission.counts}, at the end", mission.scores), *mission.sources.items()]
    every = math.ceil(len(mission.held) / MOST_ROUNDS_LISTED)
    rows += [
        (f"Markers held after turn {turn}", held) for turn, held in enumerate(mission.held, 1) if turn % every == 0
    ]
    cells: list[Sequence[str]] = [(label, f"{ours:.1f}", f"{theirs:.1f}") for label, (ours, theirs) in rows]
    return Grid("The mission", ["Means for one battle", red, blue], cells)


def fairness(found: Simulation) -> Sheet:
    """Of a mission, from battles between equal armies."""
    if found.mission is None:
        return sheet_of(found, "No battle has been counted.", [], [])
    draws = share(found.draws, found.battles)
    scores = [
        *(ranged_bar(role.name, role.score) for role in found.mission.roles),
        ranged_bar("Whoever moves first", found.first_turn),
    ]
    charts = [Chart("Scores", scores), Chart("Draws", [ranged_bar(f"{found.draws} of {found.battles}", draws)])]
    notes = []
    if any(role.score.covers(0.5) and role.score.covers(MOST_SCORE) for role in found.mission.roles):
        notes.append("So few battles could hide a large advantage. Fight more of them.")
    if draws.value > MOST_DRAWS:
        notes.append(
            "Over half of the battles are drawn. Add a comparison under “Who wins”, or a marker between the armies."
        )
    verdict = f"{_balance(found.mission)} {draws.value:.0%} of the battles are drawn."
    return sheet_of(found, verdict, notes, charts)


def _balance(mission: MissionRecord) -> str:
    better = max(mission.roles, key=lambda role: role.score.value)
    if better.score.covers(0.5):
        return "Neither side is shown to be favoured."
    degree = "It is one-sided" if better.score.value > MOST_SCORE else "It leans one way"
    return f"{degree}: the {better.name.lower()} scores {ranged(better.score)}."


def _stronger(found: Simulation, red: str, blue: str) -> str:
    """Bots that differ are named, since the result may be their doing and not the armies'."""
    score = Estimate(found.score, found.interval)
    against = ""
    sides = [(red, found.bots[0]), (blue, found.bots[1])]
    shown = not score.covers(0.5)
    if shown and score.value < 0.5:
        least, most = score.interval
        score = Estimate(1 - score.value, (1 - most, 1 - least))
        sides = sides[::-1]
    (army, bot), (rival, rival_bot) = sides
    if bot != rival_bot:
        army = f"{army} with the {bot} bot"
        against = f" against {rival} with the {rival_bot} bot"
    subject = f"{army} is the stronger: it" if shown else f"No difference shown: {army}"
    return f"{subject} scores {ranged(score)}{against}."


def _lengths(found: Simulation) -> list[Bar]:
    least = min(found.lengths)
    most = max(found.lengths)
    width = (most - least) // LONGEST_CHART + 1
    return [
        ranged_bar(
            counted(start, "turn") if width == 1 else f"{start} to {start + width - 1} turns",
            share(sum(found.lengths.get(start + more, 0) for more in range(width)), found.battles),
        )
        for start in range(least, most + 1, width)
    ]


def _comparison(found: Comparison) -> Sheet:
    before, after = found.variants
    measures = {
        "score": (f"{found.armies[0]}'s score", ".1%"),
        "draws": ("The share of draws", ".1%"),
        "turns": ("The length in turns", ".2f"),
        "losses": ("The share of models lost", ".1%"),
    }

    def verdict(change: Change) -> str:
        return "no difference shown" if not change.shown else "rises" if change.difference.value > 0 else "falls"

    rows: list[Sequence[str]] = []
    sentences = []
    charts = []
    for name, change in found.changes.items():
        label, form = measures[name]
        first = f"{change.first:{form}}"
        second = f"{change.second:{form}}"
        rows.append((label, first, second, ranged(change.difference, f"+{form}"), verdict(change)))
        if change.shown:
            sentences.append(f"{label} {verdict(change)} from {first} to {second}.")
        sizes = ((before, change.first, first), (after, change.second, second))
        bars = [Bar(variant, Estimate(size, (size, size)), text) for variant, size, text in sizes]
        charts.append(Chart(label, bars, max(1, change.first, change.second)))
    said = " ".join(sentences) or "No difference shown in the winner, the length or the losses."
    if found.identical == found.battles:
        label, form = measures["score"]
        said = (
            "No difference shown. Every pair of battles came out the same in the winner, the length and the losses."
            f" {label} changes by {ranged(found.changes['score'].difference, f'+{form}')}."
        )
    notes = [f"Each battle was fought both ways from the same seed. {found.identical} came out the same."]
    grid = Grid("Differences", ["Measure", before, after, "Difference", "Verdict"], rows, wordy=True)
    return sheet_of(found, f"From “{before}” to “{after}”: {said}", notes, charts, grid)


def _price(found: Price) -> Sheet:
    fair = found.fair
    listed = found.listed
    scores = [ranged_bar("With the unit", found.with_unit, "red"), ranged_bar("Without it", found.without_unit)]
    charts = [Chart(f"{found.armies[0]}'s score", scores)]
    if fair is None:
        verdict = "No price shown: so far, points made no clear difference. Fight more battles, or a closer match."
    else:
        judged = "no difference shown" if fair.covers(listed) else "too cheap" if fair.value > listed else "too dear"
        verdict = f"{found.unit} breaks even at {ranged(fair, '.0f')} points. It costs {listed}: {judged}."
        bars = [Bar("Listed", Estimate(listed, (listed, listed)), str(listed)), ranged_bar("Fair", fair, "red", ".0f")]
        charts.append(Chart("Points", bars, max(1, listed, fair.interval[1])))
    notes = [
        f"{found.unit} stayed at home in half of the battles, and every other unit of both armies in {ABSENCE:.0%} of"
        f" them. A lead of 100 points of other troops added {found.per_100:.1%} to the score of an even match. The fair"
        " price is the lead that adds as much as the unit does. It holds for these armies, scenario and bots."
    ]
    made = sheet_of(found, verdict, notes, charts)
    if found.pack_line is None:
        return made
    remark = f"# The price of one model; the unit has {found.models}."
    return replace(made, to_copy=f"[unit-prices]\n{remark}\n{found.pack_line}")


def _gauntlet(found: Gauntlet) -> Sheet:
    army, field = found.armies
    foes = sorted((foe for foe in found.foes if foe.battles), key=lambda foe: foe.score)
    missions = sorted((mission for mission in found.missions if mission.battles), key=lambda mission: mission.score)
    groups: dict[str, list[tuple[str, Showing]]] = {
        "Foe": [(foe.name, foe) for foe in foes],
        "Mission": [(mission.title, mission) for mission in missions],
    }
    charts = [
        Chart(f"Score by {heading.lower()}", [ranged_bar(label, _score(showing), "red") for label, showing in rows])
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
    return replace(made, passages=[*passages, *made.passages])


def _match_up(foe: MatchUp) -> Passage:
    defeat = [f"Its first defeat is battle {foe.first_defeat}."] if foe.first_defeat else []
    units = [unit.name for unit in foe.details.units if unit.army == "blue"]
    if len(units) > UNITS_NAMED:
        units[UNITS_NAMED:] = [f"and {len(units) - UNITS_NAMED} more"]
    lines = [*foe.why, *defeat, f"The foe fields {', '.join(units)}."]
    return Passage(f"Against {foe.name}: {ranged(_score(foe))}", lines)


def _score(showing: Showing | Gauntlet) -> Estimate:
    return Estimate(showing.score, showing.interval)


def _better_version(army: str, other: str, change: Change) -> str:
    better = other if change.difference.value > 0 else army
    judged = f"{better} is the better version." if change.shown else "No difference shown between the versions."
    return (
        f"{judged} {army} scores {change.first:.0%} and {other} {change.second:.0%}:"
        f" a change of {ranged(change.difference, '+.0%')}."
    )


def _changes(heading: str, showings: Sequence[tuple[str, Showing]], army: str, other: str) -> Grid:
    rows: list[Sequence[str]] = [
        (label, f"{change.first:.0%}", f"{change.second:.0%}", ranged(change.difference, "+.0%"))
        for label, showing in showings
        if (change := showing.change)
    ]
    return Grid(f"Change by {heading.lower()}", [heading, army, other, "Change"], rows, wordy=True)


def _units_in_field(found: Gauntlet) -> Grid:
    """Each foe counts alike."""
    records: dict[str, list[UnitRecord]] = {}
    for unit in (unit for foe in found.foes for unit in foe.details.units if unit.army == "red"):
        records.setdefault(unit.name, []).append(unit)
    rows: list[Sequence[str]] = []
    for name, same in records.items():
        wounds = f"{fmean(unit.wounds for unit in same):.1f}"
        survival = f"{fmean(unit.survival for unit in same):.0%}"
        worth = f"{fmean(unit.worth or 0 for unit in same):.2f}"
        points = same[0].points
        rows.append((name, f"{points:.0f}", wounds, survival, worth) if points else (name, "", wounds, survival, ""))
    note = "Means for one battle. Worth is the points of the wounds that a unit dealt, for each point that it costs."
    return Grid("Its units against the field", ["Unit", "Points", "Wounds dealt", "Survival", "Worth"], rows, note)
