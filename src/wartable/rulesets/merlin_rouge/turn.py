"""A turn's phases, and who wins."""

from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, Marker, Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import deployment, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.activation import BeginActivation
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.morale import check_losses
from wartable.rulesets.merlin_rouge.phases import BeginPhase
from wartable.rulesets.merlin_rouge.spells.casting import casters
from wartable.rulesets.merlin_rouge.units import kit
from wartable.table import table_of
from wartable.toolkit import lasting, links
from wartable.toolkit.phases import DONE
from wartable.toolkit.results import end_battle, on_points
from wartable.toolkit.roll_offs import roll_off

PRIZE_REACH = inches(4)


def last_turn(state: State) -> int:
    return state.setup.scenario.terms["turns"]


def points_lost(state: State, side: Side, *, at_the_end: bool = False) -> int:
    """At the end, reinforcements that never came are lost too."""
    absent = [figure for figure in state.figures if figure.owner == side and figure.status != ON_TABLE]
    lost = absent if at_the_end else [figure for figure in absent if figure.status == GONE]
    return round(sum((state.profile(figure).points or 0) / state.profile(figure).models for figure in lost))


def notes(state: State) -> list[str]:
    turn = state.affairs.turn
    if not turn:
        return []
    found = []
    if (last := marks.STORM_UNTIL.of(state)) >= turn:
        first = marks.STORM_FROM.of(state)
        found.append(f"Storm, turn {last}" if first == last else f"Storm, turns {first} to {last}")
    return found + [piece.name for piece in state.ground.pieces if "fire" in piece.traits]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        scenario = state.setup.scenario
        markers = tuple(Marker(at, PRIZE_REACH, kind="prize") for at in scenario.markers)
        state.update(phase="Deployment", zones=dict(zip(SIDES, scenario.zones, strict=True)), markers=markers)
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return deployment.Deploy(roll_off(play, "to deploy first")), StartTurn()


class StartTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        turn = state.affairs.turn + 1
        state.update(turn=turn, phase=f"Turn {turn}: Activation")
        play.tell("Turn {turn}", tone="heading", turn=turn)
        for caster in casters(state):
            own = kit(state, caster)
            clear(state, caster, *map(marks.tried, own.profile.spells))
            marks.CASTING_DICE.set(state, caster, to=own.ask(v.CASTING_DICE).value)
        first = roll_off(play, "for the Initiative, to go first in each phase")
        marks.INITIATIVE.set(state, to=first)
        order = (first, other(first))
        return (
            *(BeginActivation(side) for side in order),
            *(BeginMoves(side) for side in order),
            *(BeginPhase(side, "Shoot") for side in order),
            *(BeginPhase(side, "Charge") for side in order),
            Combat(first),
            EndTurn(),
        )


class BeginMoves(Step, frozen=True):
    """Ambushers come on before anyone else moves."""

    side: Side

    def run(self, play: Play) -> Steps:
        play.tell("{who:side}'s Move", self.side, tone="action", who=self.side)
        return *deployment.ambushes(play.state, self.side), BeginPhase(self.side, "Move")


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in [unit.id for side in SIDES for unit in state.units_of(side)]:
            check_losses(play, unit)
        for record in state.units:
            clear(state, record.id, DONE, *marks.OF_THE_TURN)
        links.refresh(state)
        lasting.end(state, v.THIS_TURN)
        result = _result(state)
        return end_battle(play, result) if result else (StartTurn(),)


def _is_broken(state: State, side: Side) -> bool:
    """A side is broken when it has lost two thirds of its points, or has nothing on the table."""
    return not state.units_of(side) or 3 * points_lost(state, side) >= 2 * (state.setup.armies[side].points or 1)


def _is_at_prize(state: State, side: Side) -> bool:
    table = table_of(state)
    return any(table.at_marker(unit.id, prize) for prize in state.affairs.markers for unit in state.units_of(side))


def _score(state: State, side: Side) -> int:
    destroyed = points_lost(state, other(side), at_the_end=True)
    if _is_at_prize(state, side) and not _is_at_prize(state, other(side)):
        return destroyed + state.setup.scenario.terms.get("prize", 0)
    return destroyed


def _result(state: State) -> Result | None:
    standing = [side for side in SIDES if not _is_broken(state, side)]
    if not standing:
        return Result(None, "A draw: both armies were broken.")
    if len(standing) == 1:
        [winner] = standing
        return Result(winner, f"{winner.title()} ({state.setup.armies[winner].name}) won: the enemy was broken.")
    if state.affairs.turn < last_turn(state):
        return None
    return on_points(state, {side: _score(state, side) for side in SIDES})
