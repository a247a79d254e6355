"""A turn's phases, the tests for losses, and who wins."""

from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, Marker, Result, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry import measure
from wartable.geometry.lengths import inches, within
from wartable.geometry.shapes import discs_at
from wartable.rulesets.merlin_rouge import deployment
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.activation import BeginActivation
from wartable.rulesets.merlin_rouge.casualties import passes_test
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.phases import BeginPhase
from wartable.rulesets.merlin_rouge.spells.casting import casters
from wartable.rulesets.merlin_rouge.units import attached_leader, kit, troop
from wartable.toolkit import links
from wartable.toolkit.results import on_points
from wartable.toolkit.roll_offs import roll_off

PRIZE_REACH = inches(4)

_TURN_MARKS = dict.fromkeys(
    ("tested", "active", "idle", "arrived", "done", "moved", "ran", "shot", "charged", "bloodied", "self_controlled"), 0
)


def last_turn(state: State) -> int:
    return state.setup.scenario.terms["turns"]


def points_lost(state: State, side: Side, *, at_the_end: bool = False) -> int:
    lost = [f for f in state.figures if f.owner == side and (f.status == GONE or (at_the_end and f.status != ON_TABLE))]
    return round(sum((state.profile(figure).points or 0) / state.profile(figure).models for figure in lost))


def notes(state: State) -> list[str]:
    marks, turn = state.affairs.marks, state.affairs.turn
    if not turn:
        return []
    found = [f"Turn {turn} of {last_turn(state)}"]
    found += [f"{side.title()} lost {points_lost(state, side)} of {state.setup.armies[side].points}" for side in SIDES]
    if marks.get("storm_until", 0) >= turn:
        first, last = marks["storm_from"], marks["storm_until"]
        found.append(f"Storm, turn {last}" if first == last else f"Storm, turns {first} to {last}")
    return found + [piece.name for piece in state.ground.pieces if "fire" in piece.traits]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, scenario = play.state, play.state.setup.scenario
        markers = tuple(Marker(at, PRIZE_REACH, kind="prize") for at in scenario.markers)
        state.update(phase="Deployment", zones=dict(zip(SIDES, scenario.zones, strict=True)), markers=markers)
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return deployment.Deploy(roll_off(play, "to deploy first")), StartTurn()


class StartTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, turn = play.state, play.state.affairs.turn + 1
        state.update(turn=turn, phase=f"Turn {turn}: Activation")
        play.tell("Turn {turn}", tone="heading", turn=turn)
        for caster in casters(state):
            dice = kit(state, caster).ask(v.CASTING_DICE).value
            state.mark_figure(caster, **dict.fromkeys(state.figures[caster].marks, 0) | {"dice": dice})
        first = roll_off(play, "for the Initiative")
        state.mark(initiative=SIDES.index(first))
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


def _test_for_losses(play: Play, unit: UnitId) -> None:
    state, record, body = play.state, play.state.units[unit], troop(play.state, unit).body
    if "bloodied" not in record.marks or not troop(state, unit).is_shaky(record.strength):
        return
    if reasons := body.ask(v.IGNORES_LOSSES).reasons:
        play.tell("{unit} took no heed of their losses.", record.controller, reasons=reasons, unit=record.name)
        return
    unheeded = troop(state, unit).only_leader_has(v.IGNORES_LOSSES)
    if not passes_test(play, unit, "{unit} held, despite their losses.", "{unit} could bear no more.", unheeded):
        fled = tuple(figure for figure in record.figures if figure != attached_leader(state, unit))
        state.withdraw(fled, GONE)
        play.tell("{count:model} fled.", record.controller, fallen=fled, count=len(fled))


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in [unit.id for side in SIDES for unit in state.units_of(side)]:
            _test_for_losses(play, unit)
        for record in state.units:
            state.mark_unit(record.id, **_TURN_MARKS)
        links.refresh(state)
        state.update(lasting=tuple(effect for effect in state.affairs.lasting if effect.until != v.THIS_TURN))
        result = _result(state)
        if result is None:
            return (StartTurn(),)
        state.update(result=result, phase="The battle is over")
        play.tell("{text}", result.winner, tone="heading", text=result.text)
        return ()


def _holds_prize(state: State, side: Side) -> bool:
    spots = discs_at([marker.at for marker in state.affairs.markers], [0] * len(state.affairs.markers))
    return any(within(measure.gap(state.discs(unit.id), spots), PRIZE_REACH) for unit in state.units_of(side))


def _result(state: State) -> Result | None:
    armies = state.setup.armies
    beaten = [s for s in SIDES if not state.units_of(s) or 3 * points_lost(state, s) >= 2 * (armies[s].points or 1)]
    if len(beaten) == 1:
        return Result(
            other(beaten[0]), f"{other(beaten[0]).title()} ({armies[other(beaten[0])].name}) won: the enemy was broken."
        )
    if beaten:
        return Result(None, "A draw: both armies were broken.")
    if state.affairs.turn < last_turn(state):
        return None
    prize = state.setup.scenario.terms.get("prize", 0)
    scores = {
        side: points_lost(state, other(side), at_the_end=True)
        + prize * (_holds_prize(state, side) and not _holds_prize(state, other(side)))
        for side in SIDES
    }
    return on_points(state, scores)
