"""Spells that move units, or bring them on."""

from msgspec.structs import replace

from wartable.dice.mechanic import successes, total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import STATED, always, interpreted, supplied
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.rulesets.merlin_rouge import attacks, engagement, marks, movement, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.measured.shifts import Shift
from wartable.rulesets.merlin_rouge.measured.throws import throw_prompt
from wartable.rulesets.merlin_rouge.orders import ShiftOrder, ThrowOrder
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, enchant, inflict
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table import table_of
from wartable.table.orders import Berth, Near, PlaceOrder
from wartable.toolkit.moving import bring_on
from wartable.toolkit.phases import unit_note

DIRECT_HIT = 5
"""On this or more of a d6: one time in three."""


def _hammer(play: Play, cast: Cast) -> None:
    state = play.state
    unit = cast.target
    inflict(play, cast)
    if not state.units[unit].figures:
        return
    rolled = play.roll(total("inches", 2), *cast.purpose)
    scatter = play.roll(successes("direct hit", 1, DIRECT_HIT), *cast.purpose)
    length = rolled.result * INCH
    name = state.units[unit].name
    way = "in the direction that the caster chose" if scatter.result else "in a random direction"
    play.tell(
        "{unit} would be thrown {length:in}, {way}.",
        cast.side,
        dice=rolled.handfuls + scatter.handfuls,
        unit=name,
        length=length,
        way=way,
    )
    order = ThrowOrder(
        **movement.moving(state, unit, length, terrain.SURE_FOOTED),
        berth=Berth(INCH, INCH),
        side=cast.side,
        topic="throw",
        title=f"Throw {name} {rolled.result} in",
        hint="Choose the direction. A unit in the way takes 1 to 6 hits.",
        told=f"Throw {name} {rolled.result} in, in a straight line, until something is in the way,",
        drawn_as=throw_prompt,
    )
    table = table_of(state)
    if scatter.result:
        travel = table.move(play, replace(order, told=f"{order.told} wherever the caster likes"))
    else:
        bearing = play.throw(1, 360)[0] - 1
        hour = (bearing + 105) // 30 % 12 or 12  # to the nearest; a bearing of 0 is east, or 3 o'clock
        told = f"{order.told} toward {hour} o'clock, where north is 12"
        travel = table.force(replace(order, bearing=bearing, told=told))
    movement.tell_travel(play, unit, travel, "{unit} flew {far:in}.")
    if travel.moved:
        engagement.relink(state, unit)
    for struck in travel.passed_through():
        strike(play, [attacks.hits("", 1, 6, troop(state, struck))], "{unit} crashed into {target}", unit, struck)


HAMMER_OF_THE_GODS = Spell(
    "Hammer of the Gods",
    text="At level 3: D3 casualties, and the target is flung 2D6 by a scatter die; on a direct hit, the way that the "
    "caster likes. A unit that it meets takes D6 hits.",
    basis=STATED,
    clauses=[
        interpreted("The 2D6 are inches, the casualties allow no save, and it stops an inch short of what it meets."),
        supplied("One throw in three is a direct hit."),
    ],
    first=3,
    either_side=True,
    harm=lambda _level, target, _options: [attacks.casualties("Hammer of the Gods", 3, target.troop)],
    happen=_hammer,
)


def _near_caster(state: State, cast: Cast, unit: UnitId, distance: int, topic: str) -> PlaceOrder:
    return PlaceOrder(
        **movement.placing(state, unit),
        topic=topic,
        title=f"{cast.spell.name}: place {state.units[unit].name}",
        hint=f"Wholly within {distance} in of {cast.caster.name}, and 1 in or more from the enemy.",
        rule=cast.spell.name,
        near=Near(cast.caster.id, inches(distance)),
        area=f"the ground within {distance} in of the caster",
    )


def _portal(play: Play, cast: Cast) -> None:
    order = _near_caster(play.state, cast, cast.target, {1: 4, 2: 8, 3: 18}[cast.level], "portal")
    if not table_of(play.state).can_do(order):
        name = play.state.units[cast.target].name
        play.tell("There was no room for {unit} to come out of the portal.", cast.side, unit=name)
        return
    bring_on(play, order, "{unit} stepped through the portal.")
    marks.MOVED.set(play.state, cast.target)
    engagement.relink(play.state, cast.target)
    if cast.level == 1:
        enchant(play, cast)


PORTAL = Spell(
    "Portal",
    text="A friendly unit is set down within 4, 8 or 18 in of the caster, by level. At level 1 it cannot Move, Run or "
    "Charge that turn.",
    basis=STATED,
    clauses=[
        interpreted("It lands wholly within that distance, and may be taken out of Combat."),
        supplied("It lands 1 in or more from enemies, and counts as having moved."),
    ],
    effects=[always.grant(v.CANNOT_MOVE), always.grant(v.CANNOT_CHARGE)],
    on="friend",
    happen=_portal,
)


def raisable(state: State, caster: FigureId) -> list[UnitId]:
    waiting = state.units_of(state.figures[caster].owner, v.RESERVE)
    return [unit.id for unit in waiting if troop(state, unit.id).body.ask(v.CAN_BE_RAISED).value]


def _raise(play: Play, cast: Cast) -> None:
    state = play.state
    distance = 8 if cast.level == 2 else 10
    for count in range(cast.level - 1):
        orders = {unit: _near_caster(state, cast, unit, distance, "raise") for unit in raisable(state, cast.caster.id)}
        choices: list[Choice[UnitId | None]] = []
        for waiting, order in orders.items():
            name = state.units[waiting].name
            if table_of(state).can_do(order):
                choices.append(Choice(f"unit-{waiting}", name, waiting, unit_note(state, waiting)))
            else:
                play.tell("There was no room for {unit} to rise.", cast.side, unit=name)
        choices.append(Choice("none", "No more" if count else "Nobody", None))
        unit = play.choose(
            Choose(side=cast.side, topic="raise-unit", title="Raise Undead: which unit comes on?", choices=choices)
        )
        if unit is None:
            return
        bring_on(play, orders[unit], "{unit} rose.", troop(state, unit).body.ask(v.CAN_BE_RAISED).reasons)
        marks.ACTIVE.set(state, unit)
        marks.TESTED.set(state, unit)
        enchant(play, cast._replace(target=unit))


RAISE_UNDEAD = Spell(
    "Raise Undead",
    text="Also called Summon. Level 2: one Undead or Summonable unit that was kept off the table comes on within 8 in "
    "of the caster. Level 3: up to two, within 10 in. That turn they can Charge, but not Move or Shoot.",
    basis=STATED,
    clauses=[
        interpreted("Each comes on wholly within that distance."),
        supplied("It keeps 1 in from enemies, and needs no test to activate. A caster who rises may cast at once."),
    ],
    effects=[always.grant(v.CANNOT_MOVE), always.grant(v.CANNOT_SHOOT)],
    schools=(NECROMANCER,),
    first=2,
    on="nothing",
    happen=_raise,
    allows=lambda state, caster, _unit: bool(raisable(state, caster)),
    requires="an Undead or Summonable unit that was kept off the table",
)


def _winds(play: Play, cast: Cast) -> None:
    state = play.state
    record = state.units[cast.target]
    friendly = record.controller == cast.side
    if cast.level == 1 and not friendly:
        reasons = (cast.spell.unmet("needs level 2 to shift an enemy"),)
        play.tell("The wind was too weak to shift {unit}.", cast.side, reasons=reasons, unit=record.name)
        return
    rolled = play.roll(total("inches") if cast.level == 3 else attacks.D3, *cast.purpose)
    play.tell(
        "The wind could carry {unit} {far} in.",
        cast.side,
        dice=rolled.handfuls,
        unit=record.name,
        far=rolled.result,
    )
    shift(play, cast, rolled.result * INCH)


def shift(play: Play, cast: Cast, reach: Length) -> None:
    """The caster's player moves the target."""
    state = play.state
    record = state.units[cast.target]
    travel = table_of(state).move(play, _drift(state, cast, reach))
    movement.tell_travel(play, record.id, travel, "{unit} drifted {far:in}.")
    if travel.moved and record.controller == cast.side:
        marks.MOVED.set(state, record.id)
    if travel.moved and cast.level == 3:
        engagement.relink(state, record.id)


def _drift(state: State, cast: Cast, reach: Length) -> ShiftOrder:
    """Below level 3, the unit goes neither into Combat nor out of it."""
    unit = cast.target
    models = troop(state, unit)
    held_by = tuple(engagement.foes(state, unit)) if cast.level < 3 else ()
    berths = movement.clear_of_enemies(state, unit) if cast.level < 3 else {}
    return ShiftOrder(
        **movement.moving(state, unit, reach, terrain.FLYING if models.all_have(v.FLIES) else terrain.SURE_FOOTED),
        berths=berths | dict.fromkeys(held_by, Berth()),
        held_by=held_by,
        rule=cast.spell.name,
        side=cast.side,
        topic="winds",
        title=f"{cast.spell.name}: shift {state.units[unit].name} up to {in_inches(reach)}",
        action="the wind",
        drawn_as=Shift.of if held_by else None,
    )


WINDS_OF_CHANGE = Spell(
    "Winds of Change",
    text="Level 1: shift a friendly unit D3 in. Level 2: any unit. Level 3: D6 in, and only then may it go into or out "
    "of Combat.",
    basis=STATED,
    clauses=[
        interpreted("Below level 3, a unit in Combat stays within 1 in of its enemies."),
        supplied("Rough ground does not slow it. A friend counts as having moved, and an enemy does not."),
    ],
    schools=(DRUID, NECROMANCER),
    on="any",
    happen=_winds,
)
