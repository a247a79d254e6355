"""A turn's phases."""

from wartable import missions
from wartable.engine.play import Play
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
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
from wartable.rulesets.warlord.spells.minds import BreakControl
from wartable.rulesets.warlord.spells.teleportation import LeaveTheVoid
from wartable.toolkit.results import begin_battle, end_battle
from wartable.toolkit.roll_offs import roll_off


def notes(state: State) -> list[str]:
    return [piece.name for piece in state.ground.pieces if "storm" in piece.traits]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        begin_battle(play)
        return *missions.open_mission(play), Deploy(roll_off(play, "to deploy first")), StartTurn()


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
        preparations = missions.start_round(play)
        first = roll_off(play, "for the initiative")
        order = (first, other(first))
        moves: list[Step] = []
        for side in order:
            moves += [LeaveTheVoid(side), OfferMagic(side, "movement"), RunForHome(side), MoveFigures(side)]
        return (
            *preparations,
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
        ending = missions.end_turn(play)
        if ending.result is None:
            return *ending.steps, StartTurn()
        aftermath.roll_fates(play)
        return end_battle(play, ending.result)
