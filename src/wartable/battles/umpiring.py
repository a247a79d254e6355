"""An umpire's edits: changes to the table that the rules do not make."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from wartable.bots import drill
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Spot
from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, Figure, FigureId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError
from wartable.geometry.lengths import TOLERANCE
from wartable.geometry.shapes import Point, distance

STEPS_TRIED = 60


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """Put a figure `at` a point, or give it so many `wounds` left. With none left, it is removed."""

    figure: FigureId
    at: Spot | None = None
    wounds: Annotated[int, Meta(ge=0)] | None = None


def apply(state: State, edit: Edit) -> Play:
    """Changes the state, and returns what tells of it."""
    if not 0 <= edit.figure < len(state.figures) or state.figures[edit.figure].status != ON_TABLE:
        raise IllegalAnswerError("That figure is not on the table.")
    if (edit.at is None) == (edit.wounds is None):
        raise IllegalAnswerError("An edit either moves a figure or changes its wounds.")
    play = Play(state, SeededDice(0), {})
    figure = state.figures[edit.figure]
    if edit.at is not None:
        _move(play, figure, edit.at)
    elif edit.wounds is not None:
        _wound(play, figure, edit.wounds)
    state.agenda.extend(reversed(state.ruleset.edited(play, figure.unit) or ()))
    _try_out(state.copy(), figure)
    return play


def _named(state: State, figure: Figure) -> str:
    among_others = state.units[figure.unit].strength > 1 and state.profile(figure).models > 1
    return f"one of the {figure.name}" if among_others else figure.name


def _move(play: Play, figure: Figure, to: Point) -> None:
    state = play.state
    if state.setup.scenario.table.nearest(to, figure.radius) != to:
        raise IllegalAnswerError(f"{figure.name} would be off the table there.")
    for other in (each for each in state.figures if each.status == ON_TABLE and each.id != figure.id):
        if distance(other.at, to) < other.radius + figure.radius - TOLERANCE:
            raise IllegalAnswerError(f"{figure.name} would overlap {other.name} there.")
    (footings,) = state.ground.footing(np.array([(*to, figure.radius, figure.unit)], dtype=np.int64))
    for piece, footing in zip(state.ground.pieces, footings, strict=True):
        if footing and "impassable" in piece.traits:
            raise IllegalAnswerError(f"{figure.name} cannot stand there: {piece.name} is in the way.")
    state.place([figure.id], [to])
    paths = ((figure.id, (figure.at, to)),)
    far = round(distance(figure.at, to))
    play.tell("Umpire: {name} was moved {far:in}.", tone="action", paths=paths, name=_named(state, figure), far=far)


def _wound(play: Play, figure: Figure, left: int) -> None:
    if left > figure.full_wounds:
        raise IllegalAnswerError(f"{figure.name} has at most {figure.full_wounds}.")
    play.state.wound(figure.id, figure.wounds - left)
    template = "Umpire: {name} was left with {left:wound}." if left else "Umpire: {name} was removed."
    play.tell(template, tone="action", fallen=() if left else (figure.id,), name=_named(play.state, figure), left=left)


def _try_out(state: State, figure: Figure) -> None:
    """Steps that are already on the agenda may count on the figure. No edit may leave a battle that cannot go on."""
    try:
        for _ in range(STEPS_TRIED):
            if state.agenda:
                Play(state, SeededDice(0), dict.fromkeys(SIDES, drill)).run_step()
    except Exception as error:
        raise IllegalAnswerError(
            f"The rules are in the middle of something that needs {figure.name}. Make the edit once that is over."
        ) from error
