"""A side's movement: one order for all its figures, with taking off and landing as asides."""

from collections.abc import Iterator, Sequence
from functools import partial

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import within
from wartable.rulesets.warlord import carrying, casualties, contact, marks, morale, strokes, terrain, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.moves import draw_move
from wartable.rulesets.warlord.pace import lands, pace_of, why_not_land
from wartable.rulesets.warlord.rules.abilities import FLYING
from wartable.rulesets.warlord.rules.core import CHARGE, MOVEMENT
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.units import can_act, kit
from wartable.table import table_of
from wartable.table.figures import FiguresOrder, FiguresTravel, Walk
from wartable.toolkit.singles import side_of, standing
from wartable.toolkit.volleys import order_asides

# In halves of a move, which is how missile weapons count it
HALF_A_MOVE = 1
A_WHOLE_MOVE = 2
A_CHARGE = 3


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
        settling = _settling(state, able, travel)
        parting = [stroke for walk in travel.walks for stroke in _free_strikes(state, walk.figure, walk.met)]
        for flyer in settling:
            if not why_not_land(state, flyer):
                parting += _free_strikes(state, flyer)
        # Those struck down as they leave fall once the rest have moved, so that nobody routs into a mover's way.
        struck = strokes.roll_all(play, parting)
        _make(play, order, travel.without(struck))
        for flyer in settling:
            if flyer not in struck:
                _settle(play, flyer)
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
        asides=[*_flight_asides(state, figures), *order_asides(state, side)],
        remarks=partial(_remarks, figures),
        odds=_odds,
        drawn_as=draw_move,
    )


def _free_strikes(state: State, figure: FigureId, staying: Sequence[FigureId] = ()) -> list[Stroke]:
    """Each enemy that faces a figure strikes as it leaves, except those that it is `staying` in contact with."""
    left = [foe for foe in contact.contacts(state, figure) if foe not in staying]
    ready = [foe for foe in left if can_act(state, foe) and contact.faces(state, foe, figure)]
    willing = [foe for foe in ready if side_of(state, foe) != state.figures[figure].owner]  # friends spare a thrall
    return [Stroke(foe, figure, "strike", (MOVEMENT.reason("a free strike"),)) for foe in willing]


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
            _land(play, walk.figure)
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
        if _free_strikes(state, walk.figure, walk.met):
            remarks.append(f"{name} is open to a free strike as it leaves")
    for flyer in _settling(state, figures, travel):
        remarks.append(f"{state.figures[flyer].name} {why_not_land(state, flyer) or 'lands'}")
    bodies = carrying.bodies(state)
    return remarks + [f"They carry {state.figures[bodies[marker]].name}" for marker in travel.carried]


def _odds(after: State, travel: FiguresTravel) -> list[Forecast]:
    for walk in travel.walks:
        marks.CHARGED.set(after, walk.figure, to=walk.charged)
    pairs = [(walk.figure, foe) for walk in travel.walks for foe in walk.met]
    return [each for figure, foe in pairs for each in strokes.melee_forecasts(after, figure, foe)]


# Flying


def _flight_asides(state: State, figures: list[FigureId]) -> Iterator[Choice[Step]]:
    """A flyer keeps the same keys for the whole battle, and `land` turns its plan to land on and off."""
    for figure in figures:
        if not kit(state, figure).has(v.FLIES):
            continue
        name = state.figures[figure].name
        if not state.figures[figure].aloft:
            if terrain.is_open_to_the_sky(state, figure):
                note = "It leaves the ground now, and can then fly. That counts as a whole move for shooting."
                yield Choice(f"take-off-{figure}", f"{name}: take off", TakeOff(figure), note)
        elif marks.LANDING.is_on(state, figure):
            note = "It is set to land when this move ends."
            yield Choice(f"land-{figure}", f"{name}: stay in the air", PlanToLand(figure), note)
        else:
            note = "It needs open ground, 1 in from every figure. A flyer that charges lands by itself."
            yield Choice(f"land-{figure}", f"{name}: land when this move ends", PlanToLand(figure), note)


class TakeOff(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.figure]
        earlier = contact.all_contacts(state)
        strokes.resolve(play, _free_strikes(state, self.figure))
        if state.status(self.figure) == ON_TABLE:
            state.pose(self.figure, aloft=True)
            marks.HALVES_MOVED.set(state, self.figure, to=A_WHOLE_MOVE)
            reasons = kit(state, self.figure).ask(v.FLIES).reasons
            play.tell("{name} took off.", record.controller, reasons=reasons, name=record.name)
            morale.spread_fear(play, earlier)
        thralls.release_minds(play)
        return ()


class PlanToLand(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        marks.LANDING.set(play.state, self.figure, to=not marks.LANDING.is_on(play.state, self.figure))
        return ()


def _settling(state: State, figures: list[FigureId], travel: FiguresTravel) -> list[FigureId]:
    """The flyers who mean to land where they are."""
    moving = {walk.figure for walk in travel.walks}
    landing = [figure for figure in marks.LANDING.holders(state) if state.figures[figure].aloft]
    return [figure for figure in landing if figure in figures and figure not in moving]


def _settle(play: Play, flyer: FigureId) -> None:
    """A flyer lands where it is, or the log says why it cannot."""
    record = play.state.units[flyer]
    if why := why_not_land(play.state, flyer):
        play.tell("{name} stayed in the air.", record.controller, reasons=(FLYING.unmet(why),), name=record.name)
    else:
        _land(play, flyer)


def _land(play: Play, flyer: FigureId) -> None:
    record = play.state.units[flyer]
    play.state.pose(flyer, aloft=False)
    marks.LANDING.clear(play.state, flyer)
    play.tell("{name} landed.", record.controller, name=record.name)
