"""The movement phase: one prompt in which a side moves as many figures as its card allows."""

from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.events import counted
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, in_inches
from wartable.rulesets.index_card import melee, siege, terrain
from wartable.rulesets.index_card.casualties import Fall
from wartable.rulesets.index_card.figures import kit, shots
from wartable.rulesets.index_card.walking import Walker
from wartable.table.measured.figure_moves import SinglesMove
from wartable.table.measured.group_moves import follow
from wartable.toolkit.singles import standing
from wartable.toolkit.volleys import order_asides


@dataclass(kw_only=True)
class CardMove(SinglesMove[Walker]):
    def remarks(self, answer: Moved) -> list[str]:
        remarks: list[str] = []
        for walker, path in self.movers(answer):
            name = self.state.figures[walker.figure].name
            remarks += map(str, walker.reasons(path))
            if (drop := walker.drop(path)) >= INCH:
                remarks.append(f"{name} jumps down {in_inches(drop)}, and may be hurt")
            if shots(self.state, walker.figure):
                remarks.append("A shooter that moves cannot shoot this turn")
        if siege.carried_to(self.state, self.side, dict(zip(self.figures, answer.paths, strict=True))):
            remarks.append("They carry the ram")
        elif siege.needs_carrying(self.state, self.side) and any(
            w.figure in siege.crew(self.state) for w, _ in self.movers(answer)
        ):
            remarks.append("The ram stays: two beside it must move the same way, to clear ground")
        return list(dict.fromkeys(remarks))

    def forecasts(self, answer: Moved) -> list[Forecast]:
        after = self.state.copy()
        follow(after, self.figures, answer.paths)
        fights = [
            (w.figure, enemy) for w, _ in self.movers(answer) for enemy in terrain.engagements(after).get(w.figure, ())
        ]
        return [melee.blow_forecast(after, *pair) for fight in fights for pair in (fight, fight[::-1])]


def can_move(state: State, figure: FigureId) -> bool:
    return "shocked" not in state.units[figure].marks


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
        asides=[*siege.gate_asides(state, side), *order_asides(state, side)],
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
