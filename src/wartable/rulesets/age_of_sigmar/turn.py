"""Battle rounds, the phases of a turn, and who wins."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, Marker, Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches, within
from wartable.geometry.shapes import distance
from wartable.rulesets.age_of_sigmar import engagement, leadership
from wartable.rulesets.age_of_sigmar.combat import Combat
from wartable.rulesets.age_of_sigmar.deployment import ChooseEdges
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.spells.casting import HeroPhase, until_next_hero_phase
from wartable.toolkit.lasting import end
from wartable.toolkit.results import on_points
from wartable.toolkit.roll_offs import roll_off

MARKER_REACH = inches(6)
PhaseName = Literal["hero", "movement", "shooting", "charge", "combat"]
_NEXT: dict[PhaseName, PhaseName] = {
    "hero": "movement",
    "movement": "shooting",
    "shooting": "charge",
    "charge": "combat",
}
_KEPT_BETWEEN_TURNS = ("routing", "engaged", "winded", "foe_")


def rounds(state: State) -> int:
    return state.setup.scenario.terms["rounds"]


def share_lost(state: State, side: Side) -> Fraction:
    own = [figure for figure in state.figures if figure.owner == side]
    return Fraction(sum(figure.status == GONE for figure in own), len(own))


def _score(state: State, side: Side) -> int:
    return state.affairs.marks.get(f"{side}_score", 0)


def notes(state: State) -> list[str]:
    if not state.affairs.turn:
        return []
    if state.affairs.markers:
        standing = [f"{side.title()} has scored {_score(state, side)}" for side in SIDES]
    else:
        standing = [f"{side.title()} lost {float(share_lost(state, side)):.0%} of its models" for side in SIDES]
    return [f"Round {state.affairs.turn} of {rounds(state)}", *standing]


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        scenario = play.state.setup.scenario
        play.state.update(phase="Deployment", markers=tuple(Marker(at, MARKER_REACH) for at in scenario.markers))
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        return ChooseEdges(), StartRound()


class StartRound(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, number = play.state, play.state.affairs.turn + 1
        state.update(turn=number, phase=f"Round {number}")
        play.tell("Round {number}", tone="heading", number=number)
        side = (
            SIDES[state.affairs.marks.get("finished_first", 1) - 1] if number == 1 else roll_off(play, "for priority")
        )
        choices = [Choice("first", "Go first", side), Choice("second", "Go second", other(side))]
        first = play.choose(Choose(side=side, topic="priority", title=f"Who begins round {number}?", choices=choices))
        state.mark(opener=SIDES.index(first))
        return (StartTurn(first),)


class StartTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state, ended = play.state, until_next_hero_phase(self.side)
        play.tell("{who:side}'s turn", self.side, tone="action", who=self.side)
        for unit in state.units:
            spent = [mark for mark in unit.marks if not mark.startswith(_KEPT_BETWEEN_TURNS)]
            state.mark_unit(unit.id, **dict.fromkeys([*spent, *["winded"] * (unit.controller == self.side)], 0))
        state.mark(commanded=0)
        end(state, ended)
        return (BeginPhase(self.side, "hero"),)


class BeginPhase(Step, frozen=True):
    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state, side, phase = play.state, self.side, self.phase
        if not all(state.units_of(each) for each in SIDES):
            return (EndTurn(side),)
        state.update(phase=f"Round {state.affairs.turn}: {phase} phase")
        for unit in (unit for each in SIDES for unit in state.units_of(each)):
            if phase == "charge":
                tired = "winded" in unit.marks or "routing" in unit.marks or engagement.foes(state, unit.id)
                state.mark_unit(unit.id, fresh=not tired)
            state.mark_unit(unit.id, done=0)
        test = leadership.CheckLeadership(side)
        if phase == "combat":
            shock = () if house.in_force(state.setup.options, "leadership") else (leadership.Battleshock(side),)
            return Combat(side), test, *shock, EndTurn(side)
        routing = [unit.id for unit in state.units_of(side) if phase == "movement" and "routing" in unit.marks]
        deeds = HeroPhase(side) if phase == "hero" else Phase(side, phase)
        return *map(leadership.Rally, routing), deeds, test, BeginPhase(side, _NEXT[phase])


class EndTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        _score_markers(play, self.side)
        is_last = self.side != SIDES[state.affairs.marks.get("opener", 0)]
        result = _result(state, out_of_time=is_last and state.affairs.turn >= rounds(state))
        if result is None:
            return (StartRound() if is_last else StartTurn(other(self.side)),)
        state.update(result=result, phase="The battle is over")
        play.tell("{text}", result.winner, tone="heading", text=result.text)
        return ()


def models_near(state: State, side: Side, marker: Marker) -> int:
    steady = (state.figures[f] for unit in state.units_of(side) if "routing" not in unit.marks for f in unit.figures)
    return sum(within(distance(figure.at, marker.at) - figure.radius, marker.reach) for figure in steady)


def _score_markers(play: Play, side: Side) -> None:
    state, markers = play.state, []
    for marker in state.affairs.markers:
        red, blue = (models_near(state, each, marker) for each in SIDES)
        markers.append(marker if red == blue else replace(marker, owner="red" if red > blue else "blue"))
    state.update(markers=tuple(markers))
    if held := sum(marker.owner == side for marker in markers):
        state.mark(**{f"{side}_score": _score(state, side) + held})
        play.tell("{who:side} scored {held:objective}.", side, who=side, held=held)


def _result(state: State, *, out_of_time: bool) -> Result | None:
    armies, left = state.setup.armies, [side for side in SIDES if state.units_of(side)]
    if len(left) == 1:
        return Result(left[0], f"{left[0].title()} ({armies[left[0]].name}) won a major victory: no enemy was left.")
    if left and not out_of_time:
        return None
    if left and state.affairs.markers:
        return on_points(state, {side: _score(state, side) for side in SIDES})
    winner, loser = sorted(SIDES, key=lambda side: share_lost(state, side))
    less, more = share_lost(state, winner), share_lost(state, loser)
    if less == more:
        return Result(None, f"A draw: each side lost {float(less):.0%} of its models.")
    text = f"won a minor victory, losing {float(less):.0%} of its models against {float(more):.0%}."
    return Result(winner, f"{winner.title()} ({armies[winner].name}) {text}")
