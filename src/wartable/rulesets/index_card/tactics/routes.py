"""Where to head, and the crewing of the ram. Both bots use them."""

from collections.abc import Sequence

from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance, nearest_on, toward
from wartable.rulesets.index_card import siege, terrain
from wartable.rulesets.index_card.measured.ground import heights, way_to
from wartable.rulesets.index_card.measured.walking import CardMove, CardWalker
from wartable.rulesets.index_card.units import kit, shots
from wartable.toolkit.singles import standing

MOVES_A_TURN = 0.2
"""About how often a figure gets to move, since each card is one side's, and moves only some of it."""


def heading(walker: CardWalker, goals: Sequence[Point]) -> tuple[Point, float]:
    """Where to aim this move to get to the nearest goal, and how far the whole way is: infinity if there is none."""
    return way_to(walker.state, walker.mounted, tuple(goals)).follow(walker.start, walker.reach + INCH // 2)


def ram_crew(state: State) -> list[FigureId]:
    """The two who should work the ram: whoever is at it, then the nearest plain foot."""
    if not siege.is_siege(state) or not siege.is_shut(state):
        return []
    ram = siege.ram(state).at
    at_it = siege.crew(state)
    engaged = terrain.engagements(state)
    foot = [f for f in standing(state, siege.ATTACKER) if not kit(state, f).profile.mounted and f not in engaged]
    levels = heights(state, state.bases.take(foot, axis=0)).tolist()

    def unfitness(figure: FigureId) -> tuple[bool, bool, float]:
        precious = kit(state, figure).profile.type == "hero" or shots(state, figure) > 0
        return precious, figure not in at_it, distance(state.figures[figure].at, ram)

    chosen = sorted((f for f, height in zip(foot, levels, strict=True) if not height), key=unfitness)[: siege.CREW]
    return chosen if len(chosen) == siege.CREW else []


def ram_goals(prompt: CardMove) -> dict[FigureId, Point | None]:
    """Where the ram's crew go: to it, then with it to the gate. None is to stay."""
    state = prompt.state
    crew = ram_crew(state) if prompt.side == siege.ATTACKER else []
    if not crew:
        return {}
    gate = next(piece for piece in state.ground.pieces if "gate" in piece.traits)
    ram = siege.ram(state).at
    at_it = siege.crew(state)
    able = [figure for figure in crew if figure in prompt.walkers]
    west, east = sorted(crew, key=lambda figure: state.figures[figure].at)
    handles = {west: (ram[0] - INCH, ram[1]), east: (ram[0] + INCH, ram[1])}
    if not all(figure in at_it for figure in crew):
        return {f: None if f in at_it else heading(prompt.walkers[f], [handles[f]])[0] for f in able}
    if siege.ram_is_at_gate(state) or len(able) < siege.CREW:
        return dict.fromkeys(able)
    front = toward(nearest_on(gate.outline, (gate.centre[0], ram[1])), (gate.centre[0], ram[1]), 1.4 * INCH)
    x, y = toward(ram, front, min(distance(ram, front), *(prompt.walkers[f].reach for f in able)))
    leading = sorted(able, key=lambda figure: distance(prompt.walkers[figure].start, front))
    return {f: (prompt.walkers[f].start[0] + x - ram[0], prompt.walkers[f].start[1] + y - ram[1]) for f in leading}
