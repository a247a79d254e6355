"""The shapes that are aimed by hand: a breath's cone, and a spell's circle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.answers import Aimed
from wartable.engine.prompts import Aim, Circle, Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import Length, closer_than, in_inches, over
from wartable.geometry.shapes import Piece, Point, compass, distance, middle, strip, toward
from wartable.rulesets.warlord import contact, terrain
from wartable.rulesets.warlord.rules.core import FACING
from wartable.rulesets.warlord.templates import CONE_LENGTH, CONE_WIDTHS, CircleOrder, ConeOrder
from wartable.table.measured.heading_answers import is_in_front
from wartable.toolkit.singles import enemy_figures

_CONE_TIPS = compass((0, 0), CONE_LENGTH, 360)
"""The offset of a point straight ahead, for each facing."""


@dataclass(kw_only=True)
class Cone(Aim):
    state: State
    unit: FigureId
    kills: bool

    def refusal(self, answer: Aimed) -> Refusal | None:
        creature = self.state.figures[self.unit]
        if answer.toward == creature.at or not is_in_front(creature, answer.toward):
            return Refusal("It can breathe only to its front.", FACING.name)
        return None

    def candidates(self) -> Iterator[Aimed]:
        state = self.state
        creature = state.figures[self.unit]
        level = [foe for foe in enemy_figures(state, self.unit) if contact.on_one_level(state, self.unit, foe)]
        near = [state.figures[foe].at for foe in terrain.seen_by(state, self.unit, level, CONE_LENGTH)][:5]
        across, down = _CONE_TIPS[creature.facing or 0]
        ahead = (creature.at[0] + across, creature.at[1] + down)
        spots = [*near, middle(near), ahead] if near else [ahead]
        return (answer for spot in spots if not self.refusal(answer := Aimed(spot, spot)))

    def outline(self, answer: Aimed) -> Sequence[Point]:
        creature = self.state.figures[self.unit]
        mouth, tip = (toward(creature.at, answer.toward, creature.radius + far) for far in (0, CONE_LENGTH))
        return strip(mouth, tip, *CONE_WIDTHS)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        state = self.state
        under = Ground([Piece("", "", tuple(self.outline(answer)))]).footing(state.bases)[:, 0].tolist()
        inside = [figure for figure in contact.everyone(state) if under[figure] and figure != self.unit]
        return terrain.unwalled(state, self.unit, [f for f in inside if contact.on_one_level(state, self.unit, f)])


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
        here = self.inside.at
        places = [self.state.figures[figure].at for figure in self.sought]
        spots = [middle([p for p in places if distance(p, place) < 1.5 * self.radius]) for place in places] or [here]
        reachable = (toward(here, spot, min(distance(here, spot), self.inside.radius)) for spot in spots)
        return (Aimed(spot, spot) for spot in list(dict.fromkeys(reachable))[:10])

    def outline(self, answer: Aimed) -> Sequence[Point]:
        return compass(answer.toward, self.radius, 24)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        figures = (self.state.figures[figure] for figure in contact.everyone(self.state))
        return [f.id for f in figures if not closer_than(self.radius, distance(f.at, answer.toward) - f.radius)]


def draw_cone(state: State, order: ConeOrder) -> Cone:
    return Cone(
        state=state,
        side=order.side,
        topic=order.topic,
        title=order.title,
        hint=order.hint,
        unit=order.creature,
        kills=order.kills,
    )


def draw_circle(state: State, order: CircleOrder) -> Area:
    wizard = state.figures[order.wizard]
    return Area(
        state=state,
        side=order.side,
        topic=order.topic,
        title=order.title,
        hint=order.hint,
        unit=order.wizard,
        spell=order.spell,
        inside=Circle(wizard.at, wizard.radius + order.reach),
        radius=order.radius,
        sought=order.sought,
    )
