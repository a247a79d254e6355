"""The combat phase: in the order of armour (H8 to H10), or by alternate picks."""

from collections import Counter
from collections.abc import Sequence

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import aiming, declaring, engagement, marks, movement, sequences
from wartable.rulesets.age_of_sigmar.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.table import table_of
from wartable.toolkit.phases import DONE, unit_note


def can_fight(state: State, unit: UnitId) -> bool:
    if DONE.is_on(state, unit) or not state.units[unit].figures:
        return False
    if engagement.foes(state, unit):
        return True
    return marks.CHARGED.is_on(state, unit) and not house.in_force(state.setup.options, "charges")


def blow_forecasts(state: State, unit: UnitId, targets: Sequence[UnitId]) -> list[Forecast]:
    return [forecast for aim in aiming.aims(state, unit, targets, shot=False) for forecast in aim.forecasts(state)]


def _together(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{' and '.join(names)} together"


def _combat_choice(state: State, units: list[UnitId]) -> Choice[list[UnitId]]:
    red, blue = (
        " and ".join(state.units[u].name for u in units if state.units[u].controller == side) for side in SIDES
    )
    return Choice(f"unit-{units[0]}", f"{red} against {blue}" if red and blue else red or blue, units, unit=units[0])


class Combat(Step, frozen=True):
    """`side` picks the next combat or, without the house initiative, the next unit."""

    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        ready = [
            unit for side in (self.side, other(self.side)) for unit in state.units_of(side) if can_fight(state, unit.id)
        ]
        if not ready:
            engagement.drop_distant_links(state)
            return ()
        if not house.in_force(state.setup.options, "initiative"):
            side = ready[0].controller
            picks = [
                Choice(f"unit-{u.id}", u.name, u.id, unit_note(state, u.id), u.id)
                for u in ready
                if u.controller == side
            ]
            unit = play.choose(Choose(side=side, topic="fighter", title="Choose a unit to fight", choices=picks))
            return Strike((unit,)), Combat(other(side))
        combats = {min(units): units for units in (engagement.combat_of(state, unit.id) for unit in reversed(ready))}
        choices = [_combat_choice(state, units) for _, units in sorted(combats.items())]
        chosen = play.choose(
            Choose(side=self.side, topic="combat", title="Choose the combat to fight next", choices=choices)
        )
        return *self._in_order(play, [unit.id for unit in ready if unit.id in chosen]), self

    def _in_order(self, play: Play, units: list[UnitId]) -> list[Step]:
        state = play.state
        fighters = {unit: aiming.fighter(state, unit) for unit in units}
        active = {unit: fighters[unit] for unit in units if state.units[unit].controller == self.side}
        passive = {unit: fighters[unit] for unit in units if unit not in active}
        groups = sequences.strike_order(active, passive, state.setup.options)
        order = "; then ".join(_together([state.units[unit].name for unit in group]) for group in groups)
        why = [f"{state.units[unit].name} {fighters[unit].why_it_strikes_then}" for group in groups for unit in group]
        reasons = tuple(map(house.STRIKE_ORDER.reason, why))
        play.tell("The worst armour strikes first: {order}.", reasons=reasons, order=order)
        return [Strike(group) for group in groups]


class AskToPileIn(Step, frozen=True):
    """A side says whether it is `always` to be asked to pile in, or only when a model can get closer."""

    side: Side
    always: bool

    def run(self, play: Play) -> Steps:
        marks.ALWAYS_ASKED[self.side].set(play.state, to=self.always)
        when = "at every pile-in" if self.always else "to pile in only when a model can get closer"
        play.tell("{who:side} chose to be asked {when}.", self.side, who=self.side, when=when)
        return ()


def pile_in_aside(state: State, side: Side) -> Choice[Step]:
    if marks.ALWAYS_ASKED[side].is_on(state):
        return Choice("pile-in-if-closer", "Ask me to pile in only if I can get closer", AskToPileIn(side, False))
    note = "Models that are in contact already may then shift round the enemy"
    return Choice("pile-in-always", "Ask me at every pile-in", AskToPileIn(side, True), note)


def _all_in_contact(state: State, unit: UnitId, targets: Sequence[UnitId]) -> bool:
    table = table_of(state)
    touching = {model for target in targets for model in table.models_within(unit, target, 0)}
    return len(touching) == len(state.units[unit].figures)


def _pile_in(play: Play, unit: UnitId) -> None:
    state = play.state
    table = table_of(state)
    targets = engagement.opponents(state, unit)
    if not targets:
        return
    always = marks.ALWAYS_ASKED[state.units[unit].controller].is_on(state) or not table.measures
    if not always and _all_in_contact(state, unit, targets):
        return
    order = movement.pile_in(state, unit, targets, odds=lambda after, _: blow_forecasts(after, unit, targets))
    if always or table.can_do(order):
        movement.tell_move(play, unit, table.move(play, order), "{unit} piled in.")


class Strike(Step, frozen=True):
    """Units that strike together. They all pile in and roll before any loss is taken."""

    units: tuple[UnitId, ...]

    def run(self, play: Play) -> Steps:
        state = play.state
        fighters = [unit for unit in self.units if can_fight(state, unit)]
        for unit in fighters:
            _pile_in(play, unit)
        for unit in fighters:
            engagement.link_neighbours(state, unit)
        declared = [
            aim
            for unit in fighters
            for aim in declaring.declare(play, aiming.aims(state, unit, engagement.opponents(state, unit), shot=False))
        ]
        damage = Counter[UnitId]()
        for aim in declared:
            template = "{unit} struck {target} with {weapon}"
            damage[aim.target] += roll_attacks(play, aim.attacks(state), template, aim.unit, aim.target)
        for unit in self.units:
            DONE.set(state, unit)
        attackers = {aim.target: aim.unit for aim in declared}
        for target, dealt in damage.items():
            suffer(play, target, dealt, attackers[target])
        return ()
