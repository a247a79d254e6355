"""Units that another brings into the battle: when it is destroyed, or once at will."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, Unit, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import deployment
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.units import kits_by_figure, profile_of
from wartable.table import table_of
from wartable.table.orders import Near, PlaceOrder
from wartable.toolkit.moving import bring_on

REACH = inches(6)


def _broods(state: State, parent: UnitId, hook: Hook) -> Iterator[tuple[Unit, int]]:
    """The units that one is yet to bring, each with the figure that it comes from."""
    for unit in state.units_of(state.units[parent].owner, v.UNBORN):
        name = profile_of(state, state.figures[unit.figures[0]]).spawned_by
        source = next((f for f in state.figures if f.unit == parent and f.name == name), None)
        if source and table_of(state).has_stood(source.id) and hook in kits_by_figure(state)[source.id].rules.acting:
            yield unit, source.id


def _placing(state: State, unit: UnitId, source: int) -> PlaceOrder:
    return replace(
        deployment.placing(state, unit),
        topic="disembark",
        title=f"Place {state.units[unit].name}",
        area=f"the ground within 6 in of {state.figures[source].name}",
        near=Near(source, REACH),
    )


class Spawn(FreeAction, frozen=True):
    unit: UnitId
    source: int

    def run(self, play: Play) -> Steps:
        state = play.state
        order = _placing(state, self.unit, self.source)
        if state.status(self.unit) == v.UNBORN and table_of(state).can_do(order):
            rules = kits_by_figure(state)[self.source].rules
            reasons = tuple(each.reason for hook in (v.SPLITS, v.SPAWNS) for each in rules.acting.get(hook, ()))
            bring_on(play, order, "{unit} came forth.", reasons)
        return ()


def _split(state: State, unit: UnitId) -> Iterator[Step]:
    if not state.units[unit].figures:
        yield from (Spawn(brood.id, source) for brood, source in _broods(state, unit, v.SPLITS))


def _offer(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for brood, source in _broods(state, unit, v.SPAWNS):
        if state.figures[source].status == ON_TABLE and table_of(state).can_do(_placing(state, brood.id, source)):
            yield Choice(
                f"spawn-{brood.id}", f"Bring forth {brood.name}", Spawn(brood.id, source), "Once in the battle"
            )


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.SPLITS: [v.MODELS_LOST.trigger(_split)],
    v.SPAWNS: [v.ACTING.trigger(_offer)],
}
