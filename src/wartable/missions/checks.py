"""Finds the mistakes in a mission that its records' types cannot: names that match nothing, and idle clauses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from wartable.engine.mission import USES, Ending, Markers, Measure, Mission, Need, Party, Score
from wartable.engine.words import counted
from wartable.errors import suggestion

MOST_CLAUSES = 24
MOST_CARDS = 60
MOST_MARKERS = 12

Place = tuple[str | int, ...]

_BY = {
    "markers": ("number", "rounds"),
    "forces": ("number", "models", "points", "share"),
    "kills": ("number", "models", "points", "share"),
    "losses": ("number", "models", "points", "share"),
}
_NEED_A_DISTANCE = ("centre", "own-edge", "enemy-edge", "any-edge", "own-front")
_NOT_CARRIED = 'no such marker can be carried. Give one carried_by = "both".'


class Mistake(NamedTuple):
    """`place` leads from the mission to the field that is wrong."""

    place: Place
    text: str


class Setting(NamedTuple):
    """What a mission is played with: so many marker points and rounds, and its game's events and word for a round."""

    points: int
    rounds: int
    events: Sequence[str]
    round: str = "round"


def mistakes(mission: Mission, setting: Setting) -> Iterator[Mistake]:
    for key in ("markers", "reserves", "exits", "scores", "endings", "decide"):
        if len(getattr(mission, key)) > MOST_CLAUSES:
            yield Mistake((key,), f"a mission has at most {MOST_CLAUSES} of these.")
    if mission.deck and not 1 <= len(mission.deck.cards) <= MOST_CARDS:
        yield Mistake(("deck", "cards"), f"a deck has from 1 to {MOST_CARDS} cards.")
    if not mission.endings and not mission.decide:
        yield Mistake((), 'nobody can win it. Add an ending, or a comparison such as decide = [{ count = "score" }].')
    if len(mission.armies) not in (0, 2):
        yield Mistake(("armies",), "name two armies, the attacker's first, or none.")
    yield from _in_markers(mission, setting)
    for place, clause in clauses(mission):
        yield from _in_clause(place, clause, setting)
    for place, measure in measures(mission):
        yield from _in_measure(place, measure, mission, setting)
        if measure.count == "markers" and mission.markers:
            yield from (Mistake((*place, key), text) for key, text in _never_counted(measure, mission, setting))
    for index, way_out in enumerate(mission.exits):
        if way_out.carrying and all(kind.carried_by == "nobody" for kind in mission.markers):
            yield Mistake(("exits", index, "carrying"), _NOT_CARRIED)
    for place, party in _parties(mission):
        if mission.attacker == "nobody" and party in ("attacker", "defender"):
            yield Mistake(place, f'the mission has no {party}. Say who attacks, with attacker = "red".')
    if (mission.scores or mission.deck) and all(measure.count != "score" for _, measure in measures(mission)):
        yield Mistake(("scores",), 'its points decide nothing. Add decide = [{ count = "score" }].')
    yield from _in_reserves(mission, setting)


def _in_reserves(mission: Mission, setting: Setting) -> Iterator[Mistake]:
    for side in ("attacker", "defender"):
        if sum(each.share for each in mission.reserves if each.side in (side, "both") and not each.fallen) > 90:
            yield Mistake(("reserves",), "a side may hold back at most 90 per cent of its units. Lower a share.")
    for index, reserve in enumerate(mission.reserves):
        if reserve.round > setting.rounds:
            yield Mistake(("reserves", index, "round"), _too_late(setting))


def clauses(mission: Mission) -> Iterator[tuple[Place, Score | Ending]]:
    yield from ((("scores", index), clause) for index, clause in enumerate(mission.scores))
    yield from ((("endings", index), clause) for index, clause in enumerate(mission.endings))
    if mission.deck:
        yield from ((("deck", "cards", index), card) for index, card in enumerate(mission.deck.cards))


def measures(mission: Mission) -> Iterator[tuple[Place, Measure]]:
    for place, clause in clauses(mission):
        if isinstance(clause, Score) and clause.per:
            yield (*place, "per"), clause.per
        yield from (((*place, "needs", index), need) for index, need in enumerate(clause.needs))
    yield from ((("decide", index), comparison) for index, comparison in enumerate(mission.decide))
    if mission.shown:
        yield ("shown",), mission.shown


def points_taken(mission: Mission, points: int) -> list[int]:
    """How many of a scenario's marker points go to each kind of marker."""
    taken = []
    for kind in mission.markers:
        wanted = 0 if kind.left_by else points if kind.plus_d3 or not kind.count else _wanted(kind)
        taken.append(min(points, wanted))
        points -= taken[-1]
    return taken


def _wanted(kind: Markers) -> int:
    return kind.count * (2 if kind.owner == "each" else 1)


def _most(kind: Markers, taken: int) -> int:
    """How many there can be of a kind that has `taken` so many of the scenario's points."""
    return taken or max(1, kind.count + 3 * kind.plus_d3) * (2 if kind.owner == "each" else 1)


def _parties(mission: Mission) -> Iterator[tuple[Place, Party | str]]:
    yield ("otherwise",), mission.otherwise
    yield from (((*place, "side"), clause.side) for place, clause in clauses(mission))
    yield from ((("reserves", index, "side"), each.side) for index, each in enumerate(mission.reserves))
    yield from ((("exits", index, "side"), each.side) for index, each in enumerate(mission.exits))
    for index, group in enumerate(mission.markers):
        yield from ((("markers", index, key), getattr(group, key)) for key in ("owner", "carried_by", "moved_by"))


def _too_late(setting: Setting) -> str:
    word = setting.round
    return f"the battle ends after {word} {setting.rounds}. Choose an earlier {word}, or play more of them."


def _in_markers(mission: Mission, setting: Setting) -> Iterator[Mistake]:
    names: set[str] = set()
    fixed = points_taken(mission, setting.points)
    total = 0
    for index, (group, taken) in enumerate(zip(mission.markers, fixed, strict=True)):
        place = ("markers", index)
        if group.name in names or group.name in ("", "body"):
            yield Mistake((*place, "name"), "that name is empty or taken. Give these markers a name of their own.")
        names.add(group.name)
        if 0 < taken < _wanted(group) and not group.plus_d3:
            yield Mistake((*place, "count"), f"the scenario has points for only {taken} of them. Add the rest.")
        if not (taken or group.count or group.plus_d3 or group.left_by):
            yield Mistake(place, "there are none of these markers. Give a count, or points on the table.")
        total += taken or _wanted(group) + 3 * group.plus_d3
        yield from (Mistake((*place, key), text) for key, text in _in_group(group, setting))
    if spare := setting.points - sum(fixed):
        yield Mistake(("markers",), f"{spare} of the scenario's marker points are of no kind. Add a kind for them.")
    if total > MOST_MARKERS:
        yield Mistake(("markers",), f"a mission has at most {MOST_MARKERS} markers. Lower a count.")


def _in_group(group: Markers, setting: Setting) -> Iterator[tuple[str, str]]:
    if group.left_by and group.owner == "nobody":
        yield "left_by", 'say whose unit leaves it, with owner = "each", "attacker" or "defender".'
    if group.placed.startswith(("own-", "enemy-")) and group.owner == "nobody":
        yield "placed", f'{group.placed} needs an owner. Add owner = "each", or place them elsewhere.'
    if group.placed in _NEED_A_DISTANCE and group.placed != "centre" and not group.within:
        yield "placed", "say how near, with within = 6, say."
    if group.placed == "quarters" and (group.count != 4 or group.plus_d3 or group.owner != "nobody"):
        yield "placed", "the quarters take four markers with no owner: write count = 4."
    if group.placed == "centre" and not group.within and (group.count > 1 or group.plus_d3):
        yield "placed", "only one marker fits at the very centre. Say how near, with within = 12, say."
    if (group.moved_by == "nobody") != (not group.moves):
        yield "moves", "a marker that is moved needs both moved_by and moves, in inches."
    if group.traps and not group.hidden:
        yield "traps", "only hidden markers can be traps. Add hidden = true."
    if group.real and not (group.hidden or group.arrives > 1):
        yield "real", "only hidden or late markers can be false. Add hidden = true, or arrives = 2."
    if group.arrives > setting.rounds:
        yield "arrives", _too_late(setting)


def _in_clause(place: Place, clause: Score | Ending, setting: Setting) -> Iterator[Mistake]:
    if clause.first_round > setting.rounds:
        yield Mistake((*place, "first_round"), _too_late(setting))
    if 0 < clause.last_round < clause.first_round:
        yield Mistake((*place, "last_round"), "it is before first_round. Swap them.")
    if len(clause.needs) > MOST_CLAUSES:
        yield Mistake((*place, "needs"), f"a clause has at most {MOST_CLAUSES} needs.")
    if isinstance(clause, Score) and clause.per and clause.per.count == "score":
        yield Mistake((*place, "per", "count"), "points for each point would grow without end. Count something else.")
    if isinstance(clause, Ending) and not clause.needs:
        yield Mistake((*place, "needs"), 'say what wins, such as needs = [{ count = "markers", at_least = 3 }].')
    if not clause.name and ("cards" in place or (isinstance(clause, Ending) and clause.optional)):
        yield Mistake(place, "a player must be able to pick it out. Give it a name.")


def _in_measure(place: Place, measure: Measure, mission: Mission, setting: Setting) -> Iterator[Mistake]:
    used = USES[measure.count]
    for field in structs.fields(Measure)[1:]:
        if field.name not in used and getattr(measure, field.name) != field.default:
            takes = f"takes {', '.join(used)}" if used else "takes nothing more"
            yield Mistake((*place, field.name), f"a count of {measure.count} does not use it: it {takes}.")
    names = [group.name for group in mission.markers]
    if measure.marker and measure.marker not in names:
        yield Mistake((*place, "marker"), f"no marker is called {measure.marker}: {suggestion(measure.marker, names)}")
    if measure.count == "markers" and not names:
        yield Mistake((*place, "count"), "the mission has no markers. Add some, under markers.")
    if measure.by not in _BY.get(measure.count, (measure.by,)):
        yield Mistake((*place, "by"), f"{measure.count} cannot be counted so: {suggestion('', _BY[measure.count])}")
    if measure.where in _NEED_A_DISTANCE and not measure.within:
        yield Mistake((*place, "where"), "say how near, with within = 6, say.")
    if (measure.exited or measure.state == "carried-off") and not mission.exits:
        yield Mistake(place, "nothing can leave the table. Add an exit, under exits.")
    if measure.count == "events" and measure.event not in setting.events:
        advice = suggestion(measure.event, setting.events)
        yield Mistake((*place, "event"), f"this game does not count {measure.event}: {advice}")
    if isinstance(measure, Need) and measure.at_most is not None and (measure.at_least or 0) > measure.at_most:
        yield Mistake((*place, "at_most"), "it is less than at_least, so it can never be met. Swap them.")


def _never_counted(measure: Measure, mission: Mission, setting: Setting) -> Iterator[tuple[str, str]]:
    """What a count of markers asks for that none of them can be."""
    taken = points_taken(mission, setting.points)
    counts = {kind: _most(kind, points) for kind, points in zip(mission.markers, taken, strict=True)}
    meant = [kind for kind in counts if measure.marker in ("", kind.name)]
    if not meant:
        return
    if measure.state == "destroyed" and not any(kind.fragile for kind in meant):
        yield "state", "no such marker can be destroyed. Give one fragile = true."
    if measure.state in ("carried", "carried-off") and all(kind.carried_by == "nobody" for kind in meant):
        yield "state", _NOT_CARRIED
    if measure.whose != "any" and all(kind.owner == "nobody" for kind in meant):
        yield "whose", 'no such marker has an owner. Leave this out, or give one owner = "each".'
    if measure.number > (total := sum(counts.values())):
        yield "number", f"the markers are numbered up to {total}. Choose one of those."
    most = sum(counts[kind] for kind in meant)
    if isinstance(measure, Need) and measure.by == "number" and (measure.at_least or 0) > most:
        yield "at_least", f"the mission has only {counted(most, 'such marker')}. Ask for fewer, or add some."
