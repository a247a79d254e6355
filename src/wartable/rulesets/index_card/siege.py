"""The ram, the gate and the gatehouse. Red attacks. The first marker is the ram, and the second the banner."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from wartable.dice.mechanic import successes
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, Marker
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State, per_terrain
from wartable.engine.steps import Step, Steps
from wartable.geometry import measure
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, inches, within
from wartable.geometry.shapes import Path, Piece, Point, discs_at, distance, nearest_on, toward
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.figures import kit
from wartable.rulesets.index_card.rules.core import GATEHOUSE, RAM
from wartable.table.measured.figure_moves import carries
from wartable.toolkit.singles import standing

ATTACKER: Side = "red"
CREW = 2
CREW_REACH = inches(1.25)
RAM_REACH = inches(1.75)
PRIZE_REACH = inches(2)
SIXES_TO_BREAK = 3
TURNS_TO_CONTROL = 3

_SHUT = ("gate", "impassable", "blocking")


def markers(state: State) -> tuple[Marker, ...]:
    points = state.setup.scenario.markers
    return (Marker(points[0], CREW_REACH, kind="ram"), Marker(points[1], PRIZE_REACH, kind="prize")) if points else ()


@per_terrain
def gate(state: State) -> Piece | None:
    """None if there is none, or it is broken."""
    return next((piece for piece in state.ground.pieces if "gate" in piece.traits), None)


def is_shut(state: State) -> bool:
    return (piece := gate(state)) is not None and "impassable" in piece.traits


def _set_gate(state: State, kind: str, name: str, traits: tuple[str, ...]) -> None:
    pieces = state.ground.pieces
    state.set_terrain([replace(p, kind=kind, name=name, traits=traits) if "gate" in p.traits else p for p in pieces])


def _near(state: State, side: Side, marker: Marker) -> list[FigureId]:
    figures = standing(state, side)
    discs = state.bases.take(figures, axis=0)
    gaps, heights = measure.gaps(discs, discs_at([marker.at], [0])).tolist(), terrain.heights(state, discs).tolist()
    return [
        f for f, gap, height in zip(figures, gaps, heights, strict=True) if within(gap, marker.reach) and not height
    ]


def crew(state: State) -> list[FigureId]:
    """The attackers who could work the ram now."""
    if not state.affairs.markers:
        return []
    near = _near(state, ATTACKER, state.affairs.markers[0])
    return [
        figure for figure in near if not kit(state, figure).profile.mounted and figure not in terrain.engagements(state)
    ]


def ram_is_at_gate(state: State) -> bool:
    piece, ram = gate(state), state.affairs.markers[0].at
    return piece is not None and within(distance(ram, nearest_on(piece.outline, ram)), RAM_REACH)


def needs_carrying(state: State, side: Side) -> bool:
    return side == ATTACKER and is_shut(state) and not ram_is_at_gate(state)


def carried_to(state: State, side: Side, paths: Mapping[FigureId, Path]) -> Point | None:
    """Where the ram ends up, if two of its crew move the same way, and it can go there."""
    if not needs_carrying(state, side):
        return None
    ram, no_place = state.affairs.markers[0].at, terrain.closed_to(state, mounted=True) | state.ground.having("low")
    for goal in carries(state, ram, crew(state), paths):
        end = toward(ram, goal, min(inches(state.ruleset.numbers.foot_move), distance(ram, goal)))
        if not (state.ground.footing(discs_at([end], [INCH // 4]))[0] > 0) @ no_place:
            return end
    return None


def move_ram(play: Play, point: Point) -> None:
    ram, *rest = play.state.affairs.markers
    play.state.update(markers=(replace(ram, at=point), *rest))
    template = "The ram reached the gate." if ram_is_at_gate(play.state) else "The ram was carried along."
    play.tell(template, ATTACKER, reasons=(RAM.reason(),))


def batter(play: Play) -> None:
    state = play.state
    if not is_shut(state) or not ram_is_at_gate(state):
        return
    if len(crew(state)) < CREW:
        if _near(state, ATTACKER, state.affairs.markers[0]):
            play.tell("The ram lay idle.", ATTACKER, reasons=(RAM.unmet("needs two on foot who are not in a melee"),))
        return
    rolled = play.roll(successes("ram", 1, 6))
    sixes = state.affairs.marks.get("gate_sixes", 0) + rolled.result
    state.mark(gate_sixes=sixes)
    outcome = ", and split it: {sixes} of 3." if rolled.result else " in vain."
    template = "The ram broke the gate." if sixes == SIXES_TO_BREAK else "The ram struck the gate" + outcome
    play.tell(template, ATTACKER, dice=rolled.handfuls, reasons=(RAM.reason(),), sixes=sixes)
    if sixes == SIXES_TO_BREAK:
        _set_gate(state, "gateway", "Broken gate", ())


def in_gatehouse(state: State, side: Side) -> list[FigureId]:
    figures = standing(state, side)
    inside = (state.ground.footing(state.bases.take(figures, axis=0)) >= int(Footing.MOSTLY)) @ state.ground.having(
        "gatehouse"
    )
    return [figure for figure, found in zip(figures, inside.tolist(), strict=True) if found]


def turns_held(state: State, side: Side) -> int:
    return state.affairs.marks.get(f"{side}_gatehouse", 0)


def gate_asides(state: State, side: Side) -> Iterator[Choice[Step]]:
    """A side that has earned the gate keeps the right to work it for as long as it holds the gatehouse."""
    if gate(state) is None or turns_held(state, side) < TURNS_TO_CONTROL or not in_gatehouse(state, side):
        return
    everyone = state.bases.take([figure for who in SIDES for figure in standing(state, who)], axis=0)
    if is_shut(state):
        yield Choice("open-gate", "Open the gate", WorkGate(side))
    elif not ((state.ground.footing(everyone) > 0) @ state.ground.having("gate")).any():
        yield Choice("shut-gate", "Shut the gate", WorkGate(side))


class WorkGate(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state, opening = play.state, is_shut(play.state)
        _set_gate(state, *(("gateway", "Open gate", ("gate",)) if opening else ("gate", "Gate", _SHUT)))
        state.mark(**{f"{self.side}_gatehouse": 0})
        template = "{who:side} opened the gate." if opening else "{who:side} shut the gate."
        play.tell(template, self.side, reasons=(GATEHOUSE.reason(),), who=self.side)
        return ()


class HoldGatehouse(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        if gate(state) is None:
            return ()
        present = [side for side in SIDES if in_gatehouse(state, side)]
        counts = {side: turns_held(state, side) + 1 if present == [side] else 0 for side in SIDES}
        state.mark(**{f"{side}_gatehouse": min(count, TURNS_TO_CONTROL) for side, count in counts.items()})
        for side in SIDES:
            if counts[side] == TURNS_TO_CONTROL:
                choices: list[Choice[Step | None]] = [
                    Choice("leave", "Leave it for now", None),
                    *gate_asides(state, side),
                ]
                step = play.choose(Choose(side=side, topic="gate", title="You control the gate", choices=choices))
                return (step,) if step else ()
        return ()


def prize_is_taken(state: State) -> bool:
    """Two attackers beside it, and no defender."""
    if not state.affairs.markers:
        return False
    prize = state.affairs.markers[1]
    return len(_near(state, ATTACKER, prize)) >= 2 and not _near(state, "blue", prize)
