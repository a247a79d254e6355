"""Battle rounds, and the phases of a turn."""

from typing import Literal

from wartable import missions
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import engagement, marks, morale
from wartable.rulesets.age_of_sigmar.deployment import ChooseEdges
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.spells.casting import until_next_hero_phase
from wartable.rulesets.age_of_sigmar.spells.hero_phase import HeroPhase, tell_who_is_routing
from wartable.toolkit.lasting import end
from wartable.toolkit.phases import DONE
from wartable.toolkit.results import begin_battle, end_battle
from wartable.toolkit.roll_offs import roll_off

PhaseName = Literal["hero", "movement", "shooting", "charge", "combat"]
_NEXT: dict[PhaseName, PhaseName] = {
    "hero": "movement",
    "movement": "shooting",
    "shooting": "charge",
    "charge": "combat",
}


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        begin_battle(play)
        return *missions.set_markers(play), ChooseEdges(), StartRound()


class StartRound(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        number = state.affairs.turn + 1
        state.update(turn=number, phase=f"Round {number}")
        play.tell("Round {number}", tone="heading", number=number)
        preparations = missions.start_round(play)
        side = SIDES[marks.FINISHED_FIRST.of(state) or 0] if number == 1 else roll_off(play, "for priority")
        choices = [
            Choice("first", "Go first", side, "You take a whole turn, and then the enemy does"),
            Choice("second", "Go second", other(side), "The enemy takes a whole turn, and then you do"),
        ]
        first = play.choose(Choose(side=side, topic="priority", title=f"Who begins round {number}?", choices=choices))
        marks.OPENER.set(state, to=first)
        return *preparations, StartTurn(first)


class StartTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("{who:side}'s turn", self.side, tone="action", who=self.side)
        for unit in state.units:
            marks.forget_the_turn(state, unit.id)
            if unit.controller == self.side:
                marks.WINDED.clear(state, unit.id)
        marks.COMMANDED.clear(state)
        end(state, until_next_hero_phase(self.side))
        return (BeginPhase(self.side, "hero"),)


class BeginPhase(Step, frozen=True):
    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state = play.state
        side = self.side
        if not all(state.units_of(each) for each in SIDES):
            return (EndTurn(side),)
        state.update(phase=f"Round {state.affairs.turn}: {side.title()}'s {self.phase} phase")
        for unit in DONE.holders(state):
            DONE.clear(state, unit)
        if self.phase == "charge":
            for enemy in state.units_of(other(side)):
                marks.FRESH.set(state, enemy.id, to=_is_fresh(state, enemy.id))
        if self.phase == "hero":
            tell_who_is_routing(play, side)
        test = morale.CheckLeadership(side)
        if self.phase == "combat":
            shock = () if house.in_force(state.setup.options, "leadership") else (morale.Battleshock(side),)
            return Combat(side), test, *shock, EndTurn(side)
        deeds = HeroPhase(side) if self.phase == "hero" else Phase(side, self.phase)
        return *self._rallies(state), deeds, test, BeginPhase(side, _NEXT[self.phase])

    def _rallies(self, state: State) -> Steps:
        if self.phase != "movement":
            return ()
        return [morale.Rally(unit.id) for unit in state.units_of(self.side) if marks.ROUTING.is_on(state, unit.id)]


def _is_fresh(state: State, unit: UnitId) -> bool:
    return not (marks.WINDED.is_on(state, unit) or marks.ROUTING.is_on(state, unit) or engagement.foes(state, unit))


class EndTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        is_last = self.side != marks.OPENER.of(play.state)
        ending = missions.end_turn(play, self.side, ends_round=is_last)
        if ending.result:
            return end_battle(play, ending.result)
        return *ending.steps, StartRound() if is_last else StartTurn(other(self.side))
