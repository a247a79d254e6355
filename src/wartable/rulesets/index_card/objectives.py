"""What this game brings to a mission: when a force is beaten, and its usual battles."""

from wartable.engine.mission import Ending, Markers, Measure, Mission, Need
from wartable.engine.mission_rules import ENEMY_BEATEN, MissionRules, wins_by_beating
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.missions import mission_of
from wartable.rulesets.index_card import marks, siege, terrain
from wartable.rulesets.index_card.morale import is_broken
from wartable.rulesets.index_card.units import kit
from wartable.toolkit import deck
from wartable.toolkit.singles import late_arrival, side_of, standing

_BEATEN = Ending(needs=ENEMY_BEATEN, tie="both forces were beaten")
_FIGURES = Measure(count="forces", by="models")

SKIRMISH = Mission(aim="Break the enemy", endings=(_BEATEN,), shown=_FIGURES, score_name="Figures left")
SIEGE = Mission(
    aim="Take or hold the wall",
    attacker="red",
    markers=(
        Markers(name=siege.RAM_MARKER, count=1, reach=siege.CREW_REACH / INCH, hold="never"),
        Markers(name="prize", count=1, takers=siege.TAKERS, stays=False, quiet=True),
    ),
    endings=(
        _BEATEN,
        Ending(side="attacker", needs=(Need(count="markers", marker="prize"),), text="the banner was taken"),
    ),
    shown=_FIGURES,
    score_name="Figures left",
)


def _claims(state: State, figure: FigureId) -> bool:
    """Who can take a marker. Where a broken force loses, nobody then can, since only its last melees are left."""
    broken = [side for side in SIDES if is_broken(state, side)]
    if broken and (side_of(state, figure) in broken or wins_by_beating(mission_of(state))):
        return False
    return terrain.is_on_the_ground(state, figure)


def _beaten(state: State, side: Side, at_the_end: bool) -> str:
    """A broken force is not yet beaten while some of it fights on against an enemy that holds."""
    if not standing(state, side):
        return "the enemy broke" if is_broken(state, side) else "no enemy was left"
    is_over = at_the_end or is_broken(state, other(side)) or not standing(state, other(side))
    return "the enemy broke" if is_broken(state, side) and is_over else ""


def _decks_in_words(decks: int) -> str:
    times = {1: "once", 2: "twice"}.get(decks, f"{decks} times")
    return f"until the deck has run out {times}, at one card a turn"


MISSIONS = MissionRules(
    usual=lambda scenario: SIEGE if scenario.markers else SKIRMISH,
    length="decks",
    rounds_each=len(deck.DECK),
    length_in_words=_decks_in_words,
    reach=2,
    claims=_claims,
    is_hero=lambda state, figure: kit(state, figure.id).profile.type == "hero",
    leads=lambda state, figure: marks.LEADER.is_on(state, figure.id),
    beaten=_beaten,
    beaten_means="the enemy breaks, or is wiped out",
    arrival=lambda state, figures: late_arrival(figures, terrain.gait(state, figures[0])),
)
