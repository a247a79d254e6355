"""The battle's rounds, and the sides' alternating activations."""

from wartable import missions
from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, Unit, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_troop
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import in_inches
from wartable.rulesets.age_of_fantasy import actions, alternatives, grants, marks, objectives
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.deployment import ChooseEdges
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.ranges import range_of
from wartable.rulesets.age_of_fantasy.rules.core import SHAKEN
from wartable.rulesets.age_of_fantasy.units import carrier_of, fighter, tracks_killers, troop
from wartable.toolkit.lasting import end
from wartable.toolkit.results import end_battle


def ready(state: State, side: Side) -> list[Unit]:
    """The units that have yet to activate this round."""
    own = [unit for unit in state.units if unit.controller == side and not marks.ACTIVATED.is_on(state, unit.id)]
    return [unit for unit in own if _is_present(state, unit.id)]


def _is_present(state: State, unit: UnitId) -> bool:
    """On the table, or riding in something that is."""
    status = state.status(unit)
    return (carrier_of(state, unit).status if status == v.ABOARD else status) == ON_TABLE


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        play.tell("{title}", tone="heading", title=play.state.setup.scenario.title)
        return objectives.SetObjectives(), ChooseEdges(), StartRound(1)


class StartRound(Step, frozen=True):
    number: int

    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(turn=self.number, phase=f"Round {self.number} of {missions.last_round(state)}")
        play.tell("Round {number}", tone="heading", number=self.number)
        opener = marks.OPENER.of(state)
        marks.NEXT_UP.set(state, to=opener)
        marks.OPENER.clear(state)
        marks.OPENER_KNOWN.clear(state)
        return *missions.start_round(play), *v.ROUND_STARTS.responses(state), TakeTurn(opener)


class TakeTurn(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        missions.drop_markers(play)
        waiting = {side: ready(state, side) for side in (other(self.side), self.side)}
        finished = next((side for side, units in waiting.items() if not units), None)
        if finished and not marks.OPENER_KNOWN.is_on(state):
            marks.OPENER.set(state, to=finished)
            marks.OPENER_KNOWN.set(state)
        side = self.side if waiting[self.side] else other(self.side)
        if not waiting[side]:
            return (EndRound(),)
        choices: list[Choice[UnitId | Step]] = [
            *(_activation(state, unit) for unit in waiting[side]),
            *v.CHOOSING.responses(state, SIDES.index(side)),
        ]
        title = "Choose a unit to activate"
        hint = "Each unit acts once a round, and the sides take turns."
        unit = play.choose(Choose(side=side, topic="activate", title=title, hint=hint, choices=choices))
        if isinstance(unit, Step):
            return unit, TakeTurn(other(side))
        return Activate(unit), EndActivation(unit), TakeTurn(other(side))


def _activation(state: State, unit: Unit) -> Choice[UnitId | Step]:
    note = "Shaken: it will stand idle and rally" if marks.SHAKEN.is_on(state, unit.id) else _abilities(state, unit.id)
    return Choice(f"unit-{unit.id}", unit.name, unit.id, note, unit.id)


@per_troop
def _abilities(state: State, unit: UnitId) -> str:
    """A few words on what a unit has left, and what it can do."""
    own = troop(state, unit)
    size = counted(len(own.wounds), "model") if len(own.wounds) > 1 else counted(own.wounds[0], "wound")
    reach = max((range_of(arm).value for arm in own.models.ranged), default=0)
    return f"{size} left; " + (f"shoots {in_inches(reach)}" if reach else "fights hand to hand")


class Activate(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        marks.MOVED.clear(state, self.unit)
        if state.ruleset.numbers.melee_is_lost_by == "wounds-suffered" or tracks_killers(state):
            for unit in state.units:
                clear(state, unit.id, marks.SUFFERED, marks.LAST_HURT_BY)
        play.tell("{unit}", record.controller, tone="action", unit=record.name)
        if marks.SHAKEN.is_on(state, self.unit):
            marks.SHAKEN.clear(state, self.unit)
            play.tell("{unit} stood idle and rallied.", record.controller, reasons=(SHAKEN.reason(),), unit=record.name)
            return actions.stand(play, self.unit)
        first = [*alternatives.offer(state, self.unit), *v.ACTIVATING.responses(state, self.unit)]
        return *first, actions.ChooseAction(self.unit)


class EndActivation(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        marks.ACTIVATED.set(state, self.unit)
        clear(state, self.unit, marks.BLINKED, marks.RUSHED, marks.CHARGED_FROM)
        end(state, v.THIS_ACTIVATION)
        grants.spend(state)
        hurt = marks.HURT.holders(state)
        involved = hurt + marks.FOUGHT.holders(state)
        tests = [
            CheckMorale(
                unit, attacked=marks.SHOT_AT.is_on(state, unit), from_afar=marks.SHOT_FROM_AFAR.is_on(state, unit)
            )
            for unit in hurt
            if _must_test(state, unit)
        ]
        for unit in involved:
            clear(state, unit, marks.HURT, marks.SHOT_AT, marks.SHOT_FROM_AFAR, marks.FOUGHT, marks.LEFT_THE_FIGHT)
            marks.MORALE_WOUNDS.clear(state, unit)
        return *tests, *v.HAS_ACTIVATED.responses(state, self.unit)


def _must_test(state: State, unit: UnitId) -> bool:
    """Whether a unit that was hurt tests morale. One that fought in a melee has tested there if it had to."""
    if not state.units[unit].figures or marks.SHAKEN.is_on(state, unit) or marks.FOUGHT.is_on(state, unit):
        return False
    hurt = fighter(state, unit)
    more = marks.MORALE_WOUNDS.of(state, unit)
    return more >= hurt.track.total or hurt.after(more).is_halved


class EndRound(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("End of round {number}", tone="action", number=state.affairs.turn)
        ending = missions.end_turn(play)
        for unit in state.units:
            clear(state, unit.id, *marks.FOR_THE_ROUND)
        end(state, v.THIS_ROUND)
        return end_battle(play, ending.result) if ending.result else (*ending.steps, StartRound(state.affairs.turn + 1))
