"""Morale checks, routs and rallies."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable import missions
from wartable.dice.mechanic import Mechanic
from wartable.engine.modifiers import Reckoner
from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, FigureId
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.warlord import attacks, command, contact, marks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.moves import draw_move
from wartable.rulesets.warlord.pace import pace_of
from wartable.rulesets.warlord.rules.abilities import LEADER
from wartable.rulesets.warlord.rules.core import COMMAND, CREATURES, MORALE
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.table import table_of
from wartable.table.figures import FiguresOrder
from wartable.table.headings import Flight
from wartable.toolkit.singles import enemy_figures, side_of, standing


class MoraleCheck(NamedTuple):
    """It has no `mechanic` if the figure never checks, and so passes with no die. `fails` is a chance."""

    mechanic: Mechanic | None
    fails: float
    reasons: tuple[Reason, ...] = ()


@lru_cache(maxsize=1024)
def morale_check(fighter: Kit, *, in_command: bool, penalty: int = 0) -> MoraleCheck:
    if fighter.has(v.NEVER_CHECKS):
        return MoraleCheck(None, 0.0)
    if not in_command:
        penalty += 1
    ask = Reckoner(v.AT_REST, fighter.rules)
    mechanic = attacks.check("morale", ask(v.TO_MORALE, fighter.profile.morale) - penalty)
    return MoraleCheck(mechanic, 1 - attacks.chance_to_pass(mechanic), tuple(ask.reasons))


def check_of(state: State, figure: FigureId, penalty: int = 0) -> MoraleCheck:
    return morale_check(kit(state, figure), in_command=command.in_command(state, figure), penalty=penalty)


def _command_reasons(state: State, figure: FigureId) -> tuple[Reason, ...]:
    if command.in_command(state, figure):
        return (LEADER.reason("in command"),)
    if command.leaders_near(state, figure):
        return COMMAND.reason("-1 out of command"), LEADER.unmet("a creature heeds only its own kind")
    return (COMMAND.reason("-1 with no leader near"),)


def passes(
    play: Play, figure: FigureId, passed: str, failed: str, reasons: tuple[Reason, ...] = (), penalty: int = 0
) -> bool:
    """A figure checks its morale. The templates may use `{name}`."""
    state = play.state
    name = state.figures[figure].name
    side = side_of(state, figure)
    mechanic, _, modifiers = check_of(state, figure, penalty)
    if mechanic is None:
        immune = kit(state, figure).ask(v.NEVER_CHECKS).reasons
        play.tell("{name} took no notice.", side, reasons=(*reasons, *immune), name=name)
        return True
    rolled = play.roll(mechanic, figure)
    reasons += (*modifiers, *_command_reasons(state, figure))
    play.tell(passed if rolled.result else failed, side, dice=rolled.handfuls, reasons=reasons, name=name)
    return bool(rolled.result)


def check_or_rout(play: Play, figures: Iterable[FigureId], reasons: tuple[Reason, ...], penalty: int = 0) -> None:
    """Everyone checks before anyone runs, so that a leader's flight does not change the others' rolls."""
    state = play.state
    steady = [figure for figure in figures if state.status(figure) == ON_TABLE and not is_routed(state, figure)]
    broken = [f for f in steady if not passes(play, f, "{name} stood firm.", "{name} routed.", reasons, penalty)]
    for figure in broken:
        marks.ROUTED.set(state, figure, to=state.affairs.turn)
        if enemy_figures(state, figure):
            _tell_flight(play, figure, table_of(state).run_from_the_nearest(_order_to_run(state, figure)))


def drive_back(play: Play, figure: FigureId, far: Length, why: Reason) -> None:
    """A figure runs from its nearest enemy, though it has not routed."""
    state = play.state
    if enemy_figures(state, figure):
        order = replace(_order_to_run(state, figure), allowances={figure: far})
        _tell_flight(play, figure, table_of(state).run_from_the_nearest(order), (why,))


def run_for_home(play: Play, side: Side) -> None:
    state = play.state
    for figure in standing(state, side):
        if _routed_earlier(state, figure):
            flight = table_of(state).run_home(_order_to_run(state, figure), state.figures[figure].owner)
            _tell_flight(play, figure, flight)


def _routed_earlier(state: State, figure: FigureId) -> bool:
    return 0 < marks.ROUTED.of(state, figure) < state.affairs.turn


def _order_to_run(state: State, figure: FigureId) -> FiguresOrder:
    allowances = {figure: pace_of(state, figure).move}
    return FiguresOrder(side=side_of(state, figure), allowances=allowances, most=1, drawn_as=draw_move)


def _tell_flight(play: Play, figure: FigureId, flight: Flight, reasons: tuple[Reason, ...] = ()) -> None:
    """A figure that runs off the table is lost."""
    state = play.state
    name = state.figures[figure].name
    side = side_of(state, figure)
    if flight.off_the_table:
        state.withdraw([figure], GONE)
        marks.FLED.set(state, figure)
        play.tell("{name} fled the field.", side, fallen=(figure,), reasons=reasons, name=name)
    elif flight.paths:
        play.tell("{name} ran {far:in}.", side, paths=flight.paths, reasons=reasons, name=name, far=flight.far)
    else:
        play.tell("{name} had no room to run.", side, reasons=reasons, name=name)


def rally(state: State, figure: FigureId) -> None:
    marks.ROUTED.clear(state, figure)
    if enemy_figures(state, figure):
        table_of(state).turn_to_the_nearest(figure)


def _try_to_rally(play: Play, figure: FigureId) -> None:
    state = play.state
    if contact.contacts(state, figure):
        reasons = (MORALE.unmet("needs to be out of contact"),)
        play.tell("{name} could not rally.", side_of(state, figure), reasons=reasons, name=state.figures[figure].name)
    elif passes(play, figure, "{name} rallied.", "{name} would not rally."):
        rally(state, figure)


def frightens(source: Kit, victim: Kit) -> bool:
    """Creatures do not fear each other, but a frightening mount or aspect spares nobody."""
    return source.has(v.FRIGHTENS) or (source.is_creature and not victim.is_creature)


def spread_fear(play: Play, earlier: Iterable[tuple[FigureId, FigureId]]) -> None:
    """C25: a figure checks at each new contact with anything that frightens it, once a turn for each source."""
    state = play.state
    known = set(earlier)
    # Two who frighten each other both check, even if the first of them routs.
    touches = [(source, victim) for source, victim in contact.all_contacts(state) if not is_routed(state, source)]
    for source, victim in touches:
        own = kit(state, source)
        if (source, victim) in known or not frightens(own, kit(state, victim)):
            continue
        feared = marks.FEARED.about(source)
        if feared.of(state, victim) != state.affairs.turn:
            feared.set(state, victim, to=state.affairs.turn)
            cause = own.ask(v.FRIGHTENS).reasons if own.has(v.FRIGHTENS) else (CREATURES.reason("its touch"),)
            check_or_rout(play, [victim], cause)


def note_fall(state: State, fallen: FigureId) -> list[FigureId]:
    """Before a figure is removed, this marks the friends who saw it fall. It returns those who must check at once."""
    table = table_of(state)
    friends = [figure for figure in command.warband(state, state.figures[fallen].owner) if figure != fallen]
    for friend in table.units_within(fallen, friends, inches(state.ruleset.numbers.shaken_by_a_fall_within)):
        marks.SAW_A_FALL.set(state, friend)
    if not marks.LEADER.is_on(state, fallen):
        return []
    near = table.units_within(fallen, friends, command.radius(state))
    return [friend for friend in near if command.heeds(state, friend, fallen)]


def _is_down_to_half(state: State, side: Side) -> bool:
    """Whether a warband has half its figures left, or fewer. Zombies do not count."""
    own = [figure for figure in state.figures if figure.owner == side and figure.profile >= 0]
    left = [figure for figure in own if figure.status in (ON_TABLE, v.VOID, *missions.AWAY)]
    return 2 * len(left) <= len(own)


class CheckMorale(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for figure in contact.everyone(state):
            if _routed_earlier(state, figure):
                _try_to_rally(play, figure)
        for side in SIDES:
            warband = command.warband(state, side)
            halved = marks.HALVED.of_side(side)
            if _is_down_to_half(state, side) and not halved.is_on(state):
                halved.set(state)
                check_or_rout(play, warband, (MORALE.reason("the warband is down to half"),))
            else:
                shaken = [figure for figure in warband if marks.SAW_A_FALL.is_on(state, figure)]
                check_or_rout(play, shaken, (MORALE.reason("a friend fell close by"),))
        return ()
