"""A turn's phases."""

from wartable import missions
from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.merlin_rouge import deployment, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.activation import BeginActivation
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.morale import check_losses
from wartable.rulesets.merlin_rouge.phases import BeginPhase
from wartable.rulesets.merlin_rouge.spells.casters import casters
from wartable.rulesets.merlin_rouge.units import kit
from wartable.toolkit import lasting, links
from wartable.toolkit.phases import DONE
from wartable.toolkit.results import begin_battle, end_battle
from wartable.toolkit.roll_offs import roll_off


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
        begin_battle(play)
        return *missions.open_mission(play), deployment.Deploy(roll_off(play, "to deploy first")), StartTurn()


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
        preparations = missions.start_round(play)
        first = roll_off(play, "for the Initiative, to go first in each phase")
        marks.INITIATIVE.set(state, to=first)
        order = (first, other(first))
        return (
            *preparations,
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
        ending = missions.end_turn(play)
        return end_battle(play, ending.result) if ending.result else (*ending.steps, StartTurn())
