"""Choosing edges, and setting the armies down turn about."""

from msgspec.structs import replace

from wartable import missions
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import WAITING, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length
from wartable.rulesets.age_of_fantasy import marks, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.rules.core import DEPLOYMENT
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.table.orders import PlaceOrder
from wartable.toolkit.deployment import choose_unit, next_side
from wartable.toolkit.kits import short_of
from wartable.toolkit.moving import deploy
from wartable.toolkit.roll_offs import roll_off


def placing(state: State, unit: UnitId) -> PlaceOrder:
    """Anywhere that the unit can stand. Its caller adds what is asked, and where."""
    return PlaceOrder(
        unit=unit, gait=terrain.ON_FOOT, berth=movement.KEEP_APART, formation=movement.formation(state, unit)
    )


class ChooseEdges(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(phase="Deployment")
        play.tell("Deployment", tone="heading")
        side = roll_off(play, "to deploy first" if missions.has_roles(state) else "to take an edge and deploy first")
        preparations = missions.take_zones(play, side)
        marks.OPENER.set(state, to=side)
        marks.NEXT_UP.set(state, to=side)
        return *preparations, Deploy(side)


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        side = next_side(state, self.side, WAITING)
        if side is None:
            return *v.LINES_FORMED.responses(state), *v.ARMIES_DEPLOYED.responses(state)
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
        state = play.state
        reasons = _reasons(models_of(state, self.unit))
        order = replace(placing(state, self.unit), beyond=self.ahead)
        if self.ahead:
            scout = state.ruleset.rule("Scout")
            order = replace(
                order, berths=movement.clear_of_enemies(state, self.unit, lambda enemy: scout in enemy.rules)
            )
        if not deploy(play, order, DEPLOYMENT.name, reasons):
            return v.MODELS_LOST.responses(state, self.unit)
        return v.DEPLOYED.responses(state, self.unit)


def _reasons(models: Models) -> tuple[Reason, ...]:
    """Name a joined hero, and any other way to deploy that too few of the models have."""
    joined = models.each(v.JOINS_UP_TO) if len(models.kits) > 1 else ()
    reasons = [reason for model in joined for reason in model.reasons]
    for rule, rating in short_of([kit.rules for kit in models.kits]):
        if rule not in models.rules and any(trigger.moment is v.DEPLOYING for trigger in rule.triggers):
            reasons.append(rule.unmet(f"needs {rule.shared} of the models to have it", rating))
    return tuple(reasons)
