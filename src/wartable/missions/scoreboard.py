"""How a mission stands: the score, how each point was won, and what can still be scored."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.mission import Ending, Measure, Mission, Score
from wartable.engine.records import Scored
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_position
from wartable.missions import measures, scoring
from wartable.missions.cards import cards_of
from wartable.missions.current import is_for, mission_of, role_of, rules_of
from wartable.missions.endings import ending_met, endings_for

MOST_ROUNDS_LISTED = 12


class Standing(Struct, frozen=True):
    """`counts` names the score. Unlike the `ledger`, the score includes what the battle's end would add now.

    `scores` are the `values` as people read them. `open` has what each side can still score or win by, in words.
    """

    counts: str
    values: dict[Side, int]
    scores: dict[Side, str]
    ledger: tuple[Scored, ...]
    open: dict[Side, list[str]]
    roles: dict[Side, str]


def standing(state: State) -> Standing | None:
    """None for a game that plays no missions."""
    if state.ruleset.missions is None:
        return None
    mission = mission_of(state)
    wording = scoring.wording_of(state)
    measure = shown_measure(mission)
    values = {side: round(_value(state, measure, side)) for side in SIDES}
    return Standing(
        counts=mission.score_name or wording.heading(measure),
        values=values,
        scores={side: f"{amount}%" if measure.by == "share" else str(amount) for side, amount in values.items()},
        ledger=_ledger(state),
        open={side: [] if state.affairs.result else _still_open(state, side) for side in SIDES},
        roles={side: role_of(state, side) for side in SIDES},
    )


def _ledger(state: State) -> tuple[Scored, ...]:
    """In a battle of many rounds, the same payment in round after round is one entry."""
    if state.affairs.turn <= MOST_ROUNDS_LISTED:
        return state.affairs.ledger
    runs: list[list[Scored]] = []
    awaited: dict[Scored, list[Scored]] = {}
    for entry in state.affairs.ledger:
        run = awaited.pop(entry, [])
        if not run:
            runs.append(run)
        run.append(entry)
        awaited[replace(entry, round=entry.round + 1)] = run
    return tuple(_as_one(run, rules_of(state).round) for run in runs)


def _as_one(run: list[Scored], word: str) -> Scored:
    first, last = run[0], run[-1]
    if first is last:
        return first
    text = f"{first.text}, in each of {word}s {first.round} to {last.round}"
    return replace(first, points=first.points * len(run), text=text)


def shown_measure(mission: Mission) -> Measure:
    needs = [need for ending in mission.endings for need in ending.needs if need.count != "enemy-beaten"]
    return mission.shown or next(iter((*mission.decide, *needs)), Measure(count="forces", by="models"))


def _value(state: State, measure: Measure, side: Side) -> float:
    return scoring.total(state, side) if measure.count == "score" else measures.value(state, measure, side)


@per_position
def is_ahead(state: State, side: Side) -> bool:
    """Whether it would win if time ran out now."""
    mission = mission_of(state)
    met = ending_met(state, ("end",))
    if met and len(met[1]) == 1:
        return side in met[1]
    for comparison in mission.decide:
        if lead := _value(state, comparison, side) - _value(state, comparison, other(side)):
            return (lead < 0) == (comparison.count == "losses")
    return is_for(state, mission.otherwise, side)


def open_scores(state: State, side: Side) -> list[Score]:
    """The clauses that may yet pay the side, without its cards."""
    return [
        clause
        for index, clause in enumerate(mission_of(state).scores)
        if is_for(state, clause.side, side) and not _has_lapsed(state, clause)
        if not scoring.is_spent(state, index, side)
    ]


def open_endings(state: State, side: Side) -> list[Ending]:
    return [ending for ending in endings_for(state, side) if not _has_lapsed(state, ending)]


def open_cards(state: State, side: Side) -> list[Score]:
    deck = mission_of(state).deck
    return [deck.cards[card] for card in cards_of(state, side)] if deck else []


def _has_lapsed(state: State, clause: Score | Ending) -> bool:
    return 0 < clause.last_round < state.affairs.turn


def _still_open(state: State, side: Side) -> list[str]:
    wording = scoring.wording_of(state)
    return [
        *map(wording.card, open_cards(state, side)),
        *map(wording.payment_and_time, open_scores(state, side)),
        *map(wording.victory, open_endings(state, side)),
        *wording.decision(),
    ]
