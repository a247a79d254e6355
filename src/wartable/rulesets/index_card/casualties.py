"""Rolls a phase's attacks all together, and then applies them: wounds, shocks, falling back and falls."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress

import numpy as np
from msgspec.structs import replace

from wartable.dice.roller import Handful, Rolled
from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry import measure
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Discs, Path, Point, bystanders, compass, discs_at, toward
from wartable.geometry.trails import STEP, Trail
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.attacks import Attack, attack
from wartable.rulesets.index_card.figures import gives_ground, kit, pace, stands_fast
from wartable.rulesets.index_card.rules.core import FALLS, SHOCKED
from wartable.table.measured.group_moves import follow
from wartable.toolkit.singles import side_of

SHEER = INCH // 2
"""A change of height this big between two steps of a trail is a ledge, not a slope."""


def resolve(play: Play, pairs: Iterable[tuple[FigureId, FigureId]], *, shooting: bool) -> Steps:
    """Each pair is an attacker and its target. Nobody is harmed until every die has been rolled."""
    state = play.state
    wounds: Counter[FigureId] = Counter()
    shocks: dict[FigureId, list[FigureId]] = {}
    rolls = []
    for attacker, target in pairs:
        dice = attack(kit(state, attacker), kit(state, target), shooting=shooting)
        rolls.append((attacker, target, dice, play.roll(dice.mechanic)))
    for side in SIDES:
        _tell_misses(
            play, side, [roll for roll in rolls if side_of(state, roll[0]) == side and not _hit(roll[3])], shooting
        )
    for attacker, target, dice, rolled in (roll for roll in rolls if _hit(roll[3])):
        wounds[target] += rolled.result
        if not rolled.result:
            shocks.setdefault(target, []).append(attacker)
        play.tell(
            "{name} {verb} {target}: {outcome}.",
            side_of(state, attacker),
            dice=rolled.handfuls,
            reasons=dice.reasons,
            attack=(attacker, target),
            tolls=(Toll.of(dice.mechanic, rolled.result, state.figures[target].wounds),),
            name=state.figures[attacker].name,
            verb="shot at" if shooting else "struck at",
            target=state.figures[target].name,
            outcome="Wounded" if rolled.result else "Shocked",
        )
    nearest = {target: min(attackers, key=state.gaps(target).__getitem__) for target, attackers in shocks.items()}
    for target, count in wounds.items():
        wound(play, target, count)
    return [FallBack(target, attacker, engaged=not shooting) for target, attacker in nearest.items()]


def _hit(rolled: Rolled) -> bool:
    return bool(rolled.result or rolled.totals.get("shock"))


def _tell_misses(
    play: Play, side: Side, misses: list[tuple[FigureId, FigureId, Attack, Rolled]], shooting: bool
) -> None:
    """Most dice miss, so a side's misses share one line."""
    if not misses:
        return
    figures, faces = play.state.figures, dict[Handful, tuple[int, ...]]()
    for *_, rolled in misses:
        blank = replace(rolled.handfuls[0], faces=())
        faces[blank] = faces.get(blank, ()) + rolled.handfuls[0].faces
    play.tell(
        "{names} {verb} {targets}, and missed.",
        side,
        dice=tuple(replace(blank, faces=thrown) for blank, thrown in faces.items()),
        reasons=tuple(reason for _, _, dice, _ in misses for reason in dice.reasons),
        tolls=tuple(Toll.of(dice.mechanic, 0, figures[target].wounds) for _, target, dice, _ in misses),
        names=", ".join(dict.fromkeys(figures[miss[0]].name for miss in misses)),
        verb="shot at" if shooting else "struck at",
        targets=", ".join(dict.fromkeys(figures[miss[1]].name for miss in misses)),
    )


def wound(play: Play, figure: FigureId, wounds: int) -> None:
    if not wounds:
        return
    state = play.state
    state.wound(figure, wounds)
    record = state.figures[figure]
    if record.wounds:
        play.tell("{name} had {left:Hit} left.", side_of(state, figure), name=record.name, left=record.wounds)
    else:
        play.tell("{name} was out of action.", side_of(state, figure), fallen=(figure,), name=record.name)


class FallBack(Step, frozen=True):
    """`engaged` is how it stood when it was hit: its enemy may have fallen back since."""

    figure: FigureId
    attacker: FigureId
    engaged: bool = False

    def run(self, play: Play) -> Steps:
        state, figure = play.state, self.figure
        if state.status(figure) != ON_TABLE:
            return ()
        side, name = side_of(state, figure), state.figures[figure].name
        state.mark_unit(figure, shocked=1)
        if self.engaged and (reasons := stands_fast(state, figure)):
            play.tell("{name} was Shocked, but stood fast.", side, reasons=reasons, name=name)
            return ()
        path, drop = retreat(state, figure, self.attacker)
        walked, far = follow(state, [figure], [path])
        card = "the next card" if state.setup.options["shocked-lasts"] == "next-card" else "its side's next card"
        reasons = (SHOCKED.reason(f"cannot move on {card}"), *gives_ground(state, figure), *pace(state, figure).reasons)
        template = "{name} fell back {far:in}." if far else "{name} had no room to fall back."
        play.tell(template, side, paths=walked, reasons=reasons, name=name, far=far)
        return (Fall(figure, drop // INCH),) if drop >= INCH else ()


def retreat(state: State, figure: FigureId, attacker: FigureId) -> tuple[Path, Length]:
    """A whole move straight away, as far as the ground and the enemy allow; and the height fallen on the way."""
    record, ground, reach = state.figures[figure], state.ground, max(0, pace(state, figure).value)
    trail = Trail(record.at, (toward(record.at, state.figures[attacker].at, -reach),), record.radius)
    discs, footing, heights = trail.discs, ground.footing(trail.discs), terrain.heights(state, trail.discs)
    touching, inside = footing > 0, footing >= int(Footing.MOSTLY)
    on_ladder = bool(inside[0] @ ground.having("ladder"))
    slow = inside @ (ground.having("slow", "river") if on_ladder else ground.having("slow", "river", "ramp"))
    spent = np.cumsum(np.where(slow, 2 * STEP, STEP)) - (2 * STEP if slow[0] else STEP)

    table = state.setup.scenario.table
    stops = (discs[:, :2].min(axis=1) < record.radius) | (
        discs[:, :2] + record.radius > (table.right, table.bottom)
    ).any(axis=1)
    barred = terrain.closed_to(state, kit(state, figure).profile.mounted) | ground.having("low")
    stops |= touching @ (barred | (ground.having("river") & ~terrain.against(state, figure)))
    stops |= np.diff(heights, prepend=heights[0]) > SHEER
    if enemies := terrain.enemies_near(state, figure, reach + terrain.ENGAGED):
        stops |= measure.gaps(discs, state.bases.take(enemies, axis=0)) < -_overlap(state, figure, enemies)
        new = [enemy for enemy in enemies if enemy not in terrain.engagements(state).get(figure, ())]
        stops |= terrain.engaging(state, discs, state.bases.take(new, axis=0)).any(axis=1)
    stop = trail.first(stops)

    others = bystanders(state.bases, figure)
    fits = (measure.gaps(discs, others) >= 0) & ~(touching @ ground.having("ledge"))
    end = int(np.flatnonzero((fits & (spent <= reach))[:stop]).max(initial=0))
    if on_ladder and heights[end] and (beside := _ground_beside(state, figure, others)):
        return (beside,), int(heights[0])
    fell = on_ladder or (np.diff(heights[: end + 1]) < -SHEER).any()
    return trail.until(end), int(heights[0] - heights[end]) * bool(fell)


def _ground_beside(state: State, figure: FigureId, others: Discs) -> Point | None:
    """The nearest free ground, for a figure that falls from a ladder with others below it."""
    record = state.figures[figure]
    spots = [spot for half_inches in (3, 4, 5) for spot in compass(record.at, half_inches * INCH / 2, 12)]
    discs = discs_at(spots, [record.radius] * len(spots))
    barred = terrain.closed_to(state, mounted=True) | state.ground.having("low", "ledge")
    free = (measure.gaps(discs, others) >= 0) & ~((state.ground.footing(discs) > 0) @ barred)
    table = state.setup.scenario.table
    return next((spot for spot in compress(spots, free) if table.nearest(spot, record.radius) == spot), None)


def _overlap(state: State, figure: FigureId, enemies: list[FigureId]) -> Length:
    """By how much, within the tolerance, a figure in contact starts inside an enemy."""
    return max(0, -min(state.gaps(figure)[enemy] for enemy in enemies))


class Fall(Step, frozen=True):
    figure: FigureId
    inches: int

    def run(self, play: Play) -> Steps:
        state = play.state
        dice = attack(None, kit(state, self.figure), dice=self.inches)
        rolled = play.roll(dice.mechanic)
        shocked = rolled.totals.get("shock", 0) > 0
        play.tell(
            "{name} fell {inches} in: {wounds:wound}{shock}.",
            side_of(state, self.figure),
            dice=rolled.handfuls,
            reasons=(FALLS.reason("a die an inch"), *dice.reasons),
            name=state.figures[self.figure].name,
            inches=self.inches,
            wounds=rolled.result,
            shock=", and Shocked" * shocked,
        )
        if shocked:  # with no attacker to fall back from, it stays where it landed
            state.mark_unit(self.figure, shocked=1)
        wound(play, self.figure, rolled.result)
        return ()
