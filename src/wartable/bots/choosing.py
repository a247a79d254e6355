"""Ways of answering that the bots of several games share."""

from collections.abc import Callable
from typing import TypeVar

from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choice, Choose, Place
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.engine.words import counted
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import middle, toward
from wartable.missions.forces import entries
from wartable.table.measured.placing import forward

Value = TypeVar("Value")

WANING = 0.5
USUAL_GAP = 11 * INCH


def best_of(prompt: Choose[Value], gain: Callable[[Value], float]) -> tuple[Choice[Value], float]:
    """The first of the choices that gain most, and its gain."""
    return max(((choice, gain(choice.value)) for choice in prompt.choices), key=lambda pair: pair[1])


def choose_best(prompt: Choose[Value], gain: Callable[[Value], float]) -> Advice:
    return Advice(Chosen(best_of(prompt, gain)[0].key))


def hold_back_weakest(strength: Callable[[State, UnitId], float]) -> Tactic:
    """The tactic for reserves: those who can do least will be missed least."""
    return lambda state, prompt: choose_best(prompt, lambda units: -sum(strength(state, unit) for unit in units))


def priced(label: str, gain: float) -> str:
    """A reason, from what a choice gains in army points."""
    return f"{label}: worth {'about ' + counted(round(gain), 'point') if gain >= 1 else 'less than a point'}."


def gap_between(state: State, one: UnitId, another: UnitId) -> Length:
    """On a real table it is not known, so a bot supposes that the armies have met."""
    return USUAL_GAP if state.setup.real else state.gaps(one)[another]


def wariness(state: State, patience: int, *, winning: bool) -> float:
    """How much a bot minds danger, from 1 down. It wanes each turn after the first `patience`, unless it is winning.

    Whoever steps into reach is struck first, so two wary armies would never meet.
    """
    return 1 if winning else WANING ** max(0, state.affairs.turn - patience)


def deploy_in_line(state: State, prompt: Place, spacing: Length = 7 * INCH, depth: Length = 2 * INCH) -> Advice | None:
    """Along the front of the zone, from its middle outward: at either end of the line in turn."""
    placed = [units[0] for units in entries(state, prompt.side, ON_TABLE)]
    x, y = middle([state.centre(unit) for unit in placed]) if placed else state.setup.scenario.table.centre
    ahead_x, ahead_y = forward(state, prompt.side)
    along = spacing * (len(placed) + 1) // 2 * (-1) ** len(placed) if placed else 0
    dx, dy = toward((0, 0), (-ahead_y, ahead_x), along)
    front_x, front_y = toward((0, 0), (ahead_x, ahead_y), depth if placed else 0)
    answer = prompt.plan(prompt.zone.nearest((x + dx + front_x, y + dy + front_y), depth))
    return Advice(answer) if answer else None
