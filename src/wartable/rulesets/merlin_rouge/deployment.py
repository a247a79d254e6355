"""Setting the armies down, and bringing ambushers on later."""

from typing import Any

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, WAITING, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import movement
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.rules.core import DEPLOYMENT
from wartable.rulesets.merlin_rouge.rules.special import AMBUSH
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.placing import EdgePlace, GroupPlace
from wartable.toolkit.deployment import arrive, choose_unit, next_side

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
        record, body = state.units[unit], troop(state, unit).body
        reasons = (*body.ask(v.AMBUSHES).reasons, *body.ask(v.CAN_BE_RAISED).reasons)
        choices = [] if reasons and body.profile.reserve else [Choice("table", "Deploy on the table", False)]
        choices += [Choice("reserve", "Keep off the table", True, str(reasons[0]))] if reasons else []
        title, hint = f"How will {record.name} deploy?", "An army that ends a turn with nothing on the table has lost."
        if play.choose(Choose(side=side, topic="deploy-how", title=title, hint=hint, unit=unit, choices=choices)):
            state.withdraw(record.figures, v.RESERVE)
            play.tell("{unit} stayed off the table for now.", side, unit=record.name)
            return (Deploy(other(side)),)
        where: dict[str, Any] = {
            "zone": state.affairs.zones[side],
            "area": "the deployment zone",
            "rule": DEPLOYMENT.name,
        }
        prompt = GroupPlace(**movement.placing(state, unit, topic="deploy", title=f"Deploy {record.name}") | where)
        if prompt.possible:
            arrive(play, prompt, "{unit} deployed.")
        else:
            state.withdraw(record.figures, GONE)
            play.tell("{unit} found no room to deploy, and took no part.", side, unit=record.name)
        return (Deploy(other(side)),)


def _ambush_prompt(state: State, unit: UnitId, roll: int) -> GroupPlace:
    record = state.units[unit]
    title = f"Choose where the enemy's {record.name} come on" if roll == 1 else f"Ambush with {record.name}"
    hint = "Anywhere 8 in or more from the enemy." if roll == 6 else "At any edge, clear of the red areas."
    fields = movement.placing(
        state,
        unit,
        gap=OPEN_DISTANCE if roll == 6 else EDGE_DISTANCE,
        side=other(record.controller) if roll == 1 else record.controller,
        topic="botched-ambush" if roll == 1 else "ambush",
        title=title,
        hint=hint,
        rule=AMBUSH.name,
    )
    return GroupPlace(**fields) if roll == 6 else EdgePlace(**fields)


class OfferAmbush(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        choices = [Choice("now", "Come on now", True), Choice("wait", "Wait for a later turn", False)]
        title = f"Spring the ambush of {record.name}?"
        if not play.choose(Choose(side=record.controller, topic="spring-ambush", title=title, choices=choices)):
            return ()
        rolled = play.roll(total("ambush"))
        prompt = _ambush_prompt(state, self.unit, rolled.result)
        found = "" if prompt.possible else ", but found no place, and must wait"  # A17
        play.tell(
            "{unit} rolled to come on{found}.", record.controller, dice=rolled.handfuls, unit=record.name, found=found
        )
        if prompt.possible:
            arrive(play, prompt, "{unit} sprang an ambush.", (AMBUSH.reason("no Move this turn"),))
            state.mark_unit(self.unit, active=1, moved=1, arrived=1)
        return ()


def ambushes(state: State, side: Side) -> list[Step]:
    waiting = state.units_of(side, v.RESERVE) if state.affairs.turn > 1 else []
    return [OfferAmbush(unit.id) for unit in waiting if troop(state, unit.id).body.ask(v.AMBUSHES).value]
