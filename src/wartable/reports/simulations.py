"""What a simulation showed: which army is the stronger, what each unit did, and whether the mission is fair."""

import math
from collections.abc import Sequence
from statistics import fmean

from wartable.analysis.intervals import Estimate, share
from wartable.analysis.objectives import MissionRecord
from wartable.analysis.simulation import Simulation, UnitRecord
from wartable.engine.words import counted
from wartable.reports.sheet_parts import Bar, Chart, Grid, Sheet, ranged, ranged_bar, round_word, sheet_of

LONGEST_CHART = 12
MOST_ROUNDS_LISTED = 6
ENOUGH_TO_SWAP = 10
"""In so many battles, only the mission's rules would keep an army to one role."""
ENOUGH_FOR_AN_EDGE = 6
"""With fewer battles, luck alone gives one side all of them more than one time in twenty."""
MOST_DRAWS = 0.5
MOST_SCORE = 0.75
"""Past these, a mission is called dull or one-sided."""
UNIT_HEADINGS = ("Unit", "Points", "Wounds dealt", "Survival", "Worth")
ON_WORTH = "Means for one battle. Worth is the points of the wounds that a unit dealt, for each point that it costs."


def simulation(found: Simulation) -> Sheet:
    red, blue = found.armies
    battles = found.battles
    if red == blue:
        red, blue = f"{red} (RED)", f"{blue} (BLUE)"
    first = found.first_turn
    word = round_word(found)
    length = ranged(found.turns, ".1f") if len(found.lengths) > 1 else next(iter(found.lengths))
    notes = [
        f"Battles last {length} {word}s.",
        f"The army that moves first scores {ranged(first)}: {_edge(first, battles) or 'no advantage shown'}.",
    ]
    results = ((f"{red} wins", found.red, "red"), ("Draws", found.draws, ""), (f"{blue} wins", found.blue, "blue"))
    charts = [
        Chart(
            "Results", [ranged_bar(f"{label}: {count}", share(count, battles), ink) for label, count, ink in results]
        ),
        Chart("Models lost", [ranged_bar(red, found.losses[0], "red"), ranged_bar(blue, found.losses[1], "blue")]),
    ]
    if len(found.lengths) > 1:
        charts.append(Chart("Length", _lengths(found, word)))
    note = f"{ON_WORTH} It leaves out what else it did, such as holding ground."
    units = [
        Grid(red, UNIT_HEADINGS, [unit_row([unit]) for unit in found.units if unit.army == "red"]),
        Grid(blue, UNIT_HEADINGS, [unit_row([unit]) for unit in found.units if unit.army == "blue"], note),
    ]
    fired = Grid("Rules that fired", ["Rule", "Times a battle"], [(r, f"{n:.2f}") for r, n in found.fired.items()])
    grids = [*units, fired]
    if found.mission:
        notes += _on_the_mission(found, found.mission, (red, blue))
        grids.insert(len(units), _objectives(found.mission, red, blue, word))
    return sheet_of(found, _stronger(found, red, blue), notes, charts, *grids)


def _edge(score: Estimate, battles: int) -> str:
    if battles < ENOUGH_FOR_AN_EDGE or score.covers(0.5):
        return ""
    return "an advantage" if score.value > 0.5 else "a disadvantage"


def unit_row(records: Sequence[UnitRecord]) -> Sequence[str]:
    """One unit's figures, averaged over its records against one or more foes."""
    name = records[0].name
    points = records[0].points
    wounds = f"{fmean(unit.wounds for unit in records):.1f}"
    survival = f"{fmean(unit.survival for unit in records):.0%}"
    worth = f"{fmean(unit.worth or 0 for unit in records):.2f}"
    return (name, f"{points:.0f}", wounds, survival, worth) if points else (name, "", wounds, survival, "")


def _on_the_mission(found: Simulation, mission: MissionRecord, armies: tuple[str, str]) -> list[str]:
    """Whether the role mattered, and which army wins the fighting but loses on the mission."""
    better = max(mission.roles, key=lambda role: role.score.value)
    notes = []
    if mission.swapped and (edge := _edge(better.score, found.battles)):
        notes.append(f"The {better.name.lower()} scores {ranged(better.score)}: {edge}.")
    elif not mission.swapped and found.battles >= ENOUGH_TO_SWAP:
        notes.append("Each army kept one role throughout, so the score is the role's as much as the army's.")
    for army, outfought, defeats in zip(armies, mission.outfought, (found.blue, found.red), strict=True):
        if outfought:
            lost = f"In {outfought} of its {defeats} defeats" if defeats > 1 else "In its one defeat"
            notes.append(f"{lost}, {army} kept more of its army than the enemy did, and lost on the mission.")
    return notes


def _objectives(mission: MissionRecord, red: str, blue: str, word: str) -> Grid:
    rows = [(f"{mission.counts}, at the end", mission.scores), *mission.sources.items()]
    every = math.ceil(len(mission.held) / MOST_ROUNDS_LISTED)
    rows += [
        (f"Markers held after {word} {turn}", held) for turn, held in enumerate(mission.held, 1) if turn % every == 0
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


def _lengths(found: Simulation, word: str) -> list[Bar]:
    least = min(found.lengths)
    most = max(found.lengths)
    width = (most - least) // LONGEST_CHART + 1
    return [
        ranged_bar(
            counted(start, word) if width == 1 else f"{start} to {start + width - 1} {word}s",
            share(sum(found.lengths.get(start + more, 0) for more in range(width)), found.battles),
        )
        for start in range(least, most + 1, width)
    ]
