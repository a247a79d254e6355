"""Creatures batter doors and wooden walls."""

from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.rulesets.warlord import attacks, marks
from wartable.rulesets.warlord.rules.core import CREATURES
from wartable.rulesets.warlord.units import kit
from wartable.table import table_of
from wartable.toolkit.singles import side_of

BATTERING_REACH = INCH
HITS_TO_BREAK = {"door": 1, "timber": 3}


class Battering(NamedTuple):
    attacker: FigureId
    piece: int


def structures(state: State, creature: FigureId) -> list[int]:
    """The doors and walls that a creature could batter."""
    if not kit(state, creature).is_creature or state.figures[creature].aloft:
        return []
    table = table_of(state)
    near = table.pieces_near(creature, tuple(HITS_TO_BREAK), BATTERING_REACH)
    return [piece for piece in near if table.piece_in_front(creature, piece)]


def hits_to_break(state: State, piece: int) -> int:
    """The hits that break a door or a wall. It is 0 once that is wreckage."""
    return next((hits for trait, hits in HITS_TO_BREAK.items() if trait in state.ground.pieces[piece].traits), 0)


def batter(play: Play, battering: Battering) -> None:
    state = play.state
    piece = state.ground.pieces[battering.piece]
    needed = hits_to_break(state, battering.piece)
    if not needed:  # an earlier strike has broken it
        return
    rolled = play.roll(attacks.check("hit", kit(state, battering.attacker).profile.fighting), battering.attacker)
    damage = marks.HITS_ON.about(battering.piece)
    damage.add(state, amount=rolled.result)
    hits = damage.of(state)
    play.tell(
        "{name} broke the {piece} down." if hits == needed else "{name} battered the {piece}: {hits} of {needed} hits.",
        side_of(state, battering.attacker),
        dice=rolled.handfuls,
        reasons=(CREATURES.reason("battering"),),
        name=state.figures[battering.attacker].name,
        piece=piece.name.lower(),
        hits=hits,
        needed=needed,
    )
    if hits == needed:
        wreckage = replace(piece, kind="wreckage", name="Wreckage", traits=())
        state.set_terrain([wreckage if each is piece else each for each in state.ground.pieces])
