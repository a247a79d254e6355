"""A turn's phases, and who wins."""

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, Marker, Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.warlord import (
    aftermath,
    contact,
    marks,
    morale,
    terrain,
    thralls,
)
from wartable.rulesets.warlord.deployment import Deploy
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles
from wartable.rulesets.warlord.spells.casting import OfferMagic
from wartable.rulesets.warlord.spells.conjuring import LeaveTheVoid
from wartable.rulesets.warlord.spells.minds import BreakControl
from wartable.rulesets.warlord.units import is_routed, worth
from wartable.table import table_of
from wartable.toolkit.results import end_battle, on_points
from wartable.toolkit.roll_offs import roll_off
from wartable.toolkit.singles import standing

PRIZE_REACH = inches(2)


def last_turn(state: State) -> int:
    return state.setup.scenario.terms["turns"]


def points_lost(state: State, side: Side) -> int:
    """A figure that its friends have carried off is not lost."""
    gone = [figure.id for figure in state.figures if figure.owner == side and figure.status != ON_TABLE]
    return round(sum(worth(state, figure) for figure in gone if not marks.RESCUED.is_on(state, figure)))


def notes(state: State) -> list[str]:
    return [piece.name for piece in state.ground.pieces if "storm" in piece.traits]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        scenario = state.setup.scenario
        markers = tuple(Marker(at, PRIZE_REACH, kind="prize") for at in scenario.markers)
        state.update(phase="Deployment", zones=dict(zip(SIDES, scenario.zones, strict=True)), markers=markers)
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return Deploy(roll_off(play, "to deploy first")), StartTurn()


class StartTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        turn = state.affairs.turn + 1
        state.update(turn=turn, phase=f"Turn {turn}")
        play.tell("Turn {turn}", tone="heading", turn=turn)
        for mark in marks.THIS_TURN:
            for figure in mark.holders(state):
                mark.clear(state, figure)
        for figure, _ in contact.all_contacts(state):
            marks.BEGAN_ENGAGED.set(state, figure)
        first = roll_off(play, "for the initiative")
        order = (first, other(first))
        moves: list[Step] = []
        for side in order:
            moves += [LeaveTheVoid(side), OfferMagic(side, "movement"), RunForHome(side), MoveFigures(side)]
        return (
            *moves,
            *(OfferMagic(side, "missiles") for side in order),
            Missiles(),
            Melee(),
            *(OfferMagic(side, "rally") for side in order),
            morale.CheckMorale(),
            BreakControl(),
            EndTurn(),
        )


class RunForHome(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        morale.run_for_home(play, self.side)
        thralls.release_minds(play)
        return ()


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        if state.affairs.lasting:
            state.update(lasting=())
        if terrain.has_a_storm(state):
            state.set_terrain([piece for piece in state.ground.pieces if "storm" not in piece.traits])
        result = _result(state)
        if result is None:
            return (StartTurn(),)
        aftermath.roll_fates(play)
        return end_battle(play, result)


def _at_the_prize(state: State, side: Side) -> bool:
    prizes = [marker for marker in state.affairs.markers if marker.kind == "prize"]
    steady = [figure for figure in standing(state, side) if not is_routed(state, figure)]
    return any(table_of(state).at_marker(figure, prize) for figure in steady for prize in prizes)


def _result(state: State) -> Result | None:
    armies = state.setup.armies
    steady = {state.figures[figure].owner for figure in contact.everyone(state) if not is_routed(state, figure)}
    if len(steady) == 1:
        winner = steady.pop()
        return Result(winner, f"{winner.title()} ({armies[winner].name}) won: the enemy was driven off.")
    if not steady:
        return Result(None, "A draw: nobody was left standing.")
    if state.affairs.turn < last_turn(state):
        return None
    scores = {side: points_lost(state, other(side)) for side in SIDES}
    holders = [side for side in SIDES if _at_the_prize(state, side)]
    if len(holders) == 1:
        scores[holders[0]] += state.setup.scenario.terms.get("prize", 0)
    return on_points(state, scores)
