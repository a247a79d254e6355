"""The battle's rounds, and the sides' alternating activations."""

from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, Unit, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.rulesets.age_of_fantasy import actions, alternatives, grants, objectives
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.deployment import ChooseEdges
from wartable.rulesets.age_of_fantasy.morale import CheckMorale, at_half_strength
from wartable.rulesets.age_of_fantasy.rules.core import SHAKEN
from wartable.rulesets.age_of_fantasy.troops import carrier_of
from wartable.toolkit.lasting import end


def rounds(state: State) -> int:
    return state.setup.scenario.terms["rounds"]


def ready(state: State, side: Side) -> list[Unit]:
    """The units that have yet to activate this round."""
    return [u for u in state.units if u.controller == side and "activated" not in u.marks and _is_present(state, u)]


def _is_present(state: State, unit: Unit) -> bool:
    """On the table, or riding in something that is."""
    if state.status(unit.id) == v.ABOARD:
        return carrier_of(state, unit.id).status == ON_TABLE
    return state.status(unit.id) == ON_TABLE


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        play.tell("{title}", tone="heading", title=play.state.setup.scenario.title)
        return objectives.SetObjectives(), ChooseEdges(), StartRound(1)


class StartRound(Step, frozen=True):
    number: int

    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(turn=self.number, phase=f"Round {self.number} of {rounds(state)}")
        play.tell("Round {number}", tone="heading", number=self.number)
        opener = SIDES[state.affairs.marks.get("opener", 0)]
        state.mark(opener=0, opener_known=0, next_up=SIDES.index(opener))
        return *v.ROUND_STARTS.responses(state), TakeTurn(opener)


class TakeTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        waiting = {side: ready(state, side) for side in (other(self.side), self.side)}
        finished = next((side for side, units in waiting.items() if not units), None)
        if finished and "opener_known" not in state.affairs.marks:
            state.mark(opener=SIDES.index(finished), opener_known=1)
        side = self.side if waiting[self.side] else other(self.side)
        if not waiting[side]:
            return (EndRound(),)
        choices: list[Choice[UnitId | Step]] = [
            Choice(
                f"unit-{unit.id}",
                unit.name,
                unit.id,
                "Shaken: it will rally" if "shaken" in unit.marks else "",
                unit.id,
            )
            for unit in waiting[side]
        ]
        choices += v.CHOOSING.responses(state, SIDES.index(side))
        unit = play.choose(
            Choose(
                side=side,
                topic="activate",
                title="Choose a unit to activate",
                hint="Click it on the table, or here.",
                choices=choices,
            )
        )
        if isinstance(unit, Step):
            return unit, TakeTurn(other(side))
        return Activate(unit), EndActivation(unit), TakeTurn(other(side))


class Activate(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        state.mark_unit(self.unit, moved=0)
        play.tell("{unit}", record.controller, tone="action", unit=record.name)
        if "shaken" not in record.marks:
            return (
                *alternatives.offer(state, self.unit),
                *v.ACTIVATING.responses(state, self.unit),
                actions.ChooseAction(self.unit),
            )
        state.mark_unit(self.unit, shaken=0)
        play.tell("{unit} stood idle and rallied.", record.controller, reasons=(SHAKEN.reason(),), unit=record.name)
        return actions.stand(play, self.unit)


class EndActivation(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        state.mark_unit(self.unit, activated=1, blinked=0, charged_from=0)
        end(state, v.THIS_ACTIVATION)
        grants.spend(state)
        involved = [unit for unit in state.units if "hurt" in unit.marks or "fought" in unit.marks]
        for unit in involved:
            state.mark_unit(unit.id, hurt=0, attacked=0, fought=0)
        # A unit that fought in a melee has tested there if it had to.
        shaky = [unit for unit in involved if unit.figures and unit.marks.keys().isdisjoint(("shaken", "fought"))]
        return [
            CheckMorale(unit.id, attacked="attacked" in unit.marks)
            for unit in shaky
            if at_half_strength(state, unit.id)
        ]


class EndRound(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("End of round {number}", tone="action", number=state.affairs.turn)
        objectives.seize_markers(play)
        for unit in state.units:
            state.mark_unit(unit.id, activated=0, fatigued=0, arrived=0, withdrew=0, delayed=0)
        if state.affairs.turn < rounds(state):
            return (StartRound(state.affairs.turn + 1),)
        result = objectives.result(state)
        state.update(result=result, phase="The battle is over")
        play.tell("{text}", result.winner, tone="heading", text=result.text)
        return ()
