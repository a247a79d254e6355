"""Plays a mechanic with real faces."""

from collections.abc import Callable

from msgspec import Struct

from wartable.dice.mechanic import Fold, Mechanic, Token, Totals

Throw = Callable[[int, int, str, str], tuple[int, ...]]
"""Gives the faces of so many dice of so many sides. It is also told their stage's name, and what they need."""


class Handful(Struct, frozen=True):
    """Dice that were rolled together for the same number."""

    stage: str
    need: str
    faces: tuple[int, ...]
    good: tuple[int, ...]
    sides: int = 6


class Folded(Struct, frozen=True):
    fold: Fold
    before: int
    after: int


class Rolled(Struct, frozen=True):
    result: int
    totals: Totals
    handfuls: tuple[Handful, ...]
    folds: tuple[Folded, ...]


def roll(mechanic: Mechanic, throw: Throw) -> Rolled:
    totals = dict(mechanic.start)
    handfuls = []
    folds = []
    for stage in mechanic.stages:
        if isinstance(stage, Fold):
            counts = tuple(totals.get(token, 0) for token in stage.reads)
            totals = dict(stage.apply(counts))
            folds.append(Folded(stage, sum(counts), sum(totals.values())))
            continue
        waiting = [(die, totals.pop(die.token, 0)) for die in stage.dice]
        for die, count in waiting:
            if count:
                faces = throw(count, len(die.faces), stage.name, die.need)
                handfuls.append(Handful(stage.name, die.need, faces, die.good, len(die.faces)))
                _add(totals, die.faces, faces)
    return Rolled(totals.get(mechanic.result, 0), totals, tuple(handfuls), tuple(folds))


def _add(totals: dict[Token, int], outcomes: tuple[tuple[Token, ...], ...], faces: tuple[int, ...]) -> None:
    for face in faces:
        for token in outcomes[face - 1]:
            totals[token] = totals.get(token, 0) + 1
