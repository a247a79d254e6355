"""What a player is told about a figure: its reach, its targets, what it sees, and why a target is not offered."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry.lengths import FAR
from wartable.rulesets.index_card import melee, movement, shooting, terrain
from wartable.rulesets.index_card.rules import core
from wartable.rulesets.index_card.units import allowance, shots
from wartable.table import table_of
from wartable.toolkit.refusals import enemies_of, too_far, unoffered
from wartable.toolkit.singles import enemy_figures


class CardInspector(Inspector):
    traits: ClassVar[Mapping[str, Reason]] = {
        "impassable": core.MOVEMENT.reason("nobody can enter it"),
        "blocking": core.MISSILES.reason("blocks sight"),
        "dense": core.MISSILES.reason("seen into and out of, but not through"),
        "slow": core.MOVEMENT.reason("half speed"),
        "river": core.RIVERS.reason("a move ends at the bank, and wading is at half speed"),
        "low": core.LOW_WALLS.reason("getting over takes a whole move"),
        "raised": core.CLIMBING.reason("reached only by a ladder or stairs"),
        "ramp": core.CLIMBING.reason("on foot only, at half speed"),
        "ladder": core.FALLS.reason("a Shocked figure falls off"),
        "ledge": core.FALLS.reason("a roll to hit for each inch fallen"),
        "gate": core.RAM.reason("three rolls of 6 break it"),
        "gatehouse": core.GATEHOUSE.reason("hold it for three turns to work the gate"),
    }

    def reaches(self, state: State, unit: FigureId) -> Iterator[Reach]:
        yield Reach("Move", allowance(state, unit), "move")
        if shots(state, unit) and (reach := shooting.reach(state, unit).value) < FAR:
            yield Reach("Missiles", reach, "range")

    def prospects(self, state: State, unit: FigureId) -> Iterator[Prospect]:
        engaged = terrain.engagements(state).get(unit, [])
        reach = allowance(state, unit) + terrain.ENGAGED.closer_than
        for enemy in table_of(state).units_within(unit, enemy_figures(state, unit), reach):
            if enemy in engaged or movement.can_engage(state, unit, enemy):
                yield Prospect("Fight" if enemy in engaged else "Charge", enemy, melee.forecasts(state, unit, enemy))
        for target in shooting.targets(state, unit):
            yield Prospect("Shoot", target, shooting.forecasts(state, unit, target))

    def sighting(self, state: State, unit: FigureId, target: FigureId) -> Sighting:
        return Sighting((unit,) if table_of(state).figures_seen(unit, [target], terrain.SIGHT) else ())

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.topic != "target" or (shooter := prompt.unit) is None:
            return
        reach = shooting.reach(state, shooter)
        limited_by = next((each.rule for each in reversed(reach.reasons) if each.applied), core.MISSILES.name)
        for enemy in unoffered(prompt, enemies_of(state, shooter)):
            text = "It is in a melee." if enemy.id in terrain.engagements(state) else "It is out of sight."
            out_of_range = too_far(state, shooter, enemy.id, reach.value, limited_by)
            yield Barred(enemy.name, out_of_range or Refusal(text, core.MISSILES.name))
