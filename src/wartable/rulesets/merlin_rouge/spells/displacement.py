"""Spells that move units, or bring them on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.dice.mechanic import total
from wartable.dice.roller import Handful
from wartable.engine.answers import Aimed, Moved
from wartable.engine.play import Play
from wartable.engine.prompts import Aim, Choice, Choose, Circle, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import STATED, always, interpreted, supplied
from wartable.engine.state import State
from wartable.geometry.course import AT_THE_END, IGNORED, ON_THE_WAY
from wartable.geometry.lengths import INCH, Length, closer_than, inches
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Point, centres, compass, strip, toward
from wartable.rulesets.merlin_rouge import attacks, engagement, movement, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, enchant, inflict
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.group_moves import brushing_past, keeping_apart
from wartable.table.measured.placing import GroupPlace
from wartable.toolkit.deployment import arrive

FLIGHT_STEP = INCH // 4
DIRECT_HIT = 5
"""On this or more of a d6: one time in three."""


def flight(state: State, unit: UnitId, heading: Point, length: Length) -> tuple[Paths, UnitId | None]:
    """A9: where a thrown unit lands, an inch short of whatever is in the way, and the unit that it struck."""
    clearance = brushing_past(state, unit, keeping_apart(state, unit, INCH))
    clearance[:, AT_THE_END] = clearance[:, ON_THE_WAY]
    move = movement.unit_move(state, unit, length, clearance=clearance, terms=terrain.going(state)["sure-footed"])

    def paths(far: Length) -> Paths:
        dx, dy = toward((0, 0), heading, far)
        return tuple(((x + dx, y + dy),) if far > 0 else () for x, y in centres(move.discs))

    landings = [0]
    for far in range(FLIGHT_STEP, length + 1, FLIGHT_STEP):
        fault = move.course.path_fault(move.discs, paths(far))
        if fault is None:
            landings.append(far)
        elif fault.kind == "base":
            return paths(landings[-1]), state.figures[fault.other].unit
        elif fault.kind != "piece" or "obstacle" not in state.ground.pieces[fault.other].traits:
            return paths(max(landing for landing in landings if landing <= max(0, far - INCH))), None
    return paths(landings[-1]), None


@dataclass(kw_only=True)
class Throw(Aim):
    state: State
    unit: UnitId
    length: Length

    def heading(self, answer: Aimed) -> Point:
        x, y = self.state.centre(self.unit)
        return answer.toward[0] - x, answer.toward[1] - y

    def refusal(self, answer: Aimed) -> Refusal | None:
        return Refusal("Point away from the unit.") if self.heading(answer) == (0, 0) else None

    def candidates(self) -> Iterator[Aimed]:
        return (Aimed(point, point) for point in compass(self.state.centre(self.unit), self.length, 12))

    def outline(self, answer: Aimed) -> Sequence[Point]:
        start = self.state.centre(self.unit)
        return strip(start, toward(start, answer.toward, self.length), INCH, 0)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        struck = flight(self.state, self.unit, self.heading(answer), self.length)[1]
        return () if struck is None else self.state.units[struck].figures


def _hammer(play: Play, cast: Cast) -> None:
    state, unit = play.state, cast.target
    inflict(play, cast)
    if not state.units[unit].figures:
        return
    rolled, scatter = play.roll(total("inches", 2)), play.throw(1, 6, "direct hit", f"{DIRECT_HIT}+")
    length, direct = rolled.result * INCH, scatter[0] >= DIRECT_HIT
    dice = (*rolled.handfuls, Handful("direct hit", f"{DIRECT_HIT}+", scatter, (5, 6)))
    play.tell(
        "The throw was {length:in}, {way}.",
        cast.side,
        dice=dice,
        length=length,
        way="a direct hit" if direct else "in a random direction",
    )
    if direct:
        prompt = Throw(
            state=state,
            side=cast.side,
            topic="throw",
            title=f"Throw {state.units[unit].name}",
            unit=unit,
            length=length,
        )
        heading = prompt.heading(play.ask(prompt))
    else:
        heading = compass((0, 0), length, 360)[play.throw(1, 360)[0] - 1]
    paths, struck = flight(state, unit, heading, length)
    movement.make_move(play, unit, paths, "{unit} flew {far:in}.")
    if any(paths):
        engagement.relink(state, unit)
    if struck is not None:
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
    harm=lambda _level, target, _fray: [attacks.casualties("Hammer of the Gods", 3, target)],
    happen=_hammer,
)


def _near_caster(state: State, cast: Cast, unit: UnitId, distance: int, topic: str) -> GroupPlace:
    inside = Circle(cast.caster.at, cast.caster.radius + inches(distance))
    title, area = f"{cast.spell.name}: place {state.units[unit].name}", f"the ground within {distance} in of the caster"
    return GroupPlace(
        **movement.placing(state, unit, topic=topic, title=title, rule=cast.spell.name, inside=inside, area=area)
    )


def _portal(play: Play, cast: Cast) -> None:
    prompt = _near_caster(play.state, cast, cast.target, {1: 4, 2: 8, 3: 18}[cast.level], "portal")
    if not prompt.possible:
        play.tell("There was no room to come out.", cast.side)
        return
    arrive(play, prompt, "{unit} stepped through the portal.")
    play.state.mark_unit(cast.target, moved=1)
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
    for count in range(cast.level - 1):
        prompts = {
            u: _near_caster(state, cast, u, 8 if cast.level == 2 else 10, "raise")
            for u in raisable(state, cast.caster.id)
        }
        choices: list[Choice[UnitId | None]] = [
            Choice(f"unit-{u}", state.units[u].name, u) for u, p in prompts.items() if p.possible
        ]
        choices.append(Choice("none", "No more" if count else "Nobody", None))
        unit = play.choose(Choose(side=cast.side, topic="raise-unit", title="Who rises?", choices=choices))
        if unit is None:
            return
        arrive(play, prompts[unit], "{unit} rose.", troop(state, unit).body.ask(v.CAN_BE_RAISED).reasons)
        state.mark_unit(unit, active=1, tested=1)
        enchant(play, cast._replace(target=unit))


RAISE_UNDEAD = Spell(
    "Raise Undead",
    text="Also called Summon. Level 2: one Undead or Summonable unit that was kept off the table comes on within 8 in "
    "of the caster. Level 3: up to two, within 10 in. That turn they can Charge, but not Move or Shoot.",
    basis=STATED,
    clauses=[
        interpreted("Each comes on wholly within that distance."),
        supplied("It keeps 1 in from enemies, and needs no test to activate."),
    ],
    effects=[always.grant(v.CANNOT_MOVE), always.grant(v.CANNOT_SHOOT)],
    schools=(NECROMANCER,),
    first=2,
    on="nothing",
    happen=_raise,
    allows=lambda state, caster, _unit: bool(raisable(state, caster)),
)


@dataclass(kw_only=True)
class ShiftInCombat(movement.UnitMove):
    """A move that leaves a unit in Combat with all the same enemies."""

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        before, after = self.state.gaps(self.unit), self.outcome(answer).gaps(self.unit)
        for foe in engagement.foes(self.state, self.unit):
            if after[foe] > before[foe] and not closer_than(after[foe], KEEP_FROM_ENEMY):
                text = f"Below level 3, it must stay within 1 in of {self.state.units[foe].name}."
                return Refusal(text, WINDS_OF_CHANGE.name)
        return None

    def plan(self, shift: Point) -> Moved:
        answer = super().plan(shift)
        return self.stay if self.refusal(answer) else answer

    def candidates(self) -> Iterator[Moved]:
        return (answer for answer in (self.stay, *super().candidates()) if not self.refusal(answer))


def _winds(play: Play, cast: Cast) -> None:
    state, record = play.state, play.state.units[cast.target]
    friendly = record.controller == cast.side
    if cast.level == 1 and not friendly:
        reasons = (cast.spell.unmet("needs level 2 to shift an enemy"),)
        play.tell("The wind was too weak to shift {unit}.", cast.side, reasons=reasons, unit=record.name)
        return
    rolled = play.roll(total("inches") if cast.level == 3 else total("d6, halved", divided_by=2))
    play.tell(
        "The wind could carry {unit} {far} in.", cast.side, dice=rolled.handfuls, unit=record.name, far=rolled.result
    )
    held_by = engagement.foes(state, record.id) if cast.level < 3 else []
    clearance = movement.clear_of_enemies(state, record.id, 0 if cast.level == 3 else KEEP_FROM_ENEMY)
    clearance[held_by] = 0
    flies = troop(state, record.id).all_have(v.FLIES)
    clearance = brushing_past(state, record.id, clearance)
    if flies:
        clearance[:, ON_THE_WAY] = IGNORED
    move = movement.unit_move(
        state,
        record.id,
        rolled.result * INCH,
        kind=ShiftInCombat if held_by else movement.UnitMove,
        clearance=clearance,
        side=cast.side,
        topic="winds",
        title=f"Winds of Change: shift {record.name}",
        action="the wind",
        terms=terrain.going(state)["flying" if flies else "sure-footed"],
    )
    if any(paths := play.ask(move).paths):
        movement.make_move(play, record.id, paths, "{unit} drifted {far:in}.")
        if friendly:
            state.mark_unit(record.id, moved=1)
        if cast.level == 3:
            engagement.relink(state, record.id)


WINDS_OF_CHANGE: Spell = Spell(
    "Winds of Change",
    text="Level 1: shift a friendly unit D3 in. Level 2: any unit. Level 3: D6 in, and only then may it go into or out "
    "of Combat.",
    basis=STATED,
    clauses=[supplied("Rough ground does not slow it. A friend counts as having moved, and an enemy does not.")],
    schools=(DRUID, NECROMANCER),
    on="any",
    happen=_winds,
)
