"""A side's movement: one prompt for all its figures, with taking off and landing as asides."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Refusal
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import within
from wartable.geometry.shapes import Path, Point, bearing, distance
from wartable.rulesets.warlord import casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.rules.abilities import FLYING
from wartable.rulesets.warlord.rules.core import CHARGE, FACING, MOVEMENT
from wartable.rulesets.warlord.units import can_act, kit
from wartable.table.measured.figure_moves import SinglesMove
from wartable.table.measured.group_moves import follow
from wartable.toolkit.singles import standing
from wartable.toolkit.volleys import order_asides


def _threats(state: State, figure: FigureId) -> list[FigureId]:
    """The enemies who would strike at it as it left."""
    return [foe for foe in terrain.contacts(state, figure) if can_act(state, foe) and terrain.faces(state, foe, figure)]


def _free_strikes(state: State, figure: FigureId, staying: list[FigureId]) -> list[Stroke]:
    cause = (MOVEMENT.reason("a free strike"),)
    return [Stroke(foe, figure, "strike", cause) for foe in _threats(state, figure) if foe not in staying]


@dataclass(kw_only=True)
class WarbandMove(SinglesMove[Walker]):
    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        state, paths = self.state, dict(zip(self.figures, answer.paths, strict=True))
        for figure in answer.facings:
            if figure not in paths:
                return Refusal("That figure cannot turn now.", FACING.name)
            held = [foe for foe in terrain.contacts(state, figure) if terrain.faces(state, figure, foe)]
            if held and not paths[figure]:
                return Refusal(
                    f"{state.figures[figure].name} cannot turn away from the enemy before it.", FACING.name, figure
                )
        return None

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """Those who move are turned to face whoever they meet, or else the nearest enemy."""
        moved = super().adjust(answer, goals)
        facings = {figure: facing for figure, facing in answer.facings.items() if figure not in goals}
        return Moved(moved.paths, {w.figure: self.natural_facing(w, path) for w, path in self.movers(moved)} | facings)

    def natural_facing(self, walker: Walker, path: Path) -> int:
        state, end = self.state, path[-1] if path else walker.start
        foes = [state.figures[foe].at for foe in walker.met(path) or terrain.enemies(state, walker.figure)]
        return (
            bearing(end, min(foes, key=lambda at: distance(at, end)))
            if foes
            else state.figures[walker.figure].facing or 0
        )

    def remarks(self, answer: Moved) -> list[str]:
        state, remarks = self.state, []
        for walker, path in self.movers(answer):
            name = state.figures[walker.figure].name
            remarks += [f"{name} charges"] * walker.is_charge(path) + [f"{name} lands"] * walker.lands(path)
            remarks += [f"{name} takes a free strike as it leaves"] * bool(
                _free_strikes(state, walker.figure, walker.met(path))
            )
        for walker in self.settling(answer):
            remarks.append(f"{state.figures[walker.figure].name} {walker.why_not_land(()) or 'lands'}")
        carried = casualties.loads(state, dict(zip(self.figures, answer.paths, strict=True)))
        return remarks + [f"They carry {state.figures[body].name}" for body in carried]

    def forecasts(self, answer: Moved) -> list[Forecast]:
        after, movers = self.state.copy(), self.movers(answer)
        follow(after, self.figures, answer.paths)
        for walker, path in movers:
            after.pose(walker.figure, facing=answer.facings.get(walker.figure))
            after.mark_unit(walker.figure, charged=walker.is_charge(path))
        pairs = [(walker.figure, foe) for walker, path in movers for foe in walker.met(path)]
        return [each for figure, foe in pairs for each in casualties.melee_forecasts(after, figure, foe)]

    def settling(self, answer: Moved) -> list[Walker]:
        """The flyers who mean to land where they are."""
        return [w for w, path in zip(self.walkers.values(), answer.paths, strict=True) if not path and w.lands(())]


def _flight_asides(state: State, figures: list[FigureId]) -> Iterator[Choice[Step]]:
    for record in (state.figures[figure] for figure in figures if kit(state, figure).has(v.FLIES)):
        if not record.aloft and terrain.is_open_to_the_sky(state, record.at, record.radius):
            yield Choice(f"take-off-{record.id}", f"{record.name}: take off", TakeOff(record.id))
        elif record.aloft:
            label = "stay in the air" if "landing" in state.units[record.id].marks else "land after moving"
            yield Choice(f"land-{record.id}", f"{record.name}: {label}", PlanToLand(record.id))


class TakeOff(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.figure]
        casualties.resolve(play, _free_strikes(state, self.figure, []))
        if state.status(self.figure) == ON_TABLE:
            state.pose(self.figure, aloft=True)
            state.mark_unit(self.figure, halves_moved=2)
            play.tell(
                "{name} took off.",
                record.controller,
                reasons=kit(state, self.figure).ask(v.FLIES).reasons,
                name=record.name,
            )
        return ()


class PlanToLand(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        play.state.mark_unit(self.figure, landing="landing" not in play.state.units[self.figure].marks)
        return ()


def warband_move(state: State, side: Side) -> WarbandMove | None:
    able = [
        figure
        for figure in standing(state, side)
        if can_act(state, figure) and "moved" not in state.units[figure].marks
    ]
    if not able:
        return None
    walkers = {figure: Walker(state, figure) for figure in able}
    return WarbandMove(
        state=state,
        side=side,
        topic="move",
        title="Move your figures",
        hint="Drop a figure on an enemy to charge it.",
        figures=able,
        walkers=walkers,
        reach=max(walker.longest for walker in walkers.values()),
        most=len(able),
        asides=[*_flight_asides(state, able), *order_asides(state, side)],
    )


def _land(play: Play, figure: FigureId) -> None:
    record = play.state.units[figure]
    play.state.pose(figure, aloft=False)
    play.state.mark_unit(figure, landing=0)
    play.tell("{name} landed.", record.controller, name=record.name)


def _settle(play: Play, walker: Walker) -> None:
    """Lands a flyer where it is, or says why not."""
    record = play.state.units[walker.figure]
    if why := walker.why_not_land(()):
        play.tell("{name} stayed in the air.", record.controller, reasons=(FLYING.unmet(why),), name=record.name)
    else:
        _land(play, walker.figure)


class MoveFigures(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state, prompt = play.state, warband_move(play.state, self.side)
        if prompt is None:
            return ()
        answer = play.ask_or_detour(prompt)
        if isinstance(answer, Step):
            return answer, self
        earlier, movers = morale.all_contacts(state), prompt.movers(answer)
        settling = prompt.settling(answer)
        leaving = [*movers, *((walker, ()) for walker in settling if not walker.why_not_land(()))]
        strokes = [
            stroke for walker, path in leaving for stroke in _free_strikes(state, walker.figure, walker.met(path))
        ]
        # Those struck down as they leave fall once the rest have moved, so that nobody routs into a mover's way.
        struck = [stroke.target for stroke in strokes if casualties.roll(play, stroke, stroke.attack(state))]
        self._make(play, prompt, answer, [(walker, path) for walker, path in movers if walker.figure not in struck])
        for walker in settling:
            if walker.figure not in struck:
                _settle(play, walker)
        casualties.fell(play, struck)
        morale.spread_fear(play, earlier)
        casualties.release_minds(play)
        return ()

    def _make(self, play: Play, prompt: WarbandMove, answer: Moved, movers: list[tuple[Walker, Path]]) -> None:
        state, paths = play.state, {walker.figure: path for walker, path in movers}
        facings = {walker.figure: prompt.natural_facing(walker, path) for walker, path in movers} | answer.facings
        charging = [walker.figure for walker, path in movers if walker.is_charge(path)]
        halves = {
            w.figure: 3 if w.figure in charging else 1 if within(w.cost(path), w.reach / 2) else 2 for w, path in movers
        }
        landing = [walker.figure for walker, path in movers if walker.lands(path)]
        reasons = (
            *(reason for walker, path in movers for reason in walker.reasons(path)),
            *[CHARGE.reason()] * bool(charging),
        )
        carried = casualties.loads(state, paths)
        walked, _ = follow(state, list(paths), list(paths.values()))
        for figure, facing in facings.items():
            state.pose(figure, facing=facing)
        for figure, used in halves.items():
            used = max(used, state.units[figure].marks.get("halves_moved", 0))
            state.mark_unit(figure, moved=1, halves_moved=used, charged=figure in charging)
        if walked:
            play.tell(
                "{who:side} moved {count:figure}.",
                self.side,
                paths=walked,
                reasons=reasons,
                who=self.side,
                count=len(walked),
            )
        for figure in landing:
            _land(play, figure)
        for body, end in carried.items():
            casualties.carry(play, self.side, body, end)
