"""Choosing edges, and setting the armies down turn about."""

from typing import Any

from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, WAITING, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Rect
from wartable.rulesets.age_of_fantasy import movement
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.rules.core import DEPLOYMENT
from wartable.rulesets.age_of_fantasy.troops import muster
from wartable.toolkit.deployment import arrive, choose_edge, choose_unit, next_side, unit_particulars
from wartable.toolkit.moves import keeping_apart
from wartable.toolkit.placing import GroupPlace
from wartable.toolkit.roll_offs import roll_off


def placing(state: State, unit: UnitId, **particulars: Any) -> GroupPlace:
    """A prompt to set a unit down anywhere that it may stand, unless `particulars` narrow it."""
    usual: dict[str, Any] = unit_particulars(state, unit) | {
        "clearance": keeping_apart(state, unit, movement.KEEP_APART),
        "terms": movement.on_foot(state),
        "coherency": movement.coherency(state, unit),
    }
    return GroupPlace(**(usual | particulars))


class ChooseEdges(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(phase="Deployment")
        play.tell("Deployment", tone="heading")
        side = roll_off(play, "to take an edge and deploy first")
        choose_edge(play, side)
        state.mark(opener=SIDES.index(side), next_up=SIDES.index(side))
        return (Deploy(side),)


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        side = next_side(state, self.side, WAITING)
        if side is None:
            return v.ARMIES_DEPLOYED.responses(state)
        unit = choose_unit(play, side, WAITING, "deploy-unit", "Choose a unit to deploy")
        choices: list[Choice[Step]] = [Choice("table", "Deploy on the table", SetDown(unit))]
        choices += v.DEPLOYING.responses(state, unit)
        title = f"How will {state.units[unit].name} deploy?"
        step = play.choose(Choose(side=side, topic="deploy-how", title=title, unit=unit, choices=choices))
        return step, Deploy(other(side))


class SetDown(Step, frozen=True):
    """In its side's zone, or up to `ahead` beyond it."""

    unit: UnitId
    ahead: Length = 0

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        table, zone, far = state.setup.scenario.table, state.affairs.zones[record.controller], self.ahead
        prompt = placing(
            state,
            self.unit,
            topic="deploy",
            title=f"Deploy {record.name}",
            zone=Rect(
                *table.nearest((zone.left - far, zone.top - far)), *table.nearest((zone.right + far, zone.bottom + far))
            ),
            area="the deployment zone",
            rule=DEPLOYMENT.name,
        )
        if not prompt.possible:
            play.tell("{unit} found no room to deploy, and took no part.", record.controller, unit=record.name)
            state.withdraw(record.figures, GONE)
            return v.MODELS_LOST.responses(state, self.unit)
        joined = muster(state, self.unit).each(v.JOINS_UP_TO) if len(record.figures) > 1 else ()
        arrive(play, prompt, "{unit} deployed.", tuple(reason for model in joined for reason in model.reasons))
        return v.DEPLOYED.responses(state, self.unit)
