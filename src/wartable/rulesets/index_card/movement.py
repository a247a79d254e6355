"""The movement phase: one prompt in which a side moves as many figures as its card allows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.answers import Moved
from wartable.engine.events import counted
from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Move, Refusal
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH, TOLERANCE, Length, in_inches
from wartable.geometry.shapes import Discs, Point, compass, distance, middle
from wartable.rulesets.index_card import melee, missiles, siege, terrain
from wartable.rulesets.index_card.casualties import Fall
from wartable.rulesets.index_card.figures import kit, shots, standing, stands_fast
from wartable.rulesets.index_card.rules.core import DRAW, MOVEMENT
from wartable.rulesets.index_card.walking import Walker
from wartable.toolkit.moves import follow


@dataclass(kw_only=True)
class CardMove(Move):
    state: State
    most: int
    walkers: dict[FigureId, Walker]

    @cached_property
    def stay(self) -> Moved:
        return Moved(((),) * len(self.figures))

    def reaches(self) -> list[Length]:
        return [walker.longest for walker in self.walkers.values()]

    def _movers(self, answer: Moved) -> list[tuple[Walker, tuple[Point, ...]]]:
        return [(walker, path) for walker, path in zip(self.walkers.values(), answer.paths, strict=True) if path]

    def refusal(self, answer: Moved) -> Refusal | None:
        if len(answer.paths) != len(self.figures):
            return Refusal(f"Give a path for each of the {len(self.figures)} figures.")
        movers = self._movers(answer)
        if len(movers) > self.most:
            return Refusal(f"That is {len(movers)} figures; the card allows {self.most}.", DRAW.name)
        bases = self._bases_after(answer)
        friends = standing(self.state, self.side)
        for walker, path in movers:
            if refusal := walker.refusal(path):
                return refusal
            others = bases.take([friend for friend in friends if friend != walker.figure], axis=0)
            if measure.gap(bases[walker.figure : walker.figure + 1], others) < -TOLERANCE:
                return Refusal("Two bases would overlap.", MOVEMENT.name, walker.figure)
        return None

    def _bases_after(self, answer: Moved) -> Discs:
        bases = self.state.bases.copy()
        for walker, path in self._movers(answer):
            bases[walker.figure, :2] = path[-1]
        return bases

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """Each figure is planned clear of those before it, and those in front go first."""
        paths = {f: () if f in goals else path for f, path in zip(self.figures, answer.paths, strict=True)}
        bases = self._bases_after(Moved(tuple(paths.values())))
        heart = middle(list(goals.values())) if goals else (0, 0)
        for figure in sorted(goals, key=lambda figure: distance(self.walkers[figure].start, heart)):
            if path := self.walkers[figure].path_toward(goals[figure], bases):
                paths[figure], bases[figure, :2] = path, path[-1]
        return Moved(tuple(paths.values()))

    def plan(self, shift: Point) -> Moved:
        """The figures that are farthest that way."""
        places = {figure: walker.start for figure, walker in self.walkers.items()}
        leading = sorted(places, key=lambda f: -places[f][0] * shift[0] - places[f][1] * shift[1])[: self.most]
        return self.adjust(self.stay, {f: (places[f][0] + shift[0], places[f][1] + shift[1]) for f in leading})

    def candidates(self) -> Iterator[Moved]:
        yield self.stay
        state, enemies = self.state, standing(self.state, other(self.side))
        turn = state.affairs.turn
        some = [self.figures[(turn + i) % len(self.figures)] for i in range(min(self.most, len(self.figures)))]
        yield self.adjust(
            self.stay, {f: state.figures[min(enemies, key=state.gaps(f).__getitem__)].at for f in some if enemies}
        )
        yield self.plan(compass((0, 0), 2.5 * INCH, 8)[turn % 8])

    def cost(self, answer: Moved) -> Length:
        return max((walker.cost(path) for walker, path in self._movers(answer)), default=0)

    def remarks(self, answer: Moved) -> list[str]:
        remarks: list[str] = []
        for walker, path in self._movers(answer):
            name = self.state.figures[walker.figure].name
            remarks += map(str, walker.reasons(path))
            if (drop := walker.drop(path)) >= INCH:
                remarks.append(f"{name} jumps down {in_inches(drop)}, and may be hurt")
            if shots(self.state, walker.figure):
                remarks.append("A shooter that moves cannot shoot this turn")
        if siege.carried_to(self.state, self.side, dict(zip(self.figures, answer.paths, strict=True))):
            remarks.append("They carry the ram")
        elif siege.needs_carrying(self.state, self.side) and any(
            w.figure in siege.crew(self.state) for w, _ in self._movers(answer)
        ):
            remarks.append("The ram stays: two beside it must move the same way, to clear ground")
        return list(dict.fromkeys(remarks))

    def forecasts(self, answer: Moved) -> list[Forecast]:
        after = self.state.copy()
        follow(after, self.figures, answer.paths)
        fights = [
            (w.figure, enemy) for w, _ in self._movers(answer) for enemy in terrain.engagements(after).get(w.figure, ())
        ]
        return [melee.blow_forecast(after, *pair) for fight in fights for pair in (fight, fight[::-1])]


def can_move(state: State, figure: FigureId) -> bool:
    held_fast = figure in terrain.engagements(state) and stands_fast(state, figure)
    return "shocked" not in state.units[figure].marks and not held_fast


def card_move(state: State, side: Side, most: int | None) -> CardMove | None:
    """With no `most`, it is a face card. None if nobody can move."""
    able = [f for f in standing(state, side) if can_move(state, f) and (most or kit(state, f).profile.type == "hero")]
    if not able:
        return None
    walkers = {figure: Walker(state, figure) for figure in able}
    return CardMove(
        state=state,
        side=side,
        topic="move",
        title=f"Move up to {counted(min(most, len(able)), 'figure')}" if most else "Move your heroes",
        figures=able,
        walkers=walkers,
        reach=max(walker.longest for walker in walkers.values()),
        most=min(most or len(able), len(able)),
        asides=[*siege.gate_asides(state, side), *missiles.order_asides(state, side)],
    )


class MoveFigures(Step, frozen=True):
    side: Side
    most: int | None

    def run(self, play: Play) -> Steps:
        state = play.state
        prompt = card_move(state, self.side, self.most)
        if prompt is None:
            return ()
        answer = play.ask_or_detour(prompt)
        if isinstance(answer, Step):
            return answer, self
        paths = {figure: path for figure, path in zip(prompt.figures, answer.paths, strict=True) if path}
        if not paths:
            return ()
        reasons = tuple(reason for figure, path in paths.items() for reason in prompt.walkers[figure].reasons(path))
        drops = {figure: prompt.walkers[figure].drop(path) // INCH for figure, path in paths.items()}
        ram = siege.carried_to(state, self.side, paths)
        walked, _ = follow(state, list(paths), list(paths.values()))
        for figure in paths:
            state.mark_unit(figure, moved=1)
        template = "{name} moved." if len(paths) == 1 else "{who:side} moved {count} figures."
        name = state.figures[next(iter(paths))].name
        play.tell(template, self.side, paths=walked, reasons=reasons, name=name, who=self.side, count=len(paths))
        if ram:
            siege.move_ram(play, ram)
        return [Fall(figure, drop) for figure, drop in drops.items() if drop > 0]
