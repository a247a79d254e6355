"""Plays a mechanic with real faces."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Token, Totals


class Handful(Struct, frozen=True, omit_defaults=True):
    """Dice that were rolled together for the same number. If only `counted`, each face stands for its like."""

    stage: str
    need: str
    faces: tuple[int, ...]
    good: tuple[int, ...]
    sides: int
    counted: bool = False

    def __str__(self) -> str:
        shown = self.tally if self.counted else " ".join(map(str, self.faces))
        return f"{self.stage} {self.need}".strip() + f": {shown}"

    @property
    def tally(self) -> str:
        return f"{sum(face in self.good for face in self.faces)} of {len(self.faces)}"


class Faces(NamedTuple):
    faces: tuple[int, ...]
    counted: bool = False


Throw = Callable[[Stage, Die, int], Faces]
"""Rolls so many of a stage's die."""


class Folded(Struct, frozen=True):
    fold: Fold
    before: int
    after: int


class Rolled(Struct, frozen=True):
    result: int
    totals: Totals
    handfuls: tuple[Handful, ...]
    folds: tuple[Folded, ...]


def handful_of(stage: Stage, die: Die, faces: tuple[int, ...], counted: bool) -> Handful:
    if die.is_d3:
        return Handful(stage.name, "", tuple([(face + 1) // 2 for face in faces]), (), 3)
    return Handful(stage.name, die.need, faces, die.good, len(die.faces), counted)


class _Rolling:
    """A mechanic that is part of the way through its stages."""

    def __init__(self, mechanic: Mechanic) -> None:
        self.totals = dict(mechanic.start)
        self.handfuls: list[Handful] = []
        self.folds: list[Folded] = []

    def fold(self, fold: Fold) -> None:
        counts = tuple(self.totals.get(token, 0) for token in fold.reads)
        self.totals = dict(fold.apply(counts))
        self.folds.append(Folded(fold, sum(counts), sum(self.totals.values())))

    def add(self, stage: Stage, die: Die, faces: tuple[int, ...], counted: bool) -> None:
        self.handfuls.append(handful_of(stage, die, faces, counted))
        totals = self.totals
        for face in faces:
            for token in die.faces[face - 1]:
                totals[token] = totals.get(token, 0) + 1

    def rolled(self, result: Token) -> Rolled:
        return Rolled(self.totals.get(result, 0), self.totals, tuple(self.handfuls), tuple(self.folds))


def roll(mechanic: Mechanic, throw: Throw) -> Rolled:
    rolling = _Rolling(mechanic)
    for stage in mechanic.stages:
        if isinstance(stage, Fold):
            rolling.fold(stage)
            continue
        for die, count in [(die, rolling.totals.pop(die.token, 0)) for die in stage.dice]:
            if count:
                rolling.add(stage, die, *throw(stage, die, count))
    return rolling.rolled(mechanic.result)


def roll_together(mechanic: Mechanic, copies: int, throw: Throw) -> list[Rolled]:
    """Several rolls of one mechanic. At each stage their dice are thrown as one handful, and dealt out in order."""
    if copies == 1:
        return [roll(mechanic, throw)]
    rolls = [_Rolling(mechanic) for _ in range(copies)]
    for stage in mechanic.stages:
        if isinstance(stage, Fold):
            for each in rolls:
                each.fold(stage)
            continue
        waiting = [(die, [each.totals.pop(die.token, 0) for each in rolls]) for die in stage.dice]
        for die, counts in waiting:
            if any(counts):
                _deal(rolls, counts, stage, die, throw(stage, die, sum(counts)))
    return [each.rolled(mechanic.result) for each in rolls]


def _deal(rolls: Sequence[_Rolling], counts: Sequence[int], stage: Stage, die: Die, thrown: Faces) -> None:
    faces = iter(thrown.faces)
    for each, count in zip(rolls, counts, strict=True):
        if count:
            each.add(stage, die, tuple(islice(faces, count)), thrown.counted)
