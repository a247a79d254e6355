"""The shapes that are aimed by hand: a breath's cone, and a spell's circle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.answers import Aimed
from wartable.engine.prompts import Aim, Circle, Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import Length, closer_than, in_inches, inches, over
from wartable.geometry.shapes import Piece, Point, compass, distance, middle, strip, toward
from wartable.rulesets.warlord import terrain
from wartable.rulesets.warlord.rules.core import FACING

CONE_LENGTH = inches(6)
CONE_WIDTHS = inches(2), inches(4)


@dataclass(kw_only=True)
class Cone(Aim):
    """It starts at the edge of the creature's base, and passes neither through walls nor between air and ground."""

    state: State
    unit: FigureId
    kills: bool

    def refusal(self, answer: Aimed) -> Refusal | None:
        if answer.toward == self.state.figures[self.unit].at or not terrain.is_in_front(
            self.state, self.unit, answer.toward
        ):
            return Refusal("It can breathe only to its front.", FACING.name)
        return None

    def candidates(self) -> Iterator[Aimed]:
        state, creature = self.state, self.state.figures[self.unit]
        level = [foe for foe in terrain.enemies(state, self.unit) if terrain.on_one_level(state, self.unit, foe)]
        near = [state.figures[foe].at for foe in terrain.seen_by(state, self.unit, level, CONE_LENGTH)][:5]
        spots = [*near, *([middle(near)] if near else []), compass(creature.at, CONE_LENGTH, 360)[creature.facing or 0]]
        return (answer for spot in spots if not self.refusal(answer := Aimed(spot, spot)))

    def outline(self, answer: Aimed) -> Sequence[Point]:
        creature = self.state.figures[self.unit]
        mouth, tip = (toward(creature.at, answer.toward, creature.radius + far) for far in (0, CONE_LENGTH))
        return strip(mouth, tip, *CONE_WIDTHS)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        state = self.state
        under = Ground([Piece("", "", tuple(self.outline(answer)))]).footing(state.bases)[:, 0].tolist()
        inside = [figure for figure in terrain.everyone(state) if under[figure] and figure != self.unit]
        return terrain.unwalled(state, self.unit, [f for f in inside if terrain.on_one_level(state, self.unit, f)])


@dataclass(kw_only=True)
class Area(Aim):
    """A circle whose centre is `inside` the wizard's range. `sought` are the figures that it is meant for."""

    state: State
    inside: Circle
    spell: str
    radius: Length
    sought: Sequence[FigureId]

    def refusal(self, answer: Aimed) -> Refusal | None:
        if over(beyond := distance(answer.toward, self.inside.at) - self.inside.radius, 0):
            return Refusal(f"That is {in_inches(beyond)} out of range.", "Casting")
        return None

    def candidates(self) -> Iterator[Aimed]:
        here, places = self.inside.at, [self.state.figures[figure].at for figure in self.sought]
        spots = [middle([p for p in places if distance(p, place) < 1.5 * self.radius]) for place in places] or [here]
        reachable = (toward(here, spot, min(distance(here, spot), self.inside.radius)) for spot in spots)
        return (Aimed(spot, spot) for spot in list(dict.fromkeys(reachable))[:10])

    def outline(self, answer: Aimed) -> Sequence[Point]:
        return compass(answer.toward, self.radius, 24)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        figures = (self.state.figures[figure] for figure in terrain.everyone(self.state))
        return [f.id for f in figures if not closer_than(self.radius, distance(f.at, answer.toward) - f.radius)]
