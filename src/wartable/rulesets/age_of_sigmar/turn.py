"""Battle rounds, the phases of a turn, and who wins."""

from typing import Literal

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Marker, Result, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_sigmar import engagement, marks, morale
from wartable.rulesets.age_of_sigmar.deployment import ChooseEdges
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.spells.casting import HeroPhase, tell_who_is_routing, until_next_hero_phase
from wartable.table import table_of
from wartable.toolkit.lasting import end
from wartable.toolkit.phases import DONE
from wartable.toolkit.results import end_battle, on_points
from wartable.toolkit.roll_offs import roll_off

MARKER_REACH = inches(6)
PhaseName = Literal["hero", "movement", "shooting", "charge", "combat"]
_NEXT: dict[PhaseName, PhaseName] = {
    "hero": "movement",
    "movement": "shooting",
    "shooting": "charge",
    "charge": "combat",
}


def rounds(state: State) -> int:
    return state.setup.scenario.terms["rounds"]


def share_lost(state: State, side: Side) -> float:
    lost = 0
    strength = 0
    for unit in state.units:
        if unit.owner == side:
            lost += unit.strength - len(unit.figures)
            strength += unit.strength
    return lost / strength


def is_ahead(state: State, side: Side) -> bool:
    """Whether it has lost the smaller share of its models."""
    return share_lost(state, side) < share_lost(state, other(side))


def _score(state: State, side: Side) -> int:
    return marks.SCORE.of_side(side).of(state)


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        scenario = play.state.setup.scenario
        play.state.update(phase="Deployment", markers=tuple(Marker(at, MARKER_REACH) for at in scenario.markers))
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return ChooseEdges(), StartRound()


class StartRound(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        number = state.affairs.turn + 1
        state.update(turn=number, phase=f"Round {number}")
        play.tell("Round {number}", tone="heading", number=number)
        side = SIDES[marks.FINISHED_FIRST.of(state) or 0] if number == 1 else roll_off(play, "for priority")
        choices = [
            Choice("first", "Go first", side, "You take a whole turn, and then the enemy does"),
            Choice("second", "Go second", other(side), "The enemy takes a whole turn, and then you do"),
        ]
        first = play.choose(Choose(side=side, topic="priority", title=f"Who begins round {number}?", choices=choices))
        marks.OPENER.set(state, to=first)
        return (StartTurn(first),)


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
        state = play.state
        _score_markers(play, self.side)
        is_last = self.side != marks.OPENER.of(state)
        result = _result(state, out_of_time=is_last and state.affairs.turn >= rounds(state))
        if result is None:
            return (StartRound() if is_last else StartTurn(other(self.side)),)
        return end_battle(play, result)


def models_near(state: State, side: Side, marker: Marker) -> int:
    """Routing units do not count."""
    table = table_of(state)
    steady = [unit.id for unit in state.units_of(side) if not marks.ROUTING.is_on(state, unit.id)]
    return sum(len(table.at_marker(unit, marker)) for unit in steady)


def _score_markers(play: Play, side: Side) -> None:
    state = play.state
    markers = []
    for marker in state.affairs.markers:
        red, blue = (models_near(state, each, marker) for each in SIDES)
        markers.append(marker if red == blue else replace(marker, owner="red" if red > blue else "blue"))
    state.update(markers=tuple(markers))
    if held := sum(marker.owner == side for marker in markers):
        marks.SCORE.of_side(side).add(state, amount=held)
        play.tell("{who:side} scored {held:objective}.", side, who=side, held=held)


def _result(state: State, *, out_of_time: bool) -> Result | None:
    armies = state.setup.armies
    left = [side for side in SIDES if state.units_of(side)]
    if len(left) == 1:
        return Result(left[0], f"{left[0].title()} ({armies[left[0]].name}) won a major victory: no enemy was left.")
    if left and not out_of_time:
        return None
    if left and state.affairs.markers:
        return on_points(state, {side: _score(state, side) for side in SIDES})
    winner, loser = sorted(SIDES, key=lambda side: share_lost(state, side))
    less = share_lost(state, winner)
    more = share_lost(state, loser)
    if less == more:
        return Result(None, f"A draw: each side lost {less:.0%} of its models.")
    text = f"won a minor victory, losing {less:.0%} of its models against {more:.0%}."
    return Result(winner, f"{winner.title()} ({armies[winner].name}) {text}")
