"""The ram, the gate and the gatehouse. Red attacks. The first marker is the ram, and the second the banner."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.dice.mechanic import successes
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, Marker
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State, per_layout, per_position, per_terrain
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.index_card import marks, terrain
from wartable.rulesets.index_card.rules.core import GATEHOUSE, RAM
from wartable.rulesets.index_card.units import kit
from wartable.table import table_of
from wartable.table.figures import Load
from wartable.toolkit.singles import standing

ATTACKER: Side = "red"
DEFENDER: Side = "blue"
RAM_MARKER = "ram"
CREW = 2
CREW_REACH = inches(1.25)
RAM_REACH = inches(1.75)
TAKERS = 2
SIXES_TO_BREAK = 3
TURNS_TO_CONTROL = 3

_RAM, _BANNER = range(2)
_SHUT = ("gate", "impassable", "blocking")


def is_siege(state: State) -> bool:
    """Whether there is a ram. A player's own scenario may have a gate without one, or one without a gate."""
    return bool(state.affairs.markers) and state.affairs.markers[_RAM].kind == RAM_MARKER


def ram(state: State) -> Marker:
    return state.affairs.markers[_RAM]


def banner(state: State) -> Marker | None:
    """A player's own siege may have none."""
    markers = state.affairs.markers
    return markers[_BANNER] if len(markers) > _BANNER else None


def _beside(state: State, side: Side, marker: Marker) -> list[FigureId]:
    table = table_of(state)
    near = [figure for figure in standing(state, side) if table.at_marker(figure, marker)]
    return [figure for figure in near if terrain.is_on_the_ground(state, figure)]


# The gate


@per_terrain
def has_gate(state: State) -> bool:
    """Whether there is a gate, open or shut, that has not been broken."""
    return any("gate" in piece.traits for piece in state.ground.pieces)


@per_terrain
def is_shut(state: State) -> bool:
    return any("gate" in piece.traits and "impassable" in piece.traits for piece in state.ground.pieces)


def _set_gate(state: State, kind: str, name: str, traits: tuple[str, ...]) -> None:
    pieces = list(state.ground.pieces)
    for index, piece in enumerate(pieces):
        if "gate" in piece.traits:
            pieces[index] = replace(piece, kind=kind, name=name, traits=traits)
    state.set_terrain(pieces)


# The ram


@per_position
def crew(state: State) -> list[FigureId]:
    """The attackers who could work the ram now."""
    if not is_siege(state):
        return []
    engaged = terrain.engagements(state)
    near = _beside(state, ATTACKER, ram(state))
    return [figure for figure in near if not kit(state, figure).profile.mounted and figure not in engaged]


def ram_is_at_gate(state: State) -> bool:
    return is_siege(state) and table_of(state).marker_is_near(ram(state), terrain.GATE, RAM_REACH)


def loads(state: State, side: Side) -> list[Load]:
    """The ram can be carried until it is at the gate. It goes no faster than a man, and only where a horse could."""
    if side != ATTACKER or not has_gate(state) or not is_siege(state) or ram_is_at_gate(state):
        return []
    barred = (*terrain.closed_to(mounted=True), *terrain.LOW_WALLS)
    return [Load(_RAM, crew(state), inches(state.ruleset.numbers.foot_move), barred)]


def tell_of_the_ram(play: Play) -> None:
    template = "The ram reached the gate." if ram_is_at_gate(play.state) else "The ram was carried along."
    play.tell(template, ATTACKER, reasons=(RAM.reason(),))


def batter(play: Play) -> None:
    state = play.state
    if not is_shut(state) or not ram_is_at_gate(state):
        return
    if len(crew(state)) < CREW:
        if _beside(state, ATTACKER, ram(state)):
            play.tell("The ram lay idle.", ATTACKER, reasons=(RAM.unmet("needs two on foot who are not in a melee"),))
        return
    rolled = play.roll(successes("split the gate", 1, 6), ATTACKER)
    marks.GATE_SIXES.add(state, amount=rolled.result)
    sixes = marks.GATE_SIXES.of(state)
    if sixes == SIXES_TO_BREAK:
        template = "The ram broke the gate."
    elif rolled.result:
        template = "The ram struck the gate, and split it: {sixes} of the 3 splits that break it."
    else:
        template = "The ram struck the gate in vain."
    play.tell(template, ATTACKER, dice=rolled.handfuls, reasons=(RAM.reason(),), sixes=sixes)
    if sixes == SIXES_TO_BREAK:
        _set_gate(state, "gateway", "Broken gate", ())


# The gatehouse


@per_layout
def in_gatehouse(state: State, side: Side) -> list[FigureId]:
    table = table_of(state)
    return [figure for figure in standing(state, side) if table.standing_in(figure, terrain.GATEHOUSE, "mostly")]


def turns_held(state: State, side: Side) -> int:
    return marks.GATEHOUSE_HELD.of_side(side).of(state)


def gate_asides(state: State, side: Side) -> Iterator[Choice[Step]]:
    """A side that has earned the gate keeps the right to work it for as long as it holds the gatehouse."""
    if not has_gate(state) or turns_held(state, side) < TURNS_TO_CONTROL or not in_gatehouse(state, side):
        return
    table = table_of(state)
    if is_shut(state):
        yield Choice("open-gate", "Open the gate", WorkGate(side))
    elif not any(table.standing_in(figure, terrain.GATE) for who in SIDES for figure in standing(state, who)):
        yield Choice("shut-gate", "Shut the gate", WorkGate(side))


class WorkGate(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        if is_shut(state):
            _set_gate(state, "gateway", "Open gate", ("gate",))
            template = "{who:side} opened the gate."
        else:
            _set_gate(state, "gate", "Gate", _SHUT)
            template = "{who:side} shut the gate."
        marks.GATEHOUSE_HELD.of_side(self.side).clear(state)
        play.tell(template, self.side, reasons=(GATEHOUSE.reason(),), who=self.side)
        return ()


class HoldGatehouse(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        if not has_gate(state):
            return ()
        present = [side for side in SIDES if in_gatehouse(state, side)]
        turns = {side: turns_held(state, side) + 1 if present == [side] else 0 for side in SIDES}
        for side in SIDES:
            marks.GATEHOUSE_HELD.of_side(side).set(state, to=min(turns[side], TURNS_TO_CONTROL))
        winner = next((side for side in SIDES if turns[side] == TURNS_TO_CONTROL), None)
        if winner is None:
            return ()
        choices: list[Choice[Step | None]] = [Choice("leave", "Leave it for now", None), *gate_asides(state, winner)]
        step = play.choose(Choose(side=winner, topic="gate", title="You control the gate", choices=choices))
        return (step,) if step else ()
