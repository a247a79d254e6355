"""How far a unit may go and by what way: move prompts, charges, and the moves that nobody chooses."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wartable.engine.answers import Moved
from wartable.engine.modifiers import NOBODY, Reckoning, reckon
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Refusal
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State, per_terrain, per_unit
from wartable.geometry import measure, planner
from wartable.geometry.course import IGNORED, ON_THE_WAY, Course, terms
from wartable.geometry.lengths import INCH, TOLERANCE, Length, closer_than, in_inches, inches, over, touching, within
from wartable.geometry.measure import Coherency
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Flags, Integers, Piece, Point, centres, distance, middle, moved, toward
from wartable.geometry.trails import Trail
from wartable.rulesets.age_of_fantasy import grants, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import shrouded
from wartable.rulesets.age_of_fantasy.casualties import LINK
from wartable.rulesets.age_of_fantasy.rules.core import COHERENCY, DIFFICULT, ELEVATED, MELEE
from wartable.rulesets.age_of_fantasy.troops import muster
from wartable.toolkit.mixed_moves import Gait, MixedMove
from wartable.toolkit.moves import brushing_past, follow, keeping_apart

SPAN = inches(9)
KEEP_APART = inches(1)
DIFFICULT_LIMIT = inches(6)
FIGHTING_RANGE = inches(2)

_SITUATIONS = {action: v.Situation(action) for action in ("advance", "rush", "charge")}


def allowance(state: State, unit: UnitId, action: str) -> Reckoning:
    """How far the whole unit can go: the pace of its slowest model."""
    return muster(state, unit).least(v.MOVE, _usual_pace(state, action), _SITUATIONS[action])


def allowances(state: State, unit: UnitId, action: str, target: UnitId | None = None) -> list[Reckoning]:
    """Each model's own. A charge's may be shortened by its `target`."""
    own = muster(state, unit).each(v.MOVE, _usual_pace(state, action), _SITUATIONS[action])
    if target is None:
        return list(own)
    shortened = {each: _against(state, each, target) for each in set(own)}
    return [shortened[each] for each in own]


def farthest(state: State, unit: UnitId, action: str) -> Length:
    """How far its quickest model can go."""
    return muster(state, unit).most(v.MOVE, _usual_pace(state, action), _SITUATIONS[action]).value


def _usual_pace(state: State, action: str) -> Length:
    return inches(getattr(state.ruleset.numbers, action))


def charge_reach(state: State, unit: UnitId, target: UnitId) -> Reckoning:
    return max(allowances(state, unit, "charge", target), key=lambda each: each.value)


def _against(state: State, own: Reckoning, target: UnitId) -> Reckoning:
    against = reckon(v.MOVE, own.value, _SITUATIONS["charge"], NOBODY, muster(state, target).guard.rules)
    return shrouded(own, Reckoning(against.value, (*own.reasons, *against.reasons)))


def use_grants(state: State, move: "UnitMove", paths: Paths, action: str) -> None:
    """For a move action that is about to be made."""
    unit, ground = move.unit, state.ground
    if not state.affairs.lasting:
        return
    touched = ground.touched(move.discs, paths).any(axis=0)
    hooks = [v.MOVE]
    if touched @ ground.having("difficult", "uphill"):
        hooks.append(v.IGNORES_DIFFICULT)
    if touched @ ground.having("impassable", "elevated"):
        hooks.append(v.IGNORES_TERRAIN)
    if move.crossed(paths, friends=True):
        hooks.append(v.PASSES_UNITS)
    grants.use_own(state, unit, *hooks, situation=_SITUATIONS[action])
    if isinstance(move, ContactMove) and action == "charge":
        grants.use_defences(state, move.target, v.MOVE, _SITUATIONS[action])


def immobility(state: State, unit: UnitId) -> tuple[Reason, ...]:
    """Why a unit cannot move; empty if it can."""
    return muster(state, unit).most(v.CANNOT_MOVE).reasons


@per_unit
def coherency(state: State, unit: UnitId) -> Coherency:
    """A unit too big to stand within 9 in gets the room that it needs."""
    packed = 1.45 * math.sqrt(sum((2 * state.figures[f].radius + 200) ** 2 for f in state.units[unit].figures))
    return Coherency(LINK, max(SPAN, round(packed)))


@per_unit
def is_coherent(state: State, unit: UnitId) -> bool:
    return coherency(state, unit).holds(state.discs(unit))


@per_terrain
def on_foot(state: State) -> Integers:
    return terms(state.ground, barred=terrain.impassable(state), climbed=terrain.climbable(state))


@per_terrain
def over_terrain(state: State) -> Integers:
    return terms(state.ground, no_stopping=terrain.impassable(state))


@dataclass(kw_only=True)
class UnitMove(MixedMove):
    """A group move with this game's rules for difficult ground and for regrouping. `then` gives the odds after it."""

    unit: UnitId
    hasty: bool = False
    ignores_terrain: bool = False
    must_regroup: bool = False
    then: Callable[[State], list[Forecast]] = lambda _: []

    @cached_property
    def _difficult(self) -> Flags:
        """For each figure and piece, whether moving there would slow the unit. A hill slows only those who climb it."""
        ground, standing = self.state.ground, terrain.footing(self.state, self.unit) > 0
        slowing = ground.having("difficult") | (ground.having("uphill") & ~standing)
        wading = [
            not (self.ignores_terrain or r.value) for r in muster(self.state, self.unit).each(v.IGNORES_DIFFICULT)
        ]
        return slowing if all(wading) else slowing & np.array(wading)[:, None]

    def slowed_by(self, paths: Paths) -> Piece | None:
        """The difficult ground that a move touches."""
        found = (self.state.ground.touched(self.discs, paths) & self._difficult).nonzero()[1]
        return self.state.ground.pieces[found[0]] if len(found) else None

    def too_far(self, paths: Paths) -> Piece | None:
        """The difficult ground that makes a move illegal."""
        if within(self.reach, DIFFICULT_LIMIT) or (piece := self.slowed_by(paths)) is None:
            return None
        return piece if over(self.cost(Moved(paths)), DIFFICULT_LIMIT) else None

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if not any(answer.paths):
            return Refusal("The unit has come apart, and must regroup.", COHERENCY.name) if self.regrouping else None
        if piece := self.too_far(answer.paths):
            text = (
                f"That is {in_inches(self.cost(answer))}; the {piece.name.lower()} allows {in_inches(DIFFICULT_LIMIT)}."
            )
            return Refusal(text, DIFFICULT.name)
        return None

    @cached_property
    def regrouping(self) -> Moved | None:
        """The least move that brings a scattered unit together, if it must make one and can."""
        if not self.must_regroup or is_coherent(self.state, self.unit):
            return None
        found = self._marched((0, 0))
        if found is None:
            self.coherency = self.coherency.no_worse_than(self.discs)
        return Moved(found) if found else None

    @property
    def stay(self) -> Moved:
        return self.regrouping or super().stay

    def plan(self, shift: Point) -> Moved:
        fallback = self.stay
        found = self._marched(shift) if self.pace else None
        return self.stretched(Moved(found) if found and any(found) else fallback, shift)

    def _marched(self, shift: Point) -> Paths | None:
        here = self.state.centre(self.unit)
        goal = here[0] + shift[0], here[1] + shift[1]
        return self.best_way(
            lambda course, reach: planner.march(course, self.discs, shift, reach, self.coherency),
            lambda paths: distance(middle(centres(moved(self.discs, paths))), goal),
        )

    def best_way(
        self, attempt: Callable[[Course, Length], Paths | None], miss: Callable[[Paths], float], reach: Length = 0
    ) -> Paths | None:
        """The straight way if it is legal; else the better of wading through difficult ground and going round it."""
        reach = reach or self.pace
        wading = min(reach, DIFFICULT_LIMIT)
        if over(reach, DIFFICULT_LIMIT) and (self._difficult & (terrain.footing(self.state, self.unit) > 0)).any():
            return attempt(self.course, wading)
        straight = attempt(self.course, reach)
        if straight is None or not self.too_far(straight):
            return straight
        wary = self.avoiding(self._difficult.all(axis=0) | self._difficult[0])
        ways = [attempt(self.course, wading), attempt(self.course_with(wary), reach)]
        return min((way for way in ways if way and not self.too_far(way)), key=miss, default=None)

    def avoiding(self, pieces: Flags) -> Integers:
        """Its terms, with those of the pieces barred that it does not already stand in."""
        avoided, wary = pieces & ~terrain.footing(self.state, self.unit).any(axis=0), self.terms.copy()
        wary[avoided] = terms(self.state.ground, barred=avoided)[avoided]
        return wary

    def terrain_reasons(self, paths: Paths) -> tuple[Reason, ...]:
        """How terrain bore on a move, or which rule spared the unit from it."""
        if self.ignores_terrain:
            return ()
        ground, models = self.state.ground, muster(self.state, self.unit)
        touched = self.state.ground.touched(self.discs, paths).any(axis=0)
        reasons: list[Reason] = []
        if touched @ ground.having("difficult", "uphill"):
            slowed = (DIFFICULT.reason("at most 6 in"),) if over(self.reach, DIFFICULT_LIMIT) else ()
            reasons += slowed if self.slowed_by(paths) else models.most(v.IGNORES_DIFFICULT).reasons
        if touched @ ground.having("impassable", "elevated"):
            reasons += models.most(v.IGNORES_TERRAIN).reasons or [ELEVATED.reason()]
        return tuple(reasons)

    def crossed(self, paths: Paths, *, friends: bool = False) -> tuple[UnitId, ...]:
        """The enemy units that a move passes through, and if asked the friendly ones too."""
        state = self.state
        ways = [((*row[:2],), path, row[2]) for row, path in zip(self.discs.tolist(), paths, strict=True) if path]
        trails = [Trail(*way).discs for way in ways]
        sides = SIDES if friends else [other(self.side)]
        others = (each.id for side in sides for each in state.units_of(side) if each.id != self.unit)
        return tuple(unit for unit in others if any(closer_than(measure.gap(t, state.discs(unit)), 0) for t in trails))

    def at_risk(self, paths: Paths) -> list[int]:
        return terrain.endangered(self.state, self.unit, self.discs, paths, hasty=self.hasty)

    def remarks(self, answer: Moved) -> list[str]:
        remarks = [str(reason) for reason in self.terrain_reasons(answer.paths)]
        flying = muster(self.state, self.unit).each(v.IGNORES_TERRAIN)
        at_risk = [index for index in self.at_risk(answer.paths) if not flying[index].value]
        if at_risk and self.topic == "move":
            remarks.append(f"Dangerous terrain: {len(at_risk)} of the models must test")
        if terrain.in_cover(self.outcome(answer), self.unit):
            remarks.append("Ends in cover")
        return remarks

    def forecasts(self, answer: Moved) -> list[Forecast]:
        after = self.outcome(answer)
        if any(answer.paths):
            after.mark_unit(self.unit, moved=1)
        return self.then(after)


@dataclass(kw_only=True)
class ContactMove(UnitMove):
    """A move into contact with `target`. It must bring as many models to the fight as the shortest way does."""

    target: UnitId

    @cached_property
    def shortest(self) -> Moved | None:
        """None if the target cannot be reached."""
        return self._closed(None)

    def _closed(self, lean: Point | None) -> Moved | None:
        targets = self.state.discs(self.target)

        def attempt(course: Course, reach: Length) -> Paths | None:
            return planner.close_in(course, self.discs, targets, reach, self.coherency, must_touch=True, lean=lean)

        def miss(paths: Paths) -> int:
            return -len(self.fighters(Moved(paths)))

        if found := self.best_way(attempt, miss):
            return Moved(found)
        if self.pace < self.reach and (found := self.best_way(attempt, miss, self.reach)):
            # Only the quicker models can get there, and the others follow as far as they can.
            tries = (Moved(self.cut_short(found, slack)) for slack in range(0, 2 * INCH, INCH // 4))
            return next((each for each in tries if self._arrives(each)), None)
        return None

    def _arrives(self, answer: Moved) -> bool:
        return touching(min(self._gaps(answer))) and not super().refusal(answer)

    def _gaps(self, answer: Moved) -> list[Length]:
        gaps: list[Length] = measure.gaps(moved(self.discs, answer.paths), self.state.discs(self.target)).tolist()
        return gaps

    def fighters(self, answer: Moved) -> list[int]:
        return [index for index, gap in enumerate(self._gaps(answer)) if within(gap, FIGHTING_RANGE)]

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if not touching(nearest := min(self._gaps(answer))):
            return Refusal(f"The nearest model would stop {in_inches(nearest)} short of contact.", MELEE.name)
        if self.shortest and answer != self.shortest:
            brought, possible = len(self.fighters(answer)), len(self.fighters(self.shortest))
            if brought < possible:
                return Refusal(f"That brings {brought} within 2 in of the enemy, and {possible} can be.", MELEE.name)
        return None

    def candidates(self) -> Iterator[Moved]:
        if self.shortest:
            yield self.shortest

    def only_answer(self) -> Moved | None:
        return self.shortest if self.shortest and not any(self.shortest.paths) else None

    def plan(self, shift: Point) -> Moved:
        x, y = self.state.centre(self.unit)
        leaning = self._closed((x + shift[0], y + shift[1]))
        return leaning if leaning and not self.refusal(leaning) else next(self.candidates())


def _gait(state: State, unit: UnitId, gap: Length, flies: bool, passes_units: bool) -> tuple[Integers, Integers]:
    clearance = brushing_past(state, unit, keeping_apart(state, unit, gap))
    if passes_units:
        clearance[:, ON_THE_WAY] = IGNORED
    return clearance, over_terrain(state) if flies else on_foot(state)


def _gaits(state: State, unit: UnitId, gap: Length, kinds: Sequence[tuple[bool, bool]]) -> list[Gait]:
    """`kinds` says of each model whether it flies, and whether it passes through units."""
    if len(set(kinds)) == 1:
        return []
    alike = {kind: tuple(index for index, each in enumerate(kinds) if each == kind) for kind in kinds}
    groups = [*alike.items(), ((True, True), tuple(range(len(kinds))))]
    return [Gait(models, *_gait(state, unit, gap, *kind)) for kind, models in groups]


def _particulars(
    state: State, unit: UnitId, gap: Length, ignores_terrain: bool, passes_units: bool = False
) -> dict[str, Any]:
    models = muster(state, unit)
    kinds = [
        (ignores_terrain or bool(flies.value), passes_units or bool(passes.value))
        for flies, passes in zip(models.each(v.IGNORES_TERRAIN), models.each(v.PASSES_UNITS), strict=True)
    ]
    clearance, piece_terms = _gait(state, unit, gap, *map(all, zip(*kinds, strict=True)))
    return {
        "state": state,
        "side": state.units[unit].controller,
        "unit": unit,
        "figures": state.units[unit].figures,
        "clearance": clearance,
        "terms": piece_terms,
        "gaits": _gaits(state, unit, gap, kinds),
        "coherency": coherency(state, unit),
        "ignores_terrain": ignores_terrain,
    }


def reaching(each: Sequence[Reckoning]) -> dict[str, Any]:
    """The fields of a move in which each model has its own allowance."""
    lengths = [max(0, model.value) for model in each]
    return {"reach": max(lengths), "allowances": lengths}


def unit_move(
    state: State, unit: UnitId, *, ignores_terrain: bool = False, passes_units: bool = False, **particulars: Any
) -> UnitMove:
    return UnitMove(**_particulars(state, unit, KEEP_APART, ignores_terrain, passes_units), **particulars)


def contact_move(state: State, unit: UnitId, target: UnitId, **particulars: Any) -> ContactMove:
    return ContactMove(**_particulars(state, unit, 0, False), target=target, hasty=True, **particulars)


def _forced(state: State, unit: UnitId, reach: Length) -> UnitMove:
    return UnitMove(**_particulars(state, unit, 0, False), topic="", title="", action="", reach=reach)


def closing_in(state: State, unit: UnitId, enemy: UnitId, reach: Length) -> Paths | None:
    move, targets = _forced(state, unit, reach), state.discs(enemy)
    for tried in (reach, reach // 3):
        if paths := planner.close_in(
            move.course, move.discs, targets, tried, move.coherency.no_worse_than(move.discs), must_touch=False
        ):
            return paths
    return None


def backing_off(state: State, unit: UnitId, enemy: UnitId, reach: Length) -> Paths | None:
    """Straight back from where the units touch."""
    move, theirs = _forced(state, unit, reach), state.discs(enemy)
    gaps, their_gaps = measure.gaps(move.discs, theirs), measure.gaps(theirs, move.discs)
    near = gaps.min() + TOLERANCE
    ours_at, theirs_at = middle(centres(move.discs[gaps <= near])), middle(centres(theirs[their_gaps <= near]))
    x, y = toward(ours_at, theirs_at, -reach)
    return planner.march(
        move.course, move.discs, (x - ours_at[0], y - ours_at[1]), reach, move.coherency.no_worse_than(move.discs)
    )


def make_move(
    play: Play, unit: UnitId, paths: Paths, template: str, reasons: tuple[Reason, ...] = (), **values: Any
) -> None:
    """Move the figures and log it. The template may use `{unit}` and `{far}`."""
    state, record = play.state, play.state.units[unit]
    walked, far = follow(state, record.figures, paths)
    if walked:
        state.mark_unit(unit, moved=1)
    play.tell(template, record.controller, paths=walked, reasons=reasons, unit=record.name, far=far, **values)
