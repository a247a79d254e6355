"""Answers to what a player asks about the table. None of them changes the battle."""

from typing import Any

from msgspec import Struct

from wartable.battles.chains import gestures_of
from wartable.engine.inspection import Prospect, Reach
from wartable.engine.prompts import Choose, Prompt
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.errors import WartableError
from wartable.geometry.lengths import Length


class Outlook(Struct):
    """What a unit could do from where it stands. Its `prospects` are nearest first, and `gaps` is by unit.

    At a real table it has only the prospects, each as if it were in reach.
    """

    reaches: list[Reach]
    prospects: list[Prospect]
    gaps: dict[UnitId, Length]


class SightCheck(Struct):
    target: UnitId
    gap: Length
    seeing: tuple[FigureId, ...]
    reasons: tuple[Reason, ...]


def outlook(state: State, unit: UnitId) -> Outlook:
    if not _is_on_the_table(state, unit):
        return Outlook([], [], {})
    inspector = state.ruleset.inspector
    if state.setup.real:
        return Outlook([], list(inspector.prospects(state.copy(), unit)), {})
    gaps = state.gaps(unit)
    reaches = list(dict.fromkeys(inspector.reaches(state.copy(), unit)))
    prospects = sorted(inspector.prospects(state.copy(), unit), key=lambda prospect: gaps[prospect.target])
    return Outlook(reaches, prospects, {prospect.target: max(0, gaps[prospect.target]) for prospect in prospects})


def sight_checks(state: State, unit: UnitId) -> list[SightCheck]:
    """Checks a unit's sight of every other that is on the table."""
    if not _is_on_the_table(state, unit) or state.setup.real:
        return []
    state = state.copy()
    checks = []
    for target in (each.id for each in state.units if each.id != unit and state.status(each.id) == ON_TABLE):
        sighting = state.ruleset.inspector.sighting(state, unit, target)
        checks.append(SightCheck(target, max(0, state.gaps(unit)[target]), sighting.seeing, sighting.reasons))
    return checks


def movable_units(state: State, prompt: Prompt[Any]) -> list[UnitId]:
    """The units that a prompt takes gestures for."""
    if state.setup.real or not isinstance(prompt, Choose) or prompt.topic not in gestures_of(state.ruleset).topics:
        return []
    offered = [prompt.unit] if prompt.unit is not None else [choice.unit for choice in prompt.choices]
    own = {unit.id for unit in state.units_of(prompt.side)}
    return [unit for unit in dict.fromkeys(offered) if unit is not None and unit in own]


def terrain_effects(state: State) -> list[list[Reason]]:
    """For each piece, the rules that its traits bring in."""
    known = state.ruleset.inspector.traits
    return [list(dict.fromkeys(known[t] for t in piece.traits if t in known)) for piece in state.ground.pieces]


def _is_on_the_table(state: State, unit: UnitId) -> bool:
    if not 0 <= unit < len(state.units):
        raise WartableError(f"This battle has no unit number {unit}.")
    return state.status(unit) == ON_TABLE
