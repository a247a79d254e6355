"""What a game must say for itself, so that any mission can be played in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from wartable.engine.mission import Comparison, Ending, Happening, Mission, Need
from wartable.engine.records import GONE, Figure, UnitId
from wartable.engine.setup import Scenario
from wartable.engine.sides import Side
from wartable.engine.steps import Steps

State = Any
Play = Any
"""A state holds its rule set, which holds this record."""


ENEMY_BEATEN = (Need(count="enemy-beaten"),)


def wins_by_beating(mission: Mission) -> tuple[Ending, ...]:
    """Its endings that ask only for the enemy to be beaten."""
    return tuple(ending for ending in mission.endings if ending.needs == ENEMY_BEATEN)


def _last_side_standing(_: Scenario) -> Mission:
    return Mission(endings=(Ending(needs=ENEMY_BEATEN),), decide=(Comparison(count="forces", by="models"),))


def _listed_worth(state: State, figure: Figure) -> float:
    profile = state.profile(figure)
    return float((profile.points or 0) / profile.models)


@dataclass(frozen=True, kw_only=True)
class MissionRules:
    usual: Callable[[Scenario], Mission] = _last_side_standing
    """The mission of a scenario that has none written."""

    length: str = "turns"
    """The scenario's term that limits the battle. Each is so many `rounds_each`; `round` is the game's word for one."""
    rounds_each: int = 1
    round: str = "turn"
    length_in_words: Callable[[int], str] | None = None
    """Words that term, to follow "The battle lasts", where a number of rounds would not be how players put it."""
    sides_take_turns: bool = False
    """Whether each side has a whole turn of its own in a round."""

    reach: float = 3
    """In inches: how near a model must be to a marker."""
    hold: Literal["alone", "most"] = "alone"
    claims: Callable[[State, UnitId], bool] = lambda _state, _unit: True
    """Whether a unit on the table is fit to take a marker, to count as being somewhere, or to leave by an exit."""
    drops_when: str = "falls"
    """When a carrier drops its marker, in words that follow "until it"."""
    marker_rule: str = ""
    """The rule that a refusal cites when a marker is put in the wrong place."""
    barred: tuple[Any, ...] = ("impassable",)
    """The terrain in which no marker may be put."""

    is_hero: Callable[[State, Figure], bool] = lambda _state, _figure: False
    leads: Callable[[State, Figure], bool] = lambda _state, _figure: False
    """Where no figure of a side leads it, its dearest hero does, or else its dearest model."""
    worth: Callable[[State, Figure], float] = _listed_worth
    is_lost: Callable[[State, Figure, bool], bool] = lambda _state, figure, _at_the_end: figure.status == GONE
    casualties: tuple[str, ...] = (GONE,)
    """The statuses that a battle's report counts as losses."""

    beaten: Callable[[State, Side, bool], str] = lambda state, side, _at_the_end: (
        "" if state.units_of(side) else "no enemy was left"
    )
    """Says how a side has been beaten, as its enemy would put it. It is empty if the side fights on."""
    beaten_means: str = "the enemy has nothing left on the table"

    arrival: Callable[[State, Sequence[UnitId]], Any] | None = None
    """The order that sets down the units of one entry that come late. Without it, they are placed plainly."""
    hit: Callable[[Play, UnitId, int], Steps] | None = None
    """Deals a trap's hits to a unit. Without it, each wounds on a 4 or more."""
    events: tuple[Happening, ...] = ("seizure",)
    """The events that the game's steps report with `missions.note`."""
