"""What to expect of each stage of a mechanic, so that its odds can be explained."""

from collections import defaultdict

from msgspec import Struct

from wartable.dice.mechanic import Fold, Mechanic, Token
from wartable.dice.solver import mean, solve


class Expected(Struct, frozen=True):
    """On average, so many `dice` are rolled for a `need`, and so many of them show it."""

    stage: str
    need: str
    dice: float
    passes: float | None


def expectations(mechanic: Mechanic) -> tuple[list[Expected], float]:
    """A line for each handful that may be rolled, and the mean result."""
    means: dict[Token, float] = defaultdict(float, mechanic.start)
    lines: dict[tuple[str, str], Expected] = {}
    for index, stage in enumerate(mechanic.stages):
        if isinstance(stage, Fold):
            so_far = mechanic.stages[: index + 1]
            made = {
                mechanic.result,
                *(die.token for later in mechanic.stages[index:] for die in getattr(later, "dice", ())),
            }
            means = defaultdict(float, {token: mean(solve(Mechanic(mechanic.start, so_far, token))) for token in made})
            continue
        for die, count in [(die, means.pop(die.token, 0)) for die in stage.dice]:
            if not count:
                continue
            known = lines.get((stage.name, die.need)) or Expected(stage.name, die.need, 0, 0)
            passes = (known.passes or 0) + count * len(die.good) / len(die.faces) if die.need else None
            lines[stage.name, die.need] = Expected(stage.name, die.need, known.dice + count, passes)
            for face in die.faces:
                for token in face:
                    means[token] += count / len(die.faces)
    return list(lines.values()), means[mechanic.result]
