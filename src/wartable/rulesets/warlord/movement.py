"""A side's movement: one order for all its figures, with taking off and landing as asides."""

from functools import partial

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import within
from wartable.rulesets.warlord import carrying, casualties, contact, marks, morale, strokes, thralls
from wartable.rulesets.warlord.flying import flight_asides, land, land_in_place, landing_in_place
from wartable.rulesets.warlord.measured.moves import draw_move
from wartable.rulesets.warlord.pace import A_CHARGE, A_WHOLE_MOVE, HALF_A_MOVE, lands, pace_of, why_not_land
from wartable.rulesets.warlord.rules.core import CHARGE
from wartable.rulesets.warlord.strokes import free_strikes
from wartable.rulesets.warlord.units import can_act, kit
from wartable.table import table_of
from wartable.table.figures import FiguresOrder, FiguresTravel, Walk
from wartable.toolkit.singles import side_of, standing
from wartable.toolkit.volleys import order_asides


class MoveFigures(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        able = yet_to_move(state, self.side)
        if not able:
            return ()
        order = move_order(state, able)
        travel = table_of(state).move_figures(play, order)
        if isinstance(travel, Step):
            return travel, self
        earlier = contact.all_contacts(state)
        settling = landing_in_place(state, able, travel)
        parting = [stroke for walk in travel.walks for stroke in free_strikes(state, walk.figure, walk.met)]
        for flyer in settling:
            if not why_not_land(state, flyer):
                parting += free_strikes(state, flyer)
        # Those struck down as they leave fall once the rest have moved, so that nobody routs into a mover's way.
        struck = strokes.roll_all(play, parting)
        _make(play, order, travel.without(struck))
        for flyer in settling:
            if flyer not in struck:
                land_in_place(play, flyer)
        casualties.fell(play, struck)
        morale.spread_fear(play, earlier)
        thralls.release_minds(play)
        return ()


def yet_to_move(state: State, side: Side) -> list[FigureId]:
    return [each for each in standing(state, side) if can_act(state, each) and not marks.MOVED.is_on(state, each)]


def move_order(state: State, figures: list[FigureId]) -> FiguresOrder:
    side = side_of(state, figures[0])
    paces = {figure: pace_of(state, figure) for figure in figures}
    return FiguresOrder(
        side=side,
        topic="move",
        title="Move your figures",
        hint="Drop a figure on an enemy to charge it.",
        allowances={figure: pace.move for figure, pace in paces.items()},
        charges={figure: pace.charge for figure, pace in paces.items() if pace.bonus},
        careful=[figure for figure in figures if kit(state, figure).profile.missile],
        lands=lands,
        most=len(figures),
        loads=carrying.loads(state, figures),
        asides=[*flight_asides(state, figures), *order_asides(state, side)],
        remarks=partial(_remarks, figures),
        odds=_odds,
        drawn_as=draw_move,
    )


def _make(play: Play, order: FiguresOrder, travel: FiguresTravel) -> None:
    state = play.state
    side = order.side
    bodies = carrying.bodies(state)
    paths = travel.make()
    for walk in travel.walks:
        halves = max(_halves(order, walk), marks.HALVES_MOVED.of(state, walk.figure))
        marks.MOVED.set(state, walk.figure)
        marks.HALVES_MOVED.set(state, walk.figure, to=halves)
        marks.CHARGED.set(state, walk.figure, to=walk.charged)
    reasons = tuple(reason for walk in travel.walks for reason in walk.reasons)
    if any(walk.charged for walk in travel.walks):
        reasons += (CHARGE.reason(),)
    if paths:
        play.tell("{who:side} moved {count:figure}.", side, paths=paths, reasons=reasons, who=side, count=len(paths))
    else:
        play.tell("{who:side} moved nobody.", side, who=side)
    for walk in travel.walks:
        if walk.landed:
            land(play, walk.figure)
    for marker in travel.carried:
        carrying.set_down(play, side, bodies[marker])


def _halves(order: FiguresOrder, walk: Walk) -> int:
    if walk.charged:
        return A_CHARGE
    return HALF_A_MOVE if within(walk.cost, order.allowances[walk.figure] / 2) else A_WHOLE_MOVE


def _remarks(figures: list[FigureId], state: State, travel: FiguresTravel) -> list[str]:
    remarks = []
    for walk in travel.walks:
        name = state.figures[walk.figure].name
        if walk.charged:
            remarks.append(f"{name} charges")
        if walk.landed:
            remarks.append(f"{name} lands")
        if free_strikes(state, walk.figure, walk.met):
            remarks.append(f"{name} is open to a free strike as it leaves")
    for flyer in landing_in_place(state, figures, travel):
        remarks.append(f"{state.figures[flyer].name} {why_not_land(state, flyer) or 'lands'}")
    bodies = carrying.bodies(state)
    return remarks + [f"They carry {state.figures[bodies[marker]].name}" for marker in travel.carried]


def _odds(after: State, travel: FiguresTravel) -> list[Forecast]:
    for walk in travel.walks:
        marks.CHARGED.set(after, walk.figure, to=walk.charged)
    pairs = [(walk.figure, foe) for walk in travel.walks for foe in walk.met]
    return [each for figure, foe in pairs for each in strokes.melee_forecasts(after, figure, foe)]
