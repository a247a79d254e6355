"""Setting the armies down, and bringing ambushers on later."""

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import WAITING, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import marks, movement
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.rules.core import DEPLOYMENT
from wartable.rulesets.merlin_rouge.rules.special import AMBUSH
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table import table_of
from wartable.table.orders import PlaceOrder
from wartable.toolkit.deployment import choose_unit, next_side
from wartable.toolkit.moving import bring_on, deploy

EDGE_DISTANCE = inches(12)
OPEN_DISTANCE = inches(8)


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        side = next_side(state, self.side, WAITING)
        if side is None:
            return ()
        unit = choose_unit(play, side, WAITING, "deploy-unit", "Choose a unit to deploy")
        record = state.units[unit]
        if _stays_off(play, unit):
            state.withdraw(record.figures, v.RESERVE)
            play.tell("{unit} stayed off the table for now.", side, unit=record.name)
            return (Deploy(other(side)),)
        models = troop(state, unit)
        reasons = models.only_leader_has(v.AMBUSHES) + models.only_leader_has(v.CAN_BE_RAISED)
        deploy(play, PlaceOrder(**movement.placing(state, unit)), DEPLOYMENT.name, reasons)
        return (Deploy(other(side)),)


def _stays_off(play: Play, unit: UnitId) -> bool:
    """A unit that can come on later may be kept off the table, and must be if its list says so."""
    record = play.state.units[unit]
    body = troop(play.state, unit).body
    reasons = (*body.ask(v.AMBUSHES).reasons, *body.ask(v.CAN_BE_RAISED).reasons)
    if not reasons or body.profile.reserve:
        return bool(reasons)
    choices = [
        Choice("table", "Deploy on the table", False),
        Choice("reserve", "Keep off the table", True, str(reasons[0])),
    ]
    title = f"How will {record.name} deploy?"
    hint = "An army that ends a turn with nothing on the table has lost."
    return play.choose(
        Choose(side=record.controller, topic="deploy-how", title=title, hint=hint, unit=unit, choices=choices)
    )


def _ambush_order(state: State, unit: UnitId, roll: int) -> PlaceOrder:
    """On a 1 the enemy picks the spot, and on a 6 it need not be at an edge."""
    record = state.units[unit]
    botched = roll == 1
    anywhere = roll == 6
    return PlaceOrder(
        **movement.placing(state, unit, OPEN_DISTANCE if anywhere else EDGE_DISTANCE),
        side=other(record.controller) if botched else record.controller,
        topic="botched-ambush" if botched else "ambush",
        title=f"Choose where the enemy's {record.name} come on" if botched else f"Ambush with {record.name}",
        hint="Anywhere 8 in or more from the enemy." if anywhere else "At any edge, 12 in or more from the enemy.",
        rule=AMBUSH.name,
        at_the_edge=not anywhere,
    )


class OfferAmbush(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        choices = [
            Choice(
                "now", "Come on now", True, "A die says where: 2 to 5 at an edge, 6 anywhere, 1 where the enemy likes"
            ),
            Choice("wait", "Wait for a later turn", False),
        ]
        title = f"Spring the ambush of {record.name}?"
        if not play.choose(Choose(side=record.controller, topic="spring-ambush", title=title, choices=choices)):
            return ()
        rolled = play.roll(total("ambush"), self.unit)
        order = _ambush_order(state, self.unit, rolled.result)
        where = {1: "where the enemy chose", 6: "anywhere"}.get(rolled.result, "at an edge")
        if not table_of(state).can_do(order):  # A17
            template = "{unit} rolled to come on {where}, but found no place, and must wait."
            play.tell(template, record.controller, dice=rolled.handfuls, unit=record.name, where=where)
            return ()
        play.tell(
            "{unit} rolled to come on {where}.", record.controller, dice=rolled.handfuls, unit=record.name, where=where
        )
        bring_on(play, order, "{unit} sprang an ambush.", (AMBUSH.reason("no Move this turn"),))
        for mark in (marks.ACTIVE, marks.MOVED, marks.ARRIVED):
            mark.set(state, self.unit)
        return ()


def ambushes(state: State, side: Side) -> list[Step]:
    waiting = state.units_of(side, v.RESERVE) if state.affairs.turn > 1 else []
    return [OfferAmbush(unit.id) for unit in waiting if troop(state, unit.id).body.ask(v.AMBUSHES).value]
