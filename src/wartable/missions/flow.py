"""The moments at which a game's own steps hand over to the mission."""

from typing import NamedTuple

from wartable.dice.mechanic import successes
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_battle
from wartable.engine.steps import Step, Steps
from wartable.missions import cards, checks, endings, exits, forces, holding, markers, marks, reserves, scoring
from wartable.missions.current import has_roles, last_round, mission_of, rules_of, sides_of
from wartable.missions.declarations import declare
from wartable.toolkit.deployment import choose_edge
from wartable.toolkit.roll_offs import roll_off

PLAYS_ON = successes("another round", 1, 4)

STEPS: tuple[type[Step], ...] = (
    markers.PlaceObjective,
    markers.MoveMarker,
    reserves.HoldBack,
    reserves.ComeOn,
    reserves.ComeBack,
)


class TurnEnd(NamedTuple):
    """With no `result`, the battle goes on, and the `steps` come first."""

    result: Result | None
    steps: Steps = ()


def open_mission(play: Play) -> Steps:
    """For a game in which nobody chooses an edge: the markers, the zones and the reserves. Deployment follows."""
    return *markers.set_markers(play), *take_zones(play)


def take_zones(play: Play, chooser: Side | None = None) -> Steps:
    """An attacker takes the first zone. Otherwise the `chooser` picks one, or else Red has the first."""
    state = play.state
    if chooser and not has_roles(state):
        choose_edge(play, chooser)
    else:
        first = _attacker(play) if has_roles(state) else "red"
        state.update(zones=dict(zip((first, other(first)), state.setup.scenario.zones, strict=True)))
    return *markers.set_owned_markers(play), *reserves.steps_to_hold_back(state)


def _attacker(play: Play) -> Side:
    state = play.state
    how = mission_of(state).attacker
    if how == "roll-off":
        side = roll_off(play, "to choose a role")
        choices = [Choice("attack", "Attack", side), Choice("defend", "Defend", other(side))]
        hint = state.setup.scenario.text
        title = "Will you attack or defend?"
        state.update(attacker=play.choose(Choose(side=side, topic="role", title=title, hint=hint, choices=choices)))
    [attacker] = sides_of(state, "attacker")
    if how != "red":
        play.tell("{who:side} attacked, and {foe:side} defended.", attacker, who=attacker, foe=other(attacker))
    return attacker


def start_round(play: Play) -> Steps:
    """Brings on what is due as a round starts. Call it once the state has the round's number."""
    state = play.state
    mission = mission_of(state)
    if state.affairs.turn == 1:
        declare(play)
        markers.attach_markers(state)
    if _counts_losses_by_round(state):
        for figure in state.figures:
            marks.LOST_EARLIER.set(state, figure.id, to=forces.is_lost(state, figure))
    markers.land_markers(play)
    if mission.deck:
        cards.deal(play, mission.deck)
    return *markers.moves_due(state), *reserves.arrivals(state)


@per_battle
def _counts_losses_by_round(state: State) -> bool:
    return any(each.this_round and each.count != "events" for _, each in checks.measures(mission_of(state)))


def end_turn(play: Play, side: Side | None = None, ends_round: bool = True) -> TurnEnd:
    """Markers change hands, units leave, points are scored, and the battle may end.

    A game in which each `side` has a turn of its own calls it after each, and says which one `ends_round`.
    """
    state = play.state
    deck = mission_of(state).deck
    holding.drop_markers(play)
    steps = [*holding.claim_markers(play), *(exits.offer_exits(play) if ends_round else ())]
    scoring.score(play, ("turn",), (side,) if side else SIDES)
    scoring.score(play, ("round", "once", "first") if ends_round else ("once", "first"))
    if deck and ends_round:
        cards.score_cards(play, deck)
    occasions = ("turn", "round") if ends_round else ("turn",)
    if ends_round and (exits.a_side_has_left(state) or _is_out_of_time(play)):
        scoring.score(play, ("end",))
        met = endings.ending_met(state, (*occasions, "end"))
        return TurnEnd(endings.result_of(state, *met) if met else endings.decided(state))
    if met := endings.ending_met(state, occasions):
        scoring.score(play, ("end",))
        return TurnEnd(endings.result_of(state, *met))
    if deck and deck.redraw and ends_round:
        cards.offer_redraws(play, deck)
    return TurnEnd(None, steps)


def _is_out_of_time(play: Play) -> bool:
    state = play.state
    if state.affairs.turn < last_round(state):
        return False
    if marks.EXTRA_ROUNDS.of(state) >= mission_of(state).extra_rounds:
        return True
    rolled = play.roll(PLAYS_ON)
    marks.EXTRA_ROUNDS.add(state, amount=rolled.result)
    template = "The battle went on for another {round}." if rolled.result else "There was no time for another {round}."
    play.tell(template, dice=rolled.handfuls, round=rules_of(state).round)
    return not rolled.result
