"""What a player is told about a figure: its reach, its targets, what it sees, and why a target is not offered."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, Length
from wartable.rulesets.index_card import melee, missiles, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import attack, forecast
from wartable.rulesets.index_card.figures import kit, own, shots
from wartable.rulesets.index_card.rules.core import MISSILES
from wartable.rulesets.index_card.walking import Walker
from wartable.toolkit.refusals import enemies_of, out_of_reach, unoffered


class CardInspector(Inspector):
    def reaches(self, state: State, unit: FigureId) -> Iterator[Reach]:
        yield Reach("Move", Walker(state, unit).reach, "move")
        if shots(state, unit) and (reach := _range(state, unit)) < FAR:
            yield Reach("Missiles", reach, "range")

    def prospects(self, state: State, unit: FigureId) -> Iterator[Prospect]:
        walker, engaged = Walker(state, unit), terrain.engagements(state).get(unit, [])
        for enemy in terrain.enemies_near(state, unit, walker.reach + terrain.ENGAGED):
            if enemy in engaged or _can_engage(state, walker, enemy):
                odds = [melee.blow_forecast(state, unit, enemy), melee.blow_forecast(state, enemy, unit)]
                yield Prospect("Fight" if enemy in engaged else "Charge", enemy, odds)
        for target in missiles.targets(state, unit):
            dice, victim = attack(kit(state, unit), kit(state, target), shooting=True), state.figures[target]
            yield Prospect(
                "Shoot", target, [forecast(state.units[unit].name, victim.name, "shoot", victim.wounds, dice)]
            )

    def sighting(self, state: State, unit: FigureId, target: FigureId) -> Sighting:
        return Sighting((unit,) if terrain.sees(state, unit, [target], FAR) else ())

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.topic == "target" and (shooter := prompt.unit) is not None:
            for enemy in unoffered(prompt, enemies_of(state, shooter)):
                text = "It is in a melee." if enemy.id in terrain.engagements(state) else "It is out of sight."
                too_far = out_of_reach(state.gaps(shooter)[enemy.id], _range(state, shooter), MISSILES.name)
                yield Barred(enemy.name, too_far or Refusal(text, MISSILES.name))


def _range(state: State, figure: FigureId) -> Length:
    return own(state, figure, v.RANGE, missiles.range_option(state.setup.options)).value


def _can_engage(state: State, walker: Walker, enemy: FigureId) -> bool:
    path = walker.path_toward(state.figures[enemy].at, state.bases)
    if not path:
        return False
    after = state.copy()
    after.place([walker.figure], [path[-1]])
    return enemy in terrain.engagements(after).get(walker.figure, ())
