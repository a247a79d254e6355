"""Morale checks, routs and rallies."""

from collections.abc import Iterable

from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, FigureId
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches, within
from wartable.geometry.shapes import Point, bearing, toward
from wartable.rulesets.warlord import command, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import failing_chance, morale_check
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.rules.abilities import LEADER
from wartable.rulesets.warlord.rules.core import COMMAND, CREATURES, MORALE
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.table.measured.group_moves import follow
from wartable.toolkit.singles import side_of, standing


def _command_penalty(state: State, figure: FigureId) -> int:
    return 0 if command.in_command(state, figure) else 1


def _command_reasons(state: State, figure: FigureId) -> tuple[Reason, ...]:
    if command.in_command(state, figure):
        return (LEADER.reason("in command"),)
    if command.leaders_near(state, figure):
        return COMMAND.reason("-1 out of command"), LEADER.unmet("a creature heeds only its own kind")
    return (COMMAND.reason("-1 with no leader near"),)


def chance_to_fail(state: State, figure: FigureId, penalty: int = 0) -> float:
    return failing_chance(kit(state, figure), penalty + _command_penalty(state, figure))


def passes(
    play: Play, figure: FigureId, passed: str, failed: str, reasons: tuple[Reason, ...] = (), penalty: int = 0
) -> bool:
    """A morale check. The templates may use `{name}`."""
    state, name = play.state, play.state.figures[figure].name
    mechanic = morale_check(kit(state, figure), penalty + _command_penalty(state, figure))
    if mechanic is None:
        immune = kit(state, figure).ask(v.NEVER_CHECKS).reasons
        play.tell("{name} took no notice.", side_of(state, figure), reasons=(*reasons, *immune), name=name)
        return True
    rolled = play.roll(mechanic)
    reasons += _command_reasons(state, figure)
    play.tell(
        passed if rolled.result else failed, side_of(state, figure), dice=rolled.handfuls, reasons=reasons, name=name
    )
    return bool(rolled.result)


def check_or_rout(play: Play, figures: Iterable[FigureId], reasons: tuple[Reason, ...], penalty: int = 0) -> None:
    """Everyone checks before anyone runs, so that a leader's flight does not change the others' rolls."""
    state = play.state
    steady = [figure for figure in figures if state.status(figure) == ON_TABLE and not is_routed(state, figure)]
    for figure in [f for f in steady if not passes(play, f, "{name} stood firm.", "{name} routed.", reasons, penalty)]:
        state.mark_unit(figure, routed=state.affairs.turn)
        if foes := terrain.enemies(state, figure):
            nearest = state.figures[min(foes, key=state.gaps(figure).__getitem__)]
            flee(play, figure, toward(state.figures[figure].at, nearest.at, -inches(100)))


def flee(play: Play, figure: FigureId, goal: Point) -> None:
    """A whole move toward a point. It is lost if that takes it off the table."""
    state, walker = play.state, Walker(play.state, figure)
    side, name, ahead = side_of(state, figure), state.figures[figure].name, toward(walker.start, goal, walker.reach)
    if not state.setup.scenario.table.holds(ahead) and walker.cost((ahead,)) <= 2 * walker.reach:
        state.withdraw([figure], GONE)
        state.mark_unit(figure, fled=1)
        play.tell("{name} fled the field.", side, fallen=(figure,), name=name)
    elif path := walker.path_toward(ahead, state.bases):
        walked, far = follow(state, [figure], [path])
        state.pose(figure, facing=bearing(walker.start, goal))
        play.tell("{name} ran {far:in}.", side, paths=walked, name=name, far=far)


def run_for_home(play: Play, side: Side) -> None:
    state = play.state
    for figure in standing(state, side):
        if 0 < state.units[figure].marks.get("routed", 0) < state.affairs.turn:
            home = state.affairs.zones[state.figures[figure].owner]
            south = home.centre[1] > state.setup.scenario.table.centre[1]
            x, y = state.figures[figure].at
            flee(play, figure, (x, y + inches(100 if south else -100)))


def frightens(source: Kit, victim: Kit) -> bool:
    """Creatures do not fear each other, but a frightening mount or aspect spares nobody."""
    return source.has(v.FRIGHTENS) or (source.is_creature and not victim.is_creature)


def spread_fear(play: Play, earlier: Iterable[tuple[FigureId, FigureId]]) -> None:
    """C25: checks for each new contact with a creature or anything frightening, once a turn for each source."""
    state, known = play.state, set(earlier)
    for source, victim in all_contacts(state):
        own, mark = kit(state, source), f"feared_{source}"
        cause = own.ask(v.FRIGHTENS).reasons if own.has(v.FRIGHTENS) else (CREATURES.reason("its touch"),)
        fresh = (source, victim) not in known and state.units[victim].marks.get(mark) != state.affairs.turn
        if fresh and frightens(own, kit(state, victim)) and not is_routed(state, source):
            state.mark_unit(victim, **{mark: state.affairs.turn})
            check_or_rout(play, [victim], cause)


def all_contacts(state: State) -> list[tuple[FigureId, FigureId]]:
    """Each pair, both ways round."""
    return [
        pair
        for red in standing(state, "red")
        for blue in terrain.contacts(state, red)
        for pair in ((red, blue), (blue, red))
    ]


def note_fall(state: State, fallen: FigureId) -> list[FigureId]:
    """Before a figure is removed: mark the friends who saw it, and return those who must check at once."""
    gaps = state.gaps(fallen)
    friends = [f for f in command.warband(state, state.figures[fallen].owner) if f != fallen]
    for friend in (
        friend for friend in friends if within(gaps[friend], inches(state.ruleset.numbers.shaken_by_a_fall_within))
    ):
        state.mark_unit(friend, saw_a_fall=1)
    if "leader" not in state.units[fallen].marks:
        return []
    return [f for f in friends if within(gaps[f], command.radius(state)) and command.heeds(state, f, fallen)]


class CheckMorale(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for figure in terrain.everyone(state):
            due = 0 < state.units[figure].marks.get("routed", 0) < state.affairs.turn and not terrain.contacts(
                state, figure
            )
            if due and passes(play, figure, "{name} rallied.", "{name} would not rally."):
                rally(state, figure)
        for side in SIDES:
            own = [figure for figure in state.figures if figure.owner == side and figure.profile >= 0]
            left = sum(figure.status in (ON_TABLE, v.VOID) for figure in own)
            if 2 * left <= len(own) and f"{side}_halved" not in state.affairs.marks:
                state.mark(**{f"{side}_halved": 1})
                check_or_rout(play, command.warband(state, side), (MORALE.reason("the warband is down to half"),))
            else:
                near = [figure for figure in command.warband(state, side) if "saw_a_fall" in state.units[figure].marks]
                check_or_rout(play, near, (MORALE.reason("a friend fell close by"),))
        return ()


def rally(state: State, figure: FigureId) -> None:
    state.mark_unit(figure, routed=0)
    if foes := terrain.enemies(state, figure):
        nearest = state.figures[min(foes, key=state.gaps(figure).__getitem__)]
        state.pose(figure, facing=bearing(state.figures[figure].at, nearest.at))
