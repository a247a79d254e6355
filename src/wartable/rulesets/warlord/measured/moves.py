"""The prompt in which a side moves and turns its figures."""

from collections.abc import Mapping
from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.shapes import Path, Point, bearing, distance
from wartable.rulesets.warlord import contact
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.rules.core import FACING
from wartable.table.figures import FiguresOrder
from wartable.table.measured.figure_moves import FiguresMove
from wartable.toolkit.singles import enemy_figures


@dataclass(kw_only=True)
class WarbandMove(FiguresMove[Walker]):
    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        paths = dict(zip(self.figures, answer.paths, strict=True))
        for figure in answer.facings:
            if figure not in paths:
                return Refusal("That figure cannot turn now.", FACING.name)
            if not paths[figure] and self.is_held(figure):
                name = self.state.figures[figure].name
                return Refusal(f"{name} cannot turn away from the enemy before it.", FACING.name, figure)
        return None

    def is_held(self, figure: FigureId) -> bool:
        """Whether an enemy is touching its front."""
        return any(contact.faces(self.state, figure, foe) for foe in contact.contacts(self.state, figure))

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        moved = super().adjust(answer, goals)
        kept = {figure: facing for figure, facing in answer.facings.items() if figure not in goals}
        return Moved(moved.paths, self.facings(Moved(moved.paths, kept)))

    def facings(self, answer: Moved) -> dict[FigureId, int]:
        """A figure that moves and is not turned by hand takes its natural facing."""
        unturned = [(walker, path) for walker, path in self.movers(answer) if walker.figure not in answer.facings]
        return {walker.figure: self.natural_facing(walker, path) for walker, path in unturned} | answer.facings

    def on_guard(self, answer: Moved) -> Moved:
        still = [walker for walker, path in zip(self.walkers.values(), answer.paths, strict=True) if not path]
        free = [walker for walker in still if not self.is_held(walker.figure)]
        return Moved(answer.paths, answer.facings | {walker.figure: self.natural_facing(walker, ()) for walker in free})

    def natural_facing(self, walker: Walker, path: Path) -> int:
        """Toward whoever it meets, or else the nearest enemy."""
        state = self.state
        end = path[-1] if path else walker.start
        foes = [state.figures[foe].at for foe in walker.met(path) or enemy_figures(state, walker.figure)]
        if not foes:
            return state.figures[walker.figure].facing or 0
        return bearing(end, min(foes, key=lambda at: distance(at, end)))


def draw_move(state: State, order: FiguresOrder) -> WarbandMove:
    return WarbandMove.of(state, order, Walker)
