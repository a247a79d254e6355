"""Rules that give one of two effects: picked for an activation, or rolled for an attack."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Final

from wartable.dice.mechanic import total
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Lasting, UnitId
from wartable.engine.rules import Rule
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.units import Models, models_of
from wartable.toolkit.forecasts import any_of
from wartable.toolkit.lasting import bestow, end

BY_CHOICE: Final = "by-choice"
IN_MELEE: Final = "by-a-die-in-melee"
WHEN_SHOOTING: Final = "by-a-die-when-shooting"


def outcomes(models: Models, decided: str) -> list[tuple[Rule, ...]]:
    """Every way that a unit's rules of one kind can be decided. There is always at least one."""
    return list(product(*(rule.either for rule in models.alternatives if rule.decided == decided)))


def _facing(state: State, unit: UnitId, targets: Iterable[UnitId]) -> Models:
    models = models_of(state, unit)
    for target in targets:
        models = models.against(models_of(state, target))
    return models


def roll(play: Play, unit: UnitId, decided: str, targets: Iterable[UnitId] = ()) -> None:
    """For the unit's own rules, and those that marks on its `targets` lend it."""
    record = play.state.units[unit]
    for rule in (rule for rule in _facing(play.state, unit, targets).alternatives if rule.decided == decided):
        rolled = play.roll(total(rule.name), unit)
        part = rule.either[rolled.result > 3]
        bestow(play.state, Lasting(unit, part.name, rule.name, v.THIS_ATTACK))
        reasons = (rule.reason(part.text.removesuffix(".")),)
        play.tell("{unit} took a chance.", record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name)


def forget_rolls(state: State) -> None:
    end(state, v.THIS_ATTACK, v.HELD_BACK)


def foreseen(
    state: State, unit: UnitId, target: UnitId, decided: str, forecast: Callable[[State], Forecast]
) -> Forecast:
    """An attack's odds, over any such dice that have yet to be rolled."""
    ways = outcomes(_facing(state, unit, [target]), decided)
    if len(ways) == 1 or any(effect.until == v.THIS_ATTACK for effect in state.affairs.lasting):
        return forecast(state)
    return any_of([forecast(supposing(state, unit, parts)) for parts in ways])


def supposing(state: State, unit: UnitId, parts: Sequence[Rule]) -> State:
    state = state.copy()
    for part in parts:
        bestow(state, Lasting(unit, part.name, part.needs, v.THIS_ACTIVATION))
    return state


class PickEffect(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = play.state.units[self.unit]
        for rule in (rule for rule in models_of(state, self.unit).alternatives if rule.decided == BY_CHOICE):
            choices = [Choice(f"effect-{index}", part.text, part) for index, part in enumerate(rule.either)]
            title = f"{record.name}: {rule.name}"
            part = play.choose(
                Choose(side=record.controller, topic="effect", title=title, unit=self.unit, choices=choices)
            )
            bestow(state, Lasting(self.unit, part.name, rule.name, v.THIS_ACTIVATION))
            play.tell(
                "{unit} made ready.",
                record.controller,
                reasons=(rule.reason(part.text.removesuffix(".")),),
                unit=record.name,
            )
        return ()


def offer(state: State, unit: UnitId) -> Iterator[Step]:
    if any(rule.decided == BY_CHOICE for rule in models_of(state, unit).alternatives):
        yield PickEffect(unit)
