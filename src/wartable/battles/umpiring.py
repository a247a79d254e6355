"""An umpire's edits: changes to the table that the rules do not make."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from wartable.battles.corrections import Correction, Wounds, one_of
from wartable.bots import drill
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Input, Spot
from wartable.engine.play import Play
from wartable.engine.position import Position
from wartable.engine.records import ON_TABLE, Figure, FigureId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError
from wartable.geometry.lengths import TOLERANCE
from wartable.geometry.shapes import Point, distance
from wartable.table.asked.play import AskedPlay

STEPS_TRIED = 60
CARDS_TRIED = 6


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


def as_correction(state: State, edit: Edit) -> Correction:
    """The same edit, at a real table."""
    if edit.at is not None or edit.wounds is None:
        raise IllegalAnswerError("At a real table Wartable keeps no positions. Move the miniature itself.")
    if not 0 <= edit.figure < len(state.figures):
        raise IllegalAnswerError("That figure is not on the table.")
    return Wounds(edit.figure, edit.wounds - state.figures[edit.figure].wounds)


def correct(state: State, correction: Correction, tape: Sequence[Input]) -> Play:
    """As `apply`, at a real table. The step under way is to be run again with its `tape`."""
    play = Play(state, SeededDice(0), {})
    correction.make(play)
    with _refused_if_it_jams("it"):
        position = Position(state, SeededDice(0), dict.fromkeys(SIDES, drill), tape, kind=AskedPlay)
        for _ in range(CARDS_TRIED):
            if position.prompt:
                position = position.answered(next(position.prompt.candidates()))
    return play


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
    play.tell("Umpire: {name} was moved {far:in}.", tone="action", paths=paths, name=one_of(state, figure), far=far)


def _wound(play: Play, figure: Figure, left: int) -> None:
    if left > figure.full_wounds:
        raise IllegalAnswerError(f"{figure.name} has at most {figure.full_wounds}.")
    play.state.wound(figure.id, figure.wounds - left)
    template = "Umpire: {name} was left with {left:wound}." if left else "Umpire: {name} was removed."
    play.tell(template, tone="action", fallen=() if left else (figure.id,), name=one_of(play.state, figure), left=left)


def _try_out(state: State, figure: Figure) -> None:
    with _refused_if_it_jams(figure.name):
        for _ in range(STEPS_TRIED):
            if state.agenda:
                Play(state, SeededDice(0), dict.fromkeys(SIDES, drill)).run_step()


@contextmanager
def _refused_if_it_jams(name: str) -> Iterator[None]:
    """Steps that are already on the agenda may count on a figure. No edit may leave a battle that cannot go on."""
    try:
        yield
    except Exception as error:
        raise IllegalAnswerError(
            f"The rules are in the middle of something that needs {name}. Make the edit once that is over."
        ) from error
