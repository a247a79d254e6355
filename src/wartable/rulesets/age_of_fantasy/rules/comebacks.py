"""Models and units that come back, or come again elsewhere: Reanimation, Reinforcement and deploying anew."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.dice.mechanic import successes
from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, ON_TABLE, WAITING, Figure, UnitId
from wartable.engine.rules import Hook, Reason, Trigger
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import in_inches
from wartable.rulesets.age_of_fantasy import deployment, grants, marks, movement
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.casualties import after_losing
from wartable.rulesets.age_of_fantasy.units import at_full_strength, every_model_has, models_of
from wartable.table import table_of
from wartable.table.orders import PlaceOrder
from wartable.toolkit.moving import bring_on


def _members(state: State, unit: UnitId) -> list[Figure]:
    """All a unit's figures, living or dead."""
    return [figure for figure in state.figures if figure.unit == unit]


def _wounds_lost(state: State, unit: UnitId) -> int:
    """The wounds that a unit has lost, with those of its dead."""
    return sum(figure.full_wounds for figure in _members(state, unit)) - state.wounds_left(unit)


class Reanimate(Step, frozen=True):
    """The living are healed first. The dead then rise, as many as there is room for."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        need, reasons = models_of(state, self.unit).least(v.REANIMATES_ON)
        rolled = play.roll(successes("reanimate", _wounds_lost(state, self.unit), need), self.unit)
        grants.use_own(state, self.unit, v.REANIMATES_ON)
        template = "{unit} could get {wounds:wound} back."
        play.tell(
            template, record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name, wounds=rolled.result
        )
        spare = rolled.result
        rising = {}
        for figure in sorted(_members(state, self.unit), key=lambda figure: figure.status == GONE):
            regained = min(spare, figure.full_wounds - (0 if figure.status == GONE else figure.wounds))
            spare -= regained
            if regained and figure.status == GONE:
                rising[figure.id] = regained
            elif regained:
                state.wound(figure.id, -regained)
        order = replace(
            deployment.placing(state, self.unit),
            topic="rejoin",
            title=f"{record.name}: place the models that rise",
            hint="They must stand in coherency with the rest.",
            rule=reasons[0].rule,
        )
        orders = (replace(order, rejoining=tuple(rising)[:count]) for count in range(len(rising), 0, -1))
        if possible := next(filter(table_of(state).can_do, orders), None):
            paths = table_of(state).place(play, possible)
            for risen in possible.rejoining:
                state.revive(risen, rising[risen])
            play.tell("{count:model} rose again.", record.controller, paths=paths, count=len(possible.rejoining))
        return ()


class Reinforce(Step, frozen=True):
    """The same figures stand for the new copy of the unit."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        depth, reasons = at_full_strength(state, self.unit).least(v.RETURNS)
        if record.figures:
            if not _agrees(play, self.unit, "reinforce", "Give it up, and bring on a new one", "Keep it", reasons):
                return ()
            play.tell(
                "{unit} was given up.", record.controller, reasons=reasons, fallen=record.figures, unit=record.name
            )
            state.withdraw(record.figures, GONE)
            return *after_losing(state, self.unit, record.figures), self
        marks.RETURNED.set(state, self.unit)
        for figure in _members(state, self.unit):
            state.revive(figure.id, figure.full_wounds)
        figures = state.units[self.unit].figures
        state.withdraw(figures, WAITING)
        state.update(lasting=tuple(effect for effect in state.affairs.lasting if effect.unit != self.unit))
        tokens = (marks.AIM_TOKENS, marks.SINGLE_AIM_TOKENS, marks.PIERCING_TOKENS, marks.SINGLE_PIERCING_TOKENS)
        clear(state, self.unit, marks.SHAKEN, marks.KILLS, marks.ROUNDS_STOOD, *tokens)
        order = self._placing(state, depth, reasons[0].rule)
        if table_of(state).can_do(order):
            bring_on(play, order, "{unit} came again.", reasons)
            marks.ARRIVED.set(state, self.unit)
        else:
            state.withdraw(figures, GONE)
            play.tell("{unit} found no room to come again.", record.controller, reasons=reasons, unit=record.name)
        return ()

    def _placing(self, state: State, depth: int, rule: str) -> PlaceOrder:
        record = state.units[self.unit]
        return replace(
            deployment.placing(state, self.unit),
            topic="reinforcements",
            title=f"Bring on the new {record.name}",
            hint=f"Wholly within {in_inches(depth)} of any edge of the table.",
            rule=rule,
            edge_depth=depth,
            berths=movement.clear_of_enemies(state, self.unit, lambda _: False),
        )


def _agrees(play: Play, unit: UnitId, topic: str, yes: str, no: str, reasons: Sequence[Reason]) -> bool:
    record = play.state.units[unit]
    choices = [Choice("yes", yes, True, play.state.ruleset.rule(reasons[0].rule).text), Choice("no", no, False)]
    title = f"{record.name}: {reasons[0].label}"
    return play.choose(Choose(side=record.controller, topic=topic, title=title, unit=unit, choices=choices))


class Vanish(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.unit) != ON_TABLE or marks.SHAKEN.is_on(state, self.unit):
            return ()
        reasons = models_of(state, self.unit).least(v.VANISHES).reasons
        if _agrees(play, self.unit, "vanish", "Go back into ambush", "Stay", reasons):
            record = state.units[self.unit]
            marks.VANISHED.set(state, self.unit)
            state.withdraw(record.figures, v.RESERVE)
            play.tell("{unit} slipped away, to lie in ambush.", record.controller, reasons=reasons, unit=record.name)
        return ()


class Redeploy(Step, frozen=True):
    """The sides alternate. `left` is how many more units each may take up, and `done` are those that have been."""

    side: Side
    left: tuple[int, ...]
    done: tuple[UnitId, ...] = ()

    def run(self, play: Play) -> Steps:
        state = play.state
        side = next((each for each in (self.side, other(self.side)) if self.left[SIDES.index(each)]), None)
        if side is None:
            return ()
        choices: list[Choice[UnitId | None]] = [
            Choice(f"unit-{unit.id}", unit.name, unit.id, unit=unit.id)
            for unit in state.units_of(side)
            if unit.id not in self.done
        ]
        choices.append(Choice("none", "No more", None))
        unit = play.choose(Choose(side=side, topic="redeploy", title="Deploy a unit again?", choices=choices))
        left = tuple(
            (0 if unit is None else n - 1) if each == side else n for each, n in zip(SIDES, self.left, strict=True)
        )
        if unit is None:
            return (Redeploy(other(side), left, self.done),)
        reasons = _redeployments(state, side)[1]
        state.withdraw(state.units[unit].figures, WAITING)
        play.tell("{unit} was taken up again.", side, reasons=reasons, unit=state.units[unit].name)
        return deployment.SetDown(unit), Redeploy(other(side), left, (*self.done, unit))


def _redeployments(state: State, side: Side) -> tuple[int, tuple[Reason, ...]]:
    living = (models_of(state, unit.id) for unit in state.units if unit.owner == side and unit.figures)
    found = [models.most(v.REDEPLOYS) for models in living if models.has(v.REDEPLOYS)]
    return sum(each.value for each in found), tuple(dict.fromkeys(why for each in found for why in each.reasons))


def _lines_formed(state: State, _: int) -> Iterator[Step]:
    left = tuple(_redeployments(state, side)[0] for side in SIDES)
    if any(left):
        yield Redeploy(marks.NEXT_UP.of(state), left)


def _reanimation(state: State, unit: UnitId) -> Iterator[Step]:
    if every_model_has(state, unit, v.REANIMATES_ON) and _wounds_lost(state, unit):
        yield Reanimate(unit)


def _reinforcements(state: State, _: int) -> Iterator[Step]:
    for unit in state.units:
        is_beaten = not unit.figures or marks.SHAKEN.is_on(state, unit.id)
        if (
            is_beaten
            and not marks.RETURNED.is_on(state, unit.id)
            and at_full_strength(state, unit.id).least(v.RETURNS).value
        ):
            yield Reinforce(unit.id)


def _vanishing(state: State, unit: UnitId) -> Iterator[Step]:
    if every_model_has(state, unit, v.VANISHES) and not marks.VANISHED.is_on(state, unit):
        yield Vanish(unit)


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.REANIMATES_ON: [v.ACTIVATING.trigger(_reanimation)],
    v.RETURNS: [v.ROUND_STARTS.trigger(_reinforcements)],
    v.VANISHES: [v.HAS_ACTIVATED.trigger(_vanishing)],
    v.REDEPLOYS: [v.LINES_FORMED.trigger(_lines_formed)],
}
