"""Where a Wall of Flames may stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.answers import Aimed
from wartable.engine.prompts import Aim, Circle, Refusal
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import INCH, Length, in_inches, over
from wartable.geometry.shapes import Piece, Point, compass, distance, strip, toward
from wartable.rulesets.merlin_rouge.orders import WallOrder

THICKNESS = INCH // 4


@dataclass(kw_only=True)
class LayWall(Aim):
    """A drag gives the wall's start and direction. A click gives its middle, and it stands square to the caster."""

    state: State
    inside: Circle
    length: Length
    rule: str

    def ends(self, answer: Aimed) -> tuple[Point, Point]:
        if answer.at != answer.toward:
            return answer.at, toward(answer.at, answer.toward, self.length)
        x, y = answer.at
        caster_x, caster_y = self.inside.at
        across = (x + caster_y - y, y + x - caster_x) if answer.at != self.inside.at else (x + 1, y)
        return toward(answer.at, across, -self.length / 2), toward(answer.at, across, self.length / 2)

    def outline(self, answer: Aimed) -> Sequence[Point]:
        return strip(*self.ends(answer), THICKNESS, THICKNESS)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        under = Ground([Piece("", "", tuple(self.outline(answer)))]).footing(self.state.bases)[:, 0].tolist()
        return [figure.id for figure in self.state.figures if under[figure.id] and figure.status == ON_TABLE]

    def refusal(self, answer: Aimed) -> Refusal | None:
        ends = self.ends(answer)
        if over(beyond := max(distance(end, self.inside.at) for end in ends) - self.inside.radius, 0):
            return Refusal(f"Its end would be {in_inches(beyond)} out of the caster's range.", self.rule)
        if not all(map(self.state.setup.scenario.table.holds, ends)):
            return Refusal("It would run off the table.", self.rule)
        if caught := self.caught(answer):
            return Refusal(f"It would stand on {self.state.figures[caught[0]].name}.", self.rule, caught[0])
        return None

    def candidates(self) -> Iterator[Aimed]:
        """Across the way of each enemy, the nearest first; failing that, wherever there is room."""
        state = self.state
        here = self.inside.at
        enemies = sorted(
            (state.centre(unit.id) for unit in state.units_of(other(self.side))), key=lambda at: distance(at, here)
        )
        spots = [toward(here, enemy, min(distance(here, enemy) - 3.5 * INCH, 13 * INCH)) for enemy in enemies[:3]]
        spots += [spot for radius in (5, 10) for spot in compass(here, radius * INCH, 6)]
        return (answer for spot in spots if not self.refusal(answer := Aimed(spot, spot)))


def wall_prompt(state: State, order: WallOrder) -> LayWall:
    caster = state.figures[order.caster]
    return LayWall(
        state=state,
        side=order.side,
        topic=order.topic,
        title=order.title,
        hint="Drag from one end toward the other, or click for its middle.",
        inside=Circle(caster.at, caster.radius + order.reach),
        length=order.length,
        rule=order.rule,
    )
