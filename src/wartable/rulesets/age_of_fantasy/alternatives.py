"""Rules that give one of two effects: picked for an activation, or rolled for an attack."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Final

from wartable.dice.mechanic import successes, total
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, Lasting, UnitId
from wartable.engine.rules import Rule, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.toolkit.forecasts import any_of
from wartable.toolkit.lasting import bestow, end, end_on, lasting_on

BY_CHOICE: Final = "by-choice"
IN_MELEE: Final = "by-a-die-in-melee"
WHEN_SHOOTING: Final = "by-a-die-when-shooting"
LASTING: Final = "by-a-lasting-choice"
GAMBLE: Final = "by-a-gamble"


def _decided(models: Models, decided: str) -> list[FantasyRule]:
    ways = (decided, "by-a-die") if decided in (IN_MELEE, WHEN_SHOOTING) else (decided,)
    return [rule for rule in models.alternatives if rule.decided in ways]


def outcomes(models: Models, decided: str) -> list[tuple[Rule, ...]]:
    """Every way that a unit's rules of one kind can be decided. There is always at least one."""
    if not models.alternatives:
        return [()]
    return list(product(*(rule.either for rule in _decided(models, decided))))


def _facing(state: State, unit: UnitId, targets: Iterable[UnitId]) -> Models:
    models = models_of(state, unit)
    for target in targets:
        models = models.against(models_of(state, target))
    return models


def roll(play: Play, unit: UnitId, decided: str, targets: Iterable[UnitId] = ()) -> None:
    """For the unit's own rules, and those that marks on its `targets` lend it."""
    record = play.state.units[unit]
    for rule in _decided(_facing(play.state, unit, targets), decided):
        rolled = play.roll(total(rule.name), unit)
        part = rule.either[rolled.result > 3]
        bestow(play.state, Lasting(unit, part.name, rule.name, v.THIS_ATTACK))
        reasons = (rule.reason_for(part),)
        play.tell("{unit} took a chance.", record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name)


def forget_rolls(state: State) -> None:
    end(state, v.THIS_ATTACK, v.HELD_BACK)


def foreseen(
    state: State, unit: UnitId, target: UnitId, decided: str, forecast: Callable[[State], Forecast]
) -> Forecast:
    """An attack's odds, averaged over the dice that have yet to pick its effects."""
    ways = outcomes(_facing(state, unit, [target]), decided)
    if len(ways) == 1 or any(effect.until == v.THIS_ATTACK for effect in state.affairs.lasting):
        return forecast(state)
    return any_of([forecast(supposing(state, unit, parts)) for parts in ways])


def supposing(state: State, unit: UnitId, parts: Sequence[Rule]) -> State:
    """A copy of the state in which a unit has these effects."""
    state = state.copy()
    for part in parts:
        bestow(state, Lasting(unit, part.name, part.needs, v.THIS_ACTIVATION))
    return state


class PickEffect(Step, frozen=True):
    unit: UnitId
    decided: str = BY_CHOICE

    def run(self, play: Play) -> Steps:
        state = play.state
        record = play.state.units[self.unit]
        until = v.THIS_ACTIVATION if self.decided == BY_CHOICE else v.NEXT_ACTIVATION
        topic = "effect" if self.decided == BY_CHOICE else "stance"
        if self.decided == LASTING:
            end_on(state, self.unit, until)
        for rule in _decided(models_of(state, self.unit), self.decided):
            choices = [Choice(f"effect-{index}", part.text, part) for index, part in enumerate(rule.either)]
            title = f"{record.name}: {rule.name}"
            part = play.choose(
                Choose(side=record.controller, topic=topic, title=title, unit=self.unit, choices=choices)
            )
            bestow(state, Lasting(self.unit, part.name, rule.name, until))
            play.tell(
                "{unit} made ready.",
                record.controller,
                reasons=(rule.reason_for(part),),
                unit=record.name,
            )
        return ()


class Gamble(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        for rule in _decided(models_of(play.state, self.unit), GAMBLE):
            choices = [Choice("roll", "Roll the die", True, rule.text), Choice("decline", "Do not risk it", False)]
            title = f"{record.name}: {rule.name}"
            if play.choose(
                Choose(side=record.controller, topic="gamble", title=title, unit=self.unit, choices=choices)
            ):
                rolled = play.roll(successes(rule.name, 1, 2), self.unit)
                part = rule.either[rolled.result]
                bestow(play.state, Lasting(self.unit, part.name, rule.name, v.THIS_ROUND))
                reasons = (rule.reason_for(part),)
                play.tell(
                    "{unit} took a chance.", record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name
                )
        return ()


def offer(state: State, unit: UnitId) -> Iterator[Step]:
    models = models_of(state, unit)
    if models.alternatives and _decided(models, BY_CHOICE):
        yield PickEffect(unit)


def _gamble(state: State, unit: UnitId) -> Iterator[Step]:
    if _decided(models_of(state, unit), GAMBLE):
        yield Gamble(unit)


def _stances(state: State, active: UnitId) -> Iterator[Step]:
    """The unit that deploys or activates picks afresh. So does any that has come onto the table with nothing picked."""
    for unit in state.units:
        if state.status(unit.id) == ON_TABLE and _decided(models_of(state, unit.id), LASTING):
            has_picked = any(effect.until == v.NEXT_ACTIVATION for effect in lasting_on(state, unit.id))
            if unit.id == active or not has_picked:
                yield PickEffect(unit.id, LASTING)


TRIGGERS: Mapping[str, Sequence[Trigger]] = {
    GAMBLE: [v.ACTIVATING.trigger(_gamble)],
    LASTING: [v.DEPLOYED.trigger(_stances), v.ACTIVATING.trigger(_stances)],
}
