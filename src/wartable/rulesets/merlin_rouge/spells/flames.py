"""Wall of Flames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.dice.mechanic import total
from wartable.engine.answers import Aimed
from wartable.engine.play import Play
from wartable.engine.prompts import Aim, Circle, Refusal
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import INCH, Length, in_inches, over
from wartable.geometry.shapes import Piece, Point, compass, distance, strip, toward
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Cast, Spell, until_next_turn

THICKNESS = INCH // 4


@dataclass(kw_only=True)
class LayWall(Aim):
    """A drag gives the wall's start and direction. A click gives its middle, and it stands square to the caster."""

    state: State
    inside: Circle
    length: Length

    def ends(self, answer: Aimed) -> tuple[Point, Point]:
        if answer.at != answer.toward:
            return answer.at, toward(answer.at, answer.toward, self.length)
        (x, y), (caster_x, caster_y) = answer.at, self.inside.at
        across = (x + caster_y - y, y + x - caster_x) if answer.at != self.inside.at else (x + 1, y)
        return toward(answer.at, across, -self.length / 2), toward(answer.at, across, self.length / 2)

    def outline(self, answer: Aimed) -> Sequence[Point]:
        return strip(*self.ends(answer), THICKNESS, THICKNESS)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        under = Ground([Piece("", "", tuple(self.outline(answer)))]).footing(self.state.bases)[:, 0].tolist()
        return [figure.id for figure in self.state.figures if under[figure.id] and figure.status == ON_TABLE]

    def refusal(self, answer: Aimed) -> Refusal | None:
        ends, name = self.ends(answer), WALL_OF_FLAMES.name
        if over(beyond := max(distance(end, self.inside.at) for end in ends) - self.inside.radius, 0):
            return Refusal(f"Its end would be {in_inches(beyond)} out of the caster's range.", name)
        if not all(map(self.state.setup.scenario.table.holds, ends)):
            return Refusal("It would run off the table.", name)
        if caught := self.caught(answer):
            return Refusal(f"It would stand on {self.state.figures[caught[0]].name}.", name, caught[0])
        return None

    def candidates(self) -> Iterator[Aimed]:
        """Across the way of each enemy, the nearest first; failing that, wherever there is room."""
        here, state = self.inside.at, self.state
        enemies = sorted(
            (state.centre(unit.id) for unit in state.units_of(other(self.side))), key=lambda at: distance(at, here)
        )
        spots = [toward(here, enemy, min(distance(here, enemy) - 3.5 * INCH, 13 * INCH)) for enemy in enemies[:3]]
        spots += [spot for radius in (5, 10) for spot in compass(here, radius * INCH, 6)]
        return (answer for spot in spots if not self.refusal(answer := Aimed(spot, spot)))


def _lay_wall(play: Play, cast: Cast) -> None:
    state, rolled = play.state, play.roll(total("inches", 2))
    play.tell("The wall would be {length} in long.", cast.side, dice=rolled.handfuls, length=rolled.result)
    prompt = LayWall(
        state=state,
        side=cast.side,
        topic="wall",
        title=f"Lay {rolled.result} in of flames",
        hint="Drag from one end toward the other, or click for its middle.",
        inside=Circle(cast.caster.at, cast.caster.radius + RANGE),
        length=rolled.result * INCH,
    )
    if next(prompt.candidates(), None) is None:
        play.tell("There was no room for it.", cast.side)
        return
    name = f"{cast.spell.name}, {until_next_turn(cast.side)}"
    state.set_terrain(
        [
            *state.ground.pieces,
            Piece("flames", name, tuple(prompt.outline(play.ask(prompt))), ("fire", f"{cast.side}'s")),
        ]
    )
    play.tell("The flames sprang up.", cast.side)


def put_out(play: Play, side: Side) -> None:
    pieces = play.state.ground.pieces
    if len(kept := [piece for piece in pieces if f"{side}'s" not in piece.traits]) < len(pieces):
        play.state.set_terrain(kept)
        play.tell("The wall of flames died down.", side)


WALL_OF_FLAMES: Spell = Spell(
    "Wall of Flames",
    text="From level 2: a line of fire 2D6 in long, on no unit. Nothing enters or crosses it, not even a flyer, but it "
    "can be shot through.",
    basis=STATED,
    clauses=[
        interpreted("It is straight, and wholly within 16 in of the caster."),
        supplied("It burns until the caster's side next activates."),
    ],
    first=2,
    on="nothing",
    happen=_lay_wall,
)
