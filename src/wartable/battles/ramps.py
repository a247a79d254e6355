"""Sends a figure that is dragged to high ground by the handiest ramp, where the straight way would stop at the foot."""

from functools import partial

from wartable.engine.answers import Moved
from wartable.engine.prompts import Move
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Piece, Point, discs_at, distance, middle, toward


def _under(state: State, point: Point) -> list[Piece]:
    """The raised pieces at a point."""
    footing = state.ground.footing(discs_at([point], [1]))[0].tolist()
    return [
        piece for piece, far in zip(state.ground.pieces, footing, strict=True) if piece.height and far > Footing.PARTLY
    ]


def _ends(ramp: Piece) -> tuple[Point, Point]:
    """Its foot and its head. A ramp rises from its outline's first side to the opposite one."""
    return middle(ramp.outline[:2]), middle(ramp.outline[2:])


def _way_left(state: State, ramp: Piece, goal: Point, point: Point) -> float:
    foot, head = _ends(ramp)
    under = _under(state, point)
    if ramp in under:
        return distance(point, head) + distance(head, goal)
    if under:
        return distance(point, goal)
    return distance(point, foot) + distance(foot, head) + distance(head, goal)


def goal_by_ramp(state: State, prompt: Move, trait: str, figure: FigureId, goal: Point) -> Point:
    """Where to send a figure now, so that it comes to the goal soonest. `trait` is that of a ramp."""
    start = state.figures[figure].at
    ramps = [piece for piece in state.ground.pieces if trait in piece.traits]

    def is_high(point: Point) -> bool:
        return any(piece not in ramps for piece in _under(state, point))

    if not ramps or not is_high(goal) or is_high(start):
        return goal
    climbed = [piece for piece in _under(state, start) if piece in ramps]
    ramp = min(climbed or ramps, key=partial(_way_left, state, goal=goal, point=start))
    foot, head = _ends(ramp)
    staying = Moved(((),) * len(prompt.figures))

    def left_after(aim: Point) -> float:
        path = prompt.adjust(staying, {figure: aim}).paths[prompt.figures.index(figure)]
        return _way_left(state, ramp, goal, path[-1] if path else start)

    return min((goal, toward(head, foot, -INCH), ramp.centre, toward(foot, head, -INCH // 2)), key=left_after)
