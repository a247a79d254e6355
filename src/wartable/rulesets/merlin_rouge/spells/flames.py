"""Wall of Flames."""

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.sides import Side
from wartable.geometry.lengths import INCH
from wartable.rulesets.merlin_rouge.measured.walls import wall_prompt
from wartable.rulesets.merlin_rouge.orders import WallOrder
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Cast, Spell, until_next_turn
from wartable.rulesets.merlin_rouge.terrain import FIRE
from wartable.table import table_of


def _lay_wall(play: Play, cast: Cast) -> None:
    table = table_of(play.state)
    rolled = play.roll(total("inches", 2), *cast.purpose)
    play.tell("The wall of flames would be {length} in long.", cast.side, dice=rolled.handfuls, length=rolled.result)
    order = WallOrder(
        side=cast.side,
        topic="wall",
        title=f"Lay {rolled.result} in of flames",
        told=f"Lay a straight wall of flames {rolled.result} in long, on no model, "
        f"wholly within 16 in of {cast.caster.name}",
        caster=cast.caster.id,
        reach=RANGE,
        length=rolled.result * INCH,
        rule=cast.spell.name,
        drawn_as=wall_prompt,
    )
    if not table.can_do(order):
        play.tell("There was no room for the wall of flames.", cast.side)
        return
    name = f"{cast.spell.name}, {until_next_turn(cast.side)}"
    table.lay(play, order).leave("flames", name, (*FIRE, f"{cast.side}'s"))
    play.tell("The flames sprang up.", cast.side)


def put_out(play: Play, side: Side) -> None:
    pieces = play.state.ground.pieces
    if len(kept := [piece for piece in pieces if f"{side}'s" not in piece.traits]) < len(pieces):
        play.state.set_terrain(kept)
        play.tell("The wall of flames died down.", side)


WALL_OF_FLAMES = Spell(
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
