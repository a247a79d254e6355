"""Taking off and landing, which a player does as asides to a move."""

from collections.abc import Iterator

from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.warlord import contact, marks, morale, strokes, terrain, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.pace import A_WHOLE_MOVE, why_not_land
from wartable.rulesets.warlord.rules.abilities import FLYING
from wartable.rulesets.warlord.strokes import free_strikes
from wartable.rulesets.warlord.units import kit
from wartable.table.figures import FiguresTravel


def flight_asides(state: State, figures: list[FigureId]) -> Iterator[Choice[Step]]:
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
        strokes.resolve(play, free_strikes(state, self.figure))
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


def landing_in_place(state: State, figures: list[FigureId], travel: FiguresTravel) -> list[FigureId]:
    """The flyers who mean to land where they are."""
    moving = {walk.figure for walk in travel.walks}
    landing = [figure for figure in marks.LANDING.holders(state) if state.figures[figure].aloft]
    return [figure for figure in landing if figure in figures and figure not in moving]


def land_in_place(play: Play, flyer: FigureId) -> None:
    """A flyer lands where it is, or the log says why it cannot."""
    record = play.state.units[flyer]
    if why := why_not_land(play.state, flyer):
        play.tell("{name} stayed in the air.", record.controller, reasons=(FLYING.unmet(why),), name=record.name)
    else:
        land(play, flyer)


def land(play: Play, flyer: FigureId) -> None:
    record = play.state.units[flyer]
    play.state.pose(flyer, aloft=False)
    marks.LANDING.clear(play.state, flyer)
    play.tell("{name} landed.", record.controller, name=record.name)
