"""How far a unit may go, and by what way: its move, a charge, piling in, and a rout."""

from collections.abc import Sequence
from typing import Any

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import Length, in_inches, inches
from wartable.rulesets.age_of_sigmar import engagement, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.engagement import BASED, LINK, SMALLEST_GAP
from wartable.rulesets.age_of_sigmar.measured.moves import ChargeMove, FocusedCharge, OpenMove, PileIn
from wartable.rulesets.age_of_sigmar.measured.routs import RoutMove
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import numbers, troop
from wartable.table import table_of
from wartable.table.orders import Berth, Formation, MoveOrder, Toward, Travel
from wartable.toolkit import moving
from wartable.toolkit.enemies import enemy_units

COHERENCY = Formation(LINK)
RUN = total("run")


def roll_move(play: Play, unit: UnitId) -> Length:
    """Returns a unit's Move, which is rolled if it is dice."""
    models = troop(play.state, unit)
    record = play.state.units[unit]
    far = models.move.plus
    if models.move.dice:
        rolled = play.roll(total("Move", models.move.dice, models.move.sides), unit)
        far += rolled.result
        play.tell(
            "{unit} rolled a Move of {far} in.", record.controller, dice=rolled.handfuls, unit=record.name, far=far
        )
    return max(0, models.ask(v.MOVE, inches(far)).value)


def roll_run(play: Play, unit: UnitId) -> Length:
    record = play.state.units[unit]
    rolled = play.roll(RUN, unit)
    play.tell(
        "{unit} ran, adding {far} in to its move.",
        record.controller,
        dice=rolled.handfuls,
        unit=record.name,
        far=rolled.result,
    )
    return inches(rolled.result)


def _order(state: State, unit: UnitId, reach: Length, **fields: Any) -> MoveOrder:
    models = len(state.units[unit].figures)
    gait = terrain.FLYING if troop(state, unit).ask(v.FLIES).value else terrain.ON_FOOT
    return MoveOrder(unit=unit, allowances=[reach] * models, gaits=[gait] * models, formation=COHERENCY, **fields)


def _cover_remarks(after: State, unit: UnitId) -> list[str]:
    return ["Ends in cover"] if terrain.in_cover(after, unit) else []


def open_move(state: State, unit: UnitId, reach: Length, **fields: Any) -> MoveOrder:
    """The unit keeps over 3 in from the enemy. If it is in a combat, any move is a retreat.

    The `fields` are more of those of a `MoveOrder`.
    """
    berth = engagement.berth(state) + SMALLEST_GAP
    engaged = bool(engagement.foes(state, unit))

    def remarks(after: State, travel: Travel) -> list[str]:
        retreat = ["A retreat: it will not shoot or charge this turn"] if engaged and travel.moved else []
        return retreat + _cover_remarks(after, unit)

    return _order(
        state,
        unit,
        reach,
        topic="move",
        berths=dict.fromkeys(enemy_units(state, unit), Berth(berth, berth)),
        remarks=remarks,
        drawn_as=OpenMove.of,
        **fields,
    )


def charge_move(
    state: State, unit: UnitId, targets: Sequence[UnitId], reach: Length, *, focused: bool, **fields: Any
) -> MoveOrder:
    """A model must end within half an inch of a target. Under the house rules, none may base any other enemy."""
    by_house_rules = house.in_force(state.setup.options, "charges")
    shunned = [enemy for enemy in enemy_units(state, unit) if by_house_rules and enemy not in targets]
    return _order(
        state,
        unit,
        reach,
        topic="charge-move",
        title=f"{state.units[unit].name}: charge",
        hint="This is the shortest way in. Drag it to take another.",
        action="this charge",
        goal=Toward(tuple(targets), within=BASED),
        berths=dict.fromkeys(shunned, Berth(0, BASED + SMALLEST_GAP)),
        remarks=lambda after, _: _cover_remarks(after, unit),
        drawn_as=FocusedCharge.of if focused else ChargeMove.of,
        **fields,
    )


def pile_in(state: State, unit: UnitId, targets: Sequence[UnitId], **fields: Any) -> MoveOrder:
    """No model may end farther from the targets. The table says that it can be done if one can end nearer."""
    return _order(
        state,
        unit,
        inches(numbers(state).pile_in),
        topic="pile-in",
        title=f"{state.units[unit].name}: pile in",
        hint="Each model may take a short step before the unit strikes, but may not end farther from the enemy.",
        action="piling in",
        goal=Toward(tuple(targets), must_touch=False),
        may_straggle=True,
        remarks=lambda after, _: _cover_remarks(after, unit),
        drawn_as=PileIn.of,
        **fields,
    )


@per_position
def rout_move(state: State, unit: UnitId, reach: Length) -> MoveOrder:
    """H15 and H16: a whole move toward the unit's own edge, through friends, which ends over 3 in from the enemy."""

    def remarks(after: State, _travel: Travel) -> list[str]:
        return [f"Ends {table_of(after).edge_in_words(unit)} from its own edge", *_cover_remarks(after, unit)]

    return _order(
        state,
        unit,
        reach,
        topic="rout-move",
        title=f"{state.units[unit].name}: flee",
        hint="This is the straightest way to its own edge. Drag it to swerve; it must still go the whole distance.",
        told=f"Move {state.units[unit].name} the whole {in_inches(reach)} toward its own edge, even through friends",
        action="this rout",
        berths=dict.fromkeys(enemy_units(state, unit), Berth(0, engagement.berth(state) + SMALLEST_GAP)),
        may_straggle=True,
        remarks=remarks,
        drawn_as=RoutMove.of,
    )


def tell_move(play: Play, unit: UnitId, travel: Travel, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """The template may use `{unit}` and `{far}`."""
    if not travel.moved:
        record = play.state.units[unit]
        play.tell("{unit} stayed put.", record.controller, unit=record.name)
    moving.tell_move(play, unit, travel, template, (*reasons, *troop(play.state, unit).ask(v.FLIES).reasons))
