"""A turn's phases, and who wins."""

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, Marker, Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches, within
from wartable.geometry.shapes import distance
from wartable.rulesets.warlord import aftermath, casualties, morale, terrain
from wartable.rulesets.warlord.deployment import Deploy
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles
from wartable.rulesets.warlord.spells.casting import OfferMagic
from wartable.rulesets.warlord.spells.conjuring import LeaveTheVoid
from wartable.rulesets.warlord.spells.minds import BreakControl
from wartable.rulesets.warlord.units import is_routed, worth
from wartable.toolkit.results import on_points
from wartable.toolkit.roll_offs import roll_off
from wartable.toolkit.singles import standing

PRIZE_REACH = inches(2)

_TURN_MARKS = dict.fromkeys(
    ("moved", "halves_moved", "charged", "cast", "spent", "used_power", "saw_a_fall", "landing"), 0
)


def last_turn(state: State) -> int:
    return state.setup.scenario.terms["turns"]


def points_lost(state: State, side: Side) -> int:
    """A figure that its friends have carried off is not lost."""
    lost = [
        f.id
        for f in state.figures
        if f.owner == side and f.status != ON_TABLE and "rescued" not in state.units[f.id].marks
    ]
    return round(sum(worth(state, figure) for figure in lost))


def notes(state: State) -> list[str]:
    if not state.affairs.turn:
        return []
    losses = [f"{side.title()} lost {points_lost(state, side)} of {state.setup.armies[side].points}" for side in SIDES]
    return [
        f"Turn {state.affairs.turn} of {last_turn(state)}",
        *losses,
        *(p.name for p in state.ground.pieces if "storm" in p.traits),
    ]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, scenario = play.state, play.state.setup.scenario
        markers = tuple(Marker(at, PRIZE_REACH, kind="prize") for at in scenario.markers)
        state.update(phase="Deployment", zones=dict(zip(SIDES, scenario.zones, strict=True)), markers=markers)
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return Deploy(roll_off(play, "to deploy first")), StartTurn()


class StartTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, turn = play.state, play.state.affairs.turn + 1
        state.update(turn=turn, phase=f"Turn {turn}")
        play.tell("Turn {turn}", tone="heading", turn=turn)
        engaged = {figure for figure, _ in morale.all_contacts(state)}
        for unit in state.units:
            state.mark_unit(unit.id, began_engaged=unit.id in engaged, **_TURN_MARKS)
        first = roll_off(play, "for the initiative")
        order = (first, other(first))
        return (
            *(
                step
                for side in order
                for step in (LeaveTheVoid(side), OfferMagic(side, "movement"), RunForHome(side), MoveFigures(side))
            ),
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
        casualties.release_minds(play)
        return ()


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(lasting=())
        if state.ground.having("storm").any():
            state.set_terrain([piece for piece in state.ground.pieces if "storm" not in piece.traits])
        result = _result(state)
        if result is None:
            return (StartTurn(),)
        aftermath.roll_fates(play)
        state.update(result=result, phase="The battle is over")
        play.tell("{text}", result.winner, tone="heading", text=result.text)
        return ()


def _at_the_prize(state: State, side: Side) -> bool:
    prizes = [marker.at for marker in state.affairs.markers if marker.kind == "prize"]
    steady = [state.figures[f] for f in standing(state, side) if not is_routed(state, f)]
    return any(within(distance(figure.at, at) - figure.radius, PRIZE_REACH) for figure in steady for at in prizes)


def _result(state: State) -> Result | None:
    armies = state.setup.armies
    steady = {state.figures[figure].owner for figure in terrain.everyone(state) if not is_routed(state, figure)}
    if len(steady) == 1:
        winner = steady.pop()
        return Result(winner, f"{winner.title()} ({armies[winner].name}) won: the enemy was driven off.")
    if not steady:
        return Result(None, "A draw: nobody was left standing.")
    if state.affairs.turn < last_turn(state):
        return None
    holders = [side for side in SIDES if _at_the_prize(state, side)]
    prize = state.setup.scenario.terms.get("prize", 0)
    return on_points(state, {side: points_lost(state, other(side)) + prize * (holders == [side]) for side in SIDES})
