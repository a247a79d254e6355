"""Orders that are worth a try where a side moves many figures at once. Each changes the tactician's own move."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from wartable import missions
from wartable.bots.search.ideas import answering
from wartable.bots.search.scenes import roster_of
from wartable.engine.answers import Moved
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Idea
from wartable.engine.words import counted
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, compass
from wartable.table.measured.figure_moves import FiguresMove
from wartable.toolkit.singles import standing

MOST_KINDS = 6
MOST_TARGETS = 3
WORTH_FLEEING = 0.15
ENDGAME = 2
"""With fewer turns than this left, it also tries waiting."""
MOST_FIGURES = 16
BLENDS = (2, 3, 5, 8)
"""How many good changes are tried together."""

Goals = Mapping[FigureId, Point]


class Stances:
    def __init__(self, state: State, prompt: FiguresMove[Any], usual: Moved) -> None:
        self.state = state
        self.prompt = prompt
        self.usual = usual
        self.foes = standing(state, other(prompt.side))
        self.paths = dict(zip(prompt.figures, usual.paths, strict=True))
        self.roster = roster_of(state)
        self.worth = np.sqrt(self.roster.melee.sum(1) / (self.roster.melee.sum(0) + 0.01))
        self.tried = {usual.paths}
        self.attackers = [figure for figure, path in self.paths.items() if path and prompt.walkers[figure].met(path)]
        self.free = [figure for figure in prompt.figures if self._gap(figure, self._nearest(figure)) > INCH]

    def ideas(self) -> Iterator[Idea]:
        """Waiting lets the enemy pick the fights, which costs more than the value sees. So it is kept for last."""
        if missions.last_round(self.state) - self.state.affairs.turn < ENDGAME:
            yield from self._waiting()
        in_reach = {foe: [figure for figure in self.free if self._reaches(figure, foe)] for foe in self.foes}
        most_harmed = sorted(self.foes, key=lambda foe: -sum(self._harm(each, foe) for each in in_reach[foe]))
        for foe in most_harmed[:MOST_TARGETS]:
            target = self.state.figures[foe]
            yield from self._changed(
                f"Gang up on {target.name}", in_reach[foe], dict.fromkeys(in_reach[foe], target.at)
            )
        for figure in sorted(self.free, key=lambda figure: -self.worth[figure])[:MOST_FIGURES]:
            yield from self._fights(figure, [foe for foe in self.foes if figure in in_reach[foe]])
        for wizard in (figure for figure in self.free if self.roster.prowess[figure].magic):
            if self._danger(wizard, self._end_of(wizard)) > WORTH_FLEEING:
                label = f"{self.state.figures[wizard].name}: get out of harm's way"
                yield from self._changed(label, [wizard], self._out_of_reach([wizard]))

    def _best_fights(self, figure: FigureId, foes: list[FigureId]) -> list[FigureId]:
        return sorted(foes, key=lambda foe: self._harm(foe, figure) / 2 - self._harm(figure, foe))

    def _waiting(self) -> Iterator[Idea]:
        others = [figure for figure in self.free if figure not in self.attackers]
        safe = self._out_of_reach(self.free)
        lead = "Attack where the odds are best, and let the rest" if self.attackers else "Everyone:"
        yield from self._changed(f"{lead} stand fast", others, {})
        yield from self._changed(f"{lead} fall back", others, {figure: safe[figure] for figure in others})
        if self.attackers:
            yield from self._changed("Everyone: keep out of reach", self.free, safe)
        for name, kind in list(self._kinds().items())[:MOST_KINDS]:
            yield from self._changed(f"{name}: keep out of reach", kind, {figure: safe[figure] for figure in kind})

    def _harm(self, figure: FigureId, target: FigureId) -> float:
        return float(self.roster.melee[figure, target] * self.worth[target])

    def _fights(self, figure: FigureId, in_reach: list[FigureId]) -> Iterator[Idea]:
        """The ideas of attacking each of the enemies that suit the figure best."""
        name = self.state.figures[figure].name
        met = self.prompt.walkers[figure].met(self.paths[figure]) if figure in self.attackers else []
        for foe in self._best_fights(figure, [foe for foe in in_reach if foe not in met])[:MOST_TARGETS]:
            target = self.state.figures[foe]
            yield from self._changed(f"{name}: attack {target.name}", [figure], {figure: target.at})

    def _kinds(self) -> dict[str, list[FigureId]]:
        found: dict[str, list[FigureId]] = {}
        for figure in self.free:
            found.setdefault(self.state.profile(self.state.figures[figure]).name, []).append(figure)
        return found if len(found) > 1 else {}

    def _gap(self, figure: FigureId, foe: FigureId) -> int:
        return self.state.gaps(figure)[foe]

    def _nearest(self, figure: FigureId) -> FigureId:
        return min(self.foes, key=self.state.gaps(figure).__getitem__)

    def _reaches(self, figure: FigureId, foe: FigureId) -> bool:
        return self._gap(figure, foe) < int(self.prompt.walkers[figure].longest)

    def _end_of(self, figure: FigureId) -> Point:
        return self.paths[figure][-1] if self.paths[figure] else self.state.figures[figure].at

    def _danger(self, figure: FigureId, at: Point) -> float:
        """Roughly, the chance that it would fall there in the enemy's next turn. Farther off is a little better."""
        figures = self.state.figures
        total = 0.0
        for foe in self.foes:
            gap = math.dist(at, figures[foe].at) - figures[foe].radius - figures[figure].radius
            can = self.roster.prowess[foe]
            blows = self.roster.melee[foe, figure] * (1 + math.tanh((can.charge - gap) / (2 * INCH)))
            shots = self.roster.volley[foe, figure] * (1 + math.tanh((can.range + can.stride - gap) / (4 * INCH)))
            total += float(max(blows / 2, shots / 4)) + 0.01 * math.exp(-gap / (15 * INCH))
        return total

    def _out_of_reach(self, figures: list[FigureId]) -> Goals:
        """The safest place that each can get to."""
        table = self.state.setup.scenario.table
        goals = {}
        for figure in figures:
            walker = self.prompt.walkers[figure]
            spots = [table.nearest(spot, 2 * INCH) for spot in compass(walker.start, walker.reach, 8)]
            goals[figure] = min([walker.start, *spots], key=partial(self._danger, figure))
        return goals

    def _changed(self, label: str, figures: list[FigureId], goals: Goals) -> Iterator[Idea]:
        """The usual move, but that these figures go to their goals, or stay if they have none."""
        if not goals and not any(self.paths[figure] for figure in figures):
            return
        kept = Moved(
            tuple(() if figure in figures else path for figure, path in self.paths.items()),
            {figure: facing for figure, facing in self.usual.facings.items() if figure not in figures},
        )
        answer = _made_legal(self.prompt, self.prompt.adjust(kept, goals))
        if answer.paths not in self.tried:
            self.tried.add(answer.paths)
            yield answering(label, self.prompt, self.state, answer)


def _made_legal(prompt: FiguresMove[Any], answer: Moved) -> Moved:
    """It is planned afresh if too many move, or if somebody has stayed where a friend was to go."""
    if prompt.check(answer):
        ends = [(walker.figure, path[-1]) for walker, path in prompt.movers(answer)]
        answer = prompt.adjust(prompt.stay, dict(ends[: prompt.most]))
    return prompt.on_guard(answer)


def stances(state: State, prompt: FiguresMove[Any]) -> Iterator[Idea]:
    """Changes to the tactician's move. There are none while it has something else to do first."""
    usual = state.ruleset.tactician[prompt.topic](state, prompt)
    if usual and isinstance(usual.answer, Moved) and standing(state, other(prompt.side)):
        yield from Stances(state, prompt, usual.answer).ideas()


def blends(state: State, prompt: FiguresMove[Any], usual: Moved, better: Sequence[tuple[str, Moved]]) -> Iterator[Idea]:
    """Several changes to the usual move at once, the best first, so long as they are for different figures."""
    paths = list(usual.paths)
    labels: list[str] = []
    for label, answer in better:
        changed = [index for index, path in enumerate(answer.paths) if path != usual.paths[index]]
        if all(paths[index] == usual.paths[index] for index in changed):
            labels.append(label)
            for index in changed:
                paths[index] = answer.paths[index]
            if len(labels) in BLENDS:
                words = "; ".join(labels[:2])
                if len(labels) > 2:
                    words += f"; and {counted(len(labels) - 2, 'other change')}"
                yield answering(words, prompt, state, _made_legal(prompt, Moved(tuple(paths))))
