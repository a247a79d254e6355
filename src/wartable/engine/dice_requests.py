"""What a person who rolls their own dice is asked: whose roll it is, at whom, for what, and what is needed."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.dice.mechanic import Die, Stage
from wartable.dice.roller import Handful, handful_of
from wartable.engine.prompts import LikeFaces, Roll
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.words import counted


class Purpose(NamedTuple):
    """A roll is made `by` a unit or a whole side, perhaps `at` a unit, and `using` a weapon or a spell.

    A roll for a total may say what the dice `need` to show in all: "5 or more".
    """

    by: UnitId | Side | None = None
    at: UnitId | None = None
    using: str = ""
    need: str = ""

    def roller(self, stage: Stage) -> UnitId | Side | None:
        return self.at if stage.defends and self.at is not None else self.by


class Request(NamedTuple):
    """So many of a stage's die, for one purpose or several alike, after the `earlier` dice of the same roll."""

    stage: Stage
    die: Die
    dice: int
    purposes: Sequence[Purpose]
    earlier: Sequence[Handful]

    def side(self, state: State) -> Side | None:
        who = self.purposes[0].roller(self.stage)
        return state.units[who].controller if isinstance(who, int) else who

    def prompt(self, state: State, asked: Side, fair: tuple[int, ...]) -> Roll:
        shown = handful_of(self.stage, self.die, fair, False)
        need = f" on {self.die.need}" if self.die.good else ""
        if self.purposes[0].need:
            need = f", needing {self.purposes[0].need}{' in all' if self.dice > 1 else ''}"
        who = self.purposes[0].roller(self.stage)
        side = self.side(state)
        rolls = f"{side.title()} rolls" if side else "Roll"
        return Roll(
            side=asked,
            topic="dice",
            title=f"{rolls} {dice_in_words(self.dice, shown.sides)}: {self.stage.name}{need}",
            hint=" ".join(filter(None, [self._whose(state), self._so_far()])),
            unit=who if isinstance(who, int) else None,
            count=self.dice,
            sides=shown.sides,
            fair=shown.faces,
            outcomes=outcomes_of(self.die),
            roller=side,
        )

    def _whose(self, state: State) -> str:
        by = _names(state, [each.by for each in self.purposes])
        at = _names(state, [each.at for each in self.purposes if each.at != each.by])
        using = self.purposes[0].using
        if self.stage.defends and at:
            return f"For {at}, against {using} from {by}." if using else f"For {at}, against {by}."
        parts = [f"For {by}" if by else "", f"at {at}" if at else "", f"with {using}" if using else ""]
        return ", ".join(filter(None, parts)) + "." if by else ""

    def _so_far(self) -> str:
        results = [f"{each.stage} on {each.need}, {each.tally}" if each.need else str(each) for each in self.earlier]
        return f"So far: {'; '.join(results)}." if results else ""


def _names(state: State, units: Sequence[UnitId | Side | None]) -> str:
    return ", ".join(state.units[unit].name for unit in dict.fromkeys(units) if isinstance(unit, int))


def dice_in_words(count: int, sides: int) -> str:
    """
    >>> dice_in_words(1, 6), dice_in_words(4, 6), dice_in_words(1, 3), dice_in_words(2, 8)
    ('1 die', '4 dice', '1D3', '2D8')
    """
    return counted(count, "die") if sides == 6 else f"{count}D{sides}"


def outcomes_of(die: Die) -> list[LikeFaces]:
    """What must be counted of a die, successes first. Nothing, if it is the face itself that matters."""
    groups: dict[object, list[int]] = {}
    for face, tokens in enumerate(die.faces, 1):
        groups.setdefault((face in die.good, tokens), []).append(face)
    if not 0 < len(die.good) < len(die.faces) or len(groups) == len(die.faces):
        return []
    ranked = sorted(groups.values(), key=lambda faces: (faces[0] not in die.good, -len(faces)))
    return [LikeFaces(tuple(faces), faces[0] in die.good) for faces in ranked]
