"""The rises and falls in the chance of winning, and what the review says of them: its verdict and turning points."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from wartable.battles.losses import named
from wartable.engine.events import Line
from wartable.engine.records import Snapshot
from wartable.engine.sides import SIDES, Side, other

Cause = Literal["red", "blue", "dice", "other"]
"""A side's choices, the dice, or nothing that the coach can name."""

NOTABLE = 0.1
"""A cause that moved the chance by less than this, over the whole battle, favoured nobody clearly."""
SURE = 2
"""The verdict is sure of a cause that is so many times what is unexplained, and silent on one so many times less."""
TURNING_POINTS = 3
LEAST_TURN = 0.05


class Swing(Struct):
    """Red's `chance` at a lull, and its change since the one before: Red's and Blue's `choices`, `dice`, and `other`.

    `other` is what neither explains. The battle can be looked back on at that `scene`.
    """

    chance: float
    turn: int
    scene: int
    choices: dict[Side, float]
    dice: float = 0
    other: float = 0

    @property
    def parts(self) -> dict[Cause, float]:
        return {"red": self.choices["red"], "blue": self.choices["blue"], "dice": self.dice, "other": self.other}

    @property
    def change(self) -> float:
        return sum(self.parts.values())

    @property
    def cause(self) -> Cause:
        """What did most to move the chance the way that it went."""
        return max(self.parts, key=lambda cause: self.parts[cause] * self.change)


class TurningPoint(Struct):
    """What happened on the way to that `swing` of the review."""

    swing: int
    cause: Cause
    text: str


class Verdict(Struct):
    """Why the battle ended as it did: a `headline`, and then a sentence for each cause."""

    headline: str
    findings: list[str]


def largest(swings: Sequence[Swing]) -> list[int]:
    """The indexes of the swings that are turning points, in the battle's order."""
    ranked = sorted(range(len(swings)), key=lambda index: -abs(swings[index].change))
    return sorted(index for index in ranked[:TURNING_POINTS] if abs(swings[index].change) >= LEAST_TURN)


def what_happened(lines: Sequence[Line], end: Snapshot) -> str:
    """The most telling of these lines of the log, and each side's losses in them."""
    fallen = [end.figures[figure] for figure in dict.fromkeys(figure for line in lines for figure in line.fallen)]
    told = []
    if deeds := [line for line in lines if line.tone == "plain"] or lines:
        deed = max(deeds, key=lambda line: (line.harm, bool(line.attack), bool(line.paths)))
        attack, _, _ = deed.text.rpartition(": ")
        # One weapon's wounds would be at odds with the losses from all of them.
        told.append(f"{attack}." if attack and deed.attack and fallen else deed.text)
    for side in SIDES:
        if lost := [figure for figure in fallen if figure.owner == side]:
            told.append(f"{side.title()} lost {named(lost, end)}.")
    return " ".join(told)


def verdict(swings: Sequence[Swing], winner: Side | None, round_word: str) -> Verdict:
    """It names a cause only if that is larger than all that is unexplained."""
    side = winner or "red"
    foe = other(side)
    sign = 1 if side == "red" else -1
    totals = {cause: sign * sum(swing.parts[cause] for swing in swings) for cause in swings[0].parts}
    reasons = {
        "it began with the upper hand": sign * (swings[0].chance - 0.5),
        "it had the better of the dice": totals["dice"],
        "it gave good orders": totals[side],
        f"{foe.title()} made mistakes": totals[foe],
    }
    doubt = abs(totals["other"])
    findings = list(_findings(swings, max(NOTABLE, doubt / SURE)))
    if doubt >= NOTABLE and SURE * doubt > max(map(abs, reasons.values())):
        findings.append("The coach misjudged parts of this battle, so it is not sure what decided it.")
    if winner is None:
        return Verdict("The battle was drawn.", findings)
    reason = max(reasons, key=reasons.__getitem__)
    if reasons[reason] < doubt:
        return Verdict(f"{side.title()} won, {_lead(swings, sign, round_word)}.", findings)
    how = "mainly" if reasons[reason] >= SURE * doubt else "probably"
    return Verdict(f"{side.title()} won, {how} because {reason}.", findings)


def _lead(swings: Sequence[Swing], sign: int, round_word: str) -> str:
    """Since when the winner was ahead."""
    behind = [index for index, swing in enumerate(swings) if sign * (swing.chance - 0.5) <= 0]
    if not behind:
        return "and was ahead throughout"
    if behind[-1] >= len(swings) - 2:
        return "at the very end"
    return f"and was ahead from {round_word} {swings[behind[-1]].turn} on"


def _findings(swings: Sequence[Swing], clear: float) -> Iterator[str]:
    """It takes sides only over a cause that moved the chance by a `clear` amount."""
    start = swings[0].chance
    if abs(start - 0.5) < NOTABLE:
        yield "The sides began about even."
    else:
        yield f"{'Red' if start > 0.5 else 'Blue'} began as the favourite."
    dice = sum(swing.dice for swing in swings)
    lucky = "neither side clearly" if abs(dice) < clear else "Red" if dice > 0 else "Blue"
    yield f"The dice favoured {lucky}."
    for side, sign in zip(SIDES, (1, -1), strict=True):
        if any(swing.choices[side] for swing in swings):
            worth = sign * sum(swing.choices[side] for swing in swings)
            how = "not clearly better or worse" if abs(worth) < clear else "better" if worth > 0 else "worse"
            yield f"{side.title()}'s orders were {how} than the tactician's."
