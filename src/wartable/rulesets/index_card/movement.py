"""The movement phase: one order in which a side moves as many figures as its card allows."""

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import INCH, in_inches
from wartable.rulesets.index_card import marks, melee, siege, terrain
from wartable.rulesets.index_card.casualties import falls
from wartable.rulesets.index_card.measured.walking import card_move
from wartable.rulesets.index_card.units import allowance, kit, pace, shots
from wartable.table import table_of
from wartable.table.figures import FiguresOrder, FiguresTravel, Walk
from wartable.toolkit.singles import side_of, standing
from wartable.toolkit.volleys import order_asides


def can_move(state: State, figure: FigureId) -> bool:
    return not marks.SHOCKED.is_on(state, figure)


def move_order(state: State, side: Side, most: int | None) -> FiguresOrder | None:
    """With no `most`, it is a face card, which moves the heroes. There is no order if nobody can move."""
    able = [figure for figure in standing(state, side) if can_move(state, figure)]
    if most is None:
        able = [figure for figure in able if kit(state, figure).profile.type == "hero"]
    if not able:
        return None
    count = min(most or len(able), len(able))
    return FiguresOrder(
        topic="move",
        title=f"Move up to {counted(count, 'figure')}" if most else "Move your heroes",
        hint="A figure that ends under 1 in from an enemy fights it this turn.",
        asides=[*siege.gate_asides(state, side), *order_asides(state, side)],
        drawn_as=card_move,
        side=side,
        allowances={figure: allowance(state, figure) for figure in able},
        most=count,
        engagement=terrain.ENGAGED,
        loads=siege.loads(state, side),
        remarks=_remarks,
        odds=_odds,
    )


def can_engage(state: State, figure: FigureId, enemy: FigureId) -> bool:
    """Whether one move would bring a figure into melee with an enemy."""
    allowances = {figure: allowance(state, figure)}
    order = FiguresOrder(drawn_as=card_move, side=side_of(state, figure), allowances=allowances, most=1)
    return table_of(state).can_meet(order, figure, enemy)


class MoveFigures(Step, frozen=True):
    side: Side
    most: int | None

    def run(self, play: Play) -> Steps:
        state = play.state
        order = move_order(state, self.side, self.most)
        if order is None:
            template = (
                "{who:side} had nobody who could move." if self.most else "{who:side} had no hero who could move."
            )
            play.tell(template, self.side, who=self.side)
            return ()
        travel = table_of(state).move_figures(play, order)
        if isinstance(travel, Step):
            return travel, self
        walks = travel.walks
        if not walks:
            play.tell("{who:side} moved nobody.", self.side, who=self.side)
            return ()
        reasons = tuple(reason for walk in walks for reason in _reasons(state, walk))
        paths = travel.make()
        for walk in walks:
            marks.MOVED.set(state, walk.figure)
        template = "{name} moved." if len(walks) == 1 else "{who:side} moved {count} figures."
        name = state.figures[walks[0].figure].name
        play.tell(template, self.side, paths=paths, reasons=reasons, name=name, who=self.side, count=len(walks))
        if travel.carried:
            siege.tell_of_the_ram(play)
        return falls(walks)


def _reasons(state: State, walk: Walk) -> list[Reason]:
    """The rules that bear on a figure's move."""
    return [*pace(state, walk.figure).reasons, *terrain.reasons(walk)]


def _remarks(state: State, travel: FiguresTravel) -> list[str]:
    remarks: list[str] = []
    for walk in travel.walks:
        remarks += map(str, _reasons(state, walk))
        if walk.dropped >= INCH:
            remarks.append(f"{state.figures[walk.figure].name} jumps down {in_inches(walk.dropped)}, and may be hurt")
        if shots(state, walk.figure):
            remarks.append("A shooter that moves cannot shoot this turn")
    bearers = [figure for load in siege.loads(state, siege.ATTACKER) for figure in load.bearers]
    if travel.carried:
        remarks.append("They carry the ram")
    elif any(walk.figure in bearers for walk in travel.walks):
        remarks.append("The ram stays: two beside it must move the same way, to clear ground")
    return list(dict.fromkeys(remarks))


def _odds(after: State, travel: FiguresTravel) -> list[Forecast]:
    return [each for walk in travel.walks for enemy in walk.met for each in melee.forecasts(after, walk.figure, enemy)]
