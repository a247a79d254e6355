"""Units that another brings into the battle: when it is destroyed, or once at will."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, Figure, FigureId, Unit, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import deployment, marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.units import kits_by_figure, profile_of
from wartable.table import table_of
from wartable.table.orders import Near, PlaceOrder
from wartable.toolkit.moving import bring_on

REACH = inches(6)


def _parents(state: State, brood: Unit, parent: UnitId) -> list[Figure]:
    """Those of a unit's figures, living or dead, that a brood is spawned by."""
    name = profile_of(state, state.figures[brood.figures[0]]).spawned_by
    return [figure for figure in state.figures if figure.unit == parent and figure.name == name]


def _broods(state: State, parent: UnitId, hook: Hook) -> Iterator[tuple[Unit, list[Figure]]]:
    """The units that one is yet to bring, each with the figures that have the rule for it."""
    kits = kits_by_figure(state)
    for brood in state.units_of(state.units[parent].owner, v.UNBORN):
        if bearers := [figure for figure in _parents(state, brood, parent) if hook in kits[figure.id].rules.acting]:
            yield brood, bearers


def _placing(state: State, unit: UnitId, source: FigureId) -> PlaceOrder:
    return replace(
        deployment.placing(state, unit),
        topic="disembark",
        title=f"Place {state.units[unit].name}",
        area=f"the ground within 6 in of {state.figures[source].name}",
        near=Near(source, REACH),
    )


class Spawn(FreeAction, frozen=True):
    unit: UnitId
    source: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        order = _placing(state, self.unit, self.source)
        if state.status(self.unit) == v.UNBORN and table_of(state).can_do(order):
            parent = _parents(state, state.units[self.unit], state.figures[self.source].unit)[0]
            rules = kits_by_figure(state)[parent.id].rules
            reasons = tuple(each.reason for hook in (v.SPLITS, v.SPAWNS) for each in rules.acting.get(hook, ()))
            bring_on(play, order, "{unit} came forth.", reasons)
            marks.ARRIVED.set(state, self.unit, to=not state.ruleset.numbers.broods_hold_markers)
        return ()


def _split(state: State, unit: UnitId) -> Iterator[Step]:
    """The brood comes from where the unit's last model fell."""
    if state.units[unit].figures:
        return
    last = marks.LAST_TO_FALL.of(state, unit)
    for brood, bearers in _broods(state, unit, v.SPLITS):
        source = bearers[0].id if last is None else last
        if table_of(state).has_stood(source):
            yield Spawn(brood.id, source)


def _offer(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for brood, bearers in _broods(state, unit, v.SPAWNS):
        source = next((figure.id for figure in bearers if figure.status == ON_TABLE), None)
        if source is not None and table_of(state).can_do(_placing(state, brood.id, source)):
            yield Choice(
                f"spawn-{brood.id}", f"Bring forth {brood.name}", Spawn(brood.id, source), "Once in the battle"
            )


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.SPLITS: [v.MODELS_LOST.trigger(_split)],
    v.SPAWNS: [v.ACTING.trigger(_offer)],
}
